// Package chapter runs one chapter of a session: a game on one scheduler, from a checkpoint on, with its tape.
// It knows no files. Package session stores chapters, and the preview replays one.
//
// A chapter's tape is an ordinary one. Its opening is the values that hold the checkpoint and the sheet, then whatever the
// game's begin reads and calls, and then a first hash. Later hashes, and changes of the sheet, are inputs.
package chapter

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/internal/tapefile"
	"github.com/coframe/coframe/wait/tune"
)

// A Run is one chapter, recorded or played.
type Run struct {
	Scheduler *co.Scheduler
	Group     *co.Group
	Tape      *tape.Tape
	Sheet     *tune.Sheet
	// Frames is set by Replay. It counts the ticks on the tape, with one that the tape ends inside.
	Frames int64
	// Current returns the session's latest run. It is nil if there will be no other.
	Current func() *Run
	// HasFailed is true once a task, an input or a cue has failed.
	HasFailed bool

	controls   hook.TapeControls
	checkpoint string // the JSON that the chapter began from, or "" in a new game
	sheetText  string // the text that Sheet's values come from
	nextSheet  string // the text that SetSheet is putting on the tape
	hash       func(struct{})
	setSheet   func(struct{})

	beginning bool  // the game's begin is running
	kept      any   // the pointer that Keep was given, or nil
	keepErr   error // what Keep returned

	wantsCheckpoint bool
	onces           int            // how many waits of tape.Once are under way
	permits         []chan<- error // of those whose functions have not been allowed to start
}

// Record begins a chapter's tape in w. The scheduler must be new.
func Record(s *co.Scheduler, w io.Writer, checkpoint, sheetText string) (*Run, error) {
	return newRun(s, tape.Record(s, w), checkpoint, sheetText)
}

// Play begins to replay a tape whose opening Scan has found whole. The scheduler must be new.
func Play(s *co.Scheduler, r io.Reader) (*Run, error) {
	t, err := tape.Play(s, r)
	if err != nil {
		return nil, err
	}
	return newRun(s, t, "", "")
}

// Replay is Play for what a session's Save returned, or one of its tapes. It plays up to any damage, and into a crash.
func Replay(s *co.Scheduler, saved []byte) (*Run, error) {
	found := Scan(bytes.NewReader(saved), ToTheEnd)
	if !found.Opened() {
		return nil, found.Err()
	}
	r, err := Play(s, bytes.NewReader(saved))
	if err == nil {
		r.Frames = found.FramesBegun
	}
	return r, err
}

// newRun is given the live checkpoint and sheet, which a played tape replaces with its own.
func newRun(s *co.Scheduler, t *tape.Tape, checkpoint, sheetText string) (*Run, error) {
	r := &Run{Scheduler: s, Group: s.NewGroup(), Tape: t, Sheet: new(tune.Sheet), controls: hook.ControlsOf(t)}
	r.controls.Join(r)
	tape.Value(t, formatValue, func() int { return format })
	r.checkpoint = textValue(t, checkpointValue, checkpoint)
	if err := r.loadSheet(textValue(t, sheetValue, sheetText)); err != nil {
		return nil, err
	}
	r.hash = tape.Input(t, hashInput, func(struct{}) { tape.Check(t, hashCheck, r.hashOfKept()) })
	r.setSheet = tape.Input(t, sheetInput, func(struct{}) {
		if err := r.loadSheet(textValue(t, sheetValue, r.nextSheet)); err != nil {
			panic(err) // only a tape that was edited has such a sheet, and an input's panic is a failure
		}
	})
	hub := hook.Of(s)
	hub.RequireRepeatable()
	hub.ObserveInPlace(hook.Failed|hook.CallerFailed, func(*hook.Event[*co.Task]) { r.HasFailed = true })
	return r, nil
}

// Of returns the run that a tape belongs to, or nil. The tape may be nil.
func Of(t *tape.Tape) *Run {
	if t == nil || hook.ControlsOf(t) == nil {
		return nil
	}
	r, _ := hook.ControlsOf(t).Chapter().(*Run)
	return r
}

// Begin sets the game up. It returns the error or the panic of begin, or an error of Keep that begin has ignored.
func (r *Run) Begin(begin func() error) error {
	var err error
	panicked := r.controls.SetUp(func() {
		r.beginning = true
		defer func() { r.beginning = false }()
		if err = cmp.Or(begin(), r.keepErr); err == nil {
			r.Hash()
		}
	})
	return errors.Join(panicked, err)
}

// Port leads to the scheduler.
func (r *Run) Port() hook.TapePort { return r.controls.Port() }

// GoLive has a run that has been played to its end record from there on, to w.
func (r *Run) GoLive(w io.Writer) { r.controls.GoLive(w) }

// SetSheet replaces the sheet's values, on the tape, unless they come from that text already. The text must parse.
func (r *Run) SetSheet(text string) {
	if text != r.sheetText {
		r.nextSheet = text
		r.setSheet(struct{}{})
	}
}

func (r *Run) loadSheet(text string) (err error) {
	var values *sheet.Values
	if text != "" {
		if values, err = sheet.Parse([]byte(text)); err != nil {
			return tapefile.Errorf("the sheet on the tape: %w", err)
		}
	}
	r.sheetText = text
	(*sheet.Sheet)(r.Sheet).Replace(values)
	return nil
}

func (r *Run) Successor() hook.TapeControls {
	if r.Current == nil || r.Current() == r {
		return nil
	}
	return r.Current().controls
}

func (r *Run) BeginOnce() <-chan error {
	r.onces++
	if r.Tape.Playing() {
		return nil
	}
	permit := make(chan error, 1)
	r.permits = append(r.permits, permit)
	return permit
}

func (r *Run) EndOnce() { r.onces-- }

// TakePermits returns a channel for each tape.Once that has begun since the last call.
// Each must be sent nil once the tape is safe, or else the reason why it is not.
func (r *Run) TakePermits() []chan<- error {
	permits := r.permits
	r.permits = nil
	return permits
}

// Text returns data as it comes back from a tape, where each byte that is not UTF-8 is replaced.
func Text(data []byte) string { return string(bytes.Runes(data)) }
