package co

import (
	"iter"
	"sync/atomic"
	"time"

	"github.com/coframe/coframe/internal/buffers"
	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/inbox"
	"github.com/coframe/coframe/internal/motions"
	"github.com/coframe/coframe/internal/unread"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// A Scheduler runs tasks, and owns their time. Make one with [New], and [Scheduler.Close] it when done.
//
// It has one owner at a time, and its tasks never run in parallel, so their state needs no locks.
// Only [Scheduler.Post] may be called from any goroutine at any time. Schedulers may run in parallel.
type Scheduler struct {
	settings
	socket
	hub   hook.Hub[*Task]
	root  *Group
	pool  workers.Pool[wait.Instruction]
	inbox *inbox.Inbox[message]
	life  life

	// What helps to find bugs. The pointers are nil until they are needed.
	watchdog    *watchdog
	labelling   labelling
	moves       *hook.Moves[*Task]
	signals     *signalLink
	early       earlyMarks
	failed      failureLog
	tapePort    *tapePort
	replayGuard replayGuard
	replaying   atomic.Pointer[heldJobs] // the tapePort's, for Post to read from any goroutine

	// What is running: see core_state.go and core_call.go.
	stack
	call      call
	calls     int                    // how many calls into the scheduler are open
	callBegan time.Duration          // the wall time at which the outermost call began, for Budget
	batch     buffers.Buffer[handle] // what the open calls have yet to run
	handOver  func()                 // keepWorking as a value, made once
	// disturbed tells moveUpTo that the slots or the clock that it has read may be out of date. User code can cause that
	// by a call into the scheduler or by a pause, and both set this flag. Checking more for each tween would be too slow.
	disturbed bool

	// What waits: see core_agenda.go.
	ordinary agenda
	ticked   *agenda                // the agenda whose tick is running, or ran last
	tweens   motions.Tweens[strand] // who owns each animated variable
	skips    skips
	awakened ring // strands whose awaited task or group has ended
	toUnwind ring // strands that were stopped while calls were nested too deep to unwind them
	posts    buffers.Buffer[func()]
	postsRun int

	moving    []*groupPort // the followers that may be moving, for NextTick
	shared    hook.Shared  // nil until there is a follower
	preloader *preloader   // nil until there are many tasks

	frame      int64
	started    uint64 // how many tasks have been started
	groupsMade uint64
	epoch      uint32       // steps are counted afresh when this changes
	overflows  map[site]int // starts that were too deep, within one call by the outermost running task
	trimmedAt  time.Time    // when Run last trimmed
	failures   []*failure
	unread     unread.Tracker // tracks whether the failures that Tick has returned are read
	unreturned error          // the error of a Close that was completed by a call with no result
}

// New returns a scheduler at frame 0 and time 0. It has no goroutine until it first runs a Seq.
func New(opts ...Option) *Scheduler {
	s := &Scheduler{settings: settingsFrom(opts)}
	s.socket, s.hub.Controls = hook.NewSocket(&s.hub), controls{s}
	timeline := clocks.NewTimeline[*strand]()
	s.ordinary.timeline, s.ticked = timeline, &s.ordinary
	s.root = s.newGroup(nil, timeline.NewClock())
	s.root.unscaled = timeline.NewClock()
	s.inbox = inbox.New[message](s.wakeHost)
	s.tweens.Init(s.motionOf, s.newTicket)
	s.handOver = func() { s.keepWorking() }
	if s.onStall != nil {
		s.watchdog = newWatchdog(s)
	}
	if s.sameThread {
		s.pool.TrustCaller()
	}
	return s
}

// Frame returns the number of ticks so far, the running one included.
func (s *Scheduler) Frame() int64 { return s.frame }

func (s *Scheduler) rootGroup() *Group {
	if s.root == nil {
		panic("co.Scheduler: the zero value is not a scheduler: make one with co.New")
	}
	return s.root
}

// Start is [Group.Start] on the root group.
func (s *Scheduler) Start(r Routine) *Task { return s.rootGroup().Start(r) }

// Play is [Group.Play] on the root group.
func (s *Scheduler) Play(step wait.Instruction) *Task { return s.rootGroup().Play(step) }

// NewGroup is [Group.NewGroup] on the root group.
func (s *Scheduler) NewGroup() *Group { return s.rootGroup().NewGroup() }

// StopAll is [Group.StopAll] on the root group.
func (s *Scheduler) StopAll() { s.rootGroup().StopAll() }

// Pause is [Group.Pause] on the root group. Ticks still count frames and run posted functions.
func (s *Scheduler) Pause() { s.rootGroup().Pause() }

// Resume is [Group.Resume] on the root group.
func (s *Scheduler) Resume() { s.rootGroup().Resume() }

// Paused is [Group.Paused] on the root group.
func (s *Scheduler) Paused() bool { return s.rootGroup().Paused() }

// SetScale is [Group.SetScale] on the root group.
func (s *Scheduler) SetScale(scale float64) { s.rootGroup().SetScale(scale) }

// ScaleDuring is [Group.ScaleDuring] on the root group.
func (s *Scheduler) ScaleDuring(factor float64, step wait.Instruction) wait.Instruction {
	return s.rootGroup().ScaleDuring(factor, step)
}

// Skipping is [Group.Skipping].
func (s *Scheduler) Skipping() bool { return s.rootGroup().Skipping() }

// Scale is [Group.Scale] on the root group.
func (s *Scheduler) Scale() float64 { return s.rootGroup().Scale() }

// Now is [Group.Now] on the root group.
func (s *Scheduler) Now() time.Duration { return s.rootGroup().Now() }

// Len is [Group.Len] on the root group.
func (s *Scheduler) Len() int { return s.rootGroup().Len() }

// Tasks is [Group.Tasks] on the root group.
func (s *Scheduler) Tasks() iter.Seq[*Task] { return s.rootGroup().Tasks() }

// UntilIdle is [Group.UntilIdle] on the root group.
func (s *Scheduler) UntilIdle() wait.Instruction { return s.rootGroup().UntilIdle() }
