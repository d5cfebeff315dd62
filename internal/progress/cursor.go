package progress

import (
	"fmt"
	"strconv"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
)

// A run is one play of a Run.
type run struct {
	stepsBefore int    // the task's count toward MaxSteps when it began
	nextOrder   uint64 // of those reserved for restored timers
	leftOut     int    // how many steps, in the call numbered leftOutIn
	leftOutIn   uint32

	plays        uint64 // the highest Played of its records
	leftOutClips clip.LeftOut
}

// A scope is one play of a step, or of the Run.
type scope struct {
	run    *run
	record *Record
	step   *Step // nil for the Run
}

func (s *scope) String() string {
	if s.step == nil {
		return "save.Run"
	}
	return "step " + strconv.Quote(s.step.StepName())
}

// A Cursor is where one strand stands in a scope. A branch, a Try and an UnlessSkipped each have their own.
//
// A "choice" is a Race, Select, Timeout, Try or UnlessSkipped: something whose outcome a load cannot know.
type Cursor struct {
	// Outer is the cursor that the strand goes back to, or that of its parent.
	Outer *Cursor

	countdown *Countdown // of the Timer, Timeout or Clip that the strand waits on

	scope *scope
	path  string  // the indexes of the branches that lead here from the scope
	last  *Record // the step that may come again
	held  *Step   // a step that has been reached, here or in a nested cursor

	follows     *instr.Instruction // a plain wait or a choice that is over
	sealedBy    *instr.Instruction // a choice that is over, and held sealedStep
	sealedStep  *Step
	inAll       bool
	choiceInAll *instr.Instruction
}

// Begin returns the cursor for a Run of the script, by a task that has taken the given number of steps.
// It has reserve set aside places in the order of timers.
func Begin(script *Script, outer *Cursor, steps int, reserve func(n int) (first uint64)) *Cursor {
	r := &run{stepsBefore: steps, plays: script.Root.lastPlay(), leftOutClips: clip.LeftOut{}}
	r.reserveOrders(&script.Root, reserve)
	return &Cursor{Outer: outer, scope: &scope{run: r, record: &script.Root}}
}

// Record returns that of the step which c is in. Outside any Run, both are nil.
func (c *Cursor) Record() *Record {
	if c == nil {
		return nil
	}
	return c.scope.record
}

// StepsBefore returns what Begin was given.
func (c *Cursor) StepsBefore() int { return c.scope.run.stepsBefore }

// CountLeftOut notes a step that is left out, and returns how many of the Run's have been in the numbered call.
func (c *Cursor) CountLeftOut(call uint32) int {
	r := c.scope.run
	if r.leftOutIn != call {
		r.leftOut, r.leftOutIn = 0, call
	}
	r.leftOut++
	return r.leftOut
}

const wrapIt = "wrap it in a save.Step, or in a save.Value if the script needs its result"

// PassWait notes a plain wait, which a load would begin again.
func (c *Cursor) PassWait(wait instr.Instruction) error {
	if c.sealedBy != nil {
		return c.notLast(wait.String())
	}
	if c.follows == nil {
		first := wait
		c.follows = &first
	}
	return nil
}

func (c *Cursor) notLast(next string) error {
	return fmt.Errorf("save: %v holds step %q and is followed by %s in %s, so a load would run it again: %s",
		c.sealedBy, c.sealedStep.Name, next, c.scope, wrapIt)
}

// Reach returns the record for a step, or an error if the step would load wrongly.
func (c *Cursor) Reach(step *Step) (*Record, error) {
	switch {
	case c.sealedBy != nil:
		return nil, c.notLast(fmt.Sprintf("step %q", step.Name))
	case c.follows != nil:
		return nil, fmt.Errorf("save: step %q follows %v in %s, so a load would run that again: %s",
			step.Name, c.follows, c.scope, wrapIt)
	case c.choiceInAll != nil:
		return nil, fmt.Errorf("save: %v holds step %q and is inside an All in %s, so a load could run it again: %s",
			c.choiceInAll, step.Name, c.scope, wrapIt)
	}
	r, isValue := c.scope.record.step(step.Name), step.Value != nil
	if r.reachedIn != c.scope {
		r.reachedIn, r.reached, r.isValue = c.scope, 0, isValue
	} else if r != c.last || r.isValue != isValue {
		return nil, fmt.Errorf("save: the name %q is used again in %s, and not straight after itself, so a load could not "+
			"tell the two apart: rename one, or wrap the whole body of the loop in one save.Step", step.Name, c.scope)
	}
	r.reached++
	c.last, c.held = r, step
	return r, nil
}

// Enter returns the cursor for the inside of the step that was last reached.
func (c *Cursor) Enter() *Cursor {
	return &Cursor{Outer: c, scope: &scope{c.scope.run, c.last, c.held}}
}

// Turns returns the record of the turns of the While that c is in, with those that had ended left out.
// Outside any Run, both are nil.
func (c *Cursor) Turns() *Record {
	if c == nil {
		return nil
	}
	if c.last == nil {
		r := c.scope.record.step(turnName)
		r.reachedIn, r.reached, r.isValue = c.scope, r.Ended, false
		c.last = r
	}
	return c.last
}

// Nest returns the cursor for the inside of a choice, or for a branch of an All.
// The step of a Skippable goes on with c itself, and its trigger has none.
func (c *Cursor) Nest(around instr.Instruction, branch int) *Cursor {
	if around.Kind() == instr.KindSkippable {
		return [...]*Cursor{c, nil}[branch]
	}
	inner := *c
	inner.Outer, inner.countdown, inner.last, inner.held = c, nil, nil, nil
	inner.path += "/" + strconv.Itoa(branch)
	if around.Kind() == instr.KindAll {
		inner.inAll = true
	} else if c.inAll {
		choice := around
		inner.choiceInAll = &choice
	}
	return &inner
}

// Join ends a Nest, and returns the outer cursor. Branches join only once all of them have ended.
func (c *Cursor) Join(around instr.Instruction) *Cursor {
	if around.Kind() == instr.KindSkippable {
		return c
	}
	outer, over := c.Outer, c.follows
	if around.Kind() != instr.KindAll {
		choice := around
		over = &choice
		if c.held != nil {
			outer.sealedBy, outer.sealedStep = over, c.held
		}
	}
	if outer.follows == nil {
		outer.follows = over
	}
	if c.held != nil {
		outer.last, outer.held = nil, c.held
	}
	return outer
}
