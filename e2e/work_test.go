package e2e_test

import (
	"errors"
	"math"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestTheWorkIsNeverLost(t *testing.T) {
	b, p := show(t, "", bar("Menu", 240), bar("Score", 100))
	b.scrubTo(90)
	b.click("#actions button")
	b.scrubTo(100)
	b.enter(widthBox, "400")
	isThere := func() {
		t.Helper()
		b.awaitValue(widthBox, "^400$")
		b.awaitFrame(100)
		b.awaitBar(300)
	}
	isThere()

	t.Log("another scene, and back")
	b.click("nav a:nth-child(2)")
	b.awaitValue(widthBox, "^100$")
	b.click("nav a:nth-child(1)")
	isThere()
	b.read("history.back()")
	b.awaitValue(widthBox, "^100$")

	t.Log("a reload, from another scene, and before the address has caught up")
	b.load(chromedp.Reload())
	b.click("nav a:nth-child(1)")
	isThere()
	b.enter(widthBox, "1")
	b.typeInto(widthBox, "400"+kb.Enter)
	b.load(chromedp.Reload())
	isThere()

	t.Log("a stopped program, with an edit and a key press meanwhile")
	b.enter(widthBox, "1")
	p.stop()
	b.awaitText("#notices", "not running")
	b.enter(widthBox, "400")
	b.press(kb.Home)
	p.restart(preview.Handler(bar("Menu", 240), bar("Score", 100)))
	isThere()
	b.awaitText("#notices", "^$")

	t.Log("a broken build, with key presses")
	broken := bar("Menu", 240)
	broken.Length, broken.Setup = 0, func(*preview.Stage) error { return errors.New("no art") }
	p.restart(preview.Handler(broken, bar("Score", 100)))
	b.awaitText("#error", "no art")
	b.awaitBar(0)
	b.press(kb.ArrowRight + kb.End + " ")
	b.load(chromedp.Reload())
	b.awaitText("#error", "no art")
	b.press(kb.ArrowLeft)

	t.Log("a restart that renames the scene")
	p.restart(preview.Handler(bar("Title", 240), bar("Score", 100)))
	b.awaitText("nav a[aria-current=true]", "Title")
	isThere()

	t.Log("a bookmark, and a new tab")
	b.load(chromedp.Navigate(p.url + "?scene=Title&t=1.667"))
	isThere()
	b = b.another(p.url)
	isThere()
}

func TestUndoAndRedo(t *testing.T) {
	b, _ := show(t, "?t=1", bar("Menu", 240), bar("Score", 100))
	b.enter(widthBox, "400")
	b.enter(growBox, "4000")
	b.awaitBar(100)
	b.click("#discard")
	b.awaitBar(120)
	b.click("#actions button")
	b.awaitElement(".marker")
	b.click("nav a:nth-child(2)")
	b.load(chromedp.Reload())
	b.awaitValue(widthBox, "^100$")

	b.press("z", chromedp.ModifierCtrl)
	b.awaitText("nav a[aria-current=true]", "Menu")
	b.await(`document.querySelectorAll(".marker").length`, "^0$")
	for _, width := range []int{100, 200, 120} {
		b.click("#undo")
		b.awaitBar(width)
	}
	b.await(`document.querySelector("#undo").disabled`, "true")
	b.press("y", chromedp.ModifierCtrl)
	b.awaitBar(200)
	b.click("#redo")
	b.awaitBar(100)
}

// sweep lasts as long as its knob says.
var sweep = strip("Sweep", 0, func(st *preview.Stage) *float64 {
	var x float64
	st.Play(tween.To(&x, st.Number("nudge", 30, 0, 60), st.Duration("grow", 2*time.Second), nil))
	return &x
})

func TestABoxAlwaysShowsTheValueInUse(t *testing.T) {
	b, _ := show(t, "?t=1.5", sweep)

	t.Log("the first digit is not applied, and a scene that was short for a while keeps its playhead")
	b.typeInto(growBox, "3000")
	b.awaitText("#time", `/ 2\.00`)
	b.press(kb.Enter)
	b.awaitText("#time", `^1\.50 / 3\.00`)
	b.enter(growBox, "500")
	b.awaitFrame(30)
	b.enter(growBox, "3000")
	b.awaitFrame(90)

	t.Log("a sum, a short colour, and what is neither")
	b.enter(growBox, "2000*1.5 + 10")
	b.awaitValue(growBox, "^3010$")
	b.enter(growBox, "3,5")
	b.awaitText(`[data-key="duration.grow"] .complaint`, `"3,5" is not used`)
	b.enter(growBox, "3000 ms")
	b.awaitText(`[data-key="duration.grow"] .complaint`, "^$")
	b.enter(".hex", "#0f0")
	b.awaitValue(".hex", "^#00ff00ff$")
	b.enter(".hex", "#f00")

	t.Log("too high, and empty")
	b.enter(widthBox, "100")
	b.awaitValue(widthBox, "^60$")
	b.awaitBar(30)
	b.enter(widthBox, "200")
	b.awaitValue(widthBox, "^60$")
	for _, box := range []string{widthBox, growBox, ".hex"} {
		b.enter(box, kb.Backspace)
		b.awaitValue(box, "^(60|3000|#ff0000ff)$")
	}
}

func TestASliderWithOddEndsReachesZero(t *testing.T) {
	b, _ := show(t, "", strip("Turn", time.Second, func(st *preview.Stage) *float64 {
		st.Number("angle", 0.02, -math.Pi, math.Pi)
		return new(float64)
	}))
	b.awaitValue(widthBox, `^0\.02$`)
	b.do(chromedp.Focus(chromedp.CSS(`[data-key="number.angle"] input[type=range]`)))
	b.press(kb.ArrowLeft + kb.ArrowLeft)
	b.awaitValue(widthBox, "^0$")
}

func TestADragOutlivesAReplyThatRebuildsThePanel(t *testing.T) {
	b, _ := show(t, "?at=0.5:hit", strip("Bar", 2*time.Second, func(st *preview.Stage) *float64 {
		if st.Number("width", 0, 0, 400) > 50 {
			st.Duration("extra", 0)
		}
		width := st.Number("width", 0, 0, 400)
		st.Action("hit", func() { st.Play(wait.Frames(int(st.Now().Seconds() * 10))).Named(st.Now().String()) })
		return &width
	}))
	const slider = `[data-key="number.width"] input[type=range]`
	x, y := b.pointIn(slider, 0.02)
	middle, _ := b.pointIn(slider, 0.5)
	b.mouseDown(x, y)
	b.dragTo(middle, y)
	b.awaitReply()
	b.dragTo(middle+500, y)
	b.awaitBar(400)
	b.mouseUp(middle+500, y)
	b.awaitElement(`[data-key="duration.extra"]`)

	x, y = b.pointIn(".marker", 0.1)
	b.mouseDown(x, y)
	b.dragTo(x+b.xOf(60)-b.xOf(30), y)
	b.awaitText(".task .name", "^1s$")
	b.dragTo(x+b.xOf(90)-b.xOf(30), y)
	b.awaitText(".task .name", `^1\.5s$`)
	b.mouseUp(x, y)

	t.Log("each drag is one step to undo")
	b.click("#undo")
	b.awaitText(".task .name", "^500ms$")
	b.click("#undo")
	b.awaitBar(0)
}

func TestThePageSaysWhatItCannotShow(t *testing.T) {
	twice := strip("Twice", time.Second, func(st *preview.Stage) *float64 {
		st.Number("width", 10, 0, 400)
		width := st.Number("width", 20, 0, 400)
		return &width
	})
	b, _ := show(t, "", twice, bar("Bar", 240))
	b.awaitText("#notices", `"width" is declared twice, as 10 .* and as 20`)
	b.enter(widthBox, "10")
	b.awaitBar(10)

	b.click("nav a:nth-child(2)")
	b.enter(growBox, "2100")
	b.awaitText("#notices", "ends at 2s, and is cut off")
}
