package save

import (
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/progress"
	"github.com/coframe/coframe/wait"
)

// Run plays script from where p says that it had got to, and keeps p up to date.
//
// A Run that had ended is over at once. One that was stopped or failed goes on in the next Run.
// A second Run of one Progress at the same time fails its task.
func Run(p *Progress, script wait.Instruction) wait.Instruction {
	if p == nil {
		panic("save.Run: p is nil: pass the address of the Progress that you save")
	}
	return wait.Instruction(instr.New(&progress.Run{Around: around(script), Open: p.own}, 0))
}

// Step runs step, unless it had ended before the save. A step that was stopped or failed has not ended,
// but a step of a wait.Do has once its function returns. Outside any [Run] it simply runs step.
//
// After a load, the first wait of each of its branches goes on where it was, if that is a wait.Timeout or a motion.
func Step(name string, step wait.Instruction) wait.Instruction {
	return newStep("save.Step", &progress.Step{Name: name}, step)
}

// Value is a [Step] that stores *v when it ends, and restores *v whole when it is left out.
//
// It does so through encoding/json. A value that JSON would change, such as an int in an any or an unexported field
// that is not zero, fails the task as the step ends. A type with JSON methods is trusted. So is a field that is
// tagged `json:"-"`, which comes back as zero. A pointer comes back pointing at a copy, so store an index or an ID.
func Value[T any](name string, v *T, step wait.Instruction) wait.Instruction {
	if v == nil {
		panic("save.Value: v is nil: pass the address of the value to keep")
	}
	return newStep("save.Value", &progress.Step{Call: progress.CallValue, Name: name, Value: variable[T]{v}}, step)
}

// Timer is a [Step] that waits for d, and after a load for the time that it had left, rounded down.
//
// It keeps that time whatever d is after the load, so d may be random. To shorten a timer that players have saved, rename it.
func Timer(name string, d time.Duration) wait.Instruction {
	return newStep("save.Timer", &progress.Step{Name: name}, wait.Instruction(instr.New(progress.Timer{}, int64(d))))
}

// If is a [Step] that runs then if cond is true as it begins. A load that comes back into then does not ask again,
// so then is finished even if it has made cond false.
func If(name string, cond func() bool, then wait.Instruction) wait.Instruction {
	if cond == nil {
		panic("save.If: cond is nil: pass the function that decides, or use save.Step")
	}
	return newStep("save.If", &progress.Step{Call: progress.CallIf, Name: name, Cond: cond}, then)
}

// While is a [Step] that runs body for as long as cond is true as a turn begins. A load that comes back into a turn
// does not ask again, so the turn of a killing blow is finished.
//
// Each turn is a step, with names of its own, and a dump shows it as "turn 3". However many turns have ended, the
// save is as small and loads as quickly.
func While(name string, cond func() bool, body wait.Instruction) wait.Instruction {
	if cond == nil {
		panic("save.While: cond is nil: pass the function that decides, or use a wait.Loop of a save.Step")
	}
	return newStep("save.While", &progress.Step{Call: progress.CallWhile, Name: name, Cond: cond}, body)
}

// Clip is a [Step] of one play of a tween.Clip: FromStart, Forward, Backward, Blend or Section. A wait.Named or a
// wait.Unscaled may wrap play, and anything else panics.
//
// After a load the play goes on from where it was. It calls no cue twice, unless an edit has moved that cue across
// the saved time, so a cue may deal damage. A Clip that is left out puts the playhead where its play ends, for a
// later Backward to come from, and writes no track.
func Clip(name string, play wait.Instruction) wait.Instruction {
	if !clip.IsPlay(progress.Unwrap(instr.Instruction(play))) {
		panic(fmt.Sprintf("save.Clip: %s is not one play of a clip: pass such as c.FromStart(), and put the rest in a save.Step",
			instr.Shorten(play.String())))
	}
	return newStep("save.Clip", &progress.Step{Call: progress.CallClip, Name: name}, play)
}

func newStep(call string, step *progress.Step, inner wait.Instruction) wait.Instruction {
	if !utf8.ValidString(step.Name) {
		panic(fmt.Sprintf("%s: the name %s is not UTF-8, so JSON would change it: pass text", call, instr.Quote(step.Name)))
	}
	step.Around = around(inner)
	return wait.Instruction(instr.New(step, 0))
}

func around(step wait.Instruction) instr.Around { return instr.Around{Step: instr.Instruction(step)} }
