package anim_test

import (
	"errors"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

func TestTheSetStateFollowsItsGroupAndIsNoTask(t *testing.T) {
	b := box(t, slide).set("slide", 100*ms)
	assert.Zero(t, b.Len())
	b.StopAll()
	b.group.Pause()
	b.after(time.Second).wantX(10).wantAwake(false)
	b.group.Resume()
	b.group.SetScale(0.5)
	b.wantAwake(true).after(200*ms).wantX(20).Expect("tick 0s", "tick 200ms")
}

func TestAnAnimatorKeepsTheHostAwakeOnlyWhileItMoves(t *testing.T) {
	beat := anim.State{Name: "beat", Loop: true, Keys: anim.Keys{"box/x": keys(0, 3), "tick": times(time.Second / ms)}}
	b := box(t, slide, sway, beat).wantAwake(false)
	b.set("slide", 399*ms).wantAwake(true).after(ms).wantAwake(false)
	b.set("sway", time.Minute).wantAwake(true)
	b.set("beat", 99*ms).wantAwake(true).after(ms)
	in, _ := b.NextTick()
	assert.Equal(t, 900*ms, in, "it sleeps until the cue")
}

func TestAClosedGroupCallsNoCuesAndHangsNoWaiter(t *testing.T) {
	b := box(t, sway, swing).set("sway", 0)
	b.Play(b.After(wait.All(b.a.UntilEnded("sway"), b.a.Play("swing")), "over"))
	b.group.Close()
	b.after(time.Second).wantAwake(false).Expect("over")
}

func TestASetStateNeverProlongsASkipButAWaiterDoes(t *testing.T) {
	b := box(t, slide, sway).set("sway", 0)
	b.group.Play(wait.Duration(150 * ms))
	b.group.Skip(time.Hour)
	b.wantX(5).Expect("tock 100ms")

	b.set("slide", 0).group.Play(b.After(b.a.UntilEnded("slide"), "ended"))
	b.group.Skip(time.Hour)
	b.wantX(40).Expect("tick 150ms", "tick 350ms", "tick 550ms", "ended")
}

func TestASkipWaitsForAnAnimatorInASlowerOrPausedGroup(t *testing.T) {
	b := box(t, slide).set("slide", 0)
	outer := b.NewGroup()
	slow := outer.NewGroup()
	slow.SetScale(0.25)
	b.a = anim.New(slow, boxRig(slide), nil)
	b.a.Set("slide")
	task := outer.Play(b.a.UntilEnded("slide"))
	slow.Pause()
	outer.Skip(time.Hour)
	assert.Zero(t, outer.Now())
	slow.Resume()
	outer.Skip(time.Hour)
	assert.True(t, task.Done())
	assert.Equal(t, 1600*ms, outer.Now())
}

func TestSkippingOnlyTheTaskEndsItsStateWithItsCues(t *testing.T) {
	b := box(t, then(slide, "open"), open, swing).set("slide", 100*ms)
	task := b.Play(wait.All(
		wait.Sequence(b.a.UntilEnded("slide"), b.Say("ended"), b.a.Play("swing")),
		b.After(wait.Duration(200*ms), "between"),
	))
	task.Skip(time.Hour)
	assert.True(t, task.Done())
	assert.False(t, b.a.Playing("slide"))
	b.Expect("tick 0s", "tick 100ms", "between", "tick 100ms", "ended", "tick 100ms", "tick 100ms")
	b.after(100 * ms).wantX(0).wantAlpha(1).wantAwake(false)
}

func TestASkippedTaskEndsAStateThatItSetsWhileItWaits(t *testing.T) {
	b := box(t, open, shut).set("shut", 0)
	set := func(state string) wait.Instruction {
		return wait.Sequence(wait.Duration(100*ms), wait.Do(func() { b.a.Set(state) }))
	}
	task := b.Play(wait.Skippable(time.Hour, wait.Frame(), wait.All(b.a.UntilEnded("shut"), wait.Sequence(set("open"), set("shut")))))
	b.Frames(1)
	assert.True(t, task.Done())
	assert.Empty(t, partsOf(b.a))
}

func TestAReloadShowsAtOnceAndCallsNoPastCues(t *testing.T) {
	b := box(t, slide, squash).set("slide", 100*ms)
	b.Play(b.a.Play("squash"))
	b.Play(b.After(b.a.UntilEnded("slide"), "ended"))
	b.reload(`{"clips": {"box/squash": {"box/scale": []}, "box/slide": {"box/x": [{"at": "0s", "value": 0}, {"at": "150ms", "value": 300}],
		"tick": [], "tock": [{"at": "50ms"}, {"at": "100ms"}, {"at": "120ms"}]}}}`)
	b.wantX(200).wantScale(3).after(50*ms).Expect("tick 0s", "tock 120ms", "ended")
}

func TestAReloadReachesAnAnimatorThatNobodyReads(t *testing.T) {
	b := box(t, anim.State{Name: "idle", Loop: true}).set("idle", 250*ms).wantAwake(false)
	b.reload(`{"clips": {"box/idle": {"tick": [{"at": "1s"}]}}}`)
	b.wantAwake(true).after(2*time.Second).Expect("tick 1s", "tick 2s")
}

func TestNoSheetMakesALoopRunAway(t *testing.T) {
	b := newBench(t, boxRig(open, shut), `{"durations": {"box/open/blend": "0s", "box/shut/blend": "0s"}, "clips": {
		"box/open": {"box/alpha": [], "tick": [{"at": "0s"}]}, "box/shut": {"box/alpha": [], "tock": [{"at": "0s"}]}}}`)
	setAndWait := func(state string) wait.Instruction {
		return wait.Sequence(wait.Do(func() { b.a.Set(state) }), b.a.UntilEnded(state))
	}
	b.Play(wait.Loop(wait.Sequence(setAndWait("open"), setAndWait("shut"))))
	b.Frames(3)
	b.StopAll()

	calls := 0
	b.a.OnCue("tick", func() { calls++; b.a.Set("shut") })
	b.a.OnCue("tock", func() { calls++; b.a.Set("open") })
	b.set("rest", 0).set("open", 10*ms)
	assert.InDelta(t, 11*17, calls, 17, "handlers that set each other's states")
}

func TestAHandlersPanicIsReportedAndTheCuesGoOn(t *testing.T) {
	b, boom := box(t, sway, slide).set("sway", 0), errors.New("boom")
	b.a.OnCue("tock", func() { panic(boom) })
	for range 2 {
		err := b.Tick(200 * ms)
		assert.ErrorIs(t, err, boom)
		assert.ErrorContains(t, err, `cue "tock" of rig "box"`)
	}
	b.a.OnCue("tick", func() { panic(boom) })
	task := b.Play(wait.Do(func() { b.a.Set("slide") }))
	assert.ErrorIs(t, task.Err(), boom)
	b.listen(boxRig())
	assert.ErrorIs(t, b.Tick(200*ms), boom)
	b.Expect("tick 600ms")
}

func TestCuesOfSeveralAnimatorsComeInTheOrderOfTime(t *testing.T) {
	r := testkit.New(t)
	g, rig := r.NewGroup(), boxRig(sway)
	for i, delay := range []time.Duration{30 * ms, 10 * ms, 30 * ms, 0} {
		a := anim.New(g, rig, nil)
		a.OnCue("tock", func() { r.Note(i, g.Now()) })
		g.Play(wait.Sequence(wait.Duration(delay), wait.Do(func() { a.Set("sway") })))
	}
	r.Pass(305 * ms)
	r.Expect("3 100ms", "1 110ms", "0 130ms", "2 130ms", "3 300ms")
}

func TestDroppedAnimatorsAreCollected(t *testing.T) {
	rig, sheet := boxRig(sway, slide, anim.State{Name: "idle", Loop: true}), new(tune.Sheet)
	for name, spawn := range map[string]func(*co.Group){
		"looping": func(g *co.Group) { anim.New(g, rig, sheet).Set("sway") },
		"ended, with a handler": func(g *co.Group) {
			a := anim.New(g, rig, sheet)
			a.OnCue("tick", func() {})
			a.Set("slide")
			g.Play(a.Play("sway"))
		},
		"looping in a closed group, with a handler": func(g *co.Group) {
			for _, state := range []string{"sway", "idle"} {
				own := g.NewGroup()
				a := anim.New(own, rig, sheet)
				a.OnCue("tock", func() {})
				a.Set(state)
				own.Close()
			}
		},
		"each with a rig of its own": func(g *co.Group) { anim.New(g, &anim.Rig{Name: "r", States: []anim.State{{Name: "s"}}}, nil) },
	} {
		r := testkit.New(t)
		g := r.NewGroup()
		const count = 4096
		heapAfter := func() int64 {
			for i := range count {
				if spawn(g); i%4 == 0 {
					require.NoError(t, r.Tick(100*ms))
				}
			}
			return testkit.LiveHeap()
		}
		before := heapAfter()
		assert.Less(t, (heapAfter()-before)/count, int64(100), "bytes for each that is %s", name)
		runtime.KeepAlive(g)
	}
}
