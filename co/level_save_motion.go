package co

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/motions"
	"github.com/coframe/coframe/internal/owners"
	"github.com/coframe/coframe/internal/progress"
	"github.com/coframe/coframe/wait"
)

// This file carries a motion across a load, if it is the first wait of its branch in a step.

// savedMotion returns the motion that st waits on, or is beginning, if a save keeps it.
func (c cursor) savedMotion(st *strand) (instr.Resumable, bool) {
	op, ok := st.wait.Op().(instr.Resumable)
	return op, ok && c.InFirstWait()
}

func (c cursor) resumeMotion(st *strand) bool {
	if program, ok := st.wait.Op().(instr.SelfSaving); ok {
		return c.resumeProgram(st, program)
	}
	op, kept := c.savedMotion(st)
	if kept {
		continued := c.continueSaved(st, op)
		if !continued {
			c.ForgetMotion()
		}
		return continued
	}
	_, displaces := op.(instr.Displacing)
	if displaces {
		st.scheduler().fail(st, c.NotCarried(st.wait))
	}
	return displaces
}

// continueSaved has st go on with the motion that the record has in the place of op. It returns false if op must begin.
func (c cursor) continueSaved(st *strand, op instr.Resumable) bool {
	s := st.scheduler()
	saved, left, found := c.SavedMotion()
	if !found || saved.Of != op.Course(instr.Run{}).Of {
		return false
	}
	ended := left < 0
	holds, overwritten := s.checkVariable(op, saved, ended)
	if !holds && !overwritten {
		return false
	}
	if ended {
		c.EndMotion(op)
		return true
	}
	elapsed := max(saved.Length-left, 0)
	twin, run := op.Resume(saved.Course, int64(elapsed))
	if twin == nil {
		return false
	}
	saved.MovedAt = min(saved.MovedAt, elapsed)
	if !holds {
		twin.Move(&run, int64(saved.MovedAt), int64(saved.Length))
	}
	c.ResumeMotion(saved)
	st.wait = instr.New(twin, st.wait.N())
	s.continueMotion(st, motions.State{
		Op: twin, Run: run, Length: int64(saved.Length), Elapsed: int64(elapsed), MovedAt: int64(saved.MovedAt), Lost: saved.Lost,
	})
	return true
}

// checkVariable reports whether the variable of op holds what was saved, and else whether the load itself may have
// written over that. A clip that goes on writes its tracks at once. One of those may be the variable of a motion that
// had ended, or of a Yoyo that was covering the clip.
func (s *Scheduler) checkVariable(op instr.Resumable, saved progress.SavedMotion, ended bool) (holds, overwritten bool) {
	tween, owns := op.(instr.Tween)
	if !owns {
		return saved.StillHolds(op.Holds(), 0), false
	}
	target, variables := tween.Writes()
	sharesIt := ended || tween.Role() == owners.Yoyo
	return saved.StillHolds(op.Holds(), variables), sharesIt && s.tweens.Owners.IsWritten(target, variables)
}

// followMotion is given each timer of st as it is set. If that is for a motion that a save keeps, it begins the record.
func (c cursor) followMotion(st *strand) {
	if _, kept := c.savedMotion(st); kept {
		c.BeginMotion(st.timer.Left(), func() progress.SavedMotion { return c.snapshot(st, false)() })
	}
}

func (c cursor) noteMotion(st *strand) {
	if _, kept := c.savedMotion(st); kept {
		c.StopMotion(c.snapshot(st, true))
	}
}

// endMotion is called as a wait of st that has a countdown ends. It notes a motion or a Stagger's delay that has reached its deadline.
func (c cursor) endMotion(st *strand) {
	if st.fate != live {
		return
	}
	if op, kept := c.savedMotion(st); kept {
		c.EndMotion(op)
	} else if _, isDelay := st.wait.Op().(progress.Delay); isDelay {
		c.EndDelay()
	}
}

// snapshot returns a function that gives the present state of the motion of st, or the state that a stop will leave.
// The two stages are needed since a stop must call none of the user's code, and the state may take a call of an ease.
func (c cursor) snapshot(st *strand, stopping bool) func() progress.SavedMotion {
	m := st.scheduler().motionOf(st)
	state := m.State()
	op, isContested := state.Op.(instr.Resumable), m.Op != state.Op
	saved := progress.SavedMotion{Length: time.Duration(state.Length), MovedAt: time.Duration(state.MovedAt), Lost: state.Lost}
	if _, undoes := op.(instr.Transient); undoes && stopping { // the stop takes its share back, so any offset will do
		saved.Course = op.Course(instr.Run{})
		return func() progress.SavedMotion { return saved }
	}
	_, isSpring := op.(instr.Spring)
	if isSpring && stopping {
		m.Tween.CatchUp() // the stop is about to bring the spring to this instant
	}
	saved.Course, saved.Holds = op.Course(state.Run), op.Holds()

	// What the variable holds now may be the user's own write. Where no other motion writes it, op can tell.
	predictable, predicts := op.(instr.Predictable)
	if !predicts || isContested {
		return func() progress.SavedMotion { return saved }
	}
	lastWrite := predictable.LastWrite(state.Run, state.MovedAt, state.Length)
	if loaded := c.Resumed; loaded != nil && loaded.MovedAt == saved.MovedAt && !isSpring { // its ease may have been another
		lastWrite = func() string { return loaded.Holds }
	}
	return func() progress.SavedMotion {
		saved := saved
		_ = guard(func() { saved.Holds = lastWrite() }) // an ease that panics has failed its task, and must not stop the save too
		return saved
	}
}

// resumeProgram keeps a load from playing again a program that had finished, or that had lost its variable.
func (c cursor) resumeProgram(st *strand, p instr.SelfSaving) bool {
	if !c.BeforeFirstWait() {
		return false
	}
	switch c.BeginProgram(p) {
	case instr.Finished:
		if err := c.PassWait(st.wait); err != nil {
			st.scheduler().fail(st, err)
		}
	case instr.Silenced:
		st.offer(instr.Instruction(wait.Forever()))
	default:
		return false
	}
	return true
}

func (c cursor) rankLoop(fresh owners.Rank) owners.Rank { return c.RankLoop(fresh) }

func (c cursor) rankMotion(st *strand, fresh, ofLoop owners.Rank) owners.Rank {
	isFirstWait := c.InFirstWait()
	if st.topKind == instr.KindProgram { // a program takes its variables before it has passed a wait
		isFirstWait = c.BeforeFirstWait()
	}
	switch {
	case ofLoop != fresh:
		c.AnimateLoop(ofLoop)
	case isFirstWait:
		return c.RankMotion(fresh)
	}
	return ofLoop
}
