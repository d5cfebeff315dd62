package coebiten_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os/exec"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/coebiten"
)

// These tests need no display. Those that look at pixels are in the module e2e.

func ExampleGeoM() {
	mirrored := coebiten.GeoM(anim.At(100, 50).Scale(-2, 2))
	fmt.Println(mirrored.Apply(10, 5))
	// Output: 80 60
}

func ExampleColorScale() {
	scale := coebiten.ColorScale(anim.Placed{Color: color.NRGBA{R: 255, G: 51, A: 102}})
	fmt.Printf("%.2f %.2f %.2f %.2f\n", scale.R(), scale.G(), scale.B(), scale.A())
	// Output: 0.40 0.08 0.00 0.40
}

func ExampleOptions() {
	label := anim.At(100, 50).Scale(2, 2)
	label.Bounds = image.Rect(-30, -8, 30, 8)
	fmt.Println(coebiten.Options(label).GeoM.Apply(0, 0)) // where the image's corner goes
	// Output: 40 34
}

func ExampleDelta() {
	fmt.Println(coebiten.Delta() == time.Second/60)
	// Output: true
}

func ExampleLoadAtlases() {
	atlases, err := coebiten.LoadAtlases(artFolder(), "art") // in a game, an embed.FS
	if err != nil {
		fmt.Println(err)
		return
	}
	body := anim.Part{Name: "bat", Sprite: atlases["bat"].Sprite}
	fmt.Println(len(body.Sprite.Cells), atlases[body.Name].Image.Bounds())
	// Output: 1 (0,0)-(16,8)
}

func pngOfSize(width, height int) *fstest.MapFile {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewRGBA(image.Rect(0, 0, width, height))) // a Buffer takes every write
	return &fstest.MapFile{Data: file.Bytes()}
}

func artFolder() fstest.MapFS {
	return fstest.MapFS{
		"art/bat.json":     {Data: []byte(`{"frames": [{"frame": {"x": 8, "y": 0, "w": 8, "h": 8}, "duration": 100}]}`)},
		"art/bat.png":      pngOfSize(16, 8),
		"art/bat.aseprite": {},
		"art/._bat.json":   {},
	}
}

func TestGeoMKeepsEachElementInItsPlace(t *testing.T) {
	g := coebiten.GeoM(anim.Placed{Matrix: [6]float64{1, 2, 3, 4, 5, 6}})
	x, y := g.Apply(100, 10)
	assert.Equal(t, [2]float64{123, 456}, [2]float64{x, y})
}

func TestDeltaFollowsTheTickRate(t *testing.T) {
	defer ebiten.SetTPS(ebiten.DefaultTPS)
	ebiten.SetTPS(144)
	assert.Equal(t, time.Second/144, coebiten.Delta())
	for _, tps := range []int{0, ebiten.SyncWithFPS} {
		ebiten.SetTPS(tps)
		assert.Zero(t, coebiten.Delta(), "no Update has passed")
	}
}

func TestLoadAtlasesNamesTheFileAndItsMistake(t *testing.T) {
	for want, spoil := range map[string]func(fstest.MapFS){
		"art has no .json file":                    func(f fstest.MapFS) { delete(f, "art/bat.json") },
		"open art":                                 func(f fstest.MapFS) { clear(f) },
		"art/bat.json: .*bat.png.*beside":          func(f fstest.MapFS) { delete(f, "art/bat.png") },
		"art/bat.json: its picture: ":              func(f fstest.MapFS) { f["art/bat.png"] = f["art/bat.json"] },
		"art/bat.json: frame 0 lies outside":       func(f fstest.MapFS) { f["art/bat.png"] = pngOfSize(15, 8) },
		"art/bat.json: anim.ParseAseprite: .*: in": func(f fstest.MapFS) { f["art/bat.json"].Data = []byte("{}") },
	} {
		folder := artFolder()
		spoil(folder)
		_, err := coebiten.LoadAtlases(folder, "art")
		assert.Regexp(t, "^coebiten.LoadAtlases: "+want, err)
	}
}

func TestDrawRefusesAnotherSpritesPart(t *testing.T) {
	atlases, err := coebiten.LoadAtlases(artFolder(), "art")
	require.NoError(t, err)
	part := anim.Placed{Name: "wing", Cell: 1}
	assert.NotPanics(t, func() { atlases["wing"].Draw(nil, part) })
	assert.PanicsWithValue(t, `coebiten.Atlas.Draw: the part "wing" shows cell 1, and the atlas has 1: give the part this atlas's Sprite`,
		func() { atlases["bat"].Draw(ebiten.NewImage(8, 8), part) })
}

func TestAGameLinksNoEditor(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".").CombinedOutput()
	require.NoError(t, err, "%s", out)
	linked := strings.Fields(string(out))
	assert.Contains(t, linked, "github.com/coframe/coframe/co/anim")
	assert.NotContains(t, linked, "github.com/coframe/coframe/co/preview")
	assert.NotContains(t, linked, "net/http")
}
