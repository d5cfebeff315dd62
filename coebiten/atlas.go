package coebiten

import (
	"bytes"
	"fmt"
	"image/png"
	"io/fs"
	"path"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/coframe/coframe/co/anim"
)

// An Atlas is a sprite, and the picture that its cells lie in. Give Sprite to a part of a rig, and draw that part with Draw.
type Atlas struct {
	Sprite *anim.Sprite
	Image  *ebiten.Image
}

// LoadAtlases reads each Aseprite export in a folder of fsys: a .json file, with the .png file of the same name.
// It returns them by that name, so "art/hero.json" is "hero". It may be called before the game runs.
//
// It returns an error if the folder has no export, if a file cannot be read, or if a cell lies outside its picture.
// A .json file with no picture is an error too, so keep the game's other JSON in another folder.
func LoadAtlases(fsys fs.FS, dir string) (map[string]*Atlas, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil {
		return nil, fmt.Errorf("coebiten.LoadAtlases: %w", err)
	}
	atlases := map[string]*Atlas{}
	for _, entry := range entries {
		name, isJSON := strings.CutSuffix(entry.Name(), ".json")
		if !isJSON || strings.HasPrefix(name, ".") { // macOS leaves a hidden "._hero.json" in archives and on shared drives
			continue
		}
		if atlases[name], err = loadAtlas(fsys, path.Join(dir, name)); err != nil {
			return nil, fmt.Errorf("coebiten.LoadAtlases: %s: %w", path.Join(dir, entry.Name()), err)
		}
	}
	if len(atlases) == 0 {
		return nil, fmt.Errorf("coebiten.LoadAtlases: %s has no .json file: export each sprite sheet there, with JSON Data ticked", dir)
	}
	return atlases, nil
}

// loadAtlas reads the two files whose paths are stem and an extension.
func loadAtlas(fsys fs.FS, stem string) (*Atlas, error) {
	export, err := fs.ReadFile(fsys, stem+".json")
	if err != nil {
		return nil, err
	}
	sprite, err := anim.ParseAseprite(export)
	if err != nil {
		return nil, err
	}
	file, err := fs.ReadFile(fsys, stem+".png")
	if err != nil {
		return nil, fmt.Errorf("%w: export the picture beside its JSON, under the same name", err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("its picture: %w", err)
	}
	for i, cell := range sprite.Cells {
		if !cell.Source.In(picture.Bounds()) {
			return nil, fmt.Errorf("frame %d lies outside its picture: export the two files together", i)
		}
	}
	return &Atlas{sprite, ebiten.NewImageFromImage(picture)}, nil
}

// Draw draws the cell that the part shows, at its Bounds, with its matrix and colour. Pixels stay sharp.
//
// A nil Atlas draws nothing, so a loop may look every part up by name, and pass over those that only carry others.
// It panics if the sprite lacks the part's cell.
func (a *Atlas) Draw(dst *ebiten.Image, part anim.Placed) {
	if a == nil {
		return
	}
	if part.Cell < 0 || part.Cell >= len(a.Sprite.Cells) {
		panic(fmt.Sprintf("coebiten.Atlas.Draw: the part %q shows cell %d, and the atlas has %d: give the part this atlas's Sprite",
			part.Name, part.Cell, len(a.Sprite.Cells)))
	}
	source := a.Sprite.Cells[part.Cell].Source.Add(a.Image.Bounds().Min)
	dst.DrawImage(a.Image.SubImage(source).(*ebiten.Image), Options(part))
}
