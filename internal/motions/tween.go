package motions

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// A Tween is the part of a Motion that owns variables. A tick does not look at it while no other motion contests them.
// Once one does, it takes the place of the motion's Op, and passes each write through its holder.
type Tween[T any] struct {
	holder     owners.Holder
	firstClaim [1]owners.Claim // most tweens have one variable, which then needs no allocation
	op         instr.Tween
	tweens     *Tweens[T]
	strand     *T               // nil unless the strand is waiting on the motion
	stopped    *stoppedTween[T] // made when it is first needed, and kept for later runs
}

// A stoppedTween is what remains of a motion from its stop until tweens next move.
type stoppedTween[T any] struct {
	motion Motion[T]
	at     int64 // the motion's clock at the stop
	place  int   // in the Tweens' stopped; -1 while the Tween is in another state
}

// LostAll reports whether t, which may be nil, has no variable left to write.
func (t *Tween[T]) LostAll() bool { return t != nil && t.holder.LostAll() }

func (t *Tween[T]) isStopped() bool { return t.stopped != nil && t.stopped.place >= 0 }

// motion returns the motion of t, and the time to which CatchUp brings it. It returns nil while t begins or ends.
func (t *Tween[T]) motion() (m *Motion[T], now int64) {
	switch {
	case t.strand != nil:
		m = t.tweens.motionOf(t.strand)
		return m, int64(m.Clock.Now())
	case t.isStopped():
		return &t.stopped.motion, t.stopped.at
	}
	return nil, 0
}

// guard has m write through t from now on, if another motion contests its variables.
func (t *Tween[T]) guard(m *Motion[T]) {
	if t.holder.Contested() {
		m.Op, m.Run.Float = (*guardedTween[T])(t), nil
	}
}

// setHome copies the home of a Yoyo into its run. The motion beneath it may have moved that.
func (t *Tween[T]) setHome(run *instr.Run) {
	if t.holder.Role == owners.Yoyo {
		run.B = t.holder.Home
	}
}

// stop is called as m, which is t's motion, is cut short. It keeps t in the table if a later motion needs anything of it.
func (t *Tween[T]) stop(m *Motion[T]) {
	t.strand = nil
	spring, isSpring := t.op.(instr.Spring)
	if isSpring { // it brings itself to this instant
		t.holder.Write(func() { spring.Stop(m.Run) })
	}
	now := int64(m.Clock.Now())
	if isSpring || t.holder.LostAll() || now == m.MovedAt && t.holder.Role != owners.Yoyo {
		t.tweens.retire(t)
	} else {
		t.tweens.keepStopped(t, m, now)
	}
}

// Destination, Writes, CatchUp and Contested make a Tween an [owners.Motion].

func (t *Tween[T]) Destination(i int) owners.Destination {
	if t.holder.Role == owners.Yoyo {
		return owners.EndsOn(t.holder.Home)
	}
	return t.op.Destination(i)
}

func (t *Tween[T]) Writes(int) bool { return !t.isStopped() }

func (t *Tween[T]) Contested(by owners.Role) {
	m, _ := t.motion()
	if m == nil {
		return
	}
	t.guard(m)
	if !t.holder.LostAll() {
		return
	}
	if spring, ok := t.op.(instr.Spring); ok && by != owners.Spring {
		spring.Halt(m.Run)
	}
	if t.isStopped() {
		t.tweens.retire(t)
	}
}

func (t *Tween[T]) CatchUp() (userWrote bool) {
	m, now := t.motion()
	if m == nil || now == m.MovedAt && t.holder.Role != owners.Yoyo {
		return false
	}
	switch op := t.op.(type) {
	case instr.CallsUser: // the user's function must not be called from inside another task
	case instr.Spring:
		t.holder.Write(func() { op.CatchUp(m.Run) })
	default:
		t.holder.Write(func() { userWrote = t.moveTo(m, now) })
	}
	return userWrote
}

// moveTo moves m to the given time, and leaves alone what the user has written since its last move.
// It finds that by making the last move again, and reports whether there was any.
func (t *Tween[T]) moveTo(m *Motion[T], now int64) (userWrote bool) {
	op, last, elapsed, length := t.op, m.MovedAt-m.Start, now-m.Start, m.Length
	m.MovedAt = now
	show := func(elapsed int64) {
		if elapsed < length {
			op.Move(&m.Run, elapsed, length)
		} else { // its timer is due at this very instant
			op.End(m.Run)
		}
	}
	var room [3]owners.Variable
	variables := t.appendWritten(room[:0])
	var before [len(room)]uint64
	var usersOwn [len(room)]bool
	for i, v := range variables {
		before[i] = v.Load()
	}
	show(last)
	for i, v := range variables {
		usersOwn[i] = v.Load() != before[i]
	}
	t.setHome(&m.Run)
	show(elapsed)
	for i, v := range variables {
		if usersOwn[i] {
			v.Store(before[i])
			userWrote = true
		}
	}
	return userWrote
}

// appendWritten appends all that a move writes.
func (t *Tween[T]) appendWritten(variables []owners.Variable) []owners.Variable {
	for i := range t.holder.Claims {
		variables = append(variables, t.holder.Claims[i].Variable())
	}
	if walk, ok := t.op.(instr.Walk); ok && walk.Travelled() != nil {
		variables = append(variables, owners.Of(walk.Travelled()))
	}
	return variables
}

// A guardedTween is a Tween as the Op of its motion.
type guardedTween[T any] Tween[T]

func (*guardedTween[T]) Kind() instr.Kind          { return instr.KindMotion }
func (g *guardedTween[T]) Describe(n int64) string { return g.op.Describe(n) }

func (g *guardedTween[T]) Begin(n int64) (run instr.Run, length int64) {
	if g.holder.LostAll() {
		return instr.Run{}, g.op.Length(n)
	}
	g.holder.Write(func() { run, length = g.op.Begin(n) })
	return run, length
}

func (g *guardedTween[T]) Move(run *instr.Run, elapsed, length int64) {
	g.holder.CatchUpBeneath()
	(*Tween[T])(g).setHome(run)
	g.holder.Write(func() { g.op.Move(run, elapsed, length) })
}

func (g *guardedTween[T]) End(run instr.Run) {
	(*Tween[T])(g).setHome(&run)
	g.holder.Write(func() { g.op.End(run) })
}
