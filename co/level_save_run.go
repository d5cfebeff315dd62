package co

import (
	"errors"

	"github.com/coframe/coframe/internal/progress"
)

var errSecondRun = errors.New("save.Run: this Progress is being run already: stop that task first, or give each script its own")

// A savedRunLevel is a save.Run. It gives its strand a cursor, and each step inside it gives the strand a new one.
type savedRunLevel struct {
	begins[*progress.Run]
	holds[*openRun]
	noCleanUp
}

// An openRun takes the place of a Run's operation in its level.
// It holds on to the script, since the user may assign to the Progress while the Run is under way.
type openRun struct {
	*progress.Run
	script *progress.Script
}

func (k *savedRunLevel) begin(s *Scheduler, st *strand) {
	run := k.op(st)
	script := run.Open()
	switch {
	case script.Busy != nil:
		s.fail(st, errSecondRun)
	case !script.Over && s.pushLevel(st):
		st.top.op = &openRun{run, script}
		script.Busy = func() bool { return s.busy(st) }
		script.RestoreStarts(&s.tweens.Owners)
		st.setCursor(progress.Begin(script, st.cursor(), s.stepsOf(st.task), s.root.clock.ReserveOrders))
		st.offer(run.Step)
	}
}

func (k *savedRunLevel) next(s *Scheduler, st *strand) bool {
	*k.top(st).script = progress.Script{Over: true}
	s.popLevel(st)
	return true
}

func (k *savedRunLevel) exit(_ *Scheduler, st *strand) {
	k.top(st).script.Release()
	st.setCursor(st.cursor().Outer)
}
