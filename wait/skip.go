package wait

import "github.com/coframe/coframe/internal/instr"

// UnlessSkipped runs step in ordinary play, and leaves it out when its task or
// group is skipped. Use it for a prompt, a sound, or an idle loop that would never end.
//
// If step is running when the skip begins, it is stopped, with its clean-up, and counts as over. If it is reached
// after the call of Skip, it does not begin. Either way it stores nothing, and it wins a [Race]. So set a prompt's
// default answer first, leave the background of a race bare, and wrap a whole loop and not its body.
func UnlessSkipped(step Instruction) Instruction {
	return instruction(&instr.UnlessSkipped{Around: around(step)}, 0)
}
