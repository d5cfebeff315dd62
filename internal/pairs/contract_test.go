package pairs_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// These circumstances check what every instruction owes, whatever its row claims. exceptions_test.go lists who is excused.

// function returns the name of the row's function, as in "wait.Frames".
func (r row) function() string { return strings.Fields(r.name)[0] }

func kindOf(step wait.Instruction) instr.Kind { return instr.Instruction(step).Kind() }

// into returns a wrap that changes nothing, and keeps the step.
func into(kept *wait.Instruction) wrap {
	return func(_ *world, step wait.Instruction) wait.Instruction {
		*kept = step
		return step
	}
}

func ignoringFailures() co.Option { return co.OnError(func(*co.Task, error) {}) }

func (circumstances) Described(t *testing.T, r row) {
	var step wait.Instruction
	w := newWorld(t, plainRate).begin(r, into(&step))
	require.Equal(t, strings.Count(step.String(), "("), strings.Count(step.String(), ")"), "the brackets of %v", step)
	if r.name != r.function() || slices.Contains(describedAsAnother, r.name) {
		return
	}
	current, _ := w.task.Current()
	name := `\b` + r.name[strings.LastIndex(r.name, ".")+1:] + `\(`
	require.Regexp(t, "(?m)^[^(]*"+name, step.String()+"\n"+current.String())
}

func (circumstances) LeftUnchangedByItsPlay(t *testing.T, r row) {
	var step wait.Instruction
	var before string
	fields := func() string {
		return fmt.Sprintf("%#v", reflect.Indirect(reflect.ValueOf(instr.Instruction(step).Op())))
	}
	w := newWorld(t, plainRate).begin(r, into(&step), func(*world, wait.Instruction) wait.Instruction {
		before = fields()
		return step
	})
	if slices.Contains(areWhatTheyWaitFor, kindOf(step)) {
		return
	}
	for range 3 {
		require.Equal(t, before, fields(), "an operation is shared by all its runs, so it must keep no state")
		w.frames(plainRate / 4)
	}
}

func (circumstances) PlayedTwice(t *testing.T, r row) {
	plain := plainPlay(t, r)
	if plain.needsHelp() || r.ending == neverAlone || slices.Contains(shareTheUsersState, r.function()) {
		return
	}
	together := func(_ *world, step wait.Instruction) wait.Instruction { return wait.All(step, step) }
	require.Equal(t, plain.endTime(), newWorld(t, plainRate).begin(r, together).finish().endTime(), "in two branches")

	inARow := func(w *world, step wait.Instruction) wait.Instruction {
		x, point := w.X, w.Point
		return wait.Sequence(step, wait.Do(func() { w.X, w.Point, w.Spring.Value = x, point, 0 }), step)
	}
	require.InDelta(t, 2*plain.endTime(), newWorld(t, plainRate).begin(r, inARow).finish().endTime(), 2, "in a row")
}

// AfterOtherWaits looks for a count that an earlier wait has left on the task.
func (circumstances) AfterOtherWaits(t *testing.T, r row) {
	const lead = 6 // frames
	if r.ending == lastStage {
		return
	}
	plain := plainPlay(t, r)
	for _, earlier := range []func(*world) wait.Instruction{
		func(*world) wait.Instruction { return wait.Frames(lead) },
		func(*world) wait.Instruction { return wait.Sequence(wait.Frames(3), wait.Seconds(3.0/plainRate)) },
		func(w *world) wait.Instruction { return wait.Until(func() bool { return w.s.Frame() == lead }) },
	} {
		w := newWorld(t, plainRate).begin(row{build: func(w *world) wait.Instruction {
			return wait.Sequence(earlier(w), wait.Lazy(func() wait.Instruction {
				w.began = w.clock()
				return r.build(w)
			}))
		}})
		w.idle(lead)
		w.looks = []look{w.look()}
		requireStory(t, plain, w.finish())
	}
}

// TooDeep has each of the row's levels refused in turn. It must undo whatever it had done by then.
func (circumstances) TooDeep(t *testing.T, r row) {
	inSequence := func(_ *world, step wait.Instruction) wait.Instruction { return wait.Sequence(step) }
	for depth := 1; depth <= 4; depth++ {
		w := newWorld(t, plainRate, co.MaxDepth(depth), ignoringFailures()).begin(r, inSequence)
		if err := w.task.Err(); err != nil {
			require.ErrorIs(t, err, co.ErrTooDeep)
			w.stage.StopAll()
			w.requireAtRest()
		}
	}
}

// AsOneStepTooMany requires that the row counts toward MaxSteps, without which a loop of it could hang the game.
func (circumstances) AsOneStepTooMany(t *testing.T, r row) {
	const most = 20
	var step wait.Instruction
	var refused []instr.Kind
	for before := most - 3; before <= most; before++ {
		w := newWorld(t, plainRate, co.MaxSteps(most), ignoringFailures())
		hook.Of[*co.Task](w.s).Observe(hook.Failed, func(e hook.Event[*co.Task]) { refused = append(refused, e.Strand.Origin().Kind()) })
		w.begin(r, into(&step), func(_ *world, step wait.Instruction) wait.Instruction {
			filler := wait.Fail(nil)
			if kindOf(step) == kindOf(filler) {
				filler = wait.Frames(0)
			}
			return wait.Sequence(append(slices.Repeat([]wait.Instruction{filler}, before), step)...)
		})
	}
	require.Equal(t, kindOf(step) != instr.KindBudget, slices.Contains(refused, kindOf(step)), "whether it counts as a step")
}

// ReachedByAPausedTask requires that the row has no effect yet. And unless it must, it does not hold the task, which
// would lose a tick.
func (circumstances) ReachedByAPausedTask(t *testing.T, r row) {
	var step wait.Instruction
	var before look
	var held []instr.Kind
	w := newWorld(t, plainRate)
	hook.Of[*co.Task](w.s).Observe(hook.Held, func(e hook.Event[*co.Task]) { held = append(held, e.Step.Kind()) })
	w.begin(r, into(&step), func(_ *world, step wait.Instruction) wait.Instruction {
		before = w.look()
		return wait.Sequence(wait.Frame(), wait.Do(func() { w.task.Pause() }), step)
	}).idle(2)
	require.Equal(t, before, w.look(), "it has acted in a pause")
	require.Empty(t, w.notes, "it has acted in a pause")
	require.Zero(t, w.held, "it has acted in a pause")
	require.InDelta(t, w.s.Now(), w.aside.Now(), 1, "it has acted in a pause")
	mustHold := slices.Contains(holdAPausedTask, kindOf(step)) || r.ending == atOnce
	require.Equal(t, mustHold, slices.Contains(held, kindOf(step)), "whether it holds a paused task: see holdAPausedTask")
}
