package wait

import (
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Frame waits for the next tick.
func Frame() Instruction { return Instruction{} }

// Frames waits for n ticks: yielded in frame f, it ends in frame f+n. With n of 0 or less it does not wait.
// Ticks count at any time scale, but not while the task is paused.
func Frames(n int) Instruction { return instruction(instr.Frames{}, int64(n)) }

// FrameDelta waits for the next tick, and stores the task's time since the yield: scaled, and without pauses.
func FrameDelta(dt *time.Duration) Instruction { return instruction(instr.FrameDelta{Elapsed: dt}, 0) }

// EndOfTick waits for the last stage of the running tick, after all timers, frame waits and conditions.
// Yielded in that stage or between ticks, it waits for the last stage of the next tick.
func EndOfTick() Instruction { return instruction(instr.EndOfTick{}, 0) }

// Budget is [Frame] once the tick has used d of wall time, and else does not wait. Yield it between pieces of a
// long job. The time counts from the start of the outermost call into the scheduler, and all tasks share it.
// Budget(0) always waits.
func Budget(d time.Duration) Instruction { return instruction(instr.Budget{}, int64(d)) }
