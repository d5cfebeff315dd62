package wait

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Until waits until cond is true. It asks at the yield, and then once in each later tick.
// If cond is true at once there is no wait, so a loop around it needs another wait as well.
func Until(cond func() bool) Instruction {
	if cond == nil {
		panicNil("Until", "cond")
	}
	return instruction(instr.Until(cond), 0)
}

// While waits until cond is false. It asks as [Until] does.
func While(cond func() bool) Instruction {
	if cond == nil {
		panicNil("While", "cond")
	}
	return instruction(instr.While(cond), 0)
}

// A Waiter is a condition with state of its own. It may also be a [Stopper].
type Waiter interface {
	// KeepWaiting is given the task's time since it was last asked, which is 0 at the yield.
	KeepWaiting(dt time.Duration) bool
}

// WaiterFunc makes a [Waiter] of a function, as http.HandlerFunc makes a Handler.
type WaiterFunc func(dt time.Duration) bool

// KeepWaiting calls f.
func (f WaiterFunc) KeepWaiting(dt time.Duration) bool { return f(dt) }

// Custom waits until w.KeepWaiting is false. It asks as [Until] does.
func Custom(w Waiter) Instruction {
	if f, isFunc := w.(WaiterFunc); w == nil || isFunc && f == nil {
		panicNil("Custom", "w")
	}
	return instruction(instr.Custom{Waiter: w}, 0)
}
