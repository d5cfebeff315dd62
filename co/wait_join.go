package co

import "github.com/coframe/coframe/internal/instr"

// This file has the waits for a task or a group. The awaited task or group keeps its waiters in a ring of its own.
// A pause leaves a waiter in that ring. If the wait ends during the pause, the waiter is set aside then.

type untilDone Task

func (*untilDone) Kind() instr.Kind        { return instr.KindDone }
func (w *untilDone) Describe(int64) string { return "UntilDone(" + (*Task)(w).label() + ")" }

type doneWait struct {
	begins[*untilDone]
	inNoList
}

func (*doneWait) onlyParks(*strand) bool { return false }
func (*doneWait) leave(*strand)          {}

func (k *doneWait) begin(s *Scheduler, st *strand) {
	t := (*Task)(k.op(st))
	if !t.Done() && s.mayUse(t.group.scheduler, st) {
		t.extras().waiters.PushBack(&st.link)
		s.park(st)
	}
}

type untilIdle Group

func (*untilIdle) Kind() instr.Kind { return instr.KindIdle }

func (w *untilIdle) Describe(int64) string {
	if w.path.Name != "" {
		return "UntilIdle(" + (*Group)(w).label() + ")"
	}
	return "UntilIdle()"
}

type idleWait struct {
	begins[*untilIdle]
	inNoList
}

func (*idleWait) onlyParks(*strand) bool { return false }
func (*idleWait) leave(*strand)          {}

func (k *idleWait) begin(s *Scheduler, st *strand) {
	g := (*Group)(k.op(st))
	others, waiters := g.tasks, &g.idleOutside
	if g.contains(st.task.group) {
		others, waiters = others-1, &g.idleInside
	}
	if others > 0 && s.mayUse(g.scheduler, st) {
		waiters.PushBack(&st.link)
		s.park(st)
	}
}
