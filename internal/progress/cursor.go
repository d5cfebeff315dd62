package progress

import (
	"strconv"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
)

// A run is one play of a Run.
type run struct {
	stepsBefore int    // the task's count toward MaxSteps when the Run began
	nextOrder   uint64 // the next of the orders that are reserved for restored timers
	leftOut     int    // how many steps the Run has left out in the scheduler's call numbered leftOutIn
	leftOutIn   uint32

	plays        uint64 // the highest Played of the Run's records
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
	return "step " + instr.Quote(s.step.StepName())
}

// A Cursor is where one strand stands in a scope. A branch, a Try and an UnlessSkipped each have their own.
type Cursor struct {
	// Outer is the cursor that the strand goes back to. For a branch, it is the cursor of its parent.
	Outer *Cursor

	// Resumed is what a save had of the first wait of the branch, if that is a motion which has gone on from there.
	Resumed *SavedMotion

	scope     *scope
	path      string     // the indexes of the branches that lead here from the scope, as in "/1/0"
	countdown *Countdown // of the wait that the strand is in, or nil if that wait keeps no time

	lastRecord *Record // of the step that was last reached, whose name may come again; nil after a fork that held a step
	lastStep   *Step   // the step that was last reached, here or in a nested cursor

	history
}

// Begin returns the cursor for a Run of the script, by a task that has taken the given number of steps.
// It calls reserve to set aside orders for the timers that the script restores.
func Begin(script *Script, outer *Cursor, steps int, reserve func(n int) (first uint64)) *Cursor {
	r := &run{stepsBefore: steps, plays: script.Root.lastPlay(), leftOutClips: clip.LeftOut{}}
	r.reserveOrders(&script.Root, reserve)
	return &Cursor{Outer: outer, scope: &scope{run: r, record: &script.Root}}
}

// Record returns the record of the step that c is in. Outside any Run, both c and the result are nil.
func (c *Cursor) Record() *Record {
	if c == nil {
		return nil
	}
	return c.scope.record
}

// StepsBefore returns the number of steps that Begin was given.
func (c *Cursor) StepsBefore() int { return c.scope.run.stepsBefore }

// CountLeftOut notes a step that is left out, and returns how many the Run has left out in the numbered call.
func (c *Cursor) CountLeftOut(call uint32) int {
	r := c.scope.run
	if r.leftOutIn != call {
		r.leftOut, r.leftOutIn = 0, call
	}
	r.leftOut++
	return r.leftOut
}

// Reach returns the record for a step, or an error if the step would load wrongly.
func (c *Cursor) Reach(step *Step) (*Record, error) {
	if err := c.checkStep(step); err != nil {
		return nil, err
	}
	r, isValue := c.scope.record.step(step.Name), step.Value != nil
	if r.reachedIn != c.scope {
		r.reachedIn, r.reached, r.isValue = c.scope, 0, isValue
	} else if r != c.lastRecord || r.isValue != isValue {
		return nil, c.nameUsedAgain(step)
	}
	r.reached++
	c.lastRecord, c.lastStep = r, step
	return r, nil
}

// Enter returns the cursor for the inside of the step that was last reached.
func (c *Cursor) Enter() *Cursor {
	return &Cursor{Outer: c, scope: &scope{c.scope.run, c.lastRecord, c.lastStep}}
}

// Turns returns the record of the turns of the While that c is in, with the turns that had ended left out.
// Outside any Run, both c and the result are nil.
func (c *Cursor) Turns() *Record {
	if c == nil {
		return nil
	}
	if c.lastRecord == nil {
		r := c.scope.record.step(turnName)
		r.reachedIn, r.reached, r.isValue = c.scope, r.Ended, false
		c.lastRecord = r
	}
	return c.lastRecord
}

// Nest returns the cursor for the inside of a choice, or for a branch of an All.
// The step of a Skippable goes on with c itself, and its trigger has no cursor.
func (c *Cursor) Nest(around instr.Instruction, branch int) *Cursor {
	if around.Kind() == instr.KindSkippable {
		return [...]*Cursor{c, nil}[branch]
	}
	return &Cursor{Outer: c, scope: c.scope, path: c.path + "/" + strconv.Itoa(branch), history: c.inside(around)}
}

// Join ends a Nest, and returns the outer cursor. Branches join only once all of them have ended.
func (c *Cursor) Join(around instr.Instruction) *Cursor {
	if around.Kind() == instr.KindSkippable {
		return c
	}
	outer := c.Outer
	outer.absorb(c, around)
	if c.lastStep != nil {
		outer.lastRecord, outer.lastStep = nil, c.lastStep
	}
	return outer
}
