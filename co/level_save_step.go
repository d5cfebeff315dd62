package co

import (
	"fmt"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
)

// A savedStepLevel is any step of package save. Outside a Run it has no cursor, and simply runs what is inside it.
// Inside one, its number counts how often the step has been reached, so that an observer can tell a loop's turns apart.
type savedStepLevel struct {
	begins[*progress.Step]
	noCleanUp
}

func (k *savedStepLevel) begin(s *Scheduler, st *strand) {
	step, c := k.op(st), st.cursor()
	if c != nil {
		record, err := c.Reach(step)
		if err != nil {
			s.fail(st, err)
			return
		}
		if record.HadEnded() {
			leaveOut(s, st, step, record)
			return
		}
	}
	if !s.pushLevel(st) {
		return
	}
	if c != nil {
		st.setCursor(c.Enter())
		st.top.n = st.cursor().Record().Reached()
	}
	s.emitLevel(hook.Entered, st)
	offerInside(s, st, step)
}

// offerInside offers st what the step holds, unless the step is an If whose condition is false.
func offerInside(s *Scheduler, st *strand, step *progress.Step) {
	switch c := st.cursor(); {
	case step.Call == progress.CallWhile:
		st.offer(instr.New(progress.Turns{While: step}, 0))
	case step.Call == progress.CallIf && !c.Record().Admit(step.Cond):
	case step.Call == progress.CallClip && c != nil:
		st.offer(c.PlayClip())
	case step.Step.Kind() == instr.KindDo && c != nil:
		s.setSteps(st.task, s.stepsOf(st.task)-1) // the step and its Do count as one toward MaxSteps
		st.offer(step.Step)
	default:
		st.offer(step.Step)
	}
}

func (*savedStepLevel) next(s *Scheduler, st *strand) bool {
	endSavedStep(s, st)
	return true
}

// endSavedStep records that the step which is the top level of st has ended, and pops it.
func endSavedStep(s *Scheduler, st *strand) {
	if step := st.top.op.(*progress.Step); st.saving {
		var data []byte
		if step.Value != nil {
			var err error
			data, err = step.Value.Encode()
			if err != nil {
				s.fail(st, fmt.Errorf("save: cannot store value %s: %w", instr.Quote(step.Name), err))
				return
			}
		}
		st.cursor().Record().End(data)
	}
	s.popLevel(st)
}

// endStepOfDo is called as the function of a Do returns, inside a Run. If the Do is all that is in a step, the step
// has ended, even if the function has stopped its task. Otherwise a load would pay a reward twice.
func endStepOfDo(s *Scheduler, st *strand) {
	l := enclosingLevel(st)
	if l == nil || l.op.Kind() != instr.KindSavedStep {
		if st.topKind != instr.KindProgram { // a program's Do, such as a clip's cue, is not the script's own
			st.cursor().PassDo(st.wait.Op().(instr.Do), isInLoop(st))
		}
		return
	}
	for st.topKind != instr.KindSavedStep {
		s.popLevel(st)
	}
	endSavedStep(s, st)
}

// isInLoop reports whether a Loop is among the levels of st, inside its innermost step.
func isInLoop(st *strand) bool {
	for _, l := range st.levelsOutward() {
		if repeat, ok := l.op.(*instr.Repeat); ok && repeat.Endless {
			return true
		}
		if l.op.Kind() == instr.KindSavedStep {
			break
		}
	}
	return false
}

// enclosingLevel returns the innermost level of st that is no Named or Unscaled, or nil.
func enclosingLevel(st *strand) *level {
	for _, l := range st.levelsOutward() {
		if !progress.IsTransparent(l.op) {
			return l
		}
	}
	return nil
}

func (*savedStepLevel) exit(s *Scheduler, st *strand) {
	s.emitLevel(hook.Left, st)
	if st.saving {
		st.setCursor(st.cursor().Outer)
	}
}
