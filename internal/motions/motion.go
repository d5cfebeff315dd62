package motions

import (
	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/instr"
)

// A Motion is one run of an instr.Motion, by a strand of type *T.
type Motion[T any] struct {
	Ticket        uint64
	Owner         *T // the strand that waits on it; nil once the slot is dead
	Clock         *clocks.Clock[*T]
	Start, Length int64
	MovedAt       int64 // the clock at the latest move
	Op            instr.Motion
	Run           instr.Run
	Tween         *Tween[T] // nil for a lone tween, and for a motion that owns nothing
}

// KeepsPaceWith reports whether two glides on one clock always have the same eased progress, as an object's X and Y do.
// To work that out once for both saves BenchmarkGame about 2%.
func (m *Motion[T]) KeepsPaceWith(other *Motion[T]) bool {
	return m.Length == other.Length && m.Start == other.Start && m.Run.EaseID == other.Run.EaseID && m.Run.EaseID != 0
}

// Attach is called once m has its Owner, Ticket and Clock, before it is stored.
func (ts *Tweens[T]) Attach(m *Motion[T]) {
	if m.Tween != nil {
		m.Tween.strand = m.Owner
	}
	ts.listLone(m)
}

// Abandon is for a motion whose strand was stopped while it began.
func (ts *Tweens[T]) Abandon(m *Motion[T]) {
	if m.Tween != nil {
		ts.retire(m.Tween)
	}
}

// End makes the last write of a motion that is in no store, and reports whether it was overtaken.
func (ts *Tweens[T]) End(m *Motion[T]) (overtaken bool) {
	ts.unlistLone(m)
	if t := m.Tween; t != nil {
		t.strand, overtaken = nil, t.holder.Overtaken()
		defer ts.retire(t)
	}
	if p := m.Run.Float; p != nil {
		_, *p = m.Run.Ends()
	} else {
		m.Op.End(m.Run)
	}
	return overtaken
}

// Stop is for a motion that has been cut short, and is in no store. It calls none of the user's code.
func (ts *Tweens[T]) Stop(m *Motion[T]) {
	if int64(m.Clock.Now()) != m.MovedAt { // a later motion may have to bring it to this instant
		ts.Enter(m)
	}
	ts.unlistLone(m)
	if m.Tween != nil {
		m.Tween.stop(m)
		return
	}
	switch op := m.Op.(type) {
	case instr.Transient:
		op.Undo(m.Run)
	case instr.Stoppable:
		op.Stop(m.Run)
	}
}

// MoveToStop brings a motion that has lost a race to the instant of its stop. It is called on a copy, which was made
// just before the stop, after Enter, and has that instant as its MovedAt.
func (m *Motion[T]) MoveToStop() {
	if t := m.Tween; t != nil {
		if !t.isStopped() || t.stopped.motion.Ticket != m.Ticket { // it has been brought there already, or has lost its variables
			return
		}
		t.stopped.motion.MovedAt = m.MovedAt
		m = &t.stopped.motion
	}
	m.Op.Move(&m.Run, m.MovedAt-m.Start, m.Length)
}

// A State is a motion that is under way, as a saved game needs it.
type State struct {
	Op              instr.Motion
	Run             instr.Run
	Length, Elapsed int64
	MovedAt         int64   // the elapsed time at the latest move
	Lost            [2]bool // for X or the only variable, and for Y
}

// State returns the state of a motion that a strand is waiting on.
func (m *Motion[T]) State() State {
	state := State{Op: m.Op, Run: m.Run, Length: m.Length, Elapsed: int64(m.Clock.Now()) - m.Start, MovedAt: m.MovedAt - m.Start}
	if t := m.Tween; t != nil {
		state.Op = t.op
		t.setHome(&state.Run)
		for i := range t.holder.Claims {
			state.Lost[i] = t.holder.Claims[i].IsLost()
		}
	}
	return state
}
