package cotrace

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
)

type (
	event  = hook.Event[*co.Task]
	strand = hook.Strand[*co.Task]
	moves  = hook.Moves[*co.Task]
)

// A Recorder notes each start, wait, wake, end, stop, failure, pause and skip, each Fire and Push, each signal that a
// paused task missed, and each input of a tape, with the frame, the task's time and the wall time. Make one with [Start].
//
// A task's run of like one-frame waits is one event, so resting springs and polls do not push history out.
// A signal that no task has waited on belongs to no scheduler. Its last Fire is noted, in its frame, once a task does.
type Recorder struct {
	scheduler *co.Scheduler
	hub       *hook.Hub[*co.Task]
	began     time.Time
	stop      func()
	atStop    *snapshot // atStop is nil until Stop.

	// These fields record what happened: see entry.go.
	entries     ring[entry]
	folds       map[strand]int64 // folds has the number of the entry of each strand's one-frame wait.
	pendingWake pendingWake

	// These fields record what ran, and for how long: see span.go.
	spans     ring[span]    // spans has its own ring, or many tasks would push every entry out in one frame.
	running   span          // running is the span that is under way.
	author    strand        // author is the strand whose coroutine the running span belongs to.
	caller    *caller       // caller is the posted function or the input that is under way, or nil.
	wall      time.Duration // wall is the last reading of the clock, as a duration since Start.
	wallIsNow bool          // wallIsNow is true while wall is fresh enough that the next switch need not read the clock.
	tickBegan time.Duration
	ticking   bool
	thisTick  costs
	lastTick  costs
	slowest   tickCosts
}

// A snapshot is the scheduler's state at one moment, which the entries alone do not give.
type snapshot struct {
	wall  time.Duration
	waits []entry // waits has an entry for each task that is waiting.
}

// A taskRef identifies a task. Its name is read only when it is printed, since the task may be named after the event.
type taskRef struct {
	task   *co.Task
	id     uint64
	groups *hook.GroupPath
}

func (w taskRef) String() string { return hook.TaskLabel(w.id, w.task.Name(), w.groups) }

// The logged events become entries. The timed events begin and end spans.
const (
	logged = hook.Started | hook.Ended | hook.Waiting | hook.Held | hook.Woken | hook.Cut | hook.Stopped | hook.Failed |
		hook.Missed | hook.Paused | hook.Resumed | hook.SkipBegan | hook.SkipEnded | hook.Fired | hook.CallerFailed
	timed = hook.Switched | hook.Calling | hook.Moved | hook.CallerBegan | hook.CallerEnded | hook.TickBegan | hook.TickEnded
)

// Start begins to record s. The recorder keeps the newest events, and as many
// spans of running time, so its memory is fixed. It panics if events is under 1.
func Start(s *co.Scheduler, events int) *Recorder {
	if s == nil || hook.Of(s) == nil {
		panic("cotrace.Start: s is nil or the zero value: make a scheduler with co.New")
	}
	if events < 1 {
		panic(fmt.Sprintf("cotrace.Start: events is %d: pass how many to keep, such as 10000", events))
	}
	r := &Recorder{
		scheduler: s, hub: hook.Of(s), began: time.Now(),
		entries: ring[entry]{size: events}, spans: ring[span]{size: events}, folds: map[strand]int64{},
	}
	r.hub.CatchUpOnFirings() // The firings so far belong to other recorders.
	r.stop = r.hub.ObserveInPlace(logged|timed, r.observe)
	r.hub.CatchUpOnFirings()
	r.hub.LabelGoroutines(true)
	return r
}

// Stop ends the recording. What has been recorded can still be read. It may be called twice.
func (r *Recorder) Stop() {
	if r.stop == nil {
		return
	}
	r.atStop = r.now()
	r.stop()
	r.stop, r.folds = nil, nil
	r.hub.CatchUpOnFirings()
	r.hub.LabelGoroutines(false)
	r.sumAll()
}

// catchUp logs the events that are still pending. It must be called before the entries are read.
func (r *Recorder) catchUp() {
	if r.stop != nil {
		r.flushWake()
		r.hub.CatchUpOnFirings()
	}
}

// now returns a snapshot of the present, or the one that Stop took.
func (r *Recorder) now() *snapshot {
	if r.stop == nil {
		return r.atStop
	}
	r.catchUp()
	m := &snapshot{wall: time.Since(r.began)}
	for _, e := range r.hub.Waits() {
		m.waits = append(m.waits, entry{taskRef: taskRefOf(e.Strand), kind: e.Kind, step: e.Step, stepName: nameOf(e.Strand.NamedStep())})
	}
	return m
}

func taskRefOf(st strand) taskRef { return taskRef{st.Task(), st.TaskID(), st.Groups()} }

func (r *Recorder) readClock() time.Duration {
	r.wall = time.Since(r.began)
	return r.wall
}

func (r *Recorder) observe(e *event) {
	if e.Kind&logged != 0 {
		r.log(e)
		return
	}
	switch e.Kind {
	case hook.Switched:
		r.switchTo(e)
	case hook.Calling:
		if !isCoroutine(r.running.origin) {
			r.running.origin = e.Step
		}
	case hook.Moved:
		r.moved(e.Moves)
	case hook.CallerBegan:
		r.beginCaller(e)
	case hook.CallerEnded:
		r.endCaller()
	case hook.TickBegan:
		r.tickBegan, r.ticking = r.readClock(), true
	case hook.TickEnded:
		r.endTick()
	}
	r.wallIsNow = false
}
