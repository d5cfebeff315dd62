package cotrace

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A run is a stretch of wall time that a task, a caller or some tweens had to themselves. With none, it is a whole tick.
type run struct {
	who
	caller   *caller
	tweens   int
	origin   instr.Instruction
	frame    int64
	from, to time.Duration
}

// A caller is code of no task's: a posted function, or a tape's input.
type caller struct {
	post  instr.Do
	input string
	outer *caller
}

func (c *caller) String() string {
	if c.post != nil {
		return "posted function, " + instr.FuncName(c.post)
	}
	return fmt.Sprintf("input %q", c.input)
}

func (r *Recorder) switchTo(e *event) {
	if e.Strand == nil {
		r.endRun()
		return
	}
	// A branch with no coroutine has no function of its own to be blamed, so it needs no run of its own.
	author, origin := e.Strand.Author()
	if author != nil && author == r.author {
		return
	}
	r.endRun()
	if author == nil {
		origin = e.Step
	}
	r.running.who, r.running.caller, r.running.origin, r.author = who{e.Task, e.TaskID, e.Groups}, nil, origin, author
}

// endRun also begins the next, which is the caller's if there is one.
func (r *Recorder) endRun() {
	if !r.wallIsNow {
		r.readClock()
	}
	this := &r.running
	if this.task != nil || this.caller != nil {
		this.to, this.frame = r.wall, r.scheduler.Frame()
		*r.runs.next() = *this
		r.charge(this)
		// What ended the run was noted with the time of its beginning, to save a reading of the clock.
		if n := r.notes.numbered(r.notes.added); n != nil && n.task == this.task && n.wall >= this.from && n.kind&lastInARun != 0 {
			n.wall = r.wall
		}
	}
	*this, r.author = run{caller: r.caller, from: r.wall}, nil
}

const lastInARun = hook.Waiting | hook.Held | hook.Ended

func (r *Recorder) beginCaller(e *event) {
	r.caller, r.wallIsNow = &caller{outer: r.caller}, false
	if e.Input != nil {
		r.caller.input = e.Input.Name
		r.noteWaking()
		r.noteWithoutTask(e)
		r.wallIsNow = true
	} else {
		r.caller.post = e.Step.Op().(instr.Do)
	}
	r.endRun()
}

func (r *Recorder) endCaller() {
	if r.caller != nil { // or it began before the recorder did
		r.caller, r.wallIsNow = r.caller.outer, false
		r.endRun()
	}
}

func (r *Recorder) moved(m *moves) {
	to := r.readClock()
	if r.caller != nil { // which has asked for a skip, and must not pay for it
		r.wall, r.wallIsNow = to-m.Took, true
		r.endRun()
		r.running.from = to
	}
	*r.runs.next() = run{tweens: len(m.Owners), frame: r.scheduler.Frame(), from: to - m.Took, to: to}
	r.share(m)
}

func (r *Recorder) endTick() {
	if !r.ticking { // it began before the recorder did
		return
	}
	tick := run{frame: r.scheduler.Frame(), from: r.tickBegan, to: r.readClock()}
	*r.runs.next() = tick
	r.thisTick, r.lastTick, r.ticking = r.lastTick, r.thisTick, false
	r.thisTick.clear()
	if took := tick.to - tick.from; took > r.slowest.took || r.slowest.frame == 0 { // on Windows a short tick may read 0
		r.slowest = tickCosts{frame: tick.frame, took: took, dearest: r.dearestOfLastTick()}
	}
}
