package save

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"time"

	"github.com/coframe/coframe/internal/progress"
)

const format = 1

// A file is a Progress as JSON. Players keep these, so docs/saving.md gives the format and a stored sample pins it.
type file struct {
	Format int  `json:"format"`
	Over   bool `json:"over,omitempty"`
	record
	Check string `json:"check,omitempty"`
}

type record struct {
	Ended  int64             `json:"ended,omitempty,string"`
	Values []string          `json:"values,omitempty"` // JSON within a string, so that no tool rewrites its numbers
	Left   map[string]string `json:"left,omitempty"`
	Steps  map[string]record `json:"steps,omitempty"`
}

func store(r *progress.Record) record {
	stored := record{Ended: r.Ended}
	for _, value := range r.Values {
		stored.Values = append(stored.Values, string(value))
	}
	if len(r.Countdowns) > 0 {
		stored.Left = map[string]string{}
	}
	for path, countdown := range r.Countdowns {
		stored.Left[path] = countdown.Left().String()
	}
	if len(r.Steps) > 0 {
		stored.Steps = map[string]record{}
	}
	for name, step := range r.Steps {
		stored.Steps[name] = store(step)
	}
	return stored
}

// checksum is of the content and not of the text, so it survives indenting and reordering. Without it, one wrong
// digit could pay a reward twice, or have a loop leave out steps for years.
func (f file) checksum() (string, error) {
	f.Check = ""
	content, err := json.Marshal(f)
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(content)), err
}

func load(data []byte) (*progress.Script, error) {
	damaged := func(cause error) error { return fmt.Errorf("the save is damaged: %w: load another", cause) }
	var header struct{ Format int }
	if err := json.Unmarshal(data, &header); err != nil {
		return nil, damaged(err)
	}
	if header.Format > format {
		return nil, fmt.Errorf("the save is of format %d, which is later than this program reads: update the program", header.Format)
	}
	var f file
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&f); err != nil {
		return nil, damaged(err)
	}
	if check, err := f.checksum(); err != nil || check != f.Check || f.Format != format {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	root, err := f.restore()
	if err != nil {
		return nil, damaged(err)
	}
	return &progress.Script{Root: *root, Over: f.Over}, nil
}

func (stored record) restore() (*progress.Record, error) {
	const moreThanAnyGame = 1 << 50 // and yet far from overflow
	if stored.Ended < int64(len(stored.Values)) || stored.Ended > moreThanAnyGame {
		return nil, fmt.Errorf("%d steps have ended, with %d values", stored.Ended, len(stored.Values))
	}
	r := &progress.Record{Ended: stored.Ended, Countdowns: map[string]*progress.Countdown{}, Steps: map[string]*progress.Record{}}
	for _, value := range stored.Values {
		r.Values = append(r.Values, []byte(value))
	}
	for path, text := range stored.Left {
		left, err := time.ParseDuration(text)
		if err != nil {
			return nil, err
		}
		r.Countdowns[path] = &progress.Countdown{Stored: left}
	}
	for name, step := range stored.Steps {
		inner, err := step.restore()
		if err != nil {
			return nil, err
		}
		r.Steps[name] = inner
	}
	return r, nil
}
