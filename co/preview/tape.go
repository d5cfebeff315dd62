package preview

import (
	"errors"
	"fmt"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/hook"
)

const (
	// maxTapeFrame is the last frame of a tape that can be shown: a day's play, at 60 ticks a second.
	maxTapeFrame = 24 * 60 * 60 * rate
	// maxTapeFailures is how many of a tape's failures the timeline marks.
	maxTapeFailures = 200
)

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

func isPlayersInput(name string) bool { return name != "" }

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
		tl.Failures = append(tl.Failures, frameEvent{"failures", f.frame, fmt.Sprintf("%.1000s", r.explain(f.err))})
	}
	if len(r.tape.failures) == 0 {
		return nil
	}
	tl.FailedAt = r.tape.failures[0].frame
	return r.tape.failures[0].err
}
