package pairs_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// props are what a random program moves.
type props struct {
	Springs [2]tween.Spring
	Tracks  [4]float64
	Own     map[int]*float64 // by node
	Point   vec
	Gold    int
}

// A scene runs a random program once.
type scene struct {
	props
	t        require.TestingT
	s        *co.Scheduler
	groups   [3]*co.Group // the stage, its child and its grandchild
	routines []node
	tasks    []*co.Task
	fuel     int // for starts
	clips    [2]*tween.Clip
	sprung   [2]*co.Task
	signals  [2]co.Signal
	queue    co.Queue[int]

	inRun      bool       // build is inside a "saved" node
	watchesAll bool       // no trigger ever ends
	input      func(node) // through a tape
	dice       func() int // the same

	log      []string
	skipping []bool // for each line of the log
	// detail is what each line of the log says besides what happened.
	detail func() string
}

func newScene(t require.TestingT, routines []node, opts ...co.Option) *scene {
	c := &scene{t: t, routines: routines, fuel: 12}
	c.s = co.New(append(opts, co.MaxSteps(10_000), co.OnError(func(_ *co.Task, err error) {
		require.ErrorIs(t, err, errBoom)
	}))...)
	c.groups[0] = c.s.NewGroup()
	c.groups[1] = c.groups[0].NewGroup()
	c.groups[2] = c.groups[1].NewGroup()
	c.detail = c.everything
	c.Own = map[int]*float64{}
	c.Springs = [2]tween.Spring{{Period: 130 * time.Millisecond, Bounce: 0.4}, {Period: 90 * time.Millisecond, Bounce: -0.3}}
	c.clips = [2]*tween.Clip{c.newClip("door", &c.Tracks[0], &c.Tracks[1], 4*beat), c.newClip("walk", &c.Tracks[2], &c.Tracks[3], 7*beat)}
	return c
}

func (c *scene) newClip(name string, x, y *float64, length time.Duration) *tween.Clip {
	cue := func(cue string, at ...time.Duration) tween.Track {
		return tween.Cue(cue, func() { c.note(name, cue) }, at...)
	}
	inner := tween.NewClip(tween.Keys("y", y).At(0, 5, nil).At(beat, 50, tween.OutQuad), cue("inner", beat))
	return tween.NewClip(
		tween.Keys("x", x).At(0, 10, nil).At(2*beat, 80, tween.InQuad).At(length-beat, 100, nil),
		tween.Nest(0, inner), tween.Nest(2*beat, inner), tween.Lasts(length),
		cue("first", 0, 2*beat), cue("second", 2*beat), cue("last", length),
	)
}

func (c *scene) stage() *co.Group { return c.groups[0] }

func (c *scene) begin() *scene {
	for i, n := range c.routines {
		c.start(n, i)
	}
	return c
}

func (c *scene) start(n node, group int) {
	i := len(c.tasks)
	c.tasks = append(c.tasks, nil)
	task := c.groups[group%len(c.groups)].Play(c.build(n))
	c.tasks[i] = task
}

func (c *scene) task(n node) *co.Task { return c.tasks[n.N%len(c.tasks)] }

func (c *scene) subgroup(n node) *co.Group { return c.groups[1+n.M%2] }

func (c *scene) own(n node) *float64 {
	if c.Own[n.ID] == nil {
		c.Own[n.ID] = new(float64)
	}
	return c.Own[n.ID]
}

func (c *scene) ticks(n, rate int) *scene {
	for range n {
		require.NoError(c.t, c.s.Tick(time.Second/time.Duration(rate)))
	}
	return c
}

// end closes the scene, and returns its log and how it stood.
func (c *scene) end() string {
	log := strings.Join(c.log, "\n") + "\nin the end: " + c.values()
	require.NoError(c.t, c.s.Close())
	return log
}

func (c *scene) note(words ...any) {
	c.skipping = append(c.skipping, c.s.Skipping())
	c.log = append(c.log, strings.TrimSpace(fmt.Sprintln(words...))+" "+c.detail())
}

func (c *scene) say(words ...any) wait.Instruction { return c.do(func() { c.note(words...) }) }

// do is wait.Do. A saved script refuses a Do before a wait, so there it is a call in a Lazy.
func (c *scene) do(f func()) wait.Instruction {
	if !c.inRun {
		return wait.Do(f)
	}
	return wait.Lazy(func() wait.Instruction {
		f()
		return wait.Sequence()
	})
}

// inOwnRun makes step the only step of a new saved script, each time that it begins.
func inOwnRun(name string, step wait.Instruction) wait.Instruction {
	return wait.Lazy(func() wait.Instruction { return save.Run(new(save.Progress), save.Step(name, step)) })
}

func (c *scene) everything() string {
	return fmt.Sprint(c.groups[0].Now(), " ", c.groups[2].Now(), " ", c.values())
}

// blur drops the digits that rounding may change. The odd number keeps round values off the edges.
func blur(v float64) float64 { return math.Floor(v*100+0.3137) / 100 }

// roughly drops the nanoseconds by which a load, or a spring's last digits, may move a deadline.
func roughly(d time.Duration) string { return fmt.Sprint(blur(d.Seconds()*1000), "ms") }

func (c *scene) values() string {
	values := []float64{c.Springs[0].Value, c.Springs[0].Velocity, c.Springs[1].Value, c.Springs[1].Velocity, c.Point.X, c.Point.Y}
	var own float64
	for id, v := range c.Own {
		own += float64(id) * math.Floor(*v*1024+0.3137) / 1024 // exact, so that the order of the map does not show
	}
	values = append(append(values, c.Tracks[:]...), own, float64(c.Gold))
	for i, v := range values {
		values[i] = blur(v)
	}
	return fmt.Sprint(values, slices.Collect(c.queue.All()))
}

// call makes the call of that kind, from wherever it is itself called. It returns false if n is no call.
func (c *scene) call(n node) bool {
	spring, clip := &c.Springs[n.M%2], c.clips[n.M%2]
	switch n.Kind {
	case "start":
		if c.fuel--; c.fuel >= 0 {
			c.start(c.routines[n.N%len(c.routines)], n.M)
		}
	case "stop":
		c.task(n).Stop()
	case "stopAll":
		c.subgroup(n).StopAll()
	case "pause":
		c.task(n).Pause()
	case "resume":
		c.task(n).Resume()
	case "pauseGroup":
		c.subgroup(n).Pause()
	case "resumeGroup":
		c.subgroup(n).Resume()
	case "scale":
		c.subgroup(n).SetScale(scaleOf(n))
	case "fire":
		c.signals[n.M%2].Fire()
	case "push":
		c.queue.Push(n.ID)
	case "seek":
		clip.Seek(time.Duration(n.N) * beat)
	case "jolt":
		c.stage().Play(tween.To(c.contested(n), float64(n.ID), n.duration(), tween.OutQuad))
	case "playClip":
		c.stage().Play(playOf(clip, n))
	case "kick":
		c.sprung[n.M%2].Stop()
		c.sprung[n.M%2] = c.stage().Play(spring.To(float64(10 * n.ID)))
	case "skip":
		c.task(n).Skip(n.duration())
	case "skipGroup":
		c.subgroup(n).Skip(n.duration())
	case "post":
		c.s.Post(func() { c.call(node{Kind: "fire", M: n.M}) })
	case "input":
		if c.fuel--; c.fuel >= 0 {
			c.input(node{Kind: []string{"fire", "skip", "start", "stop", "skipGroup"}[n.ID%5], ID: n.ID, N: n.N, M: n.M})
		}
	case "panic":
		panic(errBoom)
	default:
		return false
	}
	return true
}

// contested returns a variable that a clip, a spring or a tween of the point moves too.
func (c *scene) contested(n node) *float64 {
	return []*float64{&c.Tracks[n.M%2*2], &c.Tracks[n.M%2*2+1], &c.Springs[n.M%2].Value, &c.Point.X}[n.ID%4]
}

func scaleOf(n node) float64 { return []float64{2, 0.5, 0, 1, 4}[n.N] }

func playOf(clip *tween.Clip, n node) wait.Instruction {
	return []wait.Instruction{
		clip.Forward(), clip.Backward(), clip.FromStart(), clip.Blend(time.Duration(1+n.ID%6) * beat),
		clip.Section([]string{"", "second", "last"}[n.ID%3], []string{"second", ""}[n.ID%2]),
	}[n.N]
}

// enter is called before the kids of n are built, and its result after them.
func (c *scene) enter(n node) (leave func()) {
	was := c.inRun
	c.inRun = was || n.Kind == "saved"
	return func() { c.inRun = was }
}

func (c *scene) build(n node) wait.Instruction {
	defer c.enter(n)()
	kids := make([]wait.Instruction, len(n.Kids))
	for i, kid := range n.Kids {
		kids[i] = c.build(kid)
	}
	if n.Kids != nil {
		return c.buildParent(n, kids)
	}
	if step, waits := c.buildWait(n); waits {
		if n.ID%2 == 0 { // the others stay bare, so that they are timers to a race
			return wait.Sequence(step, c.say(n.name()))
		}
		return step
	}
	return c.do(func() {
		c.note(n.name())
		require.True(c.t, c.call(n), "%s is no kind of node", n.Kind)
	})
}

func (c *scene) buildWait(n node) (step wait.Instruction, waits bool) {
	spring := &c.Springs[n.M%2]
	switch n.Kind {
	case "timer":
		step = wait.Duration(n.duration())
	case "tween":
		step = tween.FromTo(c.own(n), 0, 100, n.duration(), tween.OutQuad)
	case "overtake":
		step = tween.To(c.contested(n), float64(n.ID%3*50), n.duration(), tween.OutQuad)
	case "yoyo":
		step = tween.Yoyo(c.contested(n), float64(-n.ID), n.duration(), nil)
	case "clip":
		step = playOf(c.clips[n.M%2], n)
	case "spring":
		step = spring.To(float64(10 * n.ID))
	case "follow":
		step = wait.Timeout(nil, n.duration(), spring.Follow(func() float64 { return float64(-n.ID) }))
	case "signal":
		step = wait.Timeout(nil, 3*n.duration(), c.signals[n.M%2].UntilFired())
	case "pop":
		step = wait.Timeout(nil, 3*n.duration(), c.queue.Pop(&c.Gold))
	case "join":
		step = wait.Lazy(func() wait.Instruction { return wait.Timeout(nil, 3*n.duration(), c.task(n).UntilDone()) })
	case "fail":
		step = wait.Fail(errBoom)
	case "frames":
		step = wait.Frames(n.N)
	case "delta":
		dt := new(time.Duration)
		step = wait.Sequence(wait.FrameDelta(dt), c.do(func() { c.note(n.name(), *dt) }))
	case "endOfTick":
		step = wait.EndOfTick()
	case "until":
		step = wait.Timeout(nil, 3*n.duration(), wait.Until(func() bool { return c.Tracks[n.M]+c.Springs[0].Value > 30.37 }))
	case "move":
		step = tween.Move(&c.Point, vec{float64(n.ID), 7}, n.duration(), nil)
	case "shake":
		step = tween.Shake(&c.Point, 4, n.duration(), n.ID)
	case "chase":
		step = tween.Chase(&c.Point, func() vec { return vec{c.Tracks[0], spring.Value} }, n.duration(), nil)
	case "trail":
		step = wait.Timeout(nil, 2*n.duration(), spring.Follow(func() float64 { return c.Point.X + c.Tracks[2] }))
	case "budget":
		step = wait.Budget(time.Duration(n.N) * 5 * time.Microsecond)
	case "dice":
		step = wait.Lazy(func() wait.Instruction { return wait.Frames(c.dice()) })
	case "go":
		step = wait.Go(func(context.Context) error { return nil })
	default:
		return step, false
	}
	if c.inRun && (n.Kind == "shake" || n.Kind == "yoyo") { // these must be the first wait of a step
		step = inOwnRun(n.name(), step)
	}
	return step, true
}

// trigger returns one that changes nothing by itself.
func (c *scene) trigger(n node) wait.Instruction {
	if c.watchesAll {
		return wait.Forever()
	}
	return []wait.Instruction{
		wait.Duration(time.Duration(n.ID%4) * beat / 2), wait.Frames(1 + n.ID%3), wait.EndOfTick(), c.signals[n.ID%2].UntilFired(),
		wait.Until(func() bool { return c.s.Frame()%3 == 2 }),
	}[n.N]
}

func (c *scene) buildParent(n node, kids []wait.Instruction) wait.Instruction {
	switch n.Kind {
	case "sequence":
		return wait.Sequence(kids...)
	case "script":
		return co.Call(func(await co.Await) {
			defer c.note("leave", n.name())
			for _, kid := range kids {
				await(kid)
			}
		})
	case "all":
		return wait.All(kids...)
	case "stagger":
		return tween.Stagger(n.duration(), kids...)
	case "select":
		winner := new(int)
		return wait.Sequence(wait.Select(winner, kids...), c.do(func() { c.note(n.name(), *winner) }))
	case "timeout":
		late := new(bool)
		return wait.Sequence(wait.Timeout(late, n.duration(), kids[0]), c.do(func() { c.note(n.name(), *late) }))
	case "deadline":
		return wait.Race(kids[0], wait.Duration(n.duration()))
	case "repeat":
		return wait.Repeat(2+n.M%2, kids[0])
	case "every":
		return wait.Repeat(5, wait.Sequence(wait.Duration(n.duration()), kids[0]))
	case "loop":
		return wait.Timeout(nil, 8*n.duration(), wait.Loop(wait.Sequence(kids[0], wait.Duration(beat))))
	case "named":
		return wait.Named(n.name(), kids[0])
	case "unscaled":
		return wait.Unscaled(kids[0])
	case "scaleDuring":
		return c.subgroup(n).ScaleDuring(max(scaleOf(n), 0.25), wait.Unscaled(kids[0]))
	case "try":
		return wait.Try(nil, kids[0])
	case "saved":
		return inOwnRun(n.name(), kids[0])
	case "skippable":
		return wait.Skippable([]time.Duration{time.Hour, time.Hour, beat, 5 * beat / 2}[n.M], c.trigger(n), kids[0])
	case "skippableBy":
		return wait.Skippable(3*n.duration(), kids[0], wait.Sequence(kids[1:]...))
	case "unlessSkipped":
		return wait.UnlessSkipped(kids[0])
	}
	panic(n.Kind + " is no kind of node")
}
