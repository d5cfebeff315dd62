package co

import "github.com/coframe/coframe/internal/instr"

// A Skippable is a race of its step against a triggerLevel, which never ends.
// That runs the user's trigger while no skip covers the task, and asks for one whenever the trigger ends.
type triggerLevel struct {
	begins[*instr.Trigger]
	holds[*openTrigger]
}

// An openTrigger takes the place of the operation in its level.
type openTrigger struct {
	*instr.Trigger
	listening bool // the user's trigger is under way
}

func (k *triggerLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		st.top.op = &openTrigger{Trigger: k.op(st)}
	}
}

func (k *triggerLevel) next(s *Scheduler, st *strand) bool {
	trigger, t := k.top(st), st.task
	switch {
	case trigger.listening:
		trigger.listening = false
		s.skipStep(st.parent, trigger.Limit)
	case t.coveringSkip() != nil:
		st.offer(instr.New(untilSkipIsOver{}, 0))
	case t.extra != nil && s.frame < t.extra.triggersFrom:
		st.offer(instr.Instruction{})
	default:
		trigger.listening = true
		st.offer(trigger.Step)
	}
	return true
}

func (k *triggerLevel) unwind(s *Scheduler, st *strand) bool {
	if st.catchesAtTop() {
		k.top(st).listening = false
		st.revive()
	} else {
		s.popLevel(st)
	}
	return true
}

func (*triggerLevel) exit(s *Scheduler, st *strand) { s.endStepSkip(st.parent) }

type untilSkipIsOver struct{}

func (untilSkipIsOver) Kind() instr.Kind      { return instr.KindSkipOver }
func (untilSkipIsOver) Describe(int64) string { return "the end of the skip" }

// A skipOverWait is a trigger's rest during a skip.
type skipOverWait struct{ inNoList }

func (*skipOverWait) onlyParks(*strand) bool { return true }
func (*skipOverWait) leave(*strand)          {}

func (*skipOverWait) begin(s *Scheduler, st *strand) {
	st.task.coveringSkip().triggers.PushBack(&st.link)
	s.park(st)
}
