package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/coframe/coframe/internal/clip"
)

// MaxSize is the size of the largest file.
const MaxSize = 16 << 20

// sections gives the kind of value in each, but for "clips".
var sections = map[string]Kind{"colors": Color, "durations": Duration, "eases": Easing, "numbers": Number}

// ReadFile reads a file, but no more of it than Parse needs to refuse it.
func ReadFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	return data, errors.Join(err, f.Close())
}

// Parse reads a file of format 1. An error begins with its line.
func Parse(data []byte) (*Values, error) {
	if len(data) > MaxSize {
		return nil, errors.New("line 1: the file is over 16 MB: split it into several sheets")
	}
	f := file(bytes.TrimPrefix(data, []byte("\ufeff")))
	root, err := f.tree()
	if err != nil {
		return nil, err
	}
	for _, field := range root.items { // first, since a later format may have any sections
		if field.name == "format" {
			if err := f.scalar(field, checkFormat); err != nil {
				return nil, err
			}
		}
	}
	v := (*Values)(nil).Clone()
	if err := f.eachField(root, "the file", func(section node) error { return f.readSection(v, section) }); err != nil {
		return nil, err
	}
	return v, nil
}

func checkFormat(text string) error {
	switch format, err := ParseNumber(text); {
	case err == nil && format > 1:
		return errors.New("that is a later format than this program reads: update coframe")
	case format != 1:
		return errors.New("write 1")
	}
	return nil
}

func (f file) readSection(v *Values, section node) error {
	kind, plain := sections[section.name]
	switch {
	case section.name == "format":
		return nil
	case section.name == "clips":
		return f.eachField(section, "clips", func(c node) error {
			return f.eachField(c, fmt.Sprintf("clip %.80q", c.name), func(track node) (err error) {
				v.ByName[Name{Track, c.name, track.name}], err = f.readTrack(track)
				return err
			})
		})
	case !plain:
		return f.errorAt(section.offset, "unknown section %.80q: write clips, colors, durations, eases or numbers", section.name)
	}
	return f.eachField(section, section.name, func(n node) error {
		return f.scalar(n, func(text string) (err error) {
			v.ByName[Name{Kind: kind, Name: n.name}], err = parseValue(kind, text)
			return err
		})
	})
}

func parseValue(kind Kind, text string) (v Value, err error) {
	switch kind {
	case Color:
		v.Number, err = ParseColor(text)
	case Duration:
		v.Duration, err = parseDuration(text)
	case Easing:
		v.Ease, err = ParseEase(text)
	default:
		v.Number, err = ParseNumber(text)
	}
	return v, err
}

func (f file) readTrack(track node) (v Value, err error) {
	if track.token != beginArray {
		return v, f.errorAt(track.offset, "track %.80q is not a list: write its keys in [ ]", track.name)
	}
	for _, n := range track.items {
		key, kind, err := f.readKey(n)
		if err != nil {
			return v, err
		}
		if err := v.AddKey(key, kind); err != nil {
			return v, f.errorAt(n.offset, "in track %.80q: %v", track.name, err)
		}
	}
	v.SortKeys()
	return v, nil
}

func (f file) readKey(n node) (Key, clip.Kind, error) {
	key, kind := Key{At: -1, Ease: Linear}, clip.Cues
	err := f.eachField(n, "a key", func(field node) error {
		return f.scalar(field, func(text string) (err error) {
			switch field.name {
			case "at":
				key.At, err = parseDuration(text)
			case "value":
				key.Value, kind, err = ParseKeyValue(text)
			case "ease":
				key.Ease, err = ParseEase(text)
			default:
				err = errors.New("unknown field: a key has at, value and ease")
			}
			return err
		})
	})
	switch {
	case err != nil:
	case key.At < 0:
		err = f.errorAt(n.offset, `a key has no time: add one, such as "at": "600ms"`)
	case kind == clip.Cues && key.Ease.Text != Linear.Text:
		err = f.errorAt(n.offset, `a key has an ease and no value: add a "value", or remove the ease if it is a cue`)
	}
	return key, kind, err
}
