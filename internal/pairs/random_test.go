package pairs_test

import (
	"fmt"
	"io"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/wait"
)

// The dialects of random programs. Each holds the one before.
var (
	// solo is for one task whose times and values are the same at any frame rate.
	solo = dialect{
		leaves:   "timer timer tween clip clip spring follow seek signal+fire pop+push",
		wrappers: "timeout deadline repeat every named unscaled saved",
		parents:  "sequence script all all stagger",
	}
	// timed is the same for several tasks.
	timed = solo.plus(dialect{
		leaves:   "start join playClip kick scale",
		wrappers: "scaleDuring",
	})
	// framed is all that a skip must play as ticks do.
	framed = timed.plus(dialect{
		leaves:   "frames delta endOfTick until move shake chase trail overtake overtake yoyo jolt pause+resume pauseGroup+resumeGroup stop stopAll fail panic",
		wrappers: "try loop",
		parents:  "select select",
	})
	// unruly is all that depends on the calls alone.
	unruly = framed.plus(dialect{
		leaves:   "skip skip skipGroup skipGroup post+signal",
		wrappers: "unlessSkipped skippable skippable",
		parents:  "skippableBy",
	})
)

// playedFrames is how long a random program is played at the plain rate. It is a whole number of frames at each rate.
const playedFrames = 48

// A program is some routines, and the calls that the host makes every tenth of a second.
type program struct {
	Routines []node
	Calls    []node
}

const hostPeriod = 100 * time.Millisecond

func drawProgram(t *rapid.T, from dialect) (*drawer, program) {
	d := newDrawer(t, from)
	return d, program{Routines: d.nodesOf(1+d.below(3), 3), Calls: d.nodesOf(d.below(4), 0)}
}

// A caller makes a call of the host's as the next tick ends, and makes that tick.
type caller = func(c *scene, rate int, call func())

func betweenTicks(c *scene, rate int, call func()) {
	c.ticks(1, rate)
	call()
}

func fromAPost(c *scene, rate int, call func()) {
	c.s.Post(call)
	c.ticks(1, rate)
}

// fromATimer is due at the end of the tick, after every other timer.
func fromATimer(c *scene, rate int, call func()) {
	c.s.Play(wait.Sequence(wait.Timeout(nil, time.Second/time.Duration(rate), wait.Forever()), wait.Do(call)))
	c.ticks(1, rate)
}

// host plays the program until its last call, and returns for how many frames.
func (p program) host(c *scene, rate int, from caller) int {
	period := framesIn(hostPeriod, rate)
	for _, n := range p.Calls {
		from(c.ticks(period-1, rate), rate, func() {
			if n.Kind != "panic" {
				c.call(n)
			}
		})
	}
	return period * len(p.Calls)
}

func TestARandomProgramOfTimersIsTheSameAtAnyRateAndFromAPost(t *testing.T) {
	requireTheSameAtAnyRate(t, timed)
}

// It leaves out Seek, whose write lasts until the next frame.
func TestMotionsThatInterruptEachOtherAreTheSameAtAnyRate(t *testing.T) {
	requireTheSameAtAnyRate(t, dialect{
		leaves:   "timer overtake overtake jolt jolt+clip jolt+spring jolt+follow overtake+clip move+overtake start playClip",
		wrappers: "timeout deadline repeat every loop loop",
		parents:  "sequence script all all stagger",
	})
}

func requireTheSameAtAnyRate(t *testing.T, from dialect) {
	rapid.Check(t, func(t *rapid.T) {
		d, p := drawProgram(t, from)
		play := func(rate int, from caller) string {
			c := newScene(t, p.Routines)
			c.detail = func() string { return roughly(c.stage().Now()) }
			played := p.host(c.begin(), rate, from)
			return c.ticks(playedFrames*rate/plainRate-played, rate).end()
		}
		rate, posts := []int{10, 50, 250, plainRate}[d.below(4)], d.below(2)
		require.Equal(t, play(plainRate, betweenTicks), play(rate, []caller{betweenTicks, fromAPost}[posts]), "%+v, rate %d, posts %d", p, rate, posts)
	})
}

func TestASkipOfARandomProgramEndsAsPlayDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, p := drawProgram(t, framed)
		want := newScene(t, p.Routines).begin()
		want.ticks(playedFrames-p.host(want, plainRate, betweenTicks), plainRate)

		c := newScene(t, p.Routines).begin()
		frame := p.host(c, plainRate, betweenTicks)
		var skips [][3]int
		for frame < playedFrames { // each skip is a whole number of nanoseconds, but need not begin on one
			played, skipped, from := 1+d.below(6), 3*(1+d.below(12)), d.below(3)
			if frame+played+skipped > playedFrames {
				c.ticks(playedFrames-frame, plainRate)
				break
			}
			skips, frame = append(skips, [3]int{played, skipped, from}), frame+played+skipped
			limit := time.Duration(skipped) * time.Second / plainRate
			c.skipping = nil
			[]caller{betweenTicks, fromAPost, fromATimer}[from](c.ticks(played-1, plainRate), plainRate, func() {
				require.NotContains(t, c.skipping, true, "before the skip")
				c.skipping = nil
				c.stage().Skip(limit)
			})
			if from == 0 { // a post or a timer only asks, and the rest of its tick comes first
				require.NotContains(t, c.skipping, false, "in the skip")
			}
		}
		require.Equal(t, want.end(), c.end(), "%+v, played, skipped and from: %v", p, skips)
	})
}

func TestASkipOfARandomTaskEndsAsPlayDoes(t *testing.T) {
	alone := solo.plus(dialect{leaves: "frames delta endOfTick until move shake chase trail fail panic", wrappers: "try", parents: "select"})
	rapid.Check(t, func(t *rapid.T) {
		d := newDrawer(t, alone)
		routine, frame := d.nodesOf(1, 4), 3*d.below(6)
		begin := func() *scene {
			c := newScene(t, routine)
			c.detail = c.values
			return c.begin()
		}
		c := begin().ticks(frame, plainRate)
		c.stage().Pause()
		c.tasks[0].Skip(time.Duration(playedFrames-frame) * time.Second / plainRate)
		require.Equal(t, begin().ticks(playedFrames, plainRate).end(), c.end(), "%v, skipped in frame %d", routine, frame)
	})
}

func TestSkippablesChangeNothingButTheTimeThatARandomTaskTakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDrawer(t, solo)
		d.wrappers = append(d.wrappers, "skippable", "skippable")
		routine, rate := d.node(4), []int{plainRate, 50, 10}[d.below(3)]
		play := func(watchesAll bool) string {
			c := newScene(t, nil)
			beats := 0 // on the task's own clock
			c.watchesAll, c.detail = watchesAll, func() string { return fmt.Sprint("in beat ", beats) }
			task := c.stage().Play(wait.Race(c.build(routine), wait.Loop(wait.Sequence(wait.Duration(beat), wait.Do(func() { beats++ })))))
			require.NoError(t, c.ticks(playedFrames, rate).s.Tick(time.Hour))
			require.True(t, task.Done())
			return c.end()
		}
		require.Equal(t, play(true), play(false), "%v at %d", routine, rate)
	})
}

func TestWatchingARandomProgramChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		_, p := drawProgram(t, unruly)
		want := newScene(t, p.Routines).begin()
		want.ticks(playedFrames-p.host(want, plainRate, fromAPost), plainRate)

		c := newScene(t, p.Routines, co.SameThread())
		recorder := cotrace.Start(c.s, 100)
		defer recorder.Stop()
		c.detail = func() string {
			require.NoError(t, c.s.Dump(io.Discard))
			return c.everything()
		}
		c.begin().ticks(playedFrames-p.host(c, plainRate, fromAPost), plainRate)
		require.NoError(t, recorder.WriteJSON(io.Discard))
		require.Equal(t, want.end(), c.end(), "%+v", p)
	})
}
