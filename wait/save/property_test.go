package save_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

// A world outlives saves and loads, as the rest of a game's state would.
type world struct {
	log    []string
	past   time.Duration // before the last load
	now    func() time.Duration
	winner *int // the script's own variable, which is lost with it
}

type part func(*world) wait.Instruction

// A writer draws scripts. They leave out only what the manual says cannot be checked:
// each effect is last in its step, and a plain wait is for a time of the world, so that to begin it again changes nothing.
type writer struct {
	t     *rapid.T
	parts int
}

func (d *writer) below(n int) int { return rapid.IntRange(0, n-1).Draw(d.t, "") }

func (d *writer) part(depth int) part {
	d.parts++
	id := d.parts
	name := fmt.Sprint("step ", id)
	if d.below(8) == 7 {
		name = "shared"
	}
	length := time.Duration(1+d.below(60))*time.Millisecond + time.Duration(id*id*id*31+id) // so that no two deadlines tie
	if depth == 0 || d.below(4) == 0 {
		kind := d.below(6)
		return func(w *world) wait.Instruction {
			note := wait.Do(func() { w.log = append(w.log, fmt.Sprint(id, " at ", w.past+w.now(), " after ", *w.winner)) })
			plain := wait.Lazy(func() wait.Instruction { return wait.Duration(2*length - w.past - w.now()) })
			return []wait.Instruction{
				save.Step(name, note), save.Timer(name, length), save.Step(name, wait.Sequence(save.Timer("t", length), note)),
				save.Step(name, wait.Sequence(plain, note)), plain, wait.Fail(errors.New("failed")),
			}[kind]
		}
	}
	kind, a, b := d.below(9), d.part(depth-1), d.part(depth-1)
	return func(w *world) wait.Instruction {
		a, b := a(w), b(w)
		return []wait.Instruction{
			wait.Sequence(a, b), co.Call(func(await co.Await) { await(a); await(b) }), save.Step(name, a), wait.Repeat(3, save.Step(name, a)),
			wait.All(a, b), wait.Race(a, b), wait.Try(nil, a), save.Step(name, wait.Timeout(nil, length, a)), save.Step(name, wait.Race(a, b)),
		}[kind]
	}
}

// play saves and loads every so many frames. It returns an error if the script fails a check.
func play(t *rapid.T, script []part, saveEvery int) ([]string, error) {
	w := new(world)
	saved := []byte("null")
	for {
		var progress save.Progress
		require.NoError(t, progress.UnmarshalJSON(saved))
		s, winner := co.New(), -1
		w.now, w.winner = s.Now, &winner
		task := s.Play(save.Run(&progress, wait.Sequence(
			save.Value("choice", &winner, wait.Select(&winner, wait.Try(nil, script[0](w)), save.Timer("late", 45*time.Millisecond+7))),
			save.Step("rest", wait.Try(nil, script[1](w))),
		)))
		err := s.Tick(0)
		for frame := 0; frame < saveEvery && !task.Done(); frame++ {
			err = errors.Join(err, s.Tick(10*time.Millisecond))
		}
		var marshalErr error
		saved, marshalErr = progress.MarshalJSON()
		require.NoError(t, marshalErr)
		w.past += s.Now()
		done := task.Done()
		require.NoError(t, s.Close())
		if done {
			return w.log, err
		}
	}
}

func TestAScriptThatPassesTheChecksLoadsAsItPlays(t *testing.T) {
	passed, failed := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		d := writer{t: t}
		script := []part{d.part(2), d.part(3)}
		straight, err := play(t, script, 1e6)
		if err != nil {
			require.ErrorContains(t, err, "save: ")
			failed++
			return
		}
		passed++
		loaded, err := play(t, script, 1+d.below(7))
		require.NoError(t, err)
		require.Equal(t, straight, loaded)
	})
	assert.Greater(t, passed, failed/2)
	assert.Positive(t, failed)
}
