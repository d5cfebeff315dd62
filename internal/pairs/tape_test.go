package pairs_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co/tape"
)

// ReplayedFromATape requires that recording changes nothing, and that the replay is the recorded play.
func (circumstances) ReplayedFromATape(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for how, act := range map[string]func(*world){
		"left alone": func(*world) {},
		"stopped":    func(w *world) { w.task.Stop() },
		"skipped":    func(w *world) { w.stage.Skip(length / 2) },
		"scaled":     func(w *world) { w.stage.SetScale(0.7) },
	} {
		var file bytes.Buffer
		live := newWorld(t, plainRate)
		input := tape.Input(tape.Record(live.s, &file), "act", func(struct{}) { act(live) })
		live.begin(r).frames(plain.frame() / 4)
		live.s.Post(func() { input(struct{}{}) })
		live.finish()
		if how == "left alone" {
			requireStory(t, plain, live)
		}

		replay := newWorld(t, plainRate)
		played, err := tape.Play(replay.s, &file)
		require.NoError(t, err)
		tape.Input(played, "act", func(struct{}) { act(replay) })
		replay.jobs.unheld = true
		replay.begin(r)
		for range live.frame() {
			require.NoError(t, played.Step(), how)
			replay.looks = append(replay.looks, replay.look())
		}
		require.ErrorIs(t, played.Step(), tape.ErrEnd)
		requireStory(t, live, replay, how)
	}
}

// realTime adds what only a tape can repeat.
var realTime = unruly.plus(dialect{leaves: "go go go go budget budget budget input input dice"})

// taped has the inputs and the dice of a scene that has not begun go through t.
func (c *scene) taped(t *tape.Tape, seed uint64) *scene {
	c.input = tape.Input(t, "call", func(n node) {
		c.note("input", n.name())
		c.call(n)
		tape.Check(t, "lines", len(c.log))
	})
	dice := rand.New(rand.NewPCG(seed, 0))
	c.dice = func() int { return tape.Value(t, "dice", func() int { return dice.IntN(3) }) }
	return c
}

// A firstFailure logs that on the test itself. rapid shows only a failure that it can repeat, and real time is in these.
type firstFailure struct {
	*rapid.T
	test *testing.T
	once *sync.Once
}

func (f firstFailure) Errorf(format string, args ...any) {
	f.once.Do(func() { f.test.Logf(format, args...) })
	f.T.Errorf(format, args...)
}

func TestARandomProgramReplaysFromItsTape(test *testing.T) {
	var once sync.Once
	rapid.Check(test, func(draws *rapid.T) {
		t := firstFailure{draws, test, &once}
		d, p := drawProgram(draws, realTime)
		var file bytes.Buffer
		live := newScene(t, p.Routines)
		recording := tape.Record(live.s, &file)
		live.taped(recording, uint64(d.below(1000))).begin()
		var logged []int // lines by the end of each tick
		for range 30 {
			n := d.node(0)
			switch d.below(8) {
			case 1:
				live.input(n)
			case 2:
				live.s.Post(func() { live.input(n) })
			case 3, 4:
				runtime.Gosched() // so that jobs end, in whichever tick they may
			case 5:
				live.s.NextTick()
			}
			require.NoError(t, live.s.Tick([]time.Duration{time.Second / plainRate, beat, 0, 7 * beat / 2}[d.below(4)]))
			logged = append(logged, len(live.log))
		}
		require.NoError(t, recording.Err())
		want, lines := live.end(), strings.SplitAfter(file.String(), "\n")

		replay := func(lines []string, ticks int) *scene {
			c := newScene(t, p.Routines)
			played, err := tape.Play(c.s, strings.NewReader(strings.Join(lines, "")))
			require.NoError(t, err)
			c.taped(played, 1000).begin()
			for tick := 0; ; tick++ {
				err := played.Step()
				if errors.Is(err, tape.ErrEnd) {
					require.Equal(t, ticks, tick)
					return c
				}
				require.NoError(t, err, "%+v\n%s", p.Routines, lines)
				if tick < ticks-1 {
					require.Equal(t, strings.Join(live.log[:logged[tick]], "\n"), strings.Join(c.log, "\n"), "tick %d of %+v\n%s", tick, p.Routines, lines)
				}
			}
		}
		require.Equal(t, want, replay(lines, len(logged)).end(), "%+v\n%s", p.Routines, lines)

		cut := lines[:1+d.below(len(lines))] // as by a game that died
		replay(cut, strings.Count(strings.Join(cut, ""), "\n[")).end()
	})
}
