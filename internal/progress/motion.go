package progress

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A motion goes on after a load only if it is the first wait of its branch in a step, since only then does the load
// come straight back to it. It has a Motion and a Countdown under one key. Once it has ended it keeps only the Motion,
// so that a load does not play it again while the step's other branches finish.

// A SavedMotion is a motion as a save holds it. A Stagger's delay that has ended is one too, with nothing in it.
type SavedMotion struct {
	instr.Course
	// Holds is what the motions on the variable last left in it. If it is empty, the variable may hold anything.
	Holds   string
	Length  time.Duration
	MovedAt time.Duration // the elapsed time at the latest move
	Lost    [2]bool       // X or the only variable, and Y, have passed to a later motion
	Over    bool          // it is an instr.SelfSaving that has finished
}

// A Motion is the record of a motion.
type Motion struct {
	// Save returns the motion's state. While the motion runs it asks the scheduler, so a tick keeps nothing up to date.
	Save func() SavedMotion
	// readsGame says that Save would go on reading the user's variables after the Run is over, so Release must replace it.
	readsGame bool
}

// RestoreMotion returns a record that does not change.
func RestoreMotion(saved SavedMotion) Motion {
	return Motion{Save: func() SavedMotion { return saved }}
}

// StillHolds reports whether the motion may go on, now that its variable has the given text.
// What the motion has lost is not compared, since a motion that the load has already begun may have written that.
func (m SavedMotion) StillHolds(now string, variables int) bool {
	lost := m.Lost[:variables]
	switch {
	case m.Holds == "" || m.Holds == now || variables > 0 && !slices.Contains(lost, false):
		return true
	case variables < 2:
		return false
	}
	wasX, wasY, _ := strings.Cut(m.Holds, " ")
	x, y, _ := strings.Cut(now, " ")
	return (x == wasX || lost[0]) && (y == wasY || lost[1])
}

func (c *Cursor) motionKey() string { return "motion" + c.path }
func (c *Cursor) delayKey() string  { return "delay" + c.path }

// InFirstWait reports whether the plain wait that c has just passed is the first of its branch in the step.
func (c *Cursor) InFirstWait() bool { return c.waits == 1 }

// BeforeFirstWait reports whether c has passed no plain wait in its step, but for a Stagger's delay.
func (c *Cursor) BeforeFirstWait() bool { return c.waits == 0 }

// SavedMotion returns what the record has of the first wait of c's branch.
// If that motion had not ended, left is the time that it had left. Otherwise left is negative.
func (c *Cursor) SavedMotion() (saved SavedMotion, left time.Duration, found bool) {
	r := c.scope.record
	m, found := r.Motions[c.motionKey()]
	if !found {
		return saved, 0, false
	}
	if countdown := r.Countdowns[c.motionKey()]; countdown != nil {
		return m.Save(), countdown.Left(), true
	}
	return m.Save(), -1, true
}

// ForgetMotion drops the record of the first wait of c's branch, which begins again.
func (c *Cursor) ForgetMotion() {
	delete(c.scope.record.Motions, c.motionKey())
	delete(c.scope.record.Countdowns, c.motionKey())
}

// ResumeMotion is called as the first wait of c's branch goes on from a save, before its timer is set.
func (c *Cursor) ResumeMotion(saved SavedMotion) {
	c.Resumed = &saved
	c.beginCountdownAt(c.motionKey(), saved.Length)
}

// BeginMotion is called as the first wait of c's branch has set its timer, before FollowTimer.
func (c *Cursor) BeginMotion(left time.Duration, save func() SavedMotion) {
	if c.Resumed == nil {
		c.beginCountdownAt(c.motionKey(), left)
	}
	c.keep(c.motionKey(), Motion{Save: save})
}

// StopMotion notes that the first wait of c's branch is being cut short.
func (c *Cursor) StopMotion(save func() SavedMotion) { c.keep(c.motionKey(), Motion{Save: save}) }

// BeginProgram is called as p begins as the first wait of c's branch. It returns what had become of p before the save.
func (c *Cursor) BeginProgram(p instr.SelfSaving) instr.Outcome {
	of, _ := p.Outcome()
	saved, _, _ := c.SavedMotion()
	switch {
	case saved.Of == of && saved.Over:
		return instr.Finished
	case saved.Of == of && saved.Lost[0]:
		return instr.Silenced
	}
	rejoining, rejoins := p.(instr.Rejoining)
	if place, err := strconv.Atoi(saved.With); rejoins && saved.Of == of && err == nil {
		rejoining.Rejoin(place)
	}
	c.ForgetMotion()
	c.keep(c.motionKey(), Motion{readsGame: true, Save: func() SavedMotion {
		course := instr.Course{Of: of}
		if rejoins && rejoining.Place() > 0 {
			course.With = strconv.Itoa(rejoining.Place())
		}
		_, outcome := p.Outcome()
		return SavedMotion{Course: course, Over: outcome == instr.Finished, Lost: [2]bool{outcome == instr.Silenced}}
	}})
	return instr.Unfinished
}

// EndMotion notes that the first wait of c's branch, which is op, has reached its deadline.
// Whatever moves its variable from now on is no reason to play it again, so the save takes the value that it finds.
func (c *Cursor) EndMotion(op instr.Resumable) {
	c.endWait(c.motionKey(), Motion{readsGame: true, Save: func() SavedMotion {
		return SavedMotion{Course: instr.Course{Of: op.Course(instr.Run{}).Of}, Holds: op.Holds()}
	}})
}

// beginDelay is BeginTimer for a Stagger's delay.
func (c *Cursor) beginDelay(delay instr.Instruction) (time.Duration, error) {
	r, length := c.scope.record, time.Duration(delay.N())
	_, ended := r.Motions[c.delayKey()]
	keepsTime := c.BeforeFirstWait()
	wasUnderWay := keepsTime && r.Countdowns[c.delayKey()] != nil
	if length <= 0 && !wasUnderWay {
		return 0, nil
	}
	switch err := c.PassWait(delay); {
	case err != nil || !keepsTime:
		return length, err
	case ended:
		return 0, nil
	}
	return c.beginCountdownAt(c.delayKey(), length), nil
}

// EndDelay notes that the delay of c's branch has reached its deadline.
func (c *Cursor) EndDelay() {
	if c.BeforeFirstWait() {
		c.endWait(c.delayKey(), RestoreMotion(SavedMotion{}))
	}
}

func (c *Cursor) endWait(key string, ended Motion) {
	delete(c.scope.record.Countdowns, key)
	c.countdown = nil
	c.keep(key, ended)
}

func (c *Cursor) keep(key string, m Motion) {
	r := c.scope.record
	if r.Motions == nil {
		r.Motions = map[string]Motion{}
	}
	r.Motions[key] = m
}

// Release is called as a Run leaves the script. The record then no longer reads the user's variables.
func (s *Script) Release() {
	s.Busy = nil
	for _, r := range s.Root.appendAll(nil) {
		for key, m := range r.Motions {
			if m.readsGame {
				r.Motions[key] = RestoreMotion(m.Save())
			}
		}
	}
}
