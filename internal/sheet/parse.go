package sheet

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/coframe/coframe/internal/atomicfile"
	"github.com/coframe/coframe/internal/clip"
)

// MaxSize is the size in bytes of the largest file that Parse reads.
const MaxSize = 16 << 20

// sections gives the kind of value in each section of the file. "clips" has another shape, and is read apart.
var sections = map[string]Kind{"colors": Color, "durations": Duration, "eases": Easing, "numbers": Number, "then": Then}

// ReadFile reads a file, but no more of it than Parse needs to refuse it.
func ReadFile(path string) ([]byte, error) {
	f, err := atomicfile.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(f, MaxSize+1))
	return data, errors.Join(err, f.Close())
}

// Parse reads a file of format 1. An error begins with the number of its line.
func Parse(data []byte) (*Values, error) {
	if len(data) > MaxSize {
		return nil, errors.New("line 1: the file is over 16 MB: split it into several sheets")
	}
	f := file(bytes.TrimPrefix(data, []byte("\ufeff")))
	format, err := f.check()
	if err != nil {
		return nil, err
	}
	if errors.Is(checkFormat(format), errLaterFormat) { // this is reported first, since a later format may have unknown sections
		r := newReader(f)
		r.next()
		if field, found := r.findField("format"); found {
			if err := r.scalar(field, checkFormat); err != nil {
				return nil, err
			}
		}
	}
	r, v := newReader(f), (*Values)(nil).Clone()
	if err := r.eachField(r.next(), "the file", func(section node) error { return r.readSection(v, section) }); err != nil {
		return nil, err
	}
	return v, nil
}

var errLaterFormat = errors.New("that is a later format than this program reads: update coframe")

func checkFormat(text string) error {
	switch format, err := ParseNumber(text); {
	case err == nil && format > 1:
		return errLaterFormat
	case format != 1:
		return errors.New("write 1")
	}
	return nil
}

func (r reader) readSection(v *Values, section node) error {
	kind, plain := sections[section.name]
	switch {
	case section.name == "format":
		return r.scalar(section, checkFormat)
	case section.name == "clips":
		return r.eachField(section, "clips", func(c node) error {
			return r.eachField(c, fmt.Sprintf("clip %.80q", c.name), func(track node) (err error) {
				v.ByName[Name{Track, c.name, track.name}], err = r.readTrack(track)
				return err
			})
		})
	case !plain:
		return r.errorAt(section.offset, "unknown section %.80q: write clips, colors, durations, eases, numbers or then", section.name)
	}
	return r.eachField(section, section.name, func(n node) error {
		return r.scalar(n, func(text string) (err error) {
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
	case Then:
		v.Then = text
	default:
		v.Number, err = ParseNumber(text)
	}
	return v, err
}

func (r reader) readTrack(track node) (v Value, err error) {
	if track.token != beginArray {
		return v, r.errorAt(track.offset, "track %.80q is not a list: write its keys in [ ]", track.name)
	}
	err = r.eachItem(func(n node) error {
		key, kind, err := r.readKey(n)
		if err != nil {
			return err
		}
		if err := v.AddKey(key, kind); err != nil {
			return r.errorAt(n.offset, "in track %.80q: %v", track.name, err)
		}
		return nil
	})
	v.SortKeys()
	return v, err
}

func (r reader) readKey(n node) (Key, clip.Kind, error) {
	key, kind := Key{At: -1, Ease: Linear}, clip.Cues
	err := r.eachField(n, "a key", func(field node) error {
		return r.scalar(field, func(text string) (err error) {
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
		err = r.errorAt(n.offset, `a key has no time: add one, such as "at": "600ms"`)
	case kind == clip.Cues && key.Ease.Text != Linear.Text:
		err = r.errorAt(n.offset, `a key has an ease and no value: add a "value", or remove the ease if it is a cue`)
	}
	return key, kind, err
}
