package pairs_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// The dialects of saved scripts. They leave out only what the manual says that a save cannot restore.
var (
	// saved may be saved from anywhere.
	saved = dialect{
		leaves:   "timer timer timer pay pay rest loneTimer clip clip door shared hitStop roll knock fanOut",
		wrappers: "step value if while while timeout repeat loop named unscaled skippable try loneTimeout fast+unscaled",
		parents:  "sequence script all all race select loneRace stagger",
	}
	// savedMotion notes variables that other motions are moving, which are up to date only between ticks.
	savedMotion = saved.plus(dialect{leaves: "walk follow spring slide slide flash flash swerve shake bounce pulse track"})
	// savedRivals has only motions that compete for one variable.
	savedRivals = dialect{
		leaves:   "timer loneTimer slide slide flash flash swerve shake bounce pulse track",
		wrappers: "step repeat loop named",
		parents:  "sequence sequence all all all race",
	}
	// savedMistakes has the effects and motions that a script may hold only in some places.
	savedMistakes = dialect{
		leaves:   "loneTimer pay loneDo loneFlash loneShake",
		wrappers: "step step repeat named try",
		parents:  "sequence sequence script",
	}
)

// A savedGame is all that outlives a load.
type savedGame struct {
	Progress save.Progress
	Played   time.Duration
	Gold     int
	Springs  map[int]*tween.Spring // by node
	Numbers  map[int]*float64
	// Rival is a spring, whose Value any motion may take. Place and Offset are the points that motions share.
	Rival         tween.Spring
	Place, Offset vec
}

// A session plays a saved script from one load to the next.
type session struct {
	savedGame
	t      require.TestingT
	s      *co.Scheduler
	stage  *co.Group
	script node
	shared *tween.Clip
	task   *co.Task
	log    []string
}

func load(t require.TestingT, script node, data []byte, log []string) *session {
	g := &session{t: t, s: co.New(co.OnError(func(*co.Task, error) {})), script: script, log: log}
	g.Springs, g.Numbers, g.stage = map[int]*tween.Spring{}, map[int]*float64{}, g.s.NewGroup()
	require.NoError(t, json.Unmarshal(data, &g.savedGame))
	g.Rival.Period = 8 * beat
	g.shared = g.newClip(node{Kind: "shared", N: 2})
	g.task = g.stage.Play(save.Run(&g.Progress, g.build(script)))
	return g
}

func (g *session) number(n node) *float64 {
	if g.Numbers[n.ID] == nil {
		g.Numbers[n.ID] = new(float64)
	}
	return g.Numbers[n.ID]
}

// newClip returns one whose cues pay, and note where its track stands.
func (g *session) newClip(n node) *tween.Clip {
	x, length := g.number(n), n.duration()+2*beat
	cue := func(name string, at ...time.Duration) tween.Track {
		return tween.Cue(name, func() {
			g.Gold++
			g.note(n.name(), name, g.Gold, blur(*x))
		}, at...)
	}
	return tween.NewClip(
		tween.Keys("x", x).At(0, 10, nil).At(length, 90, tween.InQuad),
		cue("step", 0, 2*beat, length), cue("hit", beat), cue("twin", 2*beat),
	)
}

func (g *session) save() []byte {
	game := g.savedGame
	game.Played += g.stage.Now()
	data, err := json.Marshal(game)
	require.NoError(g.t, err)
	return data
}

func (g *session) ticks(n, rate int) {
	for range n {
		require.NoError(g.t, g.s.Tick(time.Second/time.Duration(rate)))
	}
}

func (g *session) note(words ...any) {
	g.log = append(g.log, fmt.Sprint(words, " at ", roughly(g.Played+g.stage.Now())))
}

func (g *session) pay(n node) wait.Instruction {
	return wait.Do(func() {
		g.Gold++
		g.note(n.name(), g.Gold)
	})
}

func (g *session) build(n node) wait.Instruction {
	kids := make([]wait.Instruction, len(n.Kids))
	for i, kid := range n.Kids {
		kids[i] = g.build(kid)
	}
	if n.Kids != nil {
		return g.buildParent(n, kids)
	}
	switch n.Kind {
	case "timer":
		return save.Step(n.name(), wait.Sequence(save.Timer("timer", n.duration()), g.pay(n)))
	case "loneTimer":
		return save.Timer(n.name(), n.duration())
	case "pay":
		return save.Step(n.name(), g.pay(n))
	case "rest":
		return save.Step(n.name(), wait.Sequence(wait.Timeout(nil, n.duration(), wait.Forever()), g.pay(n)))
	case "clip":
		return save.Clip(n.name(), playFromAMark(g.newClip(n), n))
	case "shared": // whose plays take over from one another
		return save.Clip(n.name(), playFromAMark(g.shared, n))
	case "roll": // a timer whose length would be another, if a load rolled it again
		return save.Step(n.name(), wait.Sequence(wait.Lazy(func() wait.Instruction { return save.Timer("rest", g.roll(n)) }), g.pay(n)))
	case "knock":
		return save.Step(n.name(), wait.Sequence(g.knock(g.number(n), n), g.noteNumber(n, g.number(n))))
	case "fanOut":
		x, y := g.number(n), g.number(node{ID: -1 - n.ID})
		fan := tween.Stagger(time.Duration(n.M)*beat, g.knock(x, n), g.knock(y, n))
		return save.Step(n.name(), wait.Sequence(fan, g.noteNumber(n, x), g.noteNumber(n, y)))
	case "loneDo":
		return g.pay(n)
	case "loneFlash":
		return tween.Yoyo(&g.Rival.Value, 50, n.duration(), nil)
	case "loneShake":
		return tween.Shake(&g.Offset, 9, n.duration(), n.ID)
	case "slide", "flash", "swerve", "shake", "bounce", "pulse", "track":
		return g.buildRival(n)
	case "hitStop":
		return g.stage.ScaleDuring(0, wait.Unscaled(save.Timer(n.name(), n.duration())))
	case "door":
		clip := g.newClip(n)
		return wait.Sequence(
			save.Clip("open "+n.name(), clip.Section("", "twin")), save.Clip("wide "+n.name(), clip.Forward()),
			save.Clip("shut "+n.name(), clip.Backward()),
		)
	}
	return g.buildMotion(n)
}

// roll returns a length that depends on when it is asked for, as a random one does.
func (g *session) roll(n node) time.Duration {
	return n.duration() * time.Duration(1+roughlyBeats(g.Played+g.stage.Now())%3)
}

func roughlyBeats(d time.Duration) int { return int(d.Round(time.Microsecond) / beat) }

// knock moves x by 100 from wherever it is.
func (g *session) knock(x *float64, n node) wait.Instruction {
	return wait.Lazy(func() wait.Instruction { return tween.To(x, *x+100, g.roll(n), tween.OutQuad) })
}

func (g *session) noteNumber(n node, x *float64) wait.Instruction {
	return wait.Do(func() { g.note(n.name(), blur(*x)) })
}

// buildRival returns a step of a motion on the variables that others move too.
func (g *session) buildRival(n node) wait.Instruction {
	x, target := &g.Rival.Value, float64(10*n.M)
	step := func(motion wait.Instruction) wait.Instruction {
		return save.Step(n.name(), wait.Sequence(motion, wait.Do(func() { g.note(n.name(), blur(*x), blur(g.Place.X), blur(g.Place.Y)) })))
	}
	switch n.Kind {
	case "slide":
		return step(wait.All(tween.To(x, target, n.duration(), nil), tween.To(&g.Place.X, target, 2*n.duration(), nil)))
	case "flash":
		return step(tween.Yoyo(x, -target, n.duration(), nil))
	case "swerve":
		return step(tween.Move(&g.Place, vec{target, -target}, 2*n.duration(), nil))
	case "shake":
		return step(tween.Shake(&g.Offset, 9, n.duration(), n.ID))
	case "bounce":
		return step(g.Rival.To(target + 5))
	case "track":
		return save.Clip(n.name(), tween.NewClip(tween.Keys("x", x).At(0, 7, nil).At(2*n.duration(), target, nil)).FromStart())
	}
	pulse := save.Step("pulse", wait.Sequence(save.Timer("rest", time.Duration(n.M%2)*beat), save.Step("in", tween.FromTo(x, 1, 2, beat, nil))))
	return step(wait.Timeout(nil, 4*n.duration(), wait.Loop(pulse)))
}

// playFromAMark returns a play that does not depend on the playhead, which a load forgets along with a step that has ended.
func playFromAMark(clip *tween.Clip, n node) wait.Instruction {
	return []wait.Instruction{clip.FromStart(), clip.Blend(3 * beat), clip.Section("hit", ""), clip.Section("", "twin")}[n.M]
}

func (g *session) buildMotion(n node) wait.Instruction {
	if g.Springs[n.ID] == nil {
		g.Springs[n.ID] = &tween.Spring{Period: time.Second, Bounce: 0.3}
	}
	spring, walked := g.Springs[n.ID], g.number(n)
	var motion wait.Instruction
	switch n.Kind {
	case "walk":
		goal := float64(n.duration() / time.Millisecond)
		motion = wait.Sequence(save.Step("set out", wait.Do(func() { *walked = 0 })), tween.Toward(walked, goal, 1000))
	case "follow":
		motion = wait.Timeout(nil, n.duration(), spring.Follow(func() float64 { return 100 }))
	case "spring":
		motion = wait.Timeout(nil, n.duration(), spring.To(100))
	default:
		panic(n.Kind + " is no kind of node")
	}
	return save.Step(n.name(), wait.Sequence(motion, g.pay(n), wait.Do(func() { g.note(blur(spring.Value)) })))
}

func (g *session) buildParent(n node, kids []wait.Instruction) wait.Instruction {
	// decided is a step that notes a choice's result, which the script's own variable holds.
	decided := func(result *int, choice wait.Instruction) wait.Instruction {
		return wait.Sequence(save.Value(n.name(), result, choice), save.Step("after "+n.name(), wait.Do(func() { g.note(n.name(), *result) })))
	}
	switch n.Kind {
	case "sequence":
		return wait.Sequence(kids...)
	case "script":
		return co.Call(func(await co.Await) {
			for _, kid := range kids {
				await(kid)
			}
		})
	case "all":
		return wait.All(kids...)
	case "race":
		return save.Step(n.name(), wait.Race(kids...))
	case "stagger":
		return save.Step(n.name(), tween.Stagger(n.duration(), kids...))
	case "loneRace":
		return wait.Race(kids...)
	case "select":
		winner := new(int)
		return decided(winner, wait.Select(winner, kids...))
	case "step":
		return save.Step(n.name(), kids[0])
	case "value":
		gold := new(int)
		return decided(gold, wait.Sequence(kids[0], wait.Do(func() { *gold = g.Gold })))
	case "if":
		return save.If(n.name(), func() bool { return g.Gold%3 != n.M }, kids[0])
	case "while":
		turn := wait.Sequence(save.Step("pay", g.pay(n)), save.Step("body", kids[0]), save.Timer("rest", time.Duration(n.M)*beat))
		return save.While(n.name(), func() bool { return g.Gold < 4*(1+n.N) }, turn)
	case "timeout":
		return save.Step(n.name(), wait.Timeout(nil, 2*n.duration(), kids[0]))
	case "loneTimeout":
		return wait.Timeout(nil, 2*n.duration(), kids[0])
	case "repeat":
		return wait.Repeat(2+n.M%2, save.Step(n.name(), kids[0]))
	case "loop":
		turn := save.Step("turn", wait.Sequence(save.Timer("rest", beat), kids[0]))
		return save.Step(n.name(), wait.Race(wait.Loop(turn), save.Timer("limit", 3*n.duration())))
	case "named":
		return wait.Named(n.name(), kids[0])
	case "unscaled":
		return wait.Unscaled(kids[0])
	case "fast":
		return g.stage.ScaleDuring(2, kids[0])
	case "skippable":
		return wait.Skippable(time.Hour, wait.Loop(wait.Duration(beat)), kids[0])
	case "try":
		return save.Step(n.name(), wait.Try(nil, wait.Sequence(kids[0], wait.Fail(errBoom))))
	}
	panic(n.Kind + " is no kind of node")
}

// end closes the session, and returns the log of all so far.
func (g *session) end() string {
	require.NoError(g.t, g.s.Tick(time.Millisecond)) // to a time that is no deadline, so that no nanosecond matters
	log := fmt.Sprint(strings.Join(g.log, "\n"), "\ndone: ", g.task.Done(), g.task.Err(),
		"\nleft: ", blur(g.Rival.Value), blur(g.Place.X), blur(g.Place.Y), blur(g.Offset.X))
	require.NoError(g.t, g.s.Close())
	return log
}

// quit saves the game, wherever it is called from, and returns what loads it.
func (g *session) quit() (resume func() *session) {
	data, log := g.save(), g.log[:len(g.log):len(g.log)]
	return func() *session {
		require.NoError(g.t, g.s.Close())
		return load(g.t, g.script, data, log)
	}
}

// interruptions each play some frames, and return the session that goes on.
var interruptions = map[string]func(g *session, frames, rate int) *session{
	"load": func(g *session, frames, rate int) *session {
		g.ticks(frames, rate)
		return g.quit()()
	},
	"stop, and run again": func(g *session, frames, rate int) *session {
		g.ticks(frames, rate)
		g.task.Stop()
		g.task = g.stage.Play(save.Run(&g.Progress, g.build(g.script)))
		return g
	},
	"load from a pause menu": func(g *session, frames, rate int) *session {
		g.ticks(frames, rate)
		g.stage.Pause()
		g.ticks(3, rate)
		return g.quit()()
	},
	"skip, and load": func(g *session, frames, rate int) *session {
		g.stage.Skip(time.Duration(frames) * time.Second / time.Duration(rate))
		return g.quit()()
	},
	"load from a post": func(g *session, frames, rate int) *session {
		var resume func() *session
		g.ticks(frames-1, rate)
		g.s.Post(func() { resume = g.quit() })
		g.ticks(1, rate)
		return resume()
	},
	"load from a timer": func(g *session, frames, rate int) *session {
		var resume func() *session
		g.s.Play(wait.Sequence(wait.Duration(time.Duration(frames)*time.Second/time.Duration(rate)), wait.Do(func() { resume = g.quit() })))
		g.ticks(frames, rate)
		return resume()
	},
}

func checkLoads(t *testing.T, from dialect, ways ...string) {
	passed, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		d := newDrawer(t, from)
		script, way, every, rate := d.node(3+d.below(2)), d.pick(ways), 1+d.below(7), []int{50, plainRate, 25}[d.below(3)]
		if way == "skip, and load" {
			rate, every = plainRate, 3*every // a whole number of nanoseconds
		} else if rate == plainRate && (script.holds("fast") || script.holds("hitStop")) {
			every *= 3 // a save rounds each time down, so one in the middle of a nanosecond may part a tie between two clocks
		}
		plain := load(t, script, []byte("null"), nil)
		plain.ticks(rate, rate)
		want := plain.end()
		if err := plain.task.Err(); err != nil && !errors.Is(err, co.ErrStopped) {
			require.ErrorContains(t, err, refusal)
			refused++
			return
		}
		passed++

		g := load(t, script, []byte("null"), nil)
		for range (rate - 1) / every {
			g = interruptions[way](g, every, rate)
		}
		g.ticks(1+(rate-1)%every, rate)
		require.Equal(t, want, g.end(), "%v; %s every %d frames at %d", script, way, every, rate)
	})
	require.Greater(t, 2*passed, refused, "many scripts should pass the checks")
}

func TestARandomScriptLoadsAsItPlays(t *testing.T) {
	checkLoads(t, savedMotion, "load", "load", "stop, and run again", "load from a pause menu", "skip, and load")
}

func TestARandomScriptLoadsAsItPlaysWhenSavedInsideATick(t *testing.T) {
	checkLoads(t, saved, "load from a post", "load from a timer")
}

func TestRandomMotionsOnOneVariableLoadAsTheyPlay(t *testing.T) {
	checkLoads(t, savedRivals, "load", "load", "stop, and run again", "load from a pause menu", "skip, and load")
}

func TestARandomScriptWithMistakesIsRefusedOrLoadsAsItPlays(t *testing.T) {
	checkLoads(t, savedMistakes, "load")
}
