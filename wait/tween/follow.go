package tween

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
	"github.com/coframe/coframe/wait"
)

type springFollow struct {
	spring *Spring
	target func() float64
}

func (*springFollow) Kind() instr.Kind { return instr.KindLazy }

func (f *springFollow) Describe(int64) string {
	return describe("Spring.Follow", nil, instr.FuncName(f.target))
}

func (f *springFollow) Build(int64) instr.Instruction {
	return instr.New(&following{springFollow: f}, 0)
}

// A following is one run of a Follow.
type following struct {
	*springFollow
	holder  owners.Holder
	play    uint64 // its number among the spring's plays; 0 if it never got the spring
	runner  instr.Runner
	was     float64       // the target, when it was last read
	elapsed time.Duration // since then

	value, velocity float64 // the spring's, at that reading
}

func (*following) Kind() instr.Kind { return instr.KindProgram }
func (f *following) writes() bool   { return f.play != 0 && f.play == f.spring.plays }

func (f *following) RunOn(r instr.Runner) {
	f.runner = r
	table, rank := r.Owners()
	f.holder.Begin((*followOwner)(f), owners.Spring, rank, 1)
	f.holder.Add(owners.Of(&f.spring.Value), false)
	table.Take(&f.holder)
	f.holder.Write(func() { f.play = f.spring.takeOver() })
}

func (f *following) CatchUp() {
	if f.writes() {
		f.holder.Write(f.spring.catchUp)
	}
}

func (f *following) Release() {
	f.holder.Release()
	if f.writes() {
		f.spring.swing.runner = nil
	}
}

func (f *following) Next() (instr.Instruction, bool) {
	if f.writes() {
		f.spring.check("Follow")
		if target := f.target(); f.writes() { // the user's function may have sent the spring elsewhere
			f.holder.Write(func() { f.step(target) })
			return instr.New(instr.EndOfTick{Elapsed: &f.elapsed}, 0), true
		}
	}
	return instr.Instruction(wait.Forever()), true
}

func (f *following) step(target float64) {
	s := f.spring
	if s.swing.runner == f.runner { // it has taken a step before
		f.undoCatchUp()
	}
	switch {
	case !isFinite(target):
		panic(fmt.Sprintf("tween.Spring.Follow: the target is %v: check the arithmetic that gave it", target))
	case s.Period == 0:
		s.Value, s.Velocity, s.swing.runner, f.was = target, 0, nil, target
		return
	case f.elapsed > 0:
		// Behind a target of steady speed, a spring would rest at a steady lag. It swings about that.
		speed := (target - f.was) / f.elapsed.Seconds()
		o := s.oscillator(0, s.Velocity-speed)
		lag := 2 * o.zeta * speed / o.omega
		o.x = s.Value - (f.was - lag)
		x, v := o.after(f.elapsed.Seconds())
		s.Value, s.Velocity = target-lag+x, speed+v
	}
	f.was, f.value, f.velocity = target, s.Value, s.Velocity
	s.swingTo(target)
	s.swing.runOn(f.runner)
}

// undoCatchUp takes the spring back to the last reading of the target, from which a step goes on. A Yoyo that covers the
// spring has it brought further. A field that the user has written stands.
func (f *following) undoCatchUp() {
	s := f.spring
	if s.Value == s.swing.value {
		s.Value = f.value
	}
	if s.Velocity == s.swing.velocity {
		s.Velocity = f.velocity
	}
}

// A followOwner is a following as an owners.Motion.
type followOwner following

func (*followOwner) Destination(int) owners.Destination { return owners.Destination{} }
func (f *followOwner) Writes(int) bool                  { return (*following)(f).writes() }

func (f *followOwner) CatchUp() bool {
	(*following)(f).CatchUp()
	return false
}

func (f *followOwner) Contested(by owners.Role) {
	if f.Writes(0) && f.holder.LostAll() && by != owners.Spring {
		f.spring.halt()
	}
}
