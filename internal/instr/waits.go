package instr

import (
	"context"
	"fmt"
	"math"
	"time"
)

// Never is the duration of a timer that does not fire.
const Never = math.MaxInt64

// Frames waits n ticks.
type Frames struct{}

func (Frames) Kind() Kind              { return KindFrames }
func (Frames) Describe(n int64) string { return fmt.Sprintf("Frames(%d)", n) }

// FrameDelta waits a frame and stores how long that took.
type FrameDelta struct{ Elapsed *time.Duration }

func (FrameDelta) Kind() Kind            { return KindFrameDelta }
func (FrameDelta) Describe(int64) string { return "FrameDelta()" }

// EndOfTick waits for the last stage of a tick, and stores how long that took.
type EndOfTick struct{ Elapsed *time.Duration }

func (EndOfTick) Kind() Kind            { return KindEndOfTick }
func (EndOfTick) Describe(int64) string { return "EndOfTick()" }

// Budget waits a frame if the outermost call has used n of wall time.
type Budget struct{}

func (Budget) Kind() Kind              { return KindBudget }
func (Budget) Describe(n int64) string { return fmt.Sprintf("Budget(%v)", time.Duration(n)) }

// Timer waits for n of the task's time.
type Timer struct{}

func (Timer) Kind() Kind { return KindTimer }

func (Timer) Describe(n int64) string {
	if n == Never {
		return "Forever()"
	}
	return fmt.Sprintf("Duration(%v)", time.Duration(n))
}

// A Condition is asked once a tick, with the task's time since it was last asked.
type Condition interface {
	Op
	Waiter
}

// Waiter mirrors wait.Waiter.
type Waiter interface{ KeepWaiting(dt time.Duration) bool }

// Stopper mirrors wait.Stopper.
type Stopper interface{ Stop() }

// Until is a Condition that ends when the function is true.
type Until func() bool

func (Until) Kind() Kind                       { return KindCondition }
func (f Until) KeepWaiting(time.Duration) bool { return !f() }
func (f Until) Describe(int64) string          { return "Until(" + FuncName(f) + ")" }

// While is a Condition that ends when the function is false.
type While func() bool

func (While) Kind() Kind                       { return KindCondition }
func (f While) KeepWaiting(time.Duration) bool { return f() }
func (f While) Describe(int64) string          { return "While(" + FuncName(f) + ")" }

// Custom is the user's own Condition.
type Custom struct{ Waiter }

func (Custom) Kind() Kind              { return KindCustom }
func (c Custom) Describe(int64) string { return fmt.Sprintf("Custom(%T)", c.Waiter) }

// Job is work for a new goroutine. The scheduler calls store, if there is one, to deliver the result.
type Job struct {
	Run  func(context.Context) (store func(), err error)
	Name func() string
	// Background work may never end, so neither a skip nor a test waits for it.
	Background bool
}

func (*Job) Kind() Kind              { return KindJob }
func (j *Job) Describe(int64) string { return j.Name() }

// A Channel is polled for something that comes from another goroutine.
type Channel interface {
	Op
	// Poll reports whether it has come, and takes it if so.
	Poll() bool
}

// Recv is a Channel that receives from a channel.
type Recv[T any] struct {
	Value *T
	OK    *bool
	From  <-chan T
}

func (*Recv[T]) Kind() Kind { return KindRecv }

func (r *Recv[T]) Poll() bool {
	select {
	case v, ok := <-r.From:
		Store(r.Value, v)
		Store(r.OK, ok)
		return true
	default:
		return false
	}
}

func (r *Recv[T]) Describe(int64) string { return fmt.Sprintf("Recv(%T)", r.From) }

// Context is a Channel that opens when the context is done.
type Context struct{ Ctx context.Context }

func (Context) Kind() Kind            { return KindContext }
func (c Context) Poll() bool          { return c.Ctx.Err() != nil }
func (Context) Describe(int64) string { return "Context()" }

// Store writes a result. A nil pointer discards it.
func Store[T any](dst *T, v T) {
	if dst != nil {
		*dst = v
	}
}

// LastsOneFrame reports whether the instruction is a wait that always ends by the next tick.
func (in Instruction) LastsOneFrame() bool {
	switch in.Kind() {
	case KindFrame, KindFrameDelta, KindBudget, KindEndOfTick:
		return true
	case KindFrames:
		return in.N() == 1
	}
	return false
}
