// Package popup is a level's closing panel. It has a rig and no keys: all its motion is the artist's to make.
package popup

import (
	"image"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
)

// Rig lists the parts from back to front. A new animator shows its first state as ended, so the popup begins closed.
var Rig = &anim.Rig{
	Name: "popup",
	Parts: []anim.Part{
		{Name: "panel", Bounds: image.Rect(-130, -80, 130, 80)},
		{Name: "star", Parent: "panel", At: image.Pt(0, -62), Bounds: image.Rect(-42, -42, 42, 42)},
		{Name: "title", Parent: "panel", At: image.Pt(0, 2), Bounds: image.Rect(-104, -14, 104, 14)},
		{Name: "button", Parent: "panel", At: image.Pt(0, 46), Bounds: image.Rect(-56, -18, 56, 18)},
	},
	States: []anim.State{{Name: "close"}, {Name: "open"}},
}

// Show is all that the game does with the popup.
func Show(a *anim.Animator) co.Routine {
	return co.Script(func(await co.Await) {
		a.Set("open")
		await(wait.Duration(2500 * time.Millisecond))
		a.Set("close")
		await(a.UntilEnded("close"))
	})
}
