package save_test

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

func TestMain(m *testing.M) { testkit.Main(m, 1000) }

// A game is a rig that runs one script.
type game struct {
	*testkit.Rig
	t        *testing.T
	progress save.Progress
	task     *co.Task
	fresh    bool // it was not loaded
}

func newGame(t *testing.T, opts ...co.Option) *game { return &game{Rig: testkit.New(t, opts...), t: t} }

func begin(t *testing.T, saved []byte, script func(*game) wait.Instruction, opts ...co.Option) *game {
	g := newGame(t, opts...)
	g.run(saved, script(g))
	return g
}

// run loads saved, unless that is nil.
func (g *game) run(saved []byte, script wait.Instruction) {
	if saved != nil {
		require.NoError(g.t, json.Unmarshal(saved, &g.progress))
	}
	g.fresh = saved == nil
	g.task = g.Play(save.Run(&g.progress, script))
}

func (g *game) save() []byte {
	data, err := json.Marshal(g.progress)
	require.NoError(g.t, err)
	return data
}

func (g *game) effect(name string) wait.Instruction { return save.Step(name, g.Say(name)) }

func quest(g *game) wait.Instruction {
	return co.Call(func(await co.Await) {
		loot := map[string]int{"stale": 1}
		await(save.Value("loot", &loot, wait.Do(func() { loot = map[string]int{"gold": 9007199254740993} })))
		for range 3 {
			await(save.Step("wave", wait.Sequence(g.effect("spawn"), wait.All(
				save.Timer("rest", time.Minute),
				save.Step("hunt", wait.Timeout(nil, 50*time.Second, wait.Forever())),
			))))
			g.Note("wave over at", g.Now())
		}
		await(save.Step("reward", wait.Do(func() { g.Note(loot) })))
	})
}

// Players keep these, so each must open in every later release.
func TestASaveOfFormat1(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1.json")
	require.NoError(t, err)
	g := begin(t, sample, quest)
	g.Pass(time.Hour)
	g.Expect("wave over at 0s", "wave over at 40s", "spawn", "wave over at 1m40s", "map[gold:9007199254740993]")

	g = begin(t, nil, quest)
	g.Pass(80 * time.Second)
	assert.JSONEq(t, string(sample), string(g.save()))
}

func TestWhatWouldLoadWronglyFailsInItsFirstPlay(t *testing.T) {
	step := func(name string) wait.Instruction { return save.Step(name, wait.Frame()) }
	for name, c := range map[string]struct {
		script wait.Instruction
		want   string
	}{
		"a name again later":      {wait.Sequence(step("a"), step("b"), step("a")), `"a" is used again`},
		"a name in two branches":  {wait.All(step("a"), step("a")), `"a" is used again`},
		"a loop of two steps":     {wait.Repeat(2, wait.Sequence(step("a"), step("b"))), "wrap the whole body"},
		"after a plain wait":      {wait.Sequence(wait.Seconds(0.01), step("a")), `"a" follows Duration(10ms)`},
		"after a branch's wait":   {wait.Sequence(wait.All(wait.Frame(), step("b")), step("a")), `"a" follows Frame()`},
		"after a Race":            {wait.Sequence(wait.Race(wait.Frames(0)), step("a")), `"a" follows Race`},
		"after an UnlessSkipped":  {wait.Sequence(wait.UnlessSkipped(wait.Frames(0)), step("a")), `"a" follows UnlessSkipped`},
		"a Try that is not last":  {wait.Sequence(wait.Try(nil, step("a")), wait.Frame()), `holds step "a" and is followed by Frame()`},
		"a Timeout inside an All": {wait.All(wait.Timeout(nil, time.Second, step("a"))), `holds step "a" and is inside an All`},
		"a value that JSON lacks": {save.Value("a", new(func()), wait.Frame()), `"a"`},
	} {
		g := begin(t, nil, func(*game) wait.Instruction { return wait.Try(nil, save.Step("outer", c.script)) })
		var err error
		for range 5 {
			err = errors.Join(err, g.Tick(time.Second/60))
		}
		assert.ErrorContains(t, err, c.want, name)

		outside := g.Play(c.script)
		g.Frames(5)
		assert.True(t, outside.Done(), "outside any Run they are plain steps")
	}
}

func TestALoopStaysSmallAndLoadsWithNoSteps(t *testing.T) {
	loop := func(*game) wait.Instruction {
		return wait.Loop(save.Step("turn", save.Timer("rest", time.Millisecond)))
	}
	g := begin(t, nil, loop)
	g.Pass(100 * time.Second)
	assert.Less(t, len(g.save()), 130)
	assert.Equal(t, string(g.save()), string(begin(t, g.save(), loop, co.MaxSteps(10)).save()))

	script := func(*game) wait.Instruction {
		return co.Call(func(await co.Await) {
			for {
				await(save.Step("turn", save.Timer("rest", time.Millisecond)))
			}
		})
	}
	assert.Equal(t, string(g.save()), string(begin(t, g.save(), script, co.MaxSteps(10)).save()))
}

func TestASaveOutlivesAPatch(t *testing.T) {
	answer := 1
	g := begin(t, nil, func(g *game) wait.Instruction {
		return wait.Sequence(g.effect("kept"), g.effect("gone"), save.Value("answer", &answer, wait.Frames(0)), save.Timer("rest", time.Hour))
	})
	saved := g.save()
	g = begin(t, saved, func(g *game) wait.Instruction {
		return wait.Sequence(g.effect("new"), g.effect("kept"), save.Step("moved", g.effect("gone")), save.Timer("rest", time.Second))
	})
	g.Expect("new", "gone")
	assert.Equal(t, 60, g.TicksUntilDone(g.task, time.Minute), "a timer keeps its time until it is renamed")

	for name, value := range map[string]wait.Instruction{
		"answer": save.Value("answer", new(string), wait.Frame()),
		"kept":   save.Value("kept", new(int), wait.Frame()),
	} {
		assert.ErrorContains(t, begin(t, saved, func(*game) wait.Instruction { return value }).Tick(0), `"`+name+`"`)
	}
}

func TestTheLifeOfARun(t *testing.T) {
	script := func(g *game) wait.Instruction {
		return wait.Sequence(g.effect("first"), save.Timer("rest", 3*time.Second), g.Say("last"))
	}
	g := begin(t, nil, script)
	g.Play(save.Run(&g.progress, script(g)))
	assert.ErrorContains(t, g.Tick(time.Second), "save.Run")
	assert.ErrorContains(t, json.Unmarshal(g.save(), &g.progress), "stop that task first")

	g.task.Stop()
	g.Pass(time.Hour)
	assert.Equal(t, 2, g.TicksUntilDone(g.Play(save.Run(&g.progress, script(g))), time.Second))
	g.Expect("first", "last")
	assert.True(t, begin(t, g.save(), script).task.Done())
}

func TestMarshallingFromInsideIsAnError(t *testing.T) {
	var bell co.Signal
	marshal := func(g *game) func() {
		return func() {
			_, err := json.Marshal(g.progress)
			g.Note(err != nil)
		}
	}
	g := begin(t, nil, func(g *game) wait.Instruction {
		g.Play(wait.Sequence(bell.UntilFired(), wait.Do(marshal(g)), wait.Frame(), wait.Do(marshal(g))))
		return wait.Lazy(func() wait.Instruction {
			marshal(g)()
			bell.Fire()
			g.Post(marshal(g))
			return wait.Forever()
		})
	})
	g.Frames(1)
	g.Expect("true", "true", "false", "false")
}

func TestDamagedDataIsAnError(t *testing.T) {
	g := begin(t, nil, quest)
	g.Pass(80 * time.Second)
	good := string(g.save())
	for want, data := range map[string]string{
		"later":    strings.Replace(good, `"format":1`, `"format":2`, 1),
		"checksum": strings.Replace(good, `"ended":"1"`, `"ended":"7"`, 1),
		"damaged":  "{}",
		"unknown":  strings.Replace(good, `"steps"`, `"stops"`, 1),
	} {
		assert.ErrorContains(t, json.Unmarshal([]byte(data), new(save.Progress)), want)
	}
}
