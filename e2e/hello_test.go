//go:build linux

package e2e_test

import (
	"image/color"
	"testing"

	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

func TestTheFirstWindowMovesItsBoxThereAndBack(t *testing.T) {
	program, display := child.Build(t, "../hosts/ebitengine/hello"), screen.Start(t)
	child.Start(t, program)
	for _, x := range []int{575, 60} {
		display.AwaitPixel(x, 100, color.NRGBA{R: 255, A: 255})
	}
}
