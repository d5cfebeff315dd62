package cotrace

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A span is an interval of wall time in which one task, one caller or one batch of tweens ran.
// A span that has none of the three is a whole tick.
type span struct {
	taskRef
	caller   *caller
	tweens   int
	origin   instr.Instruction
	frame    int64
	from, to time.Duration
}

// A caller is user code that belongs to no task: a posted function, or a tape's input.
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
		r.endSpan()
		return
	}
	// A branch with no coroutine has no function of its own to charge, so it goes on in the span of the coroutine that built it.
	author, origin := e.Strand.Author()
	if author != nil && author == r.author {
		return
	}
	r.endSpan()
	if author == nil {
		origin = e.Step
	}
	r.running.taskRef, r.running.caller, r.running.origin, r.author = taskRef{e.Task, e.TaskID, e.Groups}, nil, origin, author
}

// endSpan records the running span, and begins the next one. The next belongs to the caller, if one is under way.
func (r *Recorder) endSpan() {
	if !r.wallIsNow {
		r.readClock()
	}
	this := &r.running
	if this.task != nil || this.caller != nil {
		this.to, this.frame = r.wall, r.scheduler.Frame()
		*r.spans.next() = *this
		r.addSpan(this)
		// The event that ended the span was logged with the span's start time, to save a reading of the clock. Correct that now.
		if n := r.entries.numbered(r.entries.added); n != nil && n.task == this.task && n.wall >= this.from && n.kind&lastInASpan != 0 {
			n.wall = r.wall
		}
	}
	*this, r.author = span{caller: r.caller, from: r.wall}, nil
}

// lastInASpan has the events after which a task stops running.
const lastInASpan = hook.Waiting | hook.Held | hook.Ended

func (r *Recorder) beginCaller(e *event) {
	r.caller, r.wallIsNow = &caller{outer: r.caller}, false
	if e.Input != nil {
		r.caller.input = e.Input.Name
		r.flushWake()
		r.logWithoutTask(e)
		r.wallIsNow = true
	} else {
		r.caller.post = e.Step.Op().(instr.Do)
	}
	r.endSpan()
}

func (r *Recorder) endCaller() {
	if r.caller != nil { // It is nil if the caller began before the recorder did.
		r.caller, r.wallIsNow = r.caller.outer, false
		r.endSpan()
	}
}

func (r *Recorder) moved(m *moves) {
	to := r.readClock()
	if r.caller != nil { // The caller has asked for a skip. The tweens that the skip moved must not count as the caller's time.
		r.wall, r.wallIsNow = to-m.Took, true
		r.endSpan()
		r.running.from = to
	}
	*r.spans.next() = span{tweens: len(m.Owners), frame: r.scheduler.Frame(), from: to - m.Took, to: to}
	r.addTweens(m)
}

func (r *Recorder) endTick() {
	if !r.ticking { // The tick began before the recorder did.
		return
	}
	tick := span{frame: r.scheduler.Frame(), from: r.tickBegan, to: r.readClock()}
	*r.spans.next() = tick
	r.thisTick, r.lastTick, r.ticking = r.lastTick, r.thisTick, false
	r.thisTick.clear()
	if took := tick.to - tick.from; took > r.slowest.took || r.slowest.frame == 0 { // On Windows a short tick may read 0.
		r.slowest = tickCosts{frame: tick.frame, took: took, costliest: r.costliestOfLastTick()}
	}
}
