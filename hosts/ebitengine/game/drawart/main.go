// Drawart draws the game's sprites, and packs each as Aseprite exports one: a trimmed picture, and its JSON.
// It stands in for an artist, who would export the same files. Run it with "go generate ./game".
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"log"
	"os"
	"path/filepath"
)

// A tag is one animation of a sprite.
type tag struct {
	name      string // "" for frames that have no tag
	direction string
	ms        int // how long each frame is shown
	frames    []picture
}

func still(frames ...picture) []tag { return []tag{{ms: 100, frames: frames}} }

func main() {
	dir := flag.String("dir", "art", "the folder to write to")
	flag.Parse()
	for name, tags := range map[string][]tag{
		"hero": hero(), "sword": still(sword()), "arc": still(arc()), "shadow": still(shadow()),
		"slime": slime(8, greens, false), "king": slime(16, violets, true), "bat": bat(), "burst": burst(),
		"court": still(court()), "brazier": still(brazier()), "flame": flame(), "ember": still(ember()), "heart": hearts(),
		"font": still(font()...), "logo": still(logo()), "rewind": still(rewind()),
		"veil": still(veil()), "panel": still(panel()), "plate": plates(),
	} {
		if err := export(*dir, name, tags); err != nil {
			log.Fatal(err)
		}
	}
}

type rect struct {
	X int `json:"x"`
	Y int `json:"y"`
	size
}

type size struct {
	W int `json:"w"`
	H int `json:"h"`
}

func rectOf(r image.Rectangle) rect { return rect{r.Min.X, r.Min.Y, size{r.Dx(), r.Dy()}} }

type exportedFrame struct {
	Filename         string `json:"filename"`
	Frame            rect   `json:"frame"`
	Rotated          bool   `json:"rotated"`
	Trimmed          bool   `json:"trimmed"`
	SpriteSourceSize rect   `json:"spriteSourceSize"`
	SourceSize       size   `json:"sourceSize"`
	Duration         int    `json:"duration"`
}

type exportedTag struct {
	Name      string `json:"name"`
	From      int    `json:"from"`
	To        int    `json:"to"`
	Direction string `json:"direction"`
}

type exportedMeta struct {
	Image     string        `json:"image"`
	Format    string        `json:"format"`
	Size      size          `json:"size"`
	Scale     string        `json:"scale"`
	FrameTags []exportedTag `json:"frameTags"`
}

// export packs the trimmed frames in one row, a pixel apart.
func export(dir, name string, tags []tag) error {
	atlas, used := image.NewNRGBA(image.Rect(0, 0, 2048, 256)), image.Rectangle{}
	meta := exportedMeta{Image: name + ".png", Format: "RGBA8888", Scale: "1", FrameTags: []exportedTag{}}
	var lines [][]byte // a frame to a line keeps the files short
	for _, t := range tags {
		if t.name != "" {
			meta.FrameTags = append(meta.FrameTags, exportedTag{t.name, len(lines), len(lines) + len(t.frames) - 1, t.direction})
		}
		for _, frame := range t.frames {
			kept := frame.trimmed()
			place := kept.Sub(kept.Min).Add(image.Pt(used.Max.X+min(len(lines), 1), 0))
			draw.Draw(atlas, place, frame, kept.Min, draw.Src)
			used = used.Union(place)
			line, err := json.Marshal(exportedFrame{Filename: fmt.Sprintf("%s %d.aseprite", name, len(lines)), Frame: rectOf(place),
				Trimmed: kept != frame.Rect, SpriteSourceSize: rectOf(kept), SourceSize: rectOf(frame.Rect).size, Duration: t.ms})
			if err != nil {
				return err
			}
			lines = append(lines, line)
		}
	}
	meta.Size = rectOf(used).size
	metaText, err := json.Marshal(meta)
	var file bytes.Buffer
	if err := errors.Join(err, png.Encode(&file, atlas.SubImage(used))); err != nil {
		return err
	}
	text := fmt.Appendf(nil, "{\"frames\": [\n %s\n],\n\"meta\": %s}\n", bytes.Join(lines, []byte(",\n ")), metaText)
	stem := filepath.Join(dir, name)
	return errors.Join(os.WriteFile(stem+".png", file.Bytes(), 0o666), os.WriteFile(stem+".json", text, 0o666))
}
