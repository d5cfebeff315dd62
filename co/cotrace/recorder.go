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
	atStop    *moment

	// What happened: see note.go.
	notes  ring[note]
	folds  map[strand]int64 // the number of the note of each strand's one-frame wait
	waking waking

	// What ran: see run.go.
	runs      ring[run] // apart, or a crowd would push every note out in one frame
	running   run
	author    strand        // whose coroutine that is in
	caller    *caller       // the post or input that is under way
	wall      time.Duration // the last reading of the clock
	wallIsNow bool          // a switch to the task that has just started or woken needs no other
	tickBegan time.Duration
	ticking   bool
	thisTick  costs
	lastTick  costs
	slowest   tickCosts
}

// A moment is what a recording cannot tell from its notes alone.
type moment struct {
	wall  time.Duration
	waits []note // of each task that is waiting
}

// A who is a task, which may have ended or been named since.
type who struct {
	task   *co.Task
	id     uint64
	groups *hook.GroupPath
}

func (w who) String() string { return hook.TaskLabel(w.id, w.task.Name(), w.groups) }

const (
	noted = hook.Started | hook.Ended | hook.Waiting | hook.Held | hook.Woken | hook.Cut | hook.Stopped | hook.Failed |
		hook.Missed | hook.Paused | hook.Resumed | hook.SkipBegan | hook.SkipEnded | hook.Fired | hook.CallerFailed
	timed = hook.Switched | hook.Calling | hook.Moved | hook.CallerBegan | hook.CallerEnded | hook.TickBegan | hook.TickEnded
)

// Start begins to record s. The recorder keeps the newest events, and as many
// stretches of running, so its memory is fixed. It panics if events is under 1.
func Start(s *co.Scheduler, events int) *Recorder {
	if s == nil || hook.Of(s) == nil {
		panic("cotrace.Start: s is nil or the zero value: make a scheduler with co.New")
	}
	if events < 1 {
		panic(fmt.Sprintf("cotrace.Start: events is %d: pass how many to keep, such as 10000", events))
	}
	r := &Recorder{
		scheduler: s, hub: hook.Of(s), began: time.Now(),
		notes: ring[note]{size: events}, runs: ring[run]{size: events}, folds: map[strand]int64{},
	}
	r.hub.CatchUpOnFirings() // which belong to other recorders
	r.stop = r.hub.ObserveInPlace(noted|timed, r.see)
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
	r.sumUp()
}

// catchUp notes what is still on its way, before the notes are read.
func (r *Recorder) catchUp() {
	if r.stop != nil {
		r.noteWaking()
		r.hub.CatchUpOnFirings()
	}
}

// now returns the present moment, or that of Stop.
func (r *Recorder) now() *moment {
	if r.stop == nil {
		return r.atStop
	}
	r.catchUp()
	m := &moment{wall: time.Since(r.began)}
	for _, e := range r.hub.Waits() {
		m.waits = append(m.waits, note{who: whoIs(e.Strand), kind: e.Kind, step: e.Step, stepName: nameOf(e.Strand.NamedStep())})
	}
	return m
}

func whoIs(st strand) who { return who{st.Task(), st.TaskID(), st.Groups()} }

func (r *Recorder) readClock() time.Duration {
	r.wall = time.Since(r.began)
	return r.wall
}

func (r *Recorder) see(e *event) {
	if e.Kind&noted != 0 {
		r.note(e)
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
