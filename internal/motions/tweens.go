package motions

import (
	"github.com/coframe/coframe/internal/buffers"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// Tweens gives the tweens of one scheduler their variables. It needs Init before any other call.
type Tweens[T any] struct {
	// Owners is also used by the plays of clips, and by springs that follow.
	Owners owners.Table

	motionOf func(*T) *Motion[T]       // finds the motion that a strand is waiting on
	lone     owners.Map[*T]            // the strand of each lone tween, by its variables
	stopped  buffers.Buffer[*Tween[T]] // the tweens that were stopped since tweens last moved
	spare    []*Tween[T]               // Tweens that are over, kept so that a new one needs no allocation
	unused   int                       // the fewest spares that there have been since the last Trim
}

// Init is given the function that finds the motion on which a strand is waiting, and the one that gives out tickets.
// Ranks are drawn from the tickets, so that a lone tween need not store one.
func (ts *Tweens[T]) Init(motionOf func(*T) *Motion[T], newTicket func() uint64) {
	ts.motionOf, ts.Owners.EnterOwner = motionOf, ts.enterOwnerOf
	ts.Owners.NewRank = func() owners.Rank { return owners.Rank(newTicket()) }
}

// Begin begins a run of op in m, which then has its Op, Run and Length. The caller must End, Abandon or Attach it.
func (ts *Tweens[T]) Begin(m *Motion[T], op instr.Tween, n int64, rank owners.Rank) {
	t := ts.newTween(op, rank, [2]bool{})
	begun := false
	defer func() {
		if !begun { // the user's code has panicked
			ts.retire(t)
		}
	}()
	ts.Owners.Take(&t.holder)
	m.Op, m.Tween = op, t
	t.guard(m)
	m.Run, m.Length = m.Op.Begin(n)
	t.setHome(&m.Run)
	t.guard(m)
	begun = true
}

// Continue is Begin for a run that was under way in a saved game, and which m already holds. It writes nothing.
func (ts *Tweens[T]) Continue(m *Motion[T], op instr.Tween, lost [2]bool, rank owners.Rank) {
	t := ts.newTween(op, rank, lost)
	t.holder.Home, m.Tween = m.Run.B, t
	ts.Owners.TakeBack(&t.holder)
	t.guard(m)
}

func (ts *Tweens[T]) newTween(op instr.Tween, rank owners.Rank, lost [2]bool) *Tween[T] {
	var t *Tween[T]
	if last := len(ts.spare) - 1; last >= 0 {
		t, ts.spare[last] = ts.spare[last], nil
		ts.spare, ts.unused = ts.spare[:last], min(ts.unused, last)
	} else {
		t = &Tween[T]{tweens: ts}
		t.holder.Claims = t.firstClaim[:]
	}
	t.op = op
	variables, n := variablesOf(op)
	t.holder.Begin(t, op.Role(), rank, n)
	for i, v := range variables[:n] {
		t.holder.Add(v, lost[i])
	}
	return t
}

// variablesOf returns the n variables of a tween.
func variablesOf(op instr.Tween) (variables [2]owners.Variable, n int) {
	target, n := op.Writes()
	if n == 2 {
		return [...]owners.Variable{target.Half(0), target.Half(1)}, n
	}
	return [2]owners.Variable{target}, n
}

// retire gives up the variables of t, and keeps it for a later run.
func (ts *Tweens[T]) retire(t *Tween[T]) {
	if t.isStopped() {
		last := len(ts.stopped.Items) - 1
		moved := ts.stopped.Items[last]
		ts.stopped.Items[t.stopped.place], moved.stopped.place = moved, t.stopped.place
		ts.stopped.Truncate(last)
		*t.stopped = stoppedTween[T]{place: -1}
	}
	t.holder.Release()
	t.op, t.strand = nil, nil
	ts.spare = append(ts.spare, t)
}

func (ts *Tweens[T]) keepStopped(t *Tween[T], m *Motion[T], now int64) {
	if t.stopped == nil {
		t.stopped = new(stoppedTween[T])
	}
	*t.stopped = stoppedTween[T]{motion: *m, at: now, place: len(ts.stopped.Items)}
	t.stopped.motion.Owner = nil // or its task could not be collected
	ts.stopped.Add(t)
}

// ForgetStopped is called when tweens have moved. The stopped ones then stay where they were last shown.
func (ts *Tweens[T]) ForgetStopped() {
	for len(ts.stopped.Items) > 0 {
		ts.retire(ts.stopped.Items[len(ts.stopped.Items)-1])
	}
}

// keptSpares is a number of spares that is not worth giving back.
const keptSpares = 256

// Trim gives back the memory that has not been needed since it was last called.
func (ts *Tweens[T]) Trim() {
	ts.Owners.Trim()
	ts.lone.Trim()
	ts.stopped.Trim()
	kept := min(max(len(ts.spare)-ts.unused, keptSpares), len(ts.spare))
	clear(ts.spare[kept:])
	ts.spare, ts.unused = buffers.Trimmed(ts.spare[:kept], 0), kept
}

// Oversized reports whether further trims would give anything back.
func (ts *Tweens[T]) Oversized() bool {
	return ts.Owners.Oversized() || ts.lone.Oversized() || ts.stopped.Oversized() || len(ts.spare) > keptSpares
}
