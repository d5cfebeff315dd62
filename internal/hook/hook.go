// Package hook lets cotest, cotrace and the preview watch a scheduler, with no public API for it.
// T is always *co.Task, which this package cannot import.
package hook

import (
	"slices"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A Kind is what has happened. Kinds are bits, so that an observer can ask for several.
type Kind uint32

// The kinds of event. Each has a Strand, but for the last three, those of a group, and a switch to none.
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
}

// A Strand is a task, or a branch of one. It can be compared, but only until it has ended.
type Strand[T any] interface {
	Task() T
	TaskID() uint64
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
	// StepName returns the name of the innermost named step that the strand is in, or "".
	StepName() string
	// Place gives the user's function and line, or "". It may be asked at Waiting, and outside any call.
	Place() string
	// Dismiss ends the skippable step at the given depth, as a skip would. Call it outside any call.
	Dismiss(depth int)
}

// Controls are what only an observer may ask of a scheduler.
type Controls interface {
	// AwaitsOnlyGoroutines reports whether no tick can change anything until another goroutine has acted.
	AwaitsOnlyGoroutines() bool
	// LabelGoroutines has the tasks' goroutines carry their names as pprof labels, until as many calls with false.
	LabelGoroutines(on bool)
	// Used says why it is too late for a tape, as in "has had a tick", or returns "".
	Used() string
	// Load gives the scheduler its one tape.
	Load(Tape) Deck
}

// A Hub passes the events of one scheduler to its observers.
type Hub[T any] struct {
	Controls
	wanted    Kind
	observers []*observer[T]
	lastTask  uint64 // 0 for no limit
}

type observer[T any] struct {
	wants Kind
	see   func(Event[T])
}

// Wants is all that an event costs when nobody is watching.
func (h *Hub[T]) Wants(kinds Kind) bool { return h.wanted&kinds != 0 }

// IgnoreTasksAfter has later tasks run as if nobody were watching. It is for the only observer of a scheduler.
func (h *Hub[T]) IgnoreTasksAfter(id uint64) { h.lastTask = id }

// Ignores reports whether the events of a task go to nobody.
func (h *Hub[T]) Ignores(id uint64) bool { return h.lastTask != 0 && id > h.lastTask }

// Emit gives e to those that want it.
func (h *Hub[T]) Emit(e Event[T]) {
	for _, o := range h.observers {
		if o.wants&e.Kind != 0 {
			o.see(e)
		}
	}
}

// Observe has see called for events of the given kinds, until the result is called. It must not panic.
func (h *Hub[T]) Observe(kinds Kind, see func(Event[T])) (stop func()) {
	o := &observer[T]{kinds, see}
	h.observers = append(h.observers, o)
	h.wanted |= kinds
	return func() {
		o.wants, h.wanted = 0, 0
		h.observers = slices.DeleteFunc(slices.Clone(h.observers), func(other *observer[T]) bool { return other == o })
		for _, other := range h.observers {
			h.wanted |= other.wants
		}
	}
}

// A Socket leads to a hub. A public type that embeds one gains no exported name.
type Socket[T any] struct{ hub *Hub[T] }

// NewSocket returns a socket for h.
func NewSocket[T any](h *Hub[T]) Socket[T] { return Socket[T]{h} }

func (s Socket[T]) plug() *Hub[T] { return s.hub }

// Of returns the hub of a scheduler or a player.
func Of[T any](host interface{ plug() *Hub[T] }) *Hub[T] { return host.plug() }
