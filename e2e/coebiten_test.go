//go:build linux

package e2e_test

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/child"
	"github.com/coframe/coframe/internal/screen"
)

func TestCoebitenDrawsScenesForTheEditor(t *testing.T) {
	program, display := child.Build(t, "../coebiten/testdata/scenes"), screen.Start(t)
	address := strings.TrimPrefix(child.Start(t, program, sheetWith(t, "{}")).Await("http://"), "Open ")
	fetch := func(t *testing.T, query string) *bytes.Buffer {
		reply, err := http.Get(address + "?" + query)
		require.NoError(t, err)
		body, err := io.ReadAll(reply.Body)
		require.NoError(t, err)
		require.NoError(t, reply.Body.Close())
		return bytes.NewBuffer(body)
	}
	frame := func(t *testing.T, query string) image.Image {
		picture, err := png.Decode(fetch(t, "get=frame&"+query))
		require.NoError(t, err)
		return picture
	}

	t.Run("a panic fails its scene, and only that", func(t *testing.T) {
		assert.Regexp(t, `(?s)no sprite.*scenes/main\.go`, fetch(t, "get=frame&scene=Panic&t=1").String())
		assert.Equal(t, color.RGBA{255, 255, 255, 255}, color.RGBAModel.Convert(frame(t, "scene=Panic&t=0").At(3, 3)))
	})

	t.Run("a cell and a plate have their part's bounds, matrix and colour", func(t *testing.T) {
		blue, purple := color.NRGBA{B: 255, A: 128}, color.NRGBA{R: 255, B: 255, A: 128}
		want := map[image.Point]color.NRGBA{{2, 3}: blue, {3, 3}: blue, {4, 3}: purple, {5, 3}: purple}
		for x := 2; x < 6; x++ {
			want[image.Pt(x, 5)] = color.NRGBA{R: 255, A: 128} // a yellow plate, under the purple tint
		}
		picture := frame(t, "scene=Part")
		for i := range 64 {
			assert.Equal(t, want[image.Pt(i%8, i/8)], color.NRGBAModel.Convert(picture.At(i%8, i/8)), i)
		}
	})

	t.Run("pictures wait for no frame of a window that is out of sight", func(t *testing.T) {
		display.Input("search --sync --onlyvisible --name coframe windowunmap --sync")
		film, err := gif.DecodeAll(fetch(t, "get=gif&scene=Updates"))
		require.NoError(t, err)
		updates := map[uint32]bool{}
		for _, picture := range film.Image {
			update, _, _, _ := picture.At(0, 0).RGBA()
			updates[update] = true
		}
		assert.Less(t, len(updates), 15, "Updates for 30 pictures")
	})

	t.Run("Delta is measured under SyncWithFPS", func(t *testing.T) {
		var milliseconds uint8
		for milliseconds == 0 { // as it is in the first Update that asks
			milliseconds = color.RGBAModel.Convert(frame(t, "scene=Updates").At(0, 0)).(color.RGBA).G
		}
		assert.LessOrEqual(t, milliseconds, uint8(250))
	})
}
