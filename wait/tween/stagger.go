package tween

import (
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Stagger is wait.All, with step i beginning i gaps late. With a gap of 0 or less they begin together.
//
// A step touches nothing until its turn, so set the start values first and use [To], not [FromTo].
func Stagger(gap time.Duration, steps ...wait.Instruction) wait.Instruction {
	branches := make([]instr.Instruction, len(steps))
	var delay time.Duration
	for i, step := range steps {
		branches[i] = instr.Instruction(wait.Sequence(wait.Duration(delay), step))
		delay += min(max(gap, 0), math.MaxInt64-delay)
	}
	return instruction(&instr.Many{Call: "tween.Stagger", Ending: instr.KindAll, Steps: branches}, 0)
}
