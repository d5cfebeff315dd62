package e2e_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
)

var puppet = &anim.Rig{
	Name: "puppet",
	Parts: []anim.Part{
		{Name: "arm", Bounds: image.Rect(-40, -6, 40, 6)},
		{Name: "hand", Parent: "arm", At: image.Pt(60, 0), Bounds: image.Rect(-16, -16, 16, 16)},
		{Name: "face", At: image.Pt(0, -60), Bounds: image.Rect(-10, -10, 10, 10), Sprite: &anim.Sprite{
			Cells: []anim.Cell{{Source: image.Rect(0, 0, 20, 20)}, {Source: image.Rect(20, 0, 40, 20)}, {Source: image.Rect(40, 0, 60, 20)}},
		}},
	},
	States: []anim.State{{Name: "idle"}, {Name: "wave"}},
}

// puppetScene draws each part in one flat colour, through a mirror and a camera's zoom. Only the hand is red.
var puppetScene = preview.Scene{Name: "Puppet", Size: image.Pt(400, 300), Length: time.Second, Setup: func(st *preview.Stage) error {
	a := anim.New(st.Group, puppet, st.Sheet())
	zoom := st.Number("zoom", 1.5, 1, 2)
	inks := map[string]color.RGBA{"arm": {G: 255, A: 255}, "hand": {R: 255, A: 255}, "face": {B: 255, A: 255}}
	st.Draw(func(dst *image.RGBA) error {
		for part := range a.Parts(anim.At(200, 150).Scale(-zoom, zoom)) {
			texture := image.NewRGBA(part.Bounds)
			draw.Draw(texture, texture.Rect, image.NewUniform(inks[part.Name]), image.Point{}, draw.Src)
			paint.Transformed(dst, texture, part.Matrix, part.Color)
		}
		return nil
	})
	return nil
}}

// handScript gives the middle of the picture's red pixels, on the screen.
const handScript = `(() => {
	const picture = document.querySelector("#picture"), { width, height } = picture;
	const { data } = picture.getContext("2d").getImageData(0, 0, width, height);
	let x = 0, y = 0, n = 0;
	for (let i = 0; i < width * height; i++) {
		if (data[4 * i] > 200 && data[4 * i + 3] > 127) x += i % width + 0.5, y += Math.floor(i / width) + 0.5, n++;
	}
	return (` + onScreenScript + `)(x / n, y / n);
})()`

func (b *tab) hand() (x, y float64) {
	b.t.Helper()
	b.picture()
	_, err := fmt.Sscan(b.read(handScript), &x, &y)
	assert.NoError(b.t, err)
	return x, y
}

// awaitHand waits until the program has drawn the hand within a few pixels of a place on the screen.
func (b *tab) awaitHand(x, y float64) {
	b.t.Helper()
	b.picture()
	b.await(fmt.Sprintf(`(([x, y]) => Math.hypot(x - %v, y - %v) < 2.5 || [x, y])(%s.split(" "))`, x, y, handScript), "^true$")
}

// escapeDrag drags from a place until the picture has followed, and then presses Escape and lets go elsewhere.
func (b *tab) escapeDrag(x, y, toX, toY float64) {
	b.t.Helper()
	handX, handY := b.hand()
	b.mouseDown(x, y)
	b.dragTo(toX, toY)
	b.await(fmt.Sprintf(`(([x, y]) => Math.hypot(x - %v, y - %v) > 5)(%s.split(" "))`, handX, handY, handScript), "true")
	b.press(kb.Escape)
	b.dragTo(toX+9, toY+9)
	b.mouseUp(toX+9, toY+9)
	b.awaitHand(handX, handY)
}

func TestAPartIsDraggedUnderAMirrorAndATurnedParent(t *testing.T) {
	path := sheetWith(t, `{"numbers": {"puppet/arm/rotation": 30, "puppet/arm/scale x": 1.2}}`)
	b := openTab(t, startProgram(t, preview.Editor(path, puppetScene)).url)
	b.do(chromedp.EmulateViewport(1280, 1100))

	t.Log("a drag in the whole scene opens the state that shows, and is one step to undo")
	x, y := b.hand()
	b.drag(x, y, x+70, y-40)
	b.awaitText("#showing", "puppet · idle")
	b.awaitHand(x+70, y-40)
	b.click("#undo")
	b.awaitHand(x, y)
	b.awaitText("#file", "all saved")

	t.Log("Shift constrains, and the arrows nudge by pixels of the picture")
	b.click(stateButton("puppet/wave"))
	b.scrubTo(12)
	x, y = b.hand()
	b.mouseDown(x, y)
	b.do(chromedp.MouseEvent(chromedp.MouseMoved, x+60, y+25, chromedp.ButtonLeft, chromedp.ButtonModifiers(chromedp.ModifierShift),
		func(p *input.DispatchMouseEventParams) { p.Buttons = 1 }))
	b.mouseUp(x+60, y+25)
	b.awaitHand(x+60, y)
	_, top := b.onScreen(0, 0)
	_, tenDown := b.onScreen(0, 10)
	b.press(kb.ArrowUp, chromedp.ModifierShift)
	x, y = x+60, y-(tenDown-top)
	b.awaitHand(x, y)

	t.Log("Escape takes back a drag of a part, a key, a slider and the view")
	before := b.copiedLink()
	b.escapeDrag(x, y, x-50, y+30)
	keyX, keyY := b.pointIn(`[data-id="track.puppet/wave:hand/x"] .key:last-child`, 0.5)
	b.escapeDrag(keyX, keyY, keyX, keyY-30)
	sliderX, sliderY := b.pointIn(`[data-key="number.zoom"] input[type=range]`, 0.5)
	b.escapeDrag(sliderX, sliderY, sliderX+60, sliderY)
	emptyX, emptyY := b.onScreen(380, 280)
	b.escapeDrag(emptyX, emptyY, emptyX-40, emptyY-40)
	b.read("window.copied = ''")
	assert.Equal(t, before, b.copiedLink())

	t.Log("the part stays under the pointer in a view that is zoomed and panned")
	b.drag(emptyX, emptyY, emptyX+50, emptyY-30)
	b.awaitHand(x+50, y-30)
	b.click("#picture-out")
	x, y = b.hand()
	b.drag(x+2, y, x-28, y+20)
	b.awaitHand(x-30, y+20)
	b.click("#picture-fit")

	t.Log("a cell is whole and in range, and jumps")
	b.click(`[data-part="face"] .name`)
	b.enter(`[aria-label="Part: cell"]`, "7.4")
	b.awaitValue(`[aria-label="Part: cell"]`, "^2$")
	b.click("#save")
	b.awaitText("#file", "all saved")
	assert.Contains(t, textAt(t, path), `{"at": "200ms", "value": 2, "ease": "Hold"}`)

	t.Log("a reload and a link show the same state alone")
	x, y = b.hand()
	b.await("location.search", "state=wave")
	b.load(chromedp.Reload())
	b.awaitText("#showing", "puppet · wave")
	b.awaitFrame(12)
	b.awaitHand(x, y)
	visitor := b.another(b.copiedLink())
	visitor.awaitText("#showing", "puppet · wave")
	visitor.awaitFrame(12)

	t.Log("in the rest pose, a pivot moves and its part does not")
	b.toFront().click(stateButton("puppet/"))
	b.click(`[data-part="arm"] .name`)
	restX, restY := b.hand()
	pivotX, pivotY := b.pointIn(`[data-handle=pivot]`, 0.5)
	b.drag(pivotX, pivotY, restX, restY)
	b.awaitValue(`[aria-label="Part: pivot x"]`, `^(59|60)\b`)
	b.awaitHand(restX, restY)
	b.enter(`[aria-label="Part: rotation"]`, "75")
	b.awaitHand(restX, restY) // since the arm now turns about the hand
	b.click("#discard")

	t.Log("a state is placed in the scene as an input")
	b.click("#to-scene")
	b.scrubTo(20)
	b.read(`document.querySelector('[data-state="puppet/wave"] .set').click()`)
	b.awaitElement(".marker")
	b.awaitHand(restX, restY)
	b.scrubTo(40)
	b.awaitHand(x, y)
}
