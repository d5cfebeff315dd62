package wait

import "github.com/coframe/coframe/internal/instr"

// Fail raises err. The task unwinds as if stopped, up to the nearest [Try], or else ends with err.
// Fail(nil) does nothing, so a result can be passed unchecked.
func Fail(err error) Instruction { return instruction(instr.Fail{Err: err}, 0) }

// Try runs step, stores the error that step raised or else nil, and goes on. Step has cleaned up by then.
//
// It catches expected errors: those of [Fail], [Go] and [Async]. A stop, a panic
// and the scheduler's own co.ErrTooDeep and co.ErrRunaway pass through it, and nothing is stored.
func Try(err *error, step Instruction) Instruction {
	return instruction(&instr.Try{Around: around(step), Err: err}, 0)
}
