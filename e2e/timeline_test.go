package e2e_test

import (
	"errors"
	"fmt"
	"image"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

const rowNames = `[...document.querySelectorAll(".task .name")].map((e) => e.textContent).join()`

func TestTheTimelineFoldsFiltersAndZooms(t *testing.T) {
	b, _ := show(t, "", strip("Deal", 10*time.Second, func(st *preview.Stage) *float64 {
		var x float64
		card := func(name string) wait.Instruction { return wait.Named(name, tween.To(&x, 9, time.Second, nil)) }
		st.Play(wait.All(card("ace"), wait.Sequence(card("king"), card("queen")), wait.Forever())).Named("deal")
		st.Play(wait.Repeat(9, wait.Sequence(wait.Seconds(1), wait.Do(func() { st.Play(wait.Seconds(0.5)).Named("spark") })))).Named("sparks")
		return &x
	}))
	b.await(rowNames, "^deal,ace,branch 1,branch 2,sparks,spark$") // the nine sparks share a row
	b.click(`[aria-label="Unfold branch 1"]`)
	b.await(rowNames, "^deal,ace,branch 1,king,queen,branch 2,")
	b.click(`[aria-label="Fold deal"]`)
	b.await(rowNames, "^deal,sparks,spark$")
	b.enter("#filter", "QUE")
	b.await(rowNames, "^deal,branch 1,queen$")
	b.enter("#filter", "ace")
	b.await(rowNames, "^deal,ace$")

	b.scrubTo(300)
	for range 4 {
		b.click("#zoom-in")
	}
	b.awaitText("#marks", `^4\.[78].*5s`)
	b.read(`document.querySelector("#pan").scrollLeft = 0`)
	b.awaitText("#marks", `^0s`)
	b.press(kb.End)
	b.awaitText("#marks", `10s$`)
	b.click("#zoom-fit")
	b.awaitText("#marks", `^0s.*10s$`)
}

func TestThousandsOfRowsScroll(t *testing.T) {
	b, _ := show(t, "?t=0.5", strip("Crowd", time.Second, func(st *preview.Stage) *float64 {
		for i := range 1500 {
			st.Play(wait.Forever()).Named(fmt.Sprint("extra ", i))
		}
		return new(float64)
	}))
	b.await(rowNames, "^extra 0,")
	b.read(`document.querySelector("#scroller").scrollTop = 1e6`)
	b.await(rowNames, "^extra 14.*extra 1499$")
	b.awaitText(".task:last-child output", `^Forever\(\)$`)
}

func TestAFailureIsMarkedAtItsTime(t *testing.T) {
	failing := strip("Task", 2*time.Second, func(st *preview.Stage) *float64 {
		width := 50.0
		st.Play(wait.Sequence(wait.Seconds(1), wait.Do(func() { panic(oddName) })))
		return &width
	})
	flawed := preview.Scene{Name: "Draw", Size: image.Pt(400, 40), Length: 2 * time.Second, Setup: func(st *preview.Stage) error {
		st.Play(wait.Forever())
		st.Draw(func(dst *image.RGBA) error {
			if st.Now() == time.Second/2 {
				return errors.New("no sprite")
			}
			dst.Pix[3] = 255
			return nil
		})
		return nil
	}}
	b, _ := show(t, "", failing, flawed)
	isMarkedAt := func(frame int) {
		b.awaitElement("#failure:not([hidden])")
		x, _ := b.pointIn("#failure", 0)
		assert.InDelta(t, b.xOf(frame), x, 1)
	}
	b.awaitText("#error", `(?s)^At 1 s: .*panic: `+oddName+`.*timeline_test.go`)
	isMarkedAt(60)
	b.awaitBar(50)
	b.scrubTo(70)
	b.awaitBar(0)
	b.awaitText(".task output", "^failed$")

	b.click("nav a:nth-child(2)")
	b.awaitBar(1)
	b.scrubTo(30)
	b.awaitBar(0)
	b.scrubTo(90)
	b.awaitBar(1)
	b.awaitText("#error", `^At 0\.5 s: .*in Draw: no sprite`)
	isMarkedAt(30)
}

func TestUnseededChanceIsReported(t *testing.T) {
	b, _ := show(t, "", strip("Dice", time.Second, func(st *preview.Stage) *float64 {
		var width float64
		st.Play(wait.Loop(wait.Sequence(wait.Do(func() { width = 400 * rand.Float64() }), wait.Frame())))
		return &width
	}))
	b.awaitText("#notices", "gave other pictures")
}

// The pointer never rests here, and the program is slower than it.
func TestPicturesComeWhileThePointerMoves(t *testing.T) {
	b, _ := show(t, "", strip("Slow", time.Minute, func(st *preview.Stage) *float64 {
		time.Sleep(100 * time.Millisecond)
		var x float64
		st.Play(tween.To(&x, 400, time.Minute, nil))
		return &x
	}))
	_, y := b.pointIn("#scrubber", 0)
	left := b.xOf(1000)
	b.mouseDown(left, y)
	b.read(fmt.Sprintf(`window.painted = new Set(), window.moves = 0, setInterval(() => {
		dispatchEvent(new PointerEvent("pointermove", { clientX: %v + (5 * moves++) %% 400 }));
		painted.add(document.querySelector("#picture").dataset.frame);
	}, 16)`, left))
	b.await("painted.size > 20", "true")
}

func TestASceneThatBlocksIsReported(t *testing.T) {
	release := make(chan struct{})
	b, _ := show(t, "?t=1", bar("Bar", 240), strip("Blocked", time.Second, func(st *preview.Stage) *float64 {
		st.Play(wait.Sequence(wait.Frames(3), wait.Do(func() { <-release })))
		return new(float64)
	}))
	defer close(release)
	b.awaitBar(120)
	b.do(chromedp.Click(chromedp.CSS("nav a:nth-child(2)")))
	b.awaitText("#notices", `"Blocked" is not answering`)
	b.awaitBar(0)
	b.awaitText("#rows", "^$")
	b.awaitText("#knobs", "^$")
}
