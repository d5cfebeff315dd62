package session

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/sheet"
)

// reloadEvery is how often the sheet's file is read. Its bytes are compared, since a file's time can be too coarse to tell.
const reloadEvery = 250 * time.Millisecond

// A liveSheet is the text that live play takes its sheet from: the file's if that is good, and else the last that was.
type liveSheet struct {
	text       string
	path       string
	isEmbedded bool // the game has a sheet of its own, so the file need not exist

	seen    []byte // the file's bytes at the last reload
	trouble string // why they could not be read
	readAt  time.Time
	played  time.Duration // the game's time since readAt
}

func (l *liveSheet) open(embedded []byte, path string) error {
	*l = liveSheet{text: chapter.Text(embedded), path: path, isEmbedded: len(embedded) > 0}
	if !l.isEmbedded {
		return nil
	}
	_, err := sheet.Parse(embedded)
	return err
}

// isDue counts the game's time as well as real time, so that a test need not sleep.
func (l *liveSheet) isDue(dt time.Duration) bool {
	if l.path == "" {
		return false
	}
	l.played += min(dt, reloadEvery)
	return l.played >= reloadEvery || time.Since(l.readAt) >= reloadEvery
}

// reload returns what is wrong with the file, unless it has returned that before.
func (l *liveSheet) reload() error {
	if l.path == "" {
		return nil
	}
	data, err := sheet.ReadFile(l.path)
	trouble := fmt.Sprint(err)
	isNew := trouble != l.trouble || !bytes.Equal(data, l.seen)
	l.seen, l.trouble, l.readAt, l.played = data, trouble, time.Now(), 0
	if !isNew || l.isEmbedded && errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		_, err = sheet.Parse(data)
	}
	if err != nil {
		return fmt.Errorf("session: the sheet %s has not been loaded: %w", l.path, err)
	}
	l.text = chapter.Text(data)
	return nil
}
