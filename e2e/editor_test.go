package e2e_test

import (
	"fmt"
	"image/color"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestSaving(t *testing.T) {
	path := sheetWith(t, `{"numbers": {"old/name": 1}, "durations": {"grow": "4s"}}`)
	p := startProgram(t, preview.Editor(path, bar("Menu", 240), bar("Score", 240)))
	b := openTab(t, p.url+"?t=1")
	const grow = `[data-key="duration.grow"]`
	b.awaitBar(60)
	b.awaitText("#unused-names", "^number old/name1Move to…Remove$")

	t.Log("a change is marked, all scenes share it, and there is a way back to the file's value and to the code's")
	b.enter(growBox, "1000")
	b.awaitElement(grow + ".changed")
	b.awaitText("#file", "1 unsaved change")
	b.click("nav a:nth-child(2)")
	b.awaitValue(growBox, "^1000$")
	b.click("nav a:nth-child(1)")
	b.click(grow + " .revert")
	b.awaitBar(60)
	b.awaitText("#file", "all saved")
	b.click(grow + " .reset")
	b.awaitBar(120)
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.Equal(t, "{\n  \"format\": 1,\n  \"numbers\": {\"old/name\": 1}\n}\n", textAt(t, path))

	t.Log("a save can be undone, and Ctrl+S takes what is half typed")
	b.click("#undo")
	b.awaitBar(60)
	b.typeInto(growBox, "3000")
	b.press("s", chromedp.ModifierCtrl)
	b.awaitBar(80)
	b.awaitText("#file", "all saved")
	assert.Contains(t, textAt(t, path), `"grow": "3s"`)

	t.Log("the page follows the disk, and a conflict is the artist's to settle")
	writeText(t, path, `{"durations": {"grow": "8s"}}`)
	b.awaitBar(30)
	b.enter(growBox, "1000")
	writeText(t, path, `{"durations": {"grow": "6s"}}`)
	b.awaitText("#notices", "Someone else has changed the duration grow")
	b.click("#save")
	b.awaitText("#notices", "Not saved")
	b.awaitBar(240)
	assert.Contains(t, textAt(t, path), "6s")
	b.awaitText("#notices", "Keep mine1000 msTake theirs6000 ms")
	b.choose("Keep mine")
	b.awaitText("#notices", "^$")

	t.Log("a broken file and a stopped program cost no work")
	writeText(t, path, `{"durations": {"grow": "6s",}}`)
	b.awaitText("#notices", "line 1: a trailing comma")
	b.click("#save")
	b.awaitText("#notices", "Not saved.*trailing comma")
	writeText(t, path, `{"durations": {"grow": "6s"}}`)
	b.awaitText("#notices", "^$")
	require.NoError(t, os.Rename(path, path+".away"))
	b.awaitText("#notices", "sheet.json has gone")
	b.click("#save")
	b.awaitText("#notices", "Not saved")
	assert.NoFileExists(t, path)
	b.choose("Write it again")
	b.awaitText("#notices", "^$")
	assert.Contains(t, textAt(t, path), `"grow": "6s"`)
	p.stop()
	b.click("#save")
	b.awaitText("#notices", "Not saved: the program is not running")
	p.restart(preview.Editor(path, bar("Menu", 240)))
	b.load(chromedp.Reload())
	b.awaitText("#file", "1 unsaved change")
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.Contains(t, textAt(t, path), `"grow": "1s"`)
}

// door has a clip that begins half a second in, with no keys in the code. Its cue adds 100 to the bar.
var door = strip("Door", 0, func(st *preview.Stage) *float64 {
	var x, bonus, width float64
	tint := color.NRGBA{B: 255, A: 255}
	c := st.Sheet().Clip("door/open", tween.Keys("x", &x), tween.ColorKeys("tint", &tint), tween.Cue("creak", func() { bonus += 100 }))
	st.Play(wait.Race(wait.Sequence(wait.Seconds(0.5), c.FromStart(), wait.EndOfTick(), wait.EndOfTick()),
		wait.Loop(wait.Sequence(wait.EndOfTick(), wait.Do(func() { width = x + bonus })))))
	st.Number("door/weight", 1, 0, 2)
	return &width
})

func trackRow(name string) string { return fmt.Sprintf(`[data-id="track.door/open:%s"] `, name) }

func keyOf(track string, n int) string { return trackRow(track) + fmt.Sprintf(".key:nth-child(%d)", n) }

// awaitKeys waits until a track's keys, as their tooltips give them, are the given ones.
func (b *tab) awaitKeys(track, want string) {
	b.t.Helper()
	b.await(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.title).join(", ")`, trackRow(track)+".key"), "^"+want+"$")
	b.awaitReply()
}

func TestKeyingAClipFromNothing(t *testing.T) {
	path := sheetWith(t, "{}")
	b := openTab(t, startProgram(t, preview.Editor(path, door)).url)
	const timeBox, valueBox, easeBox = `[aria-label="Key: time"]`, `[aria-label="Key: value"]`, `[aria-label="Key: ease: text"]`
	b.awaitText(".group summary", "^door$")

	t.Log("add keys at the playhead, also after the scene's end, and type their values")
	b.scrubTo(30)
	b.click(trackRow("x") + ".add-key")
	b.awaitKeys("x", "0 ms: 0")
	b.scrubTo(90)
	b.press("k")
	b.enter(valueBox, "200")
	b.awaitKeys("x", "0 ms: 0, 1000 ms: 200")
	b.scrubTo(60)
	b.awaitBar(100)

	t.Log("type a time, pick an ease, and shape it")
	b.enter(timeBox, "2000")
	b.awaitBar(50)
	b.do(chromedp.SetValue(chromedp.CSS("#inspector select"), "OutQuad"))
	b.awaitBar(88)
	b.do(chromedp.SetValue(chromedp.CSS("#inspector select"), "bezier"))
	b.enter(easeBox, "cubic-bezier(0.33, 0, 0.67, 1);")
	b.awaitBar(31)
	b.enter(easeBox, "steps(5, start)")
	b.awaitBar(80)
	b.enter(easeBox, "steps(0)")
	b.awaitText("#inspector .ease .complaint", "is not used: .*step")
	b.do(chromedp.SetValue(chromedp.CSS("#inspector select"), "Linear"))
	b.awaitKeys("x", "0 ms: 0, 2000 ms: 200")

	t.Log("the picture follows a drag, which snaps to frames")
	x, y := b.pointIn(keyOf("x", 2), 0.5)
	b.mouseDown(x, y)
	b.dragTo(b.xOf(90)+1, y)
	b.awaitBar(100)
	b.dragTo(b.xOf(70)-1, y+4)
	b.awaitBar(150)
	b.mouseUp(b.xOf(70), y)
	b.awaitKeys("x", `0 ms: 0, 666\.666 ms: 200`)

	t.Log("a cue and a colour")
	b.click(trackRow("creak") + ".add-key")
	b.awaitBar(250)
	b.click(trackRow("tint") + ".add-key")
	b.enter("#inspector .hex", "22cc88")
	b.awaitKeys("tint", "500 ms: #22cc88ff")

	t.Log("several keys are dragged at once, and none goes before the clip's start")
	_, top := b.pointIn(trackRow("tint"), 0)
	_, bottom := b.pointIn(trackRow("creak"), 0)
	b.drag(b.xOf(50), top-6, b.xOf(65), bottom+6)
	b.awaitText("#selected", "^2 keys$")
	x, y = b.pointIn(keyOf("x", 2), 0.5)
	b.mouseDown(x, y, chromedp.ModifierShift)
	b.mouseUp(x, y)
	b.awaitText("#selected", "^3 keys$")
	b.drag(x, y, b.xOf(5), y)
	b.awaitKeys("x", `0 ms: 0, 166\.666 ms: 200`)
	b.awaitKeys("creak", "0 ms")
	b.press("z", chromedp.ModifierCtrl)
	b.awaitKeys("creak", "500 ms")

	t.Log("copy, paste and delete")
	b.click(keyOf("creak", 1))
	b.read(`getSelection().selectAllChildren(document.querySelector("h1"))`)
	b.press("c", chromedp.ModifierCtrl)
	b.scrubTo(36)
	b.press("v", chromedp.ModifierCtrl)
	b.awaitKeys("creak", "100 ms, 500 ms")
	b.click(keyOf("creak", 2))
	b.press(kb.Delete)
	b.awaitKeys("creak", "100 ms")

	b.press("s", chromedp.ModifierCtrl)
	b.awaitText("#file", "all saved")
	assert.JSONEq(t, `{"format": 1, "clips": {"door/open": {
		"creak": [{"at": "100ms"}],
		"tint": [{"at": "500ms", "value": "#22cc88ff"}],
		"x": [{"at": "0s", "value": 0}, {"at": "666.666ms", "value": 200}]}}}`, textAt(t, path))
}

func TestRetimingAClipByItsHandles(t *testing.T) {
	path := sheetWith(t, `{"clips": {"door/open": {"creak": [{"at": "250ms"}],
		"x": [{"at": "0s", "value": 0}, {"at": "250ms", "value": 150}, {"at": "500ms", "value": 200}]}}}`)
	b := openTab(t, startProgram(t, preview.Editor(path, door)).url)
	dragBy := func(handle string, frames int) {
		by := b.xOf(frames) - b.xOf(0)
		x, y := b.pointIn(handle, 0.5)
		b.drag(x, y, x+by, y)
	}
	b.click(".clip .name")
	dragBy(".stretch.end", 30)
	b.awaitKeys("x", "0 ms: 0, 500 ms: 150, 1000 ms: 200")
	dragBy(".clip .length", 15)
	b.awaitText(".clip output", "^1250 ms$")
	b.awaitText("#time", `/ 1\.7[5-8] s`)
	b.click("#reverse")
	b.awaitKeys("x", "250 ms: 200, 750 ms: 150, 1250 ms: 0")
	b.click("#smooth")
	b.await(`document.querySelector("#inspector select").selectedOptions[0].text`, "^Several eases$")

	t.Log("undo keeps the selection, the keyboard finds a key, and keys that lie on one another say so")
	b.press("zz", chromedp.ModifierCtrl)
	b.awaitKeys("x", "0 ms: 0, 500 ms: 150, 1000 ms: 200")
	b.awaitText("#selected", "^door/open$")
	b.press(kb.Escape + kb.ArrowDown + ".")
	b.awaitText("#selected", "^Cue: creak$")
	b.press(kb.ArrowRight + "k")
	b.press(kb.ArrowLeft, chromedp.ModifierAlt)
	b.awaitKeys("creak", "500 ms, 500 ms")
	b.awaitElement(`.key[data-stacked="2"]`)

	t.Log("a click on a key finds it, though what was half typed has changed their order")
	b.click(keyOf("x", 3))
	b.awaitText("#selected", "^Key: x$")
	b.typeInto(`[aria-label="Key: time"]`, "100")
	b.click(keyOf("x", 2))
	b.press(kb.Delete)
	b.awaitKeys("x", "0 ms: 0, 100 ms: 200")

	b.press("s", chromedp.ModifierCtrl)
	b.awaitText("#file", "all saved")
	assert.Regexp(t, `"\(lasts\)": \[\s*{"at": "1.25s"}`, textAt(t, path))
}

func TestABezierHandleStaysUnderThePointer(t *testing.T) {
	b, _ := show(t, "?ease.grow=0.3,2.5,0.6,1", bar("Bar", 240))
	x, y := b.pointIn(".ease circle", 0.2)
	b.drag(x, y, x+8, y)
	b.awaitValue(".ease-text", `^cubic-bezier\(0\.4, 2\.5, 0\.6, 1\)$`)
}
