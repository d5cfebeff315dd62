package e2e_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/wait/tween"
)

func (b *tab) toFront() *tab {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, page.BringToFront, struct{}{})
	require.NoError(b.t, err)
	return b
}

func TestTabsShareOneDraft(t *testing.T) {
	path := sheetWith(t, `{"durations": {"grow": "2s"}}`)
	p := startProgram(t, preview.Editor(path, bar("Menu", 240)))
	a := openTab(t, p.url+"?t=1")
	a.enter(growBox, "4000")
	b := a.another(p.url + "?scene=Menu&t=1")
	b.awaitBar(60)

	t.Log("each sees the other's edits, and its own address holds none of them")
	b.enter(widthBox, "400")
	a.toFront().awaitBar(100)
	assert.Equal(t, "?scene=Menu&t=1", a.read("location.search"))
	a.click("#save")
	b.toFront().awaitText("#file", "all saved")

	t.Log("undo does not take back what another tab has done since")
	b.enter(growBox, "8000")
	b.click("#save")
	b.awaitText("#file", "all saved")
	a.toFront().awaitValue(growBox, "^8000$")
	a.click("#undo")
	a.awaitText("#notices", "Undo has left the duration grow alone.*8000 ms.*2000 ms")
	a.awaitText("#file", "all saved")
	a.choose("Undo anyway")
	a.awaitBar(200)

	t.Log("what one discards, the other cannot save")
	a.click("#discard")
	b.toFront().awaitValue(growBox, "^8000$")
	b.awaitText("#file", "all saved")
	assert.Contains(t, textAt(t, path), `"grow": "8s"`)
}

func TestALinkIsAVisit(t *testing.T) {
	path := sheetWith(t, "{}")
	p := startProgram(t, preview.Editor(path, sweep))
	own := openTab(t, p.url+"?t=1")
	own.enter(".hex", "#00f")
	b := own.another(p.url + "?scene=Sweep&t=1&number.nudge=999&number.nugde=1")
	b.awaitText("#notices", "This is a visit")
	b.awaitBar(30)
	b.awaitValue(".hex", "^#ff0000ff$")

	t.Log("an edit there is warned of, and survives a reload")
	b.enter(growBox, "150000")
	b.awaitText("#notices", "1 edit here")
	warned := make(chan struct{})
	dialogs := chromedp.Events(b.ctx, page.JavascriptDialogOpening)
	go func() {
		defer close(warned)
		for _, err := range dialogs {
			assert.NoError(t, err)
			_, err = chromedp.Call(b.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: true})
			assert.NoError(t, err)
			return
		}
	}()
	b.load(chromedp.Reload())
	select {
	case <-warned:
	case <-time.After(patience):
		t.Fatal("leaving the visit gave no warning")
	}
	b.awaitValue(growBox, "^150000$")
	own.toFront().awaitText("#file", "1 unsaved change")

	t.Log("what is taken in is what was shown")
	b.toFront().choose("Take it into my draft")
	b.awaitText("#notices", "^No scene has a use for the link's number nugde")
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.JSONEq(t, `{"format": 1, "colors": {"ink": "#0000ffff"}, "durations": {"grow": "2m30s"}, "numbers": {"nudge": 60}}`, textAt(t, path))
}

func TestWorkThatTheLastReleaseLeftOpens(t *testing.T) {
	path := sheetWith(t, "{}")
	p := startProgram(t, preview.Editor(path, bar("Menu", 240)))
	b := openTab(t, p.url+"?get=scenes")
	const address = "?scene=Menu&duration.grow=4000&t=1"
	b.read(fmt.Sprintf(`sessionStorage.setItem("coframe 1 /tools/anim " + %q, JSON.stringify({ scene: "Menu", sceneNames: ["Menu"], address: %q,
		scenes: [{ name: "Menu", frame: 60, actions: [], changes: {} }], changes: { "duration.grow": { value: "4000", base: null } } }))`, path, address))
	b.load(chromedp.Navigate(p.url + address))
	b.awaitBar(60)
	b.awaitText("#file", "sheet.json: 1 unsaved change")
}

func TestADraftTooLargeForALinkOrTheStorageStillPlaysAndSaves(t *testing.T) {
	var keys []string
	for i := range 30_000 {
		keys = append(keys, fmt.Sprintf(`{"at": "%dms", "value": 100, "ease": "cubic-bezier(0.125, 0.25, 0.375, 0.625)"}`, 1000+i))
	}
	path := sheetWith(t, `{"clips": {"long": {"x": [`+strings.Join(keys, ",")+`]}}}`)
	b := openTab(t, startProgram(t, preview.Editor(path, strip("Long", time.Second, func(st *preview.Stage) *float64 {
		var x float64
		st.Play(st.Sheet().Clip("long", tween.Keys("x", &x)).FromStart())
		return &x
	}))).url)
	b.awaitBar(100)
	b.read(`(() => { for (let size = 1 << 22, n = 0; size > 0; ) try { localStorage.setItem(n++, "x".repeat(size)) } catch { size >>= 1 } })()`)
	b.click(".add-key")
	b.enter(`[aria-label="Key: value"]`, "50")
	b.awaitBar(50)
	b.awaitText("#notices", "storage is full")
	b.click("#copy-link")
	b.awaitText("#notices", "too large for a link")
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.True(t, strings.Contains(textAt(t, path), `{"at": "0s", "value": 50}`))
	assert.NotContains(t, b.read(`document.querySelector("#notices").textContent`), "storage is full")
}
