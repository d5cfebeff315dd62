package cotrace

import (
	"fmt"
	"iter"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

type event = hook.Event[*co.Task]

// A Recorder notes each start, wait, wake, end, stop, failure, pause and skip, and each signal that
// a paused task missed, with the frame, the task's time and the wall time. Make one with [Start].
type Recorder struct {
	scheduler *co.Scheduler
	began     time.Time
	stop      func()
	notes     ring[note]
	runs      ring[run] // apart, or a crowd of tweens would push every note out in one frame

	lastKind  hook.Kind
	wall      time.Duration // of the last event
	running   run           // has no task while none is
	tickBegan time.Duration
	ticking   bool
	thisTick  costs
	lastTick  costs
}

// A who is a task, which may have ended or been named since.
type who struct {
	task *co.Task
	id   uint64
}

func (w who) String() string {
	if name := w.task.Name(); name != "" {
		return fmt.Sprintf("task %q", name)
	}
	return fmt.Sprint("task ", w.id)
}

// A note is something that happened to a task or, if it has none, to a group.
type note struct {
	who
	kind      hook.Kind
	branch    bool
	frame     int64
	now, wall time.Duration
	step      instr.Instruction
	stepName  string // of the innermost named step around it
	group     string
	err       error
}

// A run is a stretch of wall time that one task had to itself or, if it has none, a whole tick.
type run struct {
	who
	origin   instr.Instruction
	frame    int64
	from, to time.Duration
}

const noted = hook.Started | hook.Ended | hook.Waiting | hook.Held | hook.Woken | hook.Stopped | hook.Failed |
	hook.Missed | hook.Paused | hook.Resumed | hook.SkipBegan | hook.SkipEnded

// Start begins to record s. The recorder keeps the newest events, and as many
// stretches of running, so its memory is fixed. It panics if events is under 1.
func Start(s *co.Scheduler, events int) *Recorder {
	if s == nil || hook.Of(s) == nil {
		panic("cotrace.Start: s is nil or the zero value: make a scheduler with co.New")
	}
	if events < 1 {
		panic(fmt.Sprintf("cotrace.Start: events is %d: pass how many to keep, such as 10000", events))
	}
	r := &Recorder{scheduler: s, began: time.Now(), notes: ring[note]{size: events}, runs: ring[run]{size: events}}
	hub := hook.Of(s)
	stop := hub.Observe(noted|hook.Switched|hook.Calling|hook.TickBegan|hook.TickEnded, r.see)
	hub.LabelGoroutines(true)
	r.stop = func() {
		stop()
		hub.LabelGoroutines(false)
	}
	return r
}

// Stop ends the recording. What has been recorded can still be read. It may be called twice.
func (r *Recorder) Stop() {
	if r.stop != nil {
		r.stop()
		r.stop = nil
	}
}

func (r *Recorder) see(e event) {
	// A task that begins to wait is switched from at once, so one reading of the clock serves both events.
	if r.lastKind != hook.Waiting || e.Kind != hook.Switched {
		r.wall = time.Since(r.began)
	}
	r.lastKind = e.Kind
	switch wall := r.wall; e.Kind {
	case hook.Switched:
		r.switchTo(e.Strand, wall)
	case hook.Calling:
		if !isCoroutine(r.running.origin) {
			r.running.origin = e.Step
		}
	case hook.TickBegan:
		r.thisTick.clear()
		r.tickBegan, r.ticking = wall, true
	case hook.TickEnded:
		if r.ticking {
			*r.runs.next() = run{frame: r.scheduler.Frame(), from: r.tickBegan, to: wall}
			r.thisTick, r.lastTick, r.ticking = r.lastTick, r.thisTick, false
		}
	default:
		n := r.notes.next()
		*n = note{kind: e.Kind, frame: r.scheduler.Frame(), now: e.Now, wall: wall, step: e.Step, group: e.Group, err: e.Err}
		if st := e.Strand; st != nil {
			n.who, n.branch, n.now = who{st.Task(), st.TaskID()}, st.Parent() != nil, st.Now()
			n.stepName = st.StepName()
		}
	}
}

func (r *Recorder) switchTo(st hook.Strand[*co.Task], wall time.Duration) {
	if r.running.task != nil {
		r.running.to = wall
		*r.runs.next() = r.running
		if r.ticking {
			r.thisTick.add(&r.running)
		}
	}
	if st == nil {
		r.running.task = nil
		return
	}
	r.running = run{who: who{st.Task(), st.TaskID()}, origin: st.Origin(), frame: r.scheduler.Frame(), from: wall}
}

// A ring keeps the newest items.
type ring[T any] struct {
	items  []T
	size   int
	oldest int
}

// next returns the place for a new item.
func (r *ring[T]) next() *T {
	if len(r.items) < r.size {
		r.items = append(r.items, *new(T))
		return &r.items[len(r.items)-1]
	}
	item := &r.items[r.oldest]
	r.oldest++
	if r.oldest == r.size {
		r.oldest = 0
	}
	return item
}

// all yields the oldest first.
func (r *ring[T]) all() iter.Seq[*T] {
	return func(yield func(*T) bool) {
		for i := 0; i < len(r.items) && yield(&r.items[(r.oldest+i)%len(r.items)]); i++ {
		}
	}
}
