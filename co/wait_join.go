package co

import "github.com/coframe/coframe/internal/instr"

// The waits for a task or a group. They stand in a ring of that one's own, which
// a pause does not disturb: if it ends meanwhile, the waiter is set aside then.

func init() {
	kinds[instr.KindDone] = kind{begin: beginDone, plain: always}
	kinds[instr.KindIdle] = kind{begin: beginIdle, plain: always}
}

type doneWait Task

func (*doneWait) Kind() instr.Kind        { return instr.KindDone }
func (w *doneWait) Describe(int64) string { return "UntilDone(" + (*Task)(w).label() + ")" }

func beginDone(s *Scheduler, st *strand) {
	t := (*Task)(st.wait.Op().(*doneWait))
	if !t.Done() && s.mayUse(t.group.scheduler, st) {
		t.extras().waiters.pushBack(st)
		s.park(st, instr.KindDone)
	}
}

type idleWait Group

func (*idleWait) Kind() instr.Kind { return instr.KindIdle }

func (w *idleWait) Describe(int64) string {
	if w.name != "" {
		return "UntilIdle(" + (*Group)(w).label() + ")"
	}
	return "UntilIdle()"
}

func beginIdle(s *Scheduler, st *strand) {
	g := (*Group)(st.wait.Op().(*idleWait))
	others, waiters := g.tasks, &g.idleOutside
	if g.contains(st.task.group) {
		others, waiters = others-1, &g.idleInside
	}
	if others > 0 && s.mayUse(g.scheduler, st) {
		waiters.pushBack(st)
		s.park(st, instr.KindIdle)
	}
}

// awaken ends the waits. Their strands go on when the stack is next empty.
func (s *Scheduler) awaken(over []claim) {
	sortByTicket(over)
	for _, c := range over {
		c.strand.settle()
		s.awakened.pushBack(c.strand)
	}
}
