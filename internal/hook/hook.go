// Package hook lets cotest, cotrace and the preview watch a scheduler, with no public API for it.
// T is always *co.Task, which this package cannot import.
package hook

import (
	"fmt"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A Kind is what has happened. Kinds are bits, so that an observer can ask for several.
type Kind uint32

// The kinds of event. Each has a Strand, but for those from TickBegan on, those of a group, and a switch to none.
const (
	Started   Kind = 1 << iota // a task or a branch, with Step
	Ended                      // the same, after its clean-up
	Waiting                    // a wait has begun, on Step
	Held                       // a pause keeps it from its next step
	Woken                      // either of those is over, and it goes on
	Cut                        // either of those is over, and it unwinds
	Entered                    // a named or skippable Step, at Depth
	Left                       // that step, however it ended
	Stopped                    // a task
	Failed                     // a task, with Err
	Missed                     // a paused task has missed the signal of Step
	Paused                     // a task or a group
	Resumed                    // the same
	SkipBegan                  // the same
	SkipEnded                  // the same
	Switched                   // another strand runs, or none
	Calling                    // the function of a Do, which is Step
	TickBegan
	TickEnded
	Settled // nothing is running. Only now may an observer call the scheduler.

	Fired       // a Fire or a Push, with Firing
	CallerBegan // code of no task's: a posted function, which is the Do in Step, or an Input
	CallerEnded
	CallerFailed // any code of no task's, with Err
	Moved        // a run of tweens, with Moves, in place of their switches
	ValueChanged // a replay has read a new result of a tape's Value, which is in Input
)

// An Event is one thing that has happened.
type Event[T any] struct {
	Kind   Kind
	Strand Strand[T]
	Step   instr.Instruction
	Depth  int
	Err    error
	Group  string        // the label of the group that it happened to
	Now    time.Duration // that group's clock
	Firing *Firing
	Input  *Input
	Moves  *Moves[T]

	// These are of the Strand.
	Task     T
	TaskID   uint64
	Groups   *GroupPath
	InBranch bool
	OneFrame bool // its wait is one that always ends by the next tick
	Caught   bool // it goes on after this Cut, which is by a Try or a skip
}

// A Firing is a Fire or a Push.
type Firing struct {
	Sort, Name string // as SignalLabel takes them
	Listeners  int
	Frame      int64
	Vague      bool      // Frame is only the latest that it can have been
	Time       time.Time // zero if that is now, or is not known

	// No scheduler knows of a signal until a task waits on it. It then learns of the last firing before that.
	Early int    // how many there were
	Place string // in the user's code, or ""
}

// SignalLabel prints a Signal, an Event or a Queue, whose name may be "".
func SignalLabel(sort, name string) string {
	if name == "" {
		return sort
	}
	return fmt.Sprintf("%s(%q)", sort, name)
}

// Moves are the tweens of a Moved. They are good only during that event.
type Moves[T any] struct {
	Owners []Strand[T]
	Took   time.Duration
}

// An Input is a call of a tape's input.
type Input struct {
	Name     string
	Argument []byte // as JSON
}

// A Failure is one that a scheduler remembers.
type Failure struct {
	Frame int64
	Err   error // as Tick reports it
}

// A Strand is a task, or a branch of one. It can be compared, but only until it has ended.
type Strand[T any] interface {
	Task() T
	TaskID() uint64
	Groups() *GroupPath
	// Parent returns nil for a task's own strand.
	Parent() Strand[T]
	// Branch is its place among its parent's branches. It may be asked at Started.
	Branch() int
	// Live is false once it has been stopped or has failed, and until a step catches that.
	Live() bool
	// Now is the time on the strand's own clock.
	Now() time.Duration
	// Origin returns the innermost coroutine that the strand is in, or else what it is doing.
	Origin() instr.Instruction
	// Author returns that coroutine and the strand that has it, or nil if there is none.
	Author() (Strand[T], instr.Instruction)
	// NamedStep returns the innermost named step that the strand is in, or nil.
	NamedStep() instr.NamedStep
	// Place gives the user's function and line, or "". It may be asked at Waiting, and outside any call.
	Place() string
	// Dismiss ends the skippable step at the given depth, as a skip would. Call it outside any call.
	Dismiss(depth int)
}

// Controls are what only an observer may ask of a scheduler.
type Controls[T any] interface {
	// AwaitsOnlyGoroutines reports whether no tick can change anything until another goroutine has acted.
	AwaitsOnlyGoroutines() bool
	// LabelGoroutines has the tasks' goroutines carry their names as pprof labels, until as many calls with false.
	LabelGoroutines(on bool)
	// CatchUpOnFirings emits the firings that nobody heard, which otherwise come just before the next event.
	// An observer of Fired must also call it as it begins and after it has stopped.
	CatchUpOnFirings()
	// Waits returns a Waiting or a Held for each task that is at rest, oldest first.
	Waits() []Event[T]
	// Failures returns the first failure and the last few, and how many there have been.
	Failures() (kept []Failure, all int)
	// Used says why it is too late for a tape, as in "has had a tick", or returns "".
	Used() string
	// Load gives the scheduler its one tape.
	Load(Tape) TapePort
	// RequireRepeatable makes it a panic to change the game from code that a replay does not run. It needs a tape.
	RequireRepeatable()
	// MustBeRepeatable is that check, for the named call. It does nothing unless RequireRepeatable has been called.
	MustBeRepeatable(call string)
}

// A Hub passes the events of one scheduler to its observers.
type Hub[T any] struct {
	Controls[T]
	spare     []*Event[T]
	wanted    Kind
	observers []*observer[T]
	lastTask  uint64 // 0 for no limit
}

type observer[T any] struct {
	wants Kind
	see   func(*Event[T])
}

// Wants is all that an event costs when nobody is watching.
func (h *Hub[T]) Wants(kinds Kind) bool { return h.wanted&kinds != 0 }

// IgnoreTasksAfter has later tasks run as if nobody were watching. It is for the only observer of a scheduler.
func (h *Hub[T]) IgnoreTasksAfter(id uint64) { h.lastTask = id }

// Ignores reports whether the events of a task go to nobody.
func (h *Hub[T]) Ignores(id uint64) bool { return h.lastTask != 0 && id > h.lastTask }

// New returns an event for Emit. One on the stack would move to the heap, since observers are called through pointers.
func (h *Hub[T]) New(kind Kind) *Event[T] {
	last := len(h.spare) - 1
	if last < 0 { // or all are in use, by observers that have called the scheduler
		return &Event[T]{Kind: kind}
	}
	e := h.spare[last]
	e.Kind, h.spare = kind, h.spare[:last]
	return e
}

// Emit gives e to those that want it, and takes it back.
func (h *Hub[T]) Emit(e *Event[T]) {
	for _, o := range h.observers {
		if o.wants&e.Kind != 0 {
			o.see(e)
		}
	}
	*e = Event[T]{}
	h.spare = append(h.spare, e)
}

// Observe has see called for events of the given kinds, until the result is called. It must not panic.
func (h *Hub[T]) Observe(kinds Kind, see func(Event[T])) (stop func()) {
	return h.ObserveInPlace(kinds, func(e *Event[T]) { see(*e) })
}

// ObserveInPlace is Observe with no copy of each event. see must not keep it, change it or call the scheduler.
func (h *Hub[T]) ObserveInPlace(kinds Kind, see func(*Event[T])) (stop func()) {
	o := &observer[T]{kinds, see}
	h.observers = append(h.observers, o)
	h.wanted |= kinds
	return func() {
		o.wants = 0
		h.observers = slices.DeleteFunc(slices.Clone(h.observers), func(other *observer[T]) bool { return other == o })
		h.Unmute()
	}
}

// Mute has nobody want these kinds, until Unmute.
func (h *Hub[T]) Mute(kinds Kind) { h.wanted &^= kinds }

// Unmute undoes each Mute.
func (h *Hub[T]) Unmute() {
	h.wanted = 0
	for _, o := range h.observers {
		h.wanted |= o.wants
	}
}

// A Socket leads to a hub. A public type that embeds one gains no exported name.
type Socket[T any] struct{ hub *Hub[T] }

// NewSocket returns a socket for h.
func NewSocket[T any](h *Hub[T]) Socket[T] { return Socket[T]{h} }

func (s Socket[T]) plug() *Hub[T] { return s.hub }

// Of returns the hub of a scheduler or a player.
func Of[T any](host interface{ plug() *Hub[T] }) *Hub[T] { return host.plug() }
