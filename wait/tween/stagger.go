package tween

import (
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
	"github.com/coframe/coframe/wait"
)

// Stagger is wait.All, with step i beginning i gaps late. With a gap of 0 or less they begin together.
//
// A step touches nothing until its turn, so set the start values first and use [To], not [FromTo].
// An animator's Play is the exception: it holds its first keys until its turn.
func Stagger(gap time.Duration, steps ...wait.Instruction) wait.Instruction {
	branches := make([]instr.Instruction, len(steps))
	var delay time.Duration
	for i, step := range steps {
		late, delaysItself := instr.Delayed(instr.Instruction(step), delay)
		if !delaysItself {
			late = instr.Instruction(wait.Sequence(instruction(progress.Delay{}, delay), step))
		}
		branches[i] = late
		delay += min(max(gap, 0), math.MaxInt64-delay)
	}
	return instruction(&instr.Many{Call: "tween.Stagger", Ending: instr.KindAll, Steps: branches}, 0)
}
