package tape

import (
	"io"

	"github.com/coframe/coframe/internal/hook"
)

// This file is the tape's side of a session.

type socket = hook.TapeSocket

// controls keeps the methods of hook.TapeControls off the Tape.
type controls struct{ t *Tape }

func (c controls) Port() hook.TapePort       { return c.t.port }
func (c controls) Join(chapter hook.Chapter) { c.t.chapter = chapter }
func (c controls) Chapter() hook.Chapter     { return c.t.chapter }

func (c controls) SetUp(f func()) error {
	err := c.t.port.SetUp(f)
	if c.t.Playing() {
		c.t.player.setUpOver = true
	}
	return err
}

func (c controls) GoLive(w io.Writer) {
	t := c.t
	t.recorder, t.player = t.player.toRecorder(w), nil
	t.port.SwitchTo(t.recorder)
}

func (c controls) CallInput(name string, argument []byte) { c.t.callInput(name, argument) }

// successor returns the tape that has taken this one's place in a session, or nil.
func (t *Tape) successor() hook.TapeControls {
	if t.chapter == nil {
		return nil
	}
	return t.chapter.Successor()
}
