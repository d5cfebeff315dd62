package progress

import (
	"fmt"

	"github.com/coframe/coframe/internal/instr"
)

// This file refuses, in its first play, a script that would load wrongly. It uses two terms.
//
//   - A "plain wait" is a wait in no step of its own. No step may follow it, since a load comes to it again.
//   - A "choice" is a Race, Select, Timeout, Try or UnlessSkipped. A load cannot know how one ended.

// A history is what a cursor has passed in its scope, and a load would pass again on its way to that place.
type history struct {
	// firstWait is the first plain wait or choice, or nil.
	firstWait *instr.Instruction
	// waits counts the plain waits, the choices and the Staggers that are over. A branch's own delay is not counted.
	// Only a wait that follows none of them keeps its time across a load.
	waits int
	// delayed says that the cursor is a branch of a Stagger, and has come to a delay that keeps its time.
	delayed bool
	// lastDo is the function of the latest Do in this branch, or nil.
	lastDo instr.Do
	// lastDoInLoop says that a Loop of this branch is around that Do.
	lastDoInLoop bool

	// endedChoice is a choice that is over and held stepInChoice, or nil. No wait may follow it.
	endedChoice  *instr.Instruction
	stepInChoice *Step

	// inAll says that the cursor is inside a branch of an All.
	inAll bool
	// choiceInAll is a choice that is around the cursor and inside an All, or nil. It may hold no step.
	choiceInAll *instr.Instruction
}

// inside returns the history that a nested cursor begins with.
func (h history) inside(around instr.Instruction) history {
	h.delayed = false
	if around.Kind() == instr.KindAll {
		h.inAll = true
	} else if h.inAll {
		choice := around
		h.choiceInAll = &choice
	}
	return h
}

// absorb adds what a nested cursor has passed.
func (h *history) absorb(inner *Cursor, around instr.Instruction) {
	passed, isChoice := inner.firstWait, around.Kind() != instr.KindAll
	if isChoice {
		choice := around
		passed = &choice
		if inner.lastStep != nil {
			h.endedChoice, h.stepInChoice = passed, inner.lastStep
		}
	}
	if passed == nil && inner.delayed && inner.lastStep == nil { // a load would repeat what the delay came before
		delay := instr.New(Delay{}, 0)
		passed = &delay
	}
	if h.firstWait == nil {
		h.firstWait = passed
	}
	if isChoice || inner.delayed || inner.waits > 0 {
		h.waits = max(h.waits, 1)
	}
	if _, isFork := around.Op().(instr.Fork); !isFork { // the inside of a Try is still the same branch
		h.lastDo, h.lastDoInLoop = inner.lastDo, inner.lastDoInLoop
	}
}

// PassDo notes one of the user's Dos.
func (c *Cursor) PassDo(f instr.Do, inLoop bool) { c.lastDo, c.lastDoInLoop = f, inLoop }

// BeginLaterTurn notes that a Loop begins a turn other than its first. A Do at the end of a turn is then no mistake,
// since a load comes back to the beginning of a turn.
func (c *Cursor) BeginLaterTurn() {
	if c.lastDoInLoop {
		c.lastDo = nil
	}
}

// PassWait notes a plain wait, or returns an error if the script would then load wrongly.
func (c *Cursor) PassWait(wait instr.Instruction) error {
	switch {
	case c.endedChoice != nil:
		return c.choiceIsFollowed(instr.Shorten(wait.String()))
	case c.lastDo != nil:
		return c.doIsFollowed(instr.Shorten(wait.String()))
	}
	_, isDelay := wait.Op().(Delay)
	if isDelay && c.BeforeFirstWait() { // it keeps its time, so it is no plain wait
		c.delayed = true
		return nil
	}
	if c.firstWait == nil {
		first := wait
		c.firstWait = &first
	}
	c.waits++
	return nil
}

const wrapIt = "wrap it in a save.Step, or in a save.Value if the script needs its result"

// checkStep returns an error if no step may stand where c does.
func (c *Cursor) checkStep(step *Step) error {
	switch {
	case c.endedChoice != nil:
		return c.choiceIsFollowed("step " + instr.Quote(step.Name))
	case c.firstWait != nil && c.firstWait.Kind() == instr.KindSavedTimer:
		return fmt.Errorf("save: step %s follows the delay of a tween.Stagger in %s, which a load would wait for again: "+
			"wrap the whole Stagger in a save.Step", instr.Quote(step.Name), c.scope)
	case c.firstWait != nil:
		return fmt.Errorf("save: step %s follows %s in %s, so a load would run that again: %s",
			instr.Quote(step.Name), instr.Shorten(c.firstWait.String()), c.scope, wrapIt)
	case c.choiceInAll != nil:
		return fmt.Errorf("save: %s holds step %s and is inside an All in %s, so a load could run it again: %s",
			instr.Shorten(c.choiceInAll.String()), instr.Quote(step.Name), c.scope, wrapIt)
	case c.lastDo != nil:
		return c.doIsFollowed("step " + instr.Quote(step.Name))
	}
	return nil
}

func (c *Cursor) choiceIsFollowed(next string) error {
	return fmt.Errorf("save: %s holds step %s and is followed by %s in %s, so a load would run it again: %s",
		instr.Shorten(c.endedChoice.String()), instr.Quote(c.stepInChoice.Name), next, c.scope, wrapIt)
}

func (c *Cursor) doIsFollowed(next string) error {
	return fmt.Errorf("save: %s is followed by %s in %s, so a load would call it again: wrap it in a save.Step "+
		"to call it once, or call it in the builder of a wait.Lazy to call it on every load",
		instr.Shorten(c.lastDo.Describe(0)), next, c.scope)
}

// NotCarried returns the error for a Yoyo or a Shake that is not the first wait of its branch.
func (c *Cursor) NotCarried(motion instr.Instruction) error {
	return fmt.Errorf("save: %s is not the first wait of its branch in %s, so a load would begin it again and leave its "+
		"variable displaced: wrap it in a save.Step, and each wait before it in another", instr.Shorten(motion.String()), c.scope)
}

func (c *Cursor) nameUsedAgain(step *Step) error {
	return fmt.Errorf("save: the name %s is used again in %s, and not straight after itself, so a load could not "+
		"tell the two apart: rename one, or wrap the whole body of the loop in one save.Step", instr.Quote(step.Name), c.scope)
}
