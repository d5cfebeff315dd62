package e2e_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/examples/popup"
	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/wait/tune"
)

const (
	cornerHandle = `[data-handle=scale][data-side="1 1"]`
	turnHandle   = `[data-handle=turn]`
	stateEnding  = `[aria-label="State: at its end"]`
)

func stateButton(clip string) string { return fmt.Sprintf(`[data-state=%q] .name`, clip) }

// startPopupEditor returns its address, and the path of its sheet, which does not exist yet.
func startPopupEditor(t *testing.T) (url, path string) {
	path = filepath.Join(t.TempDir(), "popup.json")
	editor := child.Start(t, child.Build(t, "../examples/popup/editor"), "-port", "0", "-sheet", path)
	return strings.TrimPrefix(editor.Await("http://127.0.0.1:"), "Open "), path
}

// onScreenScript is a function that takes a pixel of the picture to its place on the screen.
const onScreenScript = `(x, y) => {
	const picture = document.querySelector("#picture"), r = picture.getBoundingClientRect();
	return [r.x + x * r.width / picture.width, r.y + y * r.height / picture.height].join(" ");
}`

func (b *tab) onScreen(pictureX, pictureY float64) (x, y float64) {
	b.t.Helper()
	b.picture()
	_, err := fmt.Sscan(b.read(fmt.Sprintf("(%s)(%v, %v)", onScreenScript, pictureX, pictureY)), &x, &y)
	require.NoError(b.t, err)
	return x, y
}

// dragCornerTo drags the selected part's bottom right handle to a pixel of the picture.
func (a *artist) dragCornerTo(pictureX, pictureY float64) {
	toX, toY := a.onScreen(pictureX, pictureY)
	x, y := a.pointIn(cornerHandle, 0.5)
	a.dragAlong(x, y, toX, toY)
}

// playPopup runs the game with a sheet, and returns the parts that it shows in each frame.
func playPopup(t *testing.T, sheetPath string) (frames []map[string]anim.Placed) {
	sheet, err := tune.Parse([]byte(textAt(t, sheetPath)))
	require.NoError(t, err)
	s := co.New()
	a := anim.New(s.NewGroup(), popup.Rig, sheet)
	for show := s.Start(popup.Show(a)); ; require.NoError(t, s.Tick(time.Second/60)) {
		parts := map[string]anim.Placed{}
		for part := range a.Parts(anim.At(0, 0)) {
			parts[part.Name] = part
		}
		if frames = append(frames, parts); show.Done() {
			require.NoError(t, s.Close())
			return frames
		}
	}
}

// This is the first job of docs/artist.md.
func TestAPopupIsAnimatedByDragging(t *testing.T) {
	url, path := startPopupEditor(t)
	a := &artist{tab: openTab(t, url)}
	a.do(chromedp.EmulateViewport(1200, 720))
	a.pointer.X, a.pointer.Y = a.onScreen(80, 80)

	// It pops in.
	a.clickOn(stateButton("popup/open"))
	a.clickAt(a.onScreen(220, 240))
	a.awaitText("#part-title", "panel")
	a.shoot(40)
	a.dragCornerTo(315, 187)
	a.awaitValue(`[aria-label="Part: scale"]`, "^0$")
	a.clickRuler(24)
	x, y := a.pointIn(cornerHandle, 0.5)
	middleX, middleY := a.onScreen(320, 190)
	cornerX, cornerY := a.onScreen(450, 270)
	a.dragAlong(x, y, x+cornerX-middleX, y+cornerY-middleY)
	a.awaitValue(`[aria-label="Part: scale"]`, "^1$")
	a.pick(`#inspector .ease select`, "OutBack")

	// It idles.
	a.pick(stateEnding, "Go on to a new state…")
	a.await(`document.activeElement.ariaLabel`, "New state")
	a.press("idle")
	a.shoot(50)
	a.press("\r")
	a.awaitElement(`[data-state="popup/idle"][aria-current=true]`)
	a.awaitReply()
	a.pick(stateEnding, "Loop")
	a.typeInto(`[aria-label="State: length"]`, "1s\r")
	a.clickRuler(30)
	x, y = a.onScreen(332, 136)
	toX, toY := a.onScreen(332, 106)
	a.dragAlong(x, y, toX, toY)
	a.awaitText("#part-title", "star")
	a.picture()
	x, y = a.pointIn(turnHandle, 0.5)
	a.dragAlong(x, y, x+34, y+6)
	a.clickOn(`[data-id="clip popup/idle"] .name`)
	a.clickOn("#smooth")
	a.shoot(50)
	a.clickRuler(15)
	a.press("o")
	a.await(`document.querySelector("#skins").hidden`, "false")
	a.awaitElement("#selection .path")
	if isFilming() {
		time.Sleep(3 * time.Second) // for the pictures of the skins
	}
	a.keepPicture("editor.png")
	a.press("o")

	// It closes.
	a.clickOn(stateButton("popup/close"))
	a.clickRuler(12)
	a.clickAt(a.onScreen(220, 240))
	a.dragCornerTo(315, 187)
	a.clickOn("#save")
	a.awaitText("#file", "all saved")

	a.clickOn("#scenes a:nth-child(2)")
	a.awaitText("#time", `/ 2\.7\d s`)
	a.watch(162)
	a.shoot(60)
	a.keepGIF("editor.gif")

	frames := playPopup(t, path)
	width := func(frame int) float64 { return frames[frame]["panel"].Matrix[0] }
	starY := func(frame int) float64 { return frames[frame]["star"].Matrix[5] }
	assert.Empty(t, frames[0], "it begins unseen")
	assert.Greater(t, width(14), 1.05, "it overshoots")
	assert.InDelta(t, 1, width(25), 1e-6)
	assert.InDeltaSlice(t, []float64{-62, -92, -62, -92}, []float64{starY(24), starY(54), starY(84), starY(114)}, 1.5, "the star bobs, in a loop")
	assert.InDelta(t, -66, starY(31), 1, "it leaves its rest smoothly")
	assert.Greater(t, frames[54]["star"].Matrix[3], 0.3, "and turns clockwise")
	assert.InDelta(t, 0.5, width(157), 0.1)
	assert.Empty(t, frames[len(frames)-1], "it ends unseen")
}

func TestAPopupIsAnimatedInFirefox(t *testing.T) {
	url, path := startPopupEditor(t)
	f := startFirefox(t)
	tab := f.open(url)
	onScreen := func(pictureX, pictureY int) (x, y float64) {
		f.await(tab, `document.querySelector("#timeline[aria-busy=false]") && document.querySelector("#picture:not(.stale)")?.width > 0`, "true")
		_, err := fmt.Sscan(f.await(tab, fmt.Sprintf("(%s)(%d, %d)", onScreenScript, pictureX, pictureY), "."), &x, &y)
		require.NoError(t, err)
		return x, y
	}
	drag := func(fromX, fromY, toX, toY int) {
		moveTo := func(x, y float64) object { return object{"type": "pointerMove", "x": int(x + 0.5), "y": int(y + 0.5)} }
		f.perform(tab, "pointer", moveTo(onScreen(fromX, fromY)), object{"type": "pointerDown", "button": 0}, moveTo(onScreen(toX, toY)), object{"type": "pointerUp", "button": 0})
	}

	f.click(tab, stateButton("popup/close"))
	drag(220, 240, 220, 240)
	drag(450, 270, 315, 187)
	f.await(tab, `document.querySelector('[aria-label="Part: scale"]').value`, "^0$")
	f.click(tab, stateButton("popup/open"))
	drag(220, 240, 260, 240)
	f.click(tab, "#save")
	f.awaitText(tab, "#file", "all saved")

	frames := playPopup(t, path)
	assert.InDeltaSlice(t, []float64{1, 40}, []float64{frames[60]["panel"].Matrix[0], frames[60]["panel"].Matrix[2]}, 3)
	assert.Empty(t, frames[len(frames)-1])
}
