package e2e_test

import (
	"image"
	"image/draw"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/examples/paint"
)

func TestAPartWithNoBoundsIsHandledByWhatItHolds(t *testing.T) {
	rig := &anim.Rig{Name: "sign", States: []anim.State{{Name: "show"}}, Parts: []anim.Part{
		{Name: "board", Parent: "whole", At: image.Pt(10, 0), Bounds: image.Rect(-70, -30, 70, 30)}, {Name: "whole"},
	}}
	b, _ := show(t, "", preview.Scene{Name: "Sign", Size: image.Pt(400, 300), Setup: func(st *preview.Stage) error {
		a, board := anim.New(st.Group, rig, st.Sheet()), image.NewRGBA(rig.Parts[0].Bounds)
		draw.Draw(board, board.Rect, image.White, image.Point{}, draw.Src)
		st.Draw(func(dst *image.RGBA) error {
			for part := range a.Parts(anim.At(200, 150)) {
				if part.Name == "board" {
					paint.Transformed(dst, board, part.Matrix, part.Color)
				}
			}
			return nil
		})
		return nil
	}})
	b.click(stateButton("sign/show"))
	b.click(`[data-part=whole] .name`)
	wantX, wantY := b.onScreen(280, 180)
	x, y := b.pointIn(cornerHandle, 0.5)
	assert.InDeltaSlice(t, []float64{wantX, wantY}, []float64{x, y}, 1)

	t.Log("a drag inside it moves it, and a click selects what is there")
	x, y = b.onScreen(240, 160)
	toX, toY := b.onScreen(270, 160)
	b.drag(x, y, toX, toY)
	b.awaitValue(`[aria-label="Part: x"]`, "^30$")
	b.awaitText("#part-title", "whole")
	b.do(chromedp.MouseClickXY(b.onScreen(270, 160)))
	b.awaitText("#part-title", "board")

	t.Log("an empty picture says why")
	b.click(`[data-part=whole] .name`)
	b.enter(`[aria-label="Part: alpha"]`, "0")
	b.awaitText("#unseen", "the alpha of whole is 0")

	t.Log("the scene can be held at another time")
	b.enter(`[aria-label="Scene held at"]`, "0.5")
	assert.Contains(t, b.copiedLink(), "state=show&held=0.5")
}
