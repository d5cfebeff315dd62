package e2e_test

import (
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestADoubleClickAnswersOneClash(t *testing.T) {
	path := sheetWith(t, "{}")
	b := openTab(t, startProgram(t, preview.Editor(path, sweep)).url)
	b.enter(growBox, "1000/60")
	b.enter(widthBox, "40")
	writeText(t, path, `{"durations": {"grow": "3s"}, "numbers": {"nudge": 50}}`)
	const clashes = `document.querySelectorAll("#notices .clash").length`
	b.await(clashes, "^2$")
	x, y := b.pointIn("#notices .clash button", 0.5)
	for clicks := range 2 {
		b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(clicks+1)))
		b.await(clashes, "^1$")
	}
	b.choose("Take theirs")

	t.Log("past the Save, Undo asks again, and then brings back the other person's value")
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.Contains(t, textAt(t, path), `"grow": "16.666667ms"`)
	b.click("#undo")
	b.awaitText("#notices", "^Someone else has changed the number nudge")
	b.click("#undo")
	b.awaitValue(growBox, "^3000$")
}

func TestARenamedClipIsMovedAndAHarmfulSaveAsksFirst(t *testing.T) {
	path := sheetWith(t, `{"clips": {"gate": {"x": [{"at": "0s", "value": 120}], "creak": [{"at": "100ms"}]}}}`)
	door := strip("Door", time.Second, func(st *preview.Stage) *float64 {
		var x float64
		st.Play(st.Sheet().Clip("door", tween.Keys("x", &x), tween.Cue("creak", func() {})).FromStart())
		st.Duration("grow", time.Second)
		return &x
	})
	other := strip("Other", time.Second, func(st *preview.Stage) *float64 {
		if st.Duration("grow", time.Second) == 0 {
			panic("no time to grow")
		}
		return new(float64)
	})
	assert.ErrorContains(t, preview.Check(path, door, other), `track "x" of "gate"`)
	b := openTab(t, startProgram(t, preview.Editor(path, door, other)).url)
	b.awaitText("#unused", "gate:x0 ms: 120")
	const menu = `[aria-label="Move the track gate:x to"]`
	b.click("h1")
	b.do(chromedp.Focus(chromedp.CSS(menu)))
	b.awaitText(menu, "door:x, with 1 more")
	b.press(kb.ArrowDown)
	b.awaitBar(120)
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.NoError(t, preview.Check(path, door, other))

	b.enter(growBox, "0")
	b.click("#save")
	b.awaitText("#notices", `make the scene "Other" fail.*no time to grow`)
	assert.NotContains(t, textAt(t, path), "grow")
	b.choose("Save anyway")
	b.awaitText("#file", "all saved")
	assert.ErrorContains(t, preview.Check(path, door, other), "no time to grow")
}

func TestALinkWithNothingUnsavedIsAVisit(t *testing.T) {
	p := startProgram(t, preview.Editor(sheetWith(t, "{}"), sweep))
	b := openTab(t, p.url+"?t=1")
	b.awaitBar(15)
	link := b.copiedLink()
	b.enter(widthBox, "60")
	b.awaitBar(30)
	b.load(chromedp.Navigate(link))
	b.awaitText("#notices", "This is a visit")
	b.load(chromedp.Reload())
	b.awaitBar(15)
	b.choose("Back to my draft")
	b.awaitBar(30)
}

func TestTheCueOfAHitStopIsMovedByFrames(t *testing.T) {
	url, path := startCardsEditor(t)
	b := openTab(t, url)
	b.enter("#filter", "attack")
	awaitHitAt := func(frame int) {
		t.Helper()
		want := b.xOf(frame)
		got, _ := b.pointIn(hitCue, 0.5)
		assert.InDelta(t, want, got, 1, "frame %d", frame)
	}
	awaitHitAt(18)
	x, y := b.pointIn(hitCue, 0.5)
	b.drag(x, y, b.xOf(22), y)
	awaitHitAt(22)
	b.press(kb.ArrowRight+kb.ArrowRight, chromedp.ModifierAlt)
	awaitHitAt(24)
	x, y = b.pointIn(attackClip+".extent", 0.2)
	b.drag(x, y, x+b.xOf(7)-b.xOf(0), y)
	awaitHitAt(31)
	b.click("#save")
	b.awaitText("#file", "all saved")
	_, hit := playAttack(t, path)
	assert.Equal(t, 31, hit)
}

func TestKeysGoToThePlayheadInALoopOfAnEmptyClip(t *testing.T) {
	b, _ := show(t, "?t=0.5", strip("Idle", 2*time.Second, func(st *preview.Stage) *float64 {
		var x float64
		st.Play(wait.Loop(st.Sheet().Clip("idle", tween.Keys("x", &x)).FromStart()))
		return &x
	}))
	b.awaitReply()
	b.click(".add-key")
	b.awaitValue(`[aria-label="Key: time"]`, "^500$")

	t.Log("an ease is pasted with its property's name")
	b.enter(`[aria-label="Key: ease: text"]`, "transition-timing-function: steps(4);")
	b.awaitValue(`[aria-label="Key: ease: text"]`, `^steps\(4\)$`)
}

// WebKit keeps a context silent unless it is made or resumed during the viewer's own event.
func TestTheAudioContextIsMadeInTheClickThatPlays(t *testing.T) {
	beep, err := os.ReadFile("testdata/beep.ogg")
	require.NoError(t, err)
	b, _ := show(t, "", strip("Beep", time.Second, func(st *preview.Stage) *float64 {
		st.Play(wait.Sequence(wait.Duration(time.Second/2), wait.Do(st.Sound("beep", beep))))
		return new(float64)
	}))
	b.awaitReply()
	b.read(`window.AudioContext = class extends AudioContext { constructor() { super(); window.madeIn = window.event?.type } }`)
	b.click("#play")
	b.await("window.madeIn", "^click$")
}
