package instr

import (
	"fmt"
	"time"
)

// A Fork runs branches side by side. It is over when each is (KindAll), when
// one is (KindRace, KindSkippable), or when its one branch is or n has passed (KindTimeout).
type Fork interface {
	Op
	Branches() []Instruction
	// Report stores the index of the branch that won, or TimedOut.
	Report(winner int)
}

// TimedOut is the winner of a Timeout whose time was up.
const TimedOut = -1

// Both is an All of two. Games make so many that it pays to hold them in one small allocation.
type Both [2]Instruction

func (*Both) Kind() Kind                { return KindAll }
func (b *Both) Branches() []Instruction { return b[:] }
func (*Both) Report(int)                {}
func (*Both) Describe(int64) string     { return "All(2 branches)" }

// Either is a Race of two, as Both is an All.
type Either [2]Instruction

func (*Either) Kind() Kind                { return KindRace }
func (e *Either) Branches() []Instruction { return e[:] }
func (*Either) Report(int)                {}
func (*Either) Describe(int64) string     { return "Race(2 branches)" }

// Many is an All or a Race of any number.
type Many struct {
	Call   string // the function that made it
	Ending Kind
	Steps  []Instruction
	Winner *int
}

func (m *Many) Kind() Kind              { return m.Ending }
func (m *Many) Branches() []Instruction { return m.Steps }
func (m *Many) Report(winner int)       { Store(m.Winner, winner) }

func (m *Many) Describe(int64) string {
	return m.Call + "(" + Count(len(m.Steps), "branch", "branches") + ")"
}

// Timeout gives its step a limit.
type Timeout struct {
	Step     [1]Instruction
	TimedOut *bool
}

func (*Timeout) Kind() Kind                { return KindTimeout }
func (t *Timeout) Branches() []Instruction { return t.Step[:] }
func (t *Timeout) Inner() Instruction      { return t.Step[0] }
func (t *Timeout) Report(winner int)       { Store(t.TimedOut, winner == TimedOut) }
func (*Timeout) Describe(n int64) string   { return fmt.Sprintf("Timeout(%v, ", time.Duration(n)) }

// Skippable is a race of its step, which is the first branch, against a Trigger.
type Skippable struct {
	branches [2]Instruction
	trigger  Trigger
}

// NewSkippable returns the operation of wait.Skippable.
func NewSkippable(limit time.Duration, trigger, step Instruction) *Skippable {
	s := &Skippable{trigger: Trigger{trigger, limit}}
	s.branches = [2]Instruction{step, New(&s.trigger, 0)}
	return s
}

func (*Skippable) Kind() Kind                { return KindSkippable }
func (s *Skippable) Branches() []Instruction { return s.branches[:] }
func (s *Skippable) Inner() Instruction      { return s.branches[0] }
func (*Skippable) Report(int)                {}
func (s *Skippable) Describe(int64) string {
	return fmt.Sprintf("Skippable(%v, …, ", s.trigger.Limit)
}

// A Trigger asks for a skip each time that its step ends. It never ends itself.
type Trigger struct {
	Step  Instruction
	Limit time.Duration
}

func (*Trigger) Kind() Kind            { return KindTrigger }
func (t *Trigger) Inner() Instruction  { return t.Step }
func (*Trigger) Describe(int64) string { return "Trigger(" }
