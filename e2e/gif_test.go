package e2e_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"path/filepath"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/examples/paint"
	"github.com/coframe/coframe/internal/palette"
)

// An artist uses a tab with the pointer. With -pictures, they move slowly, and each move is a frame of a GIF.
type artist struct {
	*tab
	pointer paint.Point
	film    palette.Film
	delays  []int // in centiseconds
}

func isFilming() bool { return *picturesDir != "" }

// shoot adds the page to the GIF, with the pointer drawn on it.
func (a *artist) shoot(centiseconds int) {
	if !isFilming() {
		return
	}
	a.awaitElement("body:has(#screen.posing, #timeline[aria-busy=false]) #picture:not(.stale)") // the timeline waits for the end of a drag
	shot, err := png.Decode(bytes.NewReader(a.screenshot()))
	require.NoError(a.t, err)
	frame := image.NewRGBA(shot.Bounds())
	draw.Draw(frame, frame.Rect, shot, image.Point{}, draw.Src)
	var arrow []paint.Point
	for _, p := range [][2]float64{{0, 0}, {0, 17}, {4.5, 13}, {7.5, 20}, {10.5, 18.5}, {7.5, 12}, {13, 12}, {0, 0}} {
		arrow = append(arrow, paint.Point{X: a.pointer.X + p[0], Y: a.pointer.Y + p[1]})
	}
	paint.Stroke(frame, 2.5, color.NRGBA{A: 255}, arrow)
	paint.Polygon(frame, color.NRGBA{R: 255, G: 255, B: 255, A: 255}, arrow...)
	a.film.Add(frame)
	a.delays = append(a.delays, centiseconds)
}

// glide takes the pointer to a place, and calls move at each step on the way.
func (a *artist) glide(x, y float64, filmedSteps int, move func(x, y float64)) {
	from, steps := a.pointer, 2
	if isFilming() {
		steps = filmedSteps
	}
	for i := 1; i <= steps; i++ {
		t := float64(i) / float64(steps)
		t *= t * (3 - 2*t)
		a.pointer = paint.Point{X: from.X + (x-from.X)*t, Y: from.Y + (y-from.Y)*t}
		move(a.pointer.X, a.pointer.Y)
		a.shoot(5)
	}
}

func (a *artist) pointAt(x, y float64) {
	a.glide(x, y, 5, func(x, y float64) { a.do(chromedp.MouseEvent(chromedp.MouseMoved, x, y)) })
}

func (a *artist) clickAt(x, y float64) {
	a.pointAt(x, y)
	a.do(chromedp.MouseClickXY(x, y))
}

func (a *artist) clickOn(selector string) {
	a.clickAt(a.pointIn(selector, 0.5))
}

// dragAlong drags from one place on the screen to another.
func (a *artist) dragAlong(x, y, toX, toY float64) {
	a.pointAt(x, y)
	a.mouseDown(x, y)
	a.glide(toX, toY, 10, a.dragTo)
	a.mouseUp(toX, toY)
	a.shoot(30)
}

func (a *artist) clickRuler(frame int) {
	_, y := a.pointIn("#scrubber", 0)
	a.clickAt(a.xOf(frame), y)
	a.awaitFrame(frame)
	a.picture()
}

func (a *artist) pick(selector, option string) {
	a.pointAt(a.pointIn(selector, 0.8))
	a.read(fmt.Sprintf(`(e => { e.selectedIndex = [...e.options].findIndex((o) => o.text === %q); e.dispatchEvent(new Event("change", { bubbles: true })) })
		(document.querySelector(%q))`, option, selector))
	a.shoot(50)
}

// watch films the frames up to the given one. It steps through them, since a screenshot takes longer than a frame.
func (a *artist) watch(last int) {
	if !isFilming() {
		return
	}
	for frame := 0; frame <= last; frame += 3 {
		a.scrubTo(frame)
		a.shoot(5)
	}
}

func (a *artist) keepGIF(name string) {
	if !isFilming() {
		return
	}
	var file bytes.Buffer
	require.NoError(a.t, gif.EncodeAll(&file, &gif.GIF{Image: a.film.Pictures, Delay: a.delays, Disposal: a.film.Disposals}))
	require.Less(a.t, file.Len(), 1_500_000, "the README opens with it")
	require.NoError(a.t, os.WriteFile(filepath.Join(*picturesDir, name), file.Bytes(), 0o666))
}
