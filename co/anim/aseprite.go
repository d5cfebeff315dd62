package anim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"time"
	"unicode/utf8"
)

const (
	maxExportSize = 16 << 20
	// maxExportNumber is the most that Aseprite's own files hold for a side, a frame's milliseconds or a tag's repeats.
	maxExportNumber = 1<<16 - 1
	// maxExportName bounds the work of looking for a tag's name in a frame's.
	maxExportName = 1000

	howToExport = "in Aseprite choose File > Export Sprite Sheet, tick JSON Data and Tags under Output, and pass the .json file"
)

// ParseAseprite reads the JSON that Aseprite 1.2 and 1.3 export with a sprite sheet, as a hash or an array, trimmed
// or not. The cells are its frames, in order. Layers and slices are ignored.
//
// Each tag becomes one whole play of its cells, with its direction and repeats. A ping-pong with no count goes
// there and back, and so ends on its first cell again. Of two tags with one name, the first counts.
//
// Aseprite numbers a tag's frames within their own sprite. So if a sheet holds several sprites, or leaves frames out,
// the frames' names must say where each tag is: export with Split Tags, or with the item filename {tag}:{tagframe}.
//
// It returns an error that says how to export if a tag cannot be placed, or if data is a binary .aseprite file.
// It refuses more than 16 MB, 65,536 frames or 10,000 tags, and tags that together play more than a million cells.
func ParseAseprite(data []byte) (*Sprite, error) {
	sprite, err := parseAseprite(data)
	if err != nil {
		return nil, fmt.Errorf("anim.ParseAseprite: %w", err)
	}
	return sprite, nil
}

func parseAseprite(data []byte) (*Sprite, error) {
	file, err := decodeExport(data)
	if err != nil {
		return nil, err
	}
	frames, err := decodeFrames(file.Frames)
	if err != nil {
		return nil, err
	}
	restoreFrameOrder(frames)

	sprite := &Sprite{Cells: make([]Cell, len(frames))}
	for i, frame := range frames {
		if sprite.Cells[i], err = frame.cell(); err != nil {
			return nil, fmt.Errorf("frame %d, %q, %w: %s", i, frame.Filename, err, howToExport)
		}
	}
	sprite.Tags, err = readTags(file.Meta.FrameTags, frames)
	return sprite, err
}

// An export is the part of Aseprite's JSON that a Sprite needs.
type export struct {
	Frames json.RawMessage // an array, or an object whose keys are the frames' names
	Meta   struct{ FrameTags []exportTag }
}

func decodeExport(data []byte) (file export, err error) {
	const asepriteMagic, magicAt = "\xe0\xa5", 4
	switch {
	case len(data) > magicAt && bytes.HasPrefix(data[magicAt:], []byte(asepriteMagic)):
		return file, errors.New("this is a binary .aseprite file: " + howToExport)
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return file, errors.New("this is the sheet's picture: " + howToExport)
	case len(data) > maxExportSize:
		return file, errors.New("the file is over 16 MB: export fewer frames to each sheet")
	case !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0:
		return file, errors.New("the file is not UTF-8 text: save it in that encoding, or " + howToExport)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	err = json.Unmarshal(data, &file)
	if syntax := new(json.SyntaxError); errors.As(err, &syntax) {
		line := 1 + bytes.Count(data[:min(int(syntax.Offset), len(data))], []byte("\n"))
		return file, fmt.Errorf("line %d is not valid JSON (%w): %s", line, err, howToExport)
	}
	if err != nil {
		return file, fmt.Errorf("this is not Aseprite's JSON (%w): %s", err, howToExport)
	}
	return file, nil
}

// An exportFrame is one entry of an export's "frames".
type exportFrame struct {
	Filename         string
	Frame            exportRect // where it is in the atlas, with any inner padding
	Rotated          bool
	SpriteSourceSize exportRect // the part of the canvas that trimming has left
	SourceSize       struct{ W, H int }
	Duration         float64 // in milliseconds

	name frameName // Filename, taken apart
}

type exportRect struct{ X, Y, W, H int }

// decodeFrames reads an array or an object of frames. It reads an object entry by entry, since a map would
// lose their order, and those with the same name.
func decodeFrames(text json.RawMessage) ([]exportFrame, error) {
	var frames []exportFrame
	decoder := json.NewDecoder(bytes.NewReader(text))
	opening, _ := decoder.Token() // the text is valid JSON, or empty if the file has no "frames"
	for (opening == json.Delim('{') || opening == json.Delim('[')) && decoder.More() {
		var frame exportFrame
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			frame.Filename, _ = key.(string)
		}
		switch err := decoder.Decode(&frame); {
		case err != nil:
			return nil, fmt.Errorf("frame %d is not as Aseprite writes one (%w): %s", len(frames), err, howToExport)
		case len(frames) > maxExportNumber:
			return nil, errors.New("the file has over 65,536 frames: export fewer to each sheet")
		case len(frame.Filename) > maxExportName:
			return nil, fmt.Errorf("frame %d has a name of over 1,000 bytes: export with a shorter item filename", len(frames))
		}
		frame.name = splitFrameName(frame.Filename)
		frames = append(frames, frame)
	}
	if len(frames) == 0 {
		return nil, errors.New("the file has no frames: " + howToExport)
	}
	return frames, nil
}

func (f exportFrame) cell() (Cell, error) {
	at, kept := f.Frame, f.SpriteSourceSize
	switch {
	case f.Rotated:
		return Cell{}, errors.New("is rotated in its atlas, as only other packers do")
	case f.Duration < 1 || f.Duration > maxExportNumber:
		return Cell{}, errors.New("has no duration from 1 to 65,535 ms")
	case min(at.X, at.Y) < 0 || min(at.W, at.H) < 1 || max(at.X, at.Y, at.W, at.H) > maxExportNumber:
		return Cell{}, errors.New("has no place in the atlas")
	case min(kept.X, kept.Y) < -maxExportNumber || max(kept.X, kept.Y) > maxExportNumber:
		return Cell{}, errors.New("has no place on the canvas")
	}
	source := image.Rect(at.X, at.Y, at.X+at.W, at.Y+at.H)
	// An export does not state its inner padding. That is by how much a frame exceeds its trimmed size on every side.
	if extra := at.W - kept.W; min(kept.W, kept.H, extra) > 0 && extra == at.H-kept.H {
		source = source.Inset(extra / 2)
	}
	return Cell{Source: source, Offset: image.Pt(kept.X, kept.Y), Duration: time.Duration(f.Duration * float64(time.Millisecond))}, nil
}
