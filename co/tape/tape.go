package tape

import (
	"errors"
	"fmt"
	"io"
	"reflect"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/tapefile"
)

var (
	// ErrEnd is the result of a Step when the tape has no tick left.
	ErrEnd = errors.New("tape: the end")

	// ErrDiverged is wrapped by the error that says where a replay first differed from its recording.
	ErrDiverged = errors.New("tape: the replay has diverged")
)

// A Tape is being recorded or played. Make one with [Record] or [Play].
//
// A nil Tape is for scenes and tests that need none: an input is then its function, and a value is the live one.
type Tape struct {
	socket
	hub      *hook.Hub[*co.Task]
	port     hook.TapePort
	recorder *recorder    // nil while the tape is playing
	player   *player      // nil while the tape is recording
	chapter  hook.Chapter // nil unless the tape is a session's

	inputs   map[string]*input
	carried  map[reflect.Type]error // for each type that has been looked at, what JSON drops from it, or nil
	readLive bool                   // the live function of a Value is running, which it does not in a replay
}

// Record begins to write a tape of s to w. The game then ticks as usual, or under Run.
// It panics unless s has had no tick, no task and no tape.
//
// Each input, value and dt is written, in one Write, before it takes effect. So the tape of a game that hangs
// or dies is whole, unless w buffers. If a write fails, recording stops and the game goes on.
// The reason is printed with package log, and [Tape.Err] keeps it.
//
// With a nil w it writes nothing, and the game runs just as it would if it were recorded.
func Record(s *co.Scheduler, w io.Writer) *Tape {
	t := newTape("Record", s)
	t.recorder = newRecorder(t, w)
	t.port = t.hub.Load(t.recorder)
	t.recorder.writeHeader()
	return t
}

// Play begins to replay on s the tape that r holds. Set the game up as it was set up for the recording, and
// call [Tape.Step] in place of s.Tick, which now panics. It panics unless s has had no tick, no task and no tape.
//
// It reads only the first line, and returns an error if that is not a tape's, or is of a later format.
// The rest is read as it is played, so r must stay open.
func Play(s *co.Scheduler, r io.Reader) (*Tape, error) {
	t := newTape("Play", s)
	if r == nil {
		panic("tape.Play: r is nil: pass the tape's file")
	}
	file, err := tapefile.NewReader(r)
	if err != nil {
		return nil, err
	}
	t.player = newPlayer(t, s, file)
	t.port = t.hub.Load(t.player)
	t.port.HoldJobs()
	return t, nil
}

func newTape(call string, s *co.Scheduler) *Tape {
	if s == nil || hook.Of(s) == nil {
		panic("tape." + call + ": s is nil or the zero value: make a scheduler with co.New")
	}
	hub := hook.Of(s)
	if why := hub.Used(); why != "" {
		panic(fmt.Sprintf("tape.%s: the scheduler %s: call it straight after co.New", call, why))
	}
	t := &Tape{hub: hub, inputs: map[string]*input{}, carried: map[reflect.Type]error{}}
	t.socket = hook.NewTapeSocket(controls{t})
	return t
}

// Step plays one tick, with the inputs before it and those that it deferred, and returns what Tick would.
// When no tick is left it applies the last inputs, and returns [ErrEnd]. If the file is damaged, it
// plays up to the damage, and from then on returns an error that names the line. It panics unless the tape is playing.
//
// At the first difference from the recording it returns an [ErrDiverged] too, once. Later steps go on as best they can,
// and return one more for the first difference of each [Check]. A tick of over an hour that would take more than ten
// minutes to play is damage, and is cut short.
//
// Before a tick in which a wait.Go or wait.Async ended, it waits for that to end again, and meanwhile runs
// what other goroutines post. If that takes 10 seconds, it is a divergence.
func (t *Tape) Step() error {
	if !t.Playing() {
		panic("tape.Tape.Step: the tape is not playing: make it with tape.Play, or call the scheduler's Tick")
	}
	return t.player.step()
}

// Playing reports whether the tape was made by [Play]. That stays true past its end.
// In a session it is true during a catch-up, so a game mutes its sounds with it.
func (t *Tape) Playing() bool { return t != nil && t.player != nil }

// Err returns why a recording has stopped, or else where a replay has diverged and any damage that it has come to.
// The end of a tape is no error.
func (t *Tape) Err() error {
	switch {
	case t.isNone():
		return nil
	case t.Playing():
		return errors.Join(errors.Join(t.player.kept...), t.player.file.Damage)
	}
	return t.recorder.err
}

// isNone reports whether t is nil or the zero value.
func (t *Tape) isNone() bool { return t == nil || t.port == nil }
