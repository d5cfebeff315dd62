package anim_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var (
	slide = anim.State{Name: "slide", Keys: anim.Keys{"box/x": keys(0, 0, 400, 40), "tick": times(0, 200, 400)}}
	sway  = anim.State{Name: "sway", Loop: true, Keys: anim.Keys{"box/x": keys(0, 0, 100, 10, 200, 0), "tock": times(100)}}
	open  = anim.State{Name: "open", Keys: anim.Keys{"box/alpha": keys(0, 0, 400, 1)}}
	shut  = anim.State{Name: "shut", Keys: anim.Keys{"box/alpha": keys(0, 1, 400, 0)}}
)

func then(s anim.State, next string) anim.State {
	s.Loop, s.Then = false, next
	return s
}

func TestAStateHoldsAndItsTracksReturnToRestInAnother(t *testing.T) {
	b := box(t, slide).set("slide", 100*ms).wantX(10).set(strings.Clone("slide"), 0).wantX(10).after(time.Hour).wantX(40)
	b.set("rest", 0).wantX(40).after(25 * ms).wantX(30).after(75 * ms).wantX(0)
}

func TestANewAnimatorShowsItsFirstStateAsEnded(t *testing.T) {
	rig := boxRig()
	rig.States = []anim.State{slide}
	b := newBench(t, rig, `{}`).wantX(40).wantAwake(false)
	assert.False(t, b.a.Playing("slide"))
	assert.True(t, b.Play(b.a.UntilEnded("slide")).Done())
	b.reload(`{"clips": {"box/slide": {"box/x": [{"at": "0s", "value": 0}, {"at": "9s", "value": 7}]}}}`)
	b.wantX(7).after(time.Second).Expect()

	rig = boxRig()
	rig.States = []anim.State{then(slide, "sway"), sway}
	newBench(t, rig, `{}`).wantAwake(true).after(250 * ms).wantX(5).Expect("tock 100ms")
}

func TestAStateGoesOnAndHasEndedWhereItsLoopBegins(t *testing.T) {
	b := box(t, then(slide, "sway"), sway)
	b.a.Set("slide")
	b.Play(b.After(b.a.UntilEnded("slide"), "ended"))
	assert.True(t, b.after(399*ms).a.Playing("slide"))
	b.after(ms).wantX(40).Expect("tick 0s", "tick 200ms", "tick 400ms", "ended")
	assert.Equal(t, "slide", b.a.State())
	assert.False(t, b.a.Playing("slide") || b.a.Playing("sway"))
	b.after(50*ms).wantX(5+20).after(200*ms).wantX(5).after(50*ms).Expect("tock 500ms", "tock 700ms")
}

func TestALoopOfOneStateOrSeveralEndsAfterATurn(t *testing.T) {
	for state, turn := range map[string]time.Duration{"sway": 200 * ms, "open": 800 * ms} {
		b := box(t, sway, then(open, "shut"), then(shut, "open"))
		assert.True(t, b.set(state, turn-1).a.Playing(state))
		assert.False(t, b.after(1).a.Playing(state))
	}
}

func TestTheSheetChoosesWhatFollowsAndMayMakeUpAState(t *testing.T) {
	b := newBench(t, boxRig(slide, sway), `{"then": {"box/sway": "", "box/slide": "idle", "box/idle": "idle"},
		"durations": {"box/idle/blend": "0s"}, "clips": {"box/idle": {"box/x": [{"at": "0s", "value": 100}, {"at": "1s", "value": 200}]}}}`)
	b.set("sway", 250*ms).wantX(0).set("slide", 400*ms).wantX(100).after(2500 * ms).wantX(150)
}

func TestABlendIsAtMostTheLengthAndAStateWithNoLengthLastsItsBlend(t *testing.T) {
	b := newBench(t, boxRig(anim.State{Name: "far", Keys: anim.Keys{"box/x": keys(0, 80)}}, anim.State{Name: "brief", Keys: anim.Keys{"(lasts)": times(40)}}),
		`{"durations": {"box/far/blend": "1s"}}`)
	assert.True(t, b.set("far", 750*ms).wantX(60).a.Playing("far"))
	assert.False(t, b.after(250*ms).a.Playing("far"))
	b.set("brief", 10*ms).wantX(60)
}

func TestALoopOfEqualLengthKeepsItsPlace(t *testing.T) {
	left := anim.State{Name: "left", Loop: true, Keys: anim.Keys{"box/x": keys(0, 0, 100, -10, 200, 0), "tock": times(100)}}
	b := box(t, sway, left).set("sway", 250*ms).set("left", 0).wantX(5).after(100 * ms).wantX(-5)
	assert.True(t, b.a.Playing("left"), "it ends a turn after it was set")
	b.after(150*ms).set("sway", 200*ms).Expect("tock 100ms", "tock 300ms", "tock 500ms", "tock 700ms")
}

func TestSetFirstCallsACueThatIsDue(t *testing.T) {
	b := box(t, anim.State{Name: "both", Keys: anim.Keys{"tick": times(50), "tock": times(50, 60)}}, slide)
	b.a.OnCue("tick", func() {
		b.a.OnCue("tick", func() { b.Note("tick of", b.a.State()) })
		b.a.Set("slide")
	})
	b.set("both", 100*ms).wantX(5).Expect("tock 50ms", "tick of slide")
}

func TestAHandlerThatIsGivenJustAfterSetHearsTheCueAtZero(t *testing.T) {
	b := box(t, slide)
	b.a = anim.New(b.group, boxRig(slide), nil)
	b.a.Set("slide")
	b.listen(boxRig())
	b.after(ms).Expect("tick 0s")

	b = box(t)
	b.a = anim.New(b.group, boxRig(slide), nil)
	b.set("slide", 200*ms).listen(boxRig())
	b.after(time.Second).Expect("tick 400ms")
}

func TestUntilEndedWaitsOnThroughAReopening(t *testing.T) {
	b := box(t, open, shut)
	for _, name := range []string{"removed", "also"} {
		b.Play(b.After(wait.Sequence(b.a.UntilEnded("shut"), wait.Do(func() { b.a.Set("open") })), name))
	}
	b.set("shut", 399*ms).set("open", time.Second).set("shut", 399*ms).Expect()
	b.after(ms).Expect("removed", "also")
}

func TestClosingAPanelThatIsAQuarterOpenNeverOpensItFurther(t *testing.T) {
	b := box(t, open, shut).set("shut", time.Second).set("open", 100*ms).wantAlpha(0.25)
	b.set("shut", 0).wantAlpha(0.25).after(200 * ms).wantAlpha(0.125).after(200 * ms)
	assert.Empty(t, partsOf(b.a))
}

func TestTheShareOfAnOffsetStaysWithinOne(t *testing.T) {
	far := anim.State{Name: "far", Keys: anim.Keys{"box/x": keys(0, 10, 100, 1000, 200, 11)}}
	box(t, far).set("far", 100*ms).wantX(1010)
}

func TestALoneKeyIsReachedByItsTimeAndEase(t *testing.T) {
	hover := anim.State{Name: "hover", Keys: anim.Keys{"box/x": {{At: 400 * ms, Value: 16, Ease: tween.InQuad}}}}
	box(t, hover).set("hover", 0).wantX(0).after(100 * ms).wantX(1).after(300 * ms).wantX(16)
}

func TestARotationBlendsTheShortWayButTurnsAsKeyed(t *testing.T) {
	b := box(t, anim.State{Name: "spin", Keys: anim.Keys{"box/rotation": keys(400, 340)}})
	degrees := func() float64 { return math.Atan2(b.part("box").Matrix[3], b.part("box").Matrix[0]) * 180 / math.Pi }
	b.set("spin", 100*ms)
	assert.InDelta(t, 85, degrees(), 1e-9)
	b.after(time.Second).set("rest", 50*ms)
	assert.InDelta(t, -10, degrees(), 1e-9)
}

func TestATrackWhoseFirstEaseIsHoldBeginsAsKeyed(t *testing.T) {
	box(t, anim.State{Name: "cut", Keys: anim.Keys{"box/x": {{Value: 50, Ease: tween.Hold}, {At: 100 * ms}}}}).set("cut", 0).wantX(50)
}

func TestAnUnseenPartBeginsAsKeyedButFadesIn(t *testing.T) {
	b := box(t, shut, anim.State{Name: "enter", Keys: anim.Keys{"box/x": keys(0, -300, 400, 0), "lid/scale": keys(0, 3, 400, 3)}})
	b.set("shut", time.Second).set("enter", 40*ms).wantX(-270).wantAlpha(0.4)
	assert.Equal(t, 3.0, b.part("lid").Matrix[0])
}

func TestAScaleThatOnlyTheClosingKeysIsBackAtRestInTheNextOpening(t *testing.T) {
	shrink := anim.State{Name: "shut", Keys: anim.Keys{"box/alpha": keys(0, 1, 400, 0), "box/scale": keys(400, 0.3)}}
	box(t, open, shrink).set("shut", time.Second).set("open", ms).wantScale(1)
}

func TestAPartThatIsLeftUnseenKeepsItsUnkeyedAlphaAndScales(t *testing.T) {
	grow := anim.State{Name: "grow", Keys: anim.Keys{"box/scale": keys(400, 5), "box/x": keys(400, 40)}}
	box(t, grow, shut).set("grow", 100*ms).set("shut", 399*ms).wantScale(2).wantX(0)
}

func TestAPartThatRestsUnseenFadesOut(t *testing.T) {
	newBench(t, boxRig(open), `{"numbers": {"box/box/alpha": 0}}`).set("open", time.Second).set("rest", 25*ms).wantAlpha(0.75)
}

func TestClosingAClosedPanelShowsNothing(t *testing.T) {
	b := newBench(t, boxRig(anim.State{Name: "shut", Keys: anim.Keys{"box/alpha": keys(0, 0.7, 400, 0)}}), `{"numbers": {"box/box/alpha": 0}}`)
	for b.a.Set("shut"); b.a.Playing("shut"); b.Frames(1) {
		assert.Empty(t, partsOf(b.a))
	}
}
