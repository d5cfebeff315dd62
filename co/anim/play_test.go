package anim_test

import (
	"bytes"
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var (
	squash = anim.State{Name: "squash", Keys: anim.Keys{"box/scale": keys(0, 3, 200, 1)}}
	swing  = anim.State{Name: "swing", Keys: anim.Keys{
		"box/x": keys(0, 0, 400, 40), "glow": keys(0, 8, 400, 8), "hit": keys(0, 1), "tick": times(100, 300),
	}}
	flinch = anim.State{Name: "flinch", Keys: anim.Keys{"box/x": keys(0, -5, 50, 0)}}
)

func TestAPlayOwnsOnlyItsTracksAndTheSetStateGoesOn(t *testing.T) {
	b := box(t, sway, squash).set("sway", 0)
	b.Play(b.After(b.a.Play("squash"), "done"))
	b.wantScale(3).after(150 * ms).wantScale(1.5).wantX(5).Expect("tock 100ms")
	assert.True(t, b.a.Playing("squash"))
	assert.Equal(t, "sway", b.a.State())
	b.after(50 * ms).Expect("done")
	assert.False(t, b.a.Playing("squash"))
}

func TestAPlayNeitherLoopsNorGoesOn(t *testing.T) {
	b := box(t, then(slide, "sway"), sway)
	assert.Equal(t, 6, b.TicksUntilDone(b.Play(wait.Sequence(b.a.Play("slide"), b.a.Play("sway"))), 100*ms))
	b.after(time.Second).Expect("tick 0s", "tick 200ms", "tick 400ms", "tock 500ms")
}

func TestAFlashJumpsInAllOfItsChannels(t *testing.T) {
	b := newBench(t, boxRig(anim.State{Name: "flash", Keys: anim.Keys{
		"box/tint": {{Color: color.NRGBA{R: 255}}, {At: 100 * ms, Color: color.NRGBA{R: 255, G: 255, B: 255}}},
	}}), `{"colors": {"box/box/tint": "#0000ff"}}`)
	b.Play(b.a.Play("flash"))
	assert.Equal(t, color.NRGBA{R: 255, A: 255}, b.part("box").Color)
}

func TestAPlayBlendsInAndGivesItsTracksBackHoweverItEnds(t *testing.T) {
	for x, end := range map[float64]func(*bench, *co.Task){
		40: func(b *bench, _ *co.Task) { b.after(350 * ms) },
		20: func(b *bench, task *co.Task) { b.after(150 * ms); task.Stop() },
	} {
		b := box(t, swing)
		task := b.Play(b.a.Play("swing"))
		assert.Equal(t, []float64{4, 1}, []float64{b.after(50 * ms).a.Number("glow"), b.a.Number("hit")})
		end(b, task)
		assert.Zero(t, b.a.Number("hit"))
		b.wantX(x).wantAwake(true).after(50 * ms).wantX(x / 2).after(50 * ms).wantX(0).wantAwake(false)
	}
}

func TestAPartThatIsGivenBackToBeUnseenFadesWhereThePlayLeftIt(t *testing.T) {
	toast := anim.State{Name: "toast", Keys: anim.Keys{"box/alpha": keys(0, 1), "box/x": keys(0, 0, 400, -60)}}
	glint := anim.State{Name: "glint", Keys: anim.Keys{"box/alpha": keys(0, 1, 400, 1)}}
	b := box(t, shut, toast, glint).set("shut", time.Second)
	b.Play(b.a.Play("toast"))
	b.after(450 * ms).wantX(-60).wantAlpha(0.5)
	load(t, boxRig(shut, toast), b.save()).after(25 * ms).wantX(-60).wantAlpha(0.25)
	b.Play(b.a.Play("glint"))
	b.wantX(-60).after(50 * ms).wantX(-60).after(50 * ms).wantX(-30).after(50 * ms).wantX(0)
}

func TestASpinIsNotUnwoundAsItIsGivenBack(t *testing.T) {
	b := box(t, anim.State{Name: "spin", Keys: anim.Keys{"box/rotation": keys(0, 0, 100, 360)}})
	b.Play(b.a.Play("spin"))
	b.after(150 * ms).wantScale(1)
}

func TestAPlayWithATrackInCommonOvertakes(t *testing.T) {
	b := box(t, swing, flinch, squash)
	task := b.Play(b.After(b.a.Play("swing"), "followed through"))
	b.after(200 * ms).Play(b.a.Play("squash"))
	assert.True(t, b.a.Playing("swing"))
	b.Play(b.a.Play("flinch"))
	assert.False(t, b.a.Playing("swing"))
	assert.Equal(t, []float64{0, 4}, []float64{b.wantX(-5).a.Number("hit"), b.after(50 * ms).a.Number("glow")})
	assert.False(t, b.after(149*ms).wantX(0).Len() == 0)
	b.after(ms).Expect("tick 100ms")
	assert.ErrorIs(t, task.Err(), co.ErrStopped)
}

func TestAPlayOfTheSameStateOvertakesEvenWithNoTracks(t *testing.T) {
	b := box(t, anim.State{Name: "beep", Keys: anim.Keys{"tick": times(100)}})
	b.Play(b.a.Play("beep"))
	b.after(50 * ms).Play(b.a.Play("beep"))
	b.after(time.Second).Expect("tick 150ms")
}

func TestAPlayRunsOnItsTasksClock(t *testing.T) {
	b := box(t, swing)
	b.group.Pause()
	fast := b.NewGroup()
	fast.SetScale(2)
	task := fast.Play(b.a.Play("swing"))
	b.after(50 * ms).wantX(10).wantAwake(true)
	task.Pause()
	b.after(time.Second).wantX(10).wantAwake(false)
}

func TestAStaggeredPlayHoldsItsFirstKeysUntilItsTurn(t *testing.T) {
	for _, around := range []func(wait.Instruction) wait.Instruction{
		func(play wait.Instruction) wait.Instruction { return play },
		func(play wait.Instruction) wait.Instruction {
			return wait.Named("row", wait.Sequence(play, wait.Sequence()))
		},
	} {
		b := box(t, anim.State{Name: "enter", Keys: anim.Keys{"box/x": keys(0, -100, 100, 0), "tick": times(0)}})
		task := b.Play(tween.Stagger(200*ms, wait.Frame(), around(b.a.Play("enter"))))
		b.wantX(-100).after(199 * ms).wantX(-100).Expect()
		b.after(51 * ms).wantX(-50).Expect("tick 200ms")
		assert.Equal(t, 5, b.TicksUntilDone(task, 10*ms))
	}
}

func TestADumpAndATraceSayWhichStateATaskPlaysOrWaitsFor(t *testing.T) {
	b := box(t, swing, shut)
	recorder := cotrace.Start(b.Scheduler, 100)
	defer recorder.Stop()
	b.Play(b.a.Play("swing"))
	b.Play(b.a.UntilEnded("shut"))
	var dump, trace bytes.Buffer
	require.NoError(t, b.after(150*ms).Dump(&dump))
	require.NoError(t, recorder.WriteText(&trace))
	for _, text := range []string{dump.String(), trace.String()} {
		assert.Contains(t, text, `Animator.Play("box/swing")`)
		assert.Contains(t, text, `Animator.UntilEnded("box/shut")`)
	}
}

func TestAnEaseThatPanicsAsAPlayIsStoppedFailsOnlyThatTask(t *testing.T) {
	broken, cleanedUp := false, false
	b := box(t, anim.State{Name: "odd", Keys: anim.Keys{"box/x": {{}, {At: time.Second, Value: 1, Ease: func(t float64) float64 {
		if broken {
			panic("no curve")
		}
		return t
	}}}}})
	task := b.Play(testkit.Deferring(func() { cleanedUp = true }, b.a.Play("odd")))
	b.after(100 * ms)
	broken = true
	task.Stop()
	assert.True(t, task.Done() && cleanedUp)
	assert.ErrorContains(t, b.Tick(ms), "no curve")
	assert.False(t, b.wantX(0).a.Playing("odd"))
}

func TestAPartThatOnlyAPlayShowsDoesNotJumpAsTheSetStateEnds(t *testing.T) {
	glint := anim.State{Name: "glint", Keys: anim.Keys{"box/alpha": keys(0, 1, 2000, 1)}}
	big := anim.State{Name: "big", Keys: anim.Keys{"box/scale": keys(0, 3)}}
	leave := anim.State{Name: "leave", Then: "away", Keys: anim.Keys{"box/alpha": keys(0, 1, 400, 0)}}
	away := anim.State{Name: "away", Keys: anim.Keys{"box/alpha": keys(0, 0), "box/x": keys(0, 80)}}
	rig := boxRig(glint, big, leave, away)
	b := newBench(t, rig, `{}`).set("big", time.Second).set("leave", 100*ms)
	b.Play(b.a.Play("glint"))
	b.after(299 * ms).wantScale(3).wantX(0)
	for _, b := range []*bench{load(t, rig, b.save()), b} {
		b.after(51 * ms).wantScale(2).wantX(40) // one tick passes the end, with no read at that instant
		load(t, rig, b.save()).after(25 * ms).wantScale(1.5).wantX(60)
		b.after(50 * ms).wantScale(1).wantX(80)
	}
}

func TestASaveJustBeforeSuchAnEndDoesNotJumpEither(t *testing.T) {
	glint := anim.State{Name: "glint", Keys: anim.Keys{"box/alpha": keys(0, 1, 2000, 1)}}
	leave := anim.State{Name: "leave", Then: "away", Keys: anim.Keys{"box/alpha": {{Value: 1}, {At: time.Second/60 + 1}}}}
	away := anim.State{Name: "away", Keys: anim.Keys{"box/alpha": keys(0, 0), "box/x": keys(0, 80)}}
	rig := boxRig(glint, leave, away)
	b := newBench(t, rig, `{}`).set("leave", 0)
	b.Play(b.a.Play("glint"))
	require.NoError(t, b.Tick(time.Second/60)) // a third of a nanosecond is left, and a save rounds up
	load(t, rig, b.save()).wantX(0).after(50 * ms).wantX(40)
}
