package wait

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// Skippable runs step, and waits for trigger beside it. If trigger ends first, the task is skipped as by its Skip
// method, but only until the instant that step ends. What follows is in ordinary time, and none of it is left out.
//
// The trigger begins once step first waits. If a Skippable has skipped the task in this tick, it begins in the next,
// so one press of a polled key skips one scene. It runs in no skip, and begins again if the skip ends before step does.
//
// The tasks that step has started, and theirs, pass the same time, in whichever group they are. Nothing else of a skip
// applies to them: their pauses hold, and so do the scales of groups that the skipped task is not in; their UnlessSkipped
// steps run; and their goroutines do not hold the skip. The skip is over early if the skipped task itself
// has no timer, frame wait or poll left, and waits for no task or group.
//
// Of the [UnlessSkipped] steps that are running, only those inside step are stopped. The task's other branches and its
// Timeouts pass the same time. If several triggers end, the skip lasts until all their steps have, and a call of the
// task's Skip extends it to the whole task. To a saved script a Skippable is just its step. A negative limit panics.
func Skippable(limit time.Duration, trigger, step Instruction) Instruction {
	if limit < 0 {
		panic(fmt.Sprintf("wait.Skippable: limit is %v: pass the most time that may be skipped, such as time.Hour", limit))
	}
	return instruction(instr.NewSkippable(limit, instr.Instruction(trigger), instr.Instruction(step)), 0)
}

// UnlessSkipped runs step in ordinary play, and leaves it out when its task or
// group is skipped. Use it for a prompt, or an idle loop that would never end.
//
// If step is running when the skip begins, it is stopped, with its clean-up, and counts as over. If it is reached
// after the call of Skip, it does not begin. Either way it stores nothing, and it wins a [Race]. So set a prompt's
// default answer first, leave the background of a race bare, and wrap a whole loop and not its body.
func UnlessSkipped(step Instruction) Instruction {
	return instruction(&instr.UnlessSkipped{Around: around(step)}, 0)
}
