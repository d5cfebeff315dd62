package preview

import (
	"errors"
	"fmt"
	"strings"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/hook"
)

const (
	// maxTapeFrame is the last frame of a tape that can be shown: a day's play, at 60 ticks a second.
	maxTapeFrame = 24 * 60 * 60 * rate
	// maxTapeFailures is how many of a tape's failures the timeline marks.
	maxTapeFailures = 200
)

// Replay makes the scene a player's run. saved is what [session.Session.Save] returned, or the file of a report, and begin is
// the function that the game gives to [session.Open]. Call it in Setup, before any task is started, and then call Draw.
//
// Each frame of the scene is one tick of the tape, with its inputs. With no Length, the scene lasts as long as the tape. The timeline
// has the game's tasks, inputs, values and failures, and play goes on past a failure. The game reads the tape's sheet, which [Stage.Sheet]
// returns from now on, so there is nothing to tune.
//
// Unlike other replays, this one stays open after a request for its pictures, so that a step forward costs one tick.
// It is closed, and its clean-ups run, before the handler's next call of any Setup, or after ten minutes without use.
//
// It returns an error if saved is no saved session, or if begin fails. It panics if the stage has a task, or is replaying already.
func (st *Stage) Replay(saved []byte, begin func(*session.Chapter) error) error {
	mustGive("Replay", "begin", begin != nil)
	r := st.replay
	if r.tape != nil || r.frame > 0 || !r.player.Done() {
		panic("preview.Stage.Replay: the stage has a task or a tape already: call Replay once, in Setup, and start tasks in begin")
	}
	scheduler := co.New()
	c, err := chapter.Replay(scheduler, saved)
	if err != nil {
		return errors.Join(fmt.Errorf("preview.Stage.Replay: %w", err), scheduler.Close())
	}
	r.tape = &tapeReplay{scheduler: scheduler, tape: c.Tape, frames: int(min(c.Frames, maxTapeFrame))}
	st.Group, st.sheet = c.Group, c.Sheet
	if r.onTape != nil {
		r.onTape(hook.Of(scheduler))
	}
	return c.Begin(func() error { return begin(&session.Chapter{Group: c.Group, Tape: c.Tape, Sheet: c.Sheet}) })
}

// A tapeReplay is what a replay has after [Stage.Replay]. Its scheduler takes the place of the replay's player.
type tapeReplay struct {
	scheduler *co.Scheduler
	tape      *tape.Tape
	frames    int
	failures  []tapeFailure
}

type tapeFailure struct {
	frame int
	err   error
}

// step plays the tick that leads to the given frame. A failure does not end the replay, since it did not end the player's game.
func (t *tapeReplay) step(frame int) {
	if err := t.tape.Step(); err != nil && !errors.Is(err, tape.ErrEnd) && len(t.failures) < maxTapeFailures {
		t.failures = append(t.failures, tapeFailure{frame, err})
	}
}

// isPlayersInput is false for the inputs and values with which a session keeps its checkpoint, its sheet and its hashes.
func isPlayersInput(name string) bool { return !strings.HasPrefix(name, "session.") }

// linesOfTasks returns the function and line at which each task of a tape waits, by the task's id.
// Finding them is slow, so it is done only for the frames that are drawn.
func (r *replay) linesOfTasks() map[uint64]string {
	if r.tape == nil || r.requester.stranger {
		return nil
	}
	lines := map[uint64]string{}
	waits := hook.Of(r.tape.scheduler).Waits()
	for _, e := range waits[:min(len(waits), maxLiveTasks)] {
		if place := e.Strand.Place(); place != "" {
			lines[e.TaskID] = place
		}
	}
	return lines
}

// describeTape adds a tape's failures to its timeline, and returns the first.
func (tl *timeline) describeTape(r *replay) error {
	tl.IsTape = true
	for _, f := range r.tape.failures {
		cause := strings.TrimPrefix(r.explain(f.err), r.scene.wrap(errors.New("co: ")).Error()) // the row has little room
		tl.Failures = append(tl.Failures, frameEvent{"failures", f.frame, fmt.Sprintf("%.1000s", cause)})
	}
	if len(r.tape.failures) == 0 {
		return nil
	}
	tl.FailedAt = r.tape.failures[0].frame
	return r.tape.failures[0].err
}
