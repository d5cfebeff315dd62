package save_test

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

type vec struct{ X, Y float64 }

// A body is what a game saves beside its Progress.
type body struct {
	X, Y   float64
	Small  float32
	Count  int8
	Place  vec
	Cell   image.Point
	Tint   color.NRGBA
	Text   string
	Spring tween.Spring
}

func (b *body) String() string {
	return fmt.Sprintf("%.5f %.5f %.4f %d %.5f %v %v %q %.4f %.3f",
		b.X, b.Y, b.Small, b.Count, b.Place, b.Cell, b.Tint, b.Text, b.Spring.Value, b.Spring.Velocity)
}

// A bodyScript is given a number that is 1 in the first play, and another after each load, as a random one would be.
type bodyScript func(b *body, roll float64) wait.Instruction

type bodyGame struct {
	*game
	*body
	script bodyScript
	roll   float64
}

func beginBody(t *testing.T, script bodyScript) *bodyGame {
	b := &body{X: 3, Place: vec{1, 2}, Spring: tween.Spring{Period: 400 * ms, Bounce: 0.4}}
	return (&bodyGame{body: b, script: script, roll: 1}).start(t, nil)
}

func (g *bodyGame) start(t *testing.T, saved []byte) *bodyGame {
	g.game = begin(t, saved, func(*game) wait.Instruction { return save.Step("move", g.script(g.body, g.roll)) })
	return g
}

// load returns the game as it is loaded from a save of this moment, after change has been made to its body.
func (g *bodyGame) load(change func(*body)) *bodyGame {
	loaded := &bodyGame{body: new(body), script: g.script, roll: g.roll + 1}
	data, err := json.Marshal(g.body)
	require.NoError(g.t, err)
	require.NoError(g.t, json.Unmarshal(data, loaded.body))
	change(loaded.body)
	return loaded.start(g.t, g.save())
}

func unchanged(*body) {}

func seconds(s float64) time.Duration { return time.Duration(s * float64(time.Second)) }

// later is a branch that begins a motion after a time.
func later(name string, d time.Duration, motion wait.Instruction) wait.Instruction {
	return save.Step(name, wait.Sequence(save.Timer("rest", d), motion))
}

func typing(a, b string, t float64) string { return a + b[len(a):len(a)+int(t*float64(len(b)-len(a)))] }

var motionScripts = map[string]bodyScript{
	"To": func(b *body, roll float64) wait.Instruction {
		return tween.To(&b.X, b.X+100, seconds(roll/2), tween.OutQuad)
	},
	"To of other types": func(b *body, roll float64) wait.Instruction {
		return wait.All(tween.To(&b.Small, b.Small-0.1, seconds(roll/3), nil), tween.To(&b.Count, b.Count-60, seconds(roll), nil))
	},
	"FromTo": func(b *body, roll float64) wait.Instruction {
		return tween.FromTo(&b.X, roll, 9*roll, time.Second, nil)
	},
	"Yoyo": func(b *body, roll float64) wait.Instruction { return tween.Yoyo(&b.X, 50*roll, seconds(roll/2), nil) },
	"Turn": func(b *body, roll float64) wait.Instruction { return tween.Turn(&b.X, 300*roll, 360, time.Second, nil) },
	"Move": func(b *body, roll float64) wait.Instruction {
		return tween.Move(&b.Cell, b.Cell.Add(image.Pt(-7, 40)), seconds(roll), nil)
	},
	"Color": func(b *body, roll float64) wait.Instruction {
		return tween.Color(&b.Tint, color.NRGBA{R: uint8(roll), G: 200, A: 255}, seconds(roll), nil)
	},
	"Toward": func(b *body, roll float64) wait.Instruction { return tween.Toward(&b.X, b.X-10, 11*roll) },
	"Along": func(b *body, roll float64) wait.Instruction {
		return tween.Along(&b.Place, &b.Y, 9*roll, b.Place, vec{4, 6 * roll}, vec{4, 9})
	},
	"Chase": func(b *body, roll float64) wait.Instruction {
		return tween.Chase(&b.Place, func() vec { return vec{50, 60} }, seconds(roll), tween.InQuad)
	},
	"Value": func(b *body, roll float64) wait.Instruction {
		return tween.Value(&b.Text, b.Text+`say "no more"`, seconds(roll), nil, typing)
	},
	"two shakes": func(b *body, roll float64) wait.Instruction {
		return wait.All(tween.Shake(&b.Place, 8*roll, seconds(roll), int(roll)), tween.Shake(&b.Place, 3, time.Second/2, 5))
	},
	"a spring": func(b *body, _ float64) wait.Instruction { return b.Spring.To(b.Spring.Value + 100) },
	"a Stagger": func(b *body, roll float64) wait.Instruction {
		by := func(x *float64) wait.Instruction {
			return wait.Lazy(func() wait.Instruction { return tween.To(x, *x+10, 250*ms, nil) })
		}
		return tween.Stagger(seconds(roll*0.3), by(&b.X), by(&b.Y), tween.Stagger(100*ms, by(&b.Place.X), by(&b.Place.Y)))
	},
	"one that has ended, and another wait": func(b *body, _ float64) wait.Instruction {
		return wait.All(tween.To(&b.X, b.X+100, 250*ms, nil), save.Timer("rest", time.Second))
	},
	"one that has lost": func(b *body, _ float64) wait.Instruction {
		return wait.All(later("short", 250*ms, tween.To(&b.X, -5, 200*ms, nil)), tween.To(&b.X, 100, time.Second, nil))
	},
	"half a point that is lost": func(b *body, _ float64) wait.Instruction {
		return wait.All(later("x", 250*ms, tween.To(&b.Place.X, -5, 200*ms, nil)), tween.Move(&b.Place, vec{70, 90}, time.Second, nil))
	},
	"a Yoyo over a tween": func(b *body, _ float64) wait.Instruction {
		return wait.All(later("flash", 250*ms, tween.Yoyo(&b.X, -50, 300*ms, nil)), tween.To(&b.X, 100, 650*ms, nil))
	},
	"a Yoyo that interrupts another": func(b *body, _ float64) wait.Instruction {
		return wait.All(later("again", 250*ms, tween.Yoyo(&b.X, 50, 300*ms, nil)), tween.Yoyo(&b.X, 50, 300*ms, nil))
	},
	"a spring that has lost": func(b *body, _ float64) wait.Instruction {
		return wait.All(later("back", 150*ms, b.Spring.To(-20)), b.Spring.To(100))
	},
	"a Yoyo over a spring": func(b *body, _ float64) wait.Instruction {
		return wait.Race(b.Spring.To(100), later("flash", 150*ms, tween.Yoyo(&b.Spring.Value, -20, 140*ms, nil)))
	},
	"a Follow that has lost": func(b *body, _ float64) wait.Instruction {
		follow := wait.Timeout(nil, time.Second, b.Spring.Follow(func() float64 { return 100 }))
		return wait.All(later("away", 250*ms, tween.To(&b.Spring.Value, -5, 200*ms, nil)), follow)
	},
	"a clip that has lost": func(b *body, _ float64) wait.Instruction {
		clip := tween.NewClip(tween.Keys("x", &b.X).At(0, 0, nil).At(time.Second, 9, nil), tween.Keys("y", &b.Y).At(0, 0, nil).At(time.Second, 9, nil))
		return wait.All(later("x", 250*ms, tween.To(&b.X, -5, 200*ms, nil)), save.Clip("clip", clip.FromStart()))
	},
	"a Loop that is older than a tween": func(b *body, _ float64) wait.Instruction {
		pulse := wait.Loop(save.Step("pulse", tween.FromTo(&b.X, 1, 2, 170*ms, nil)))
		return wait.Race(wait.Sequence(later("press", 250*ms, tween.To(&b.X, -5, 500*ms, nil)), save.Timer("end", 400*ms)), pulse)
	},
}

func TestAFirstMotionGoesOnWhateverIsBuiltAfterALoad(t *testing.T) {
	for name, script := range motionScripts {
		t.Run(name, func(t *testing.T) {
			straight, loaded := beginBody(t, script), beginBody(t, script)
			for frame := 0; !straight.task.Done(); frame++ {
				loaded = loaded.load(unchanged).load(unchanged)
				require.Equal(t, straight.String(), loaded.String(), "a load writes nothing, in frame %d", frame)
				straight.Pass(100 * ms)
				loaded.Pass(100 * ms)
				require.Equal(t, straight.String(), loaded.String(), "in frame %d", frame)
				require.Equal(t, straight.task.Done(), loaded.task.Done(), "in frame %d", frame)
			}
		})
	}
}

func TestAFirstMotionGoesOnFromASaveOrAStopInsideATick(t *testing.T) {
	for name, script := range motionScripts {
		straight := beginBody(t, script)
		straight.Pass(300 * ms)
		straight.Pass(300 * ms)
		for _, at := range []time.Duration{310 * ms, 450 * ms, 500 * ms} {
			var loaded *bodyGame
			g := beginBody(t, script)
			g.Play(wait.Sequence(wait.Duration(at), wait.Do(func() {
				loaded = g.load(unchanged)
				g.task.Stop()
				g.task = g.Play(save.Run(&g.progress, save.Step("move", script(g.body, 2))))
			})))
			g.Pass(300 * ms)
			g.Pass(300 * ms)
			loaded.Pass(600*ms - at)
			assert.Equal(t, straight.String(), loaded.String(), "%s, saved at %v", name, at)
			assert.Equal(t, straight.String(), g.String(), "%s, stopped at %v", name, at)
		}
	}
}

func TestAStaggerOfStepsLoadsAsItPlays(t *testing.T) {
	script := func(b *body, _ float64) wait.Instruction {
		arrive := func(name string, x *float64) wait.Instruction {
			return wait.Sequence(save.Step("fly "+name, tween.To(x, 10, 250*ms, nil)), save.Step("pay "+name, wait.Do(func() { b.Text += name })))
		}
		return wait.Sequence(
			tween.Stagger(130*ms, arrive("a", &b.X), arrive("b", &b.Y), arrive("c", &b.Place.X)),
			save.Timer("rest", 200*ms), save.Step("end", wait.Do(func() { b.Text += "." })),
		)
	}
	straight, loaded := beginBody(t, script), beginBody(t, script)
	for range 10 {
		loaded = loaded.load(unchanged)
		straight.Pass(100 * ms)
		loaded.Pass(100 * ms)
		require.Equal(t, straight.String(), loaded.String())
	}
	assert.Equal(t, "abc.", loaded.Text)
}

func TestAStepAfterADelayThatALoadWouldRepeatIsRefused(t *testing.T) {
	do := wait.Do(pay)
	steps := func(a, b string) wait.Instruction {
		return tween.Stagger(time.Second, save.Step(a, do), save.Step(b, do))
	}
	for _, script := range []wait.Instruction{
		wait.Sequence(steps("a", "b"), steps("c", "d")),
		wait.Sequence(tween.Stagger(time.Second, do, do), save.Step("d", do)),
	} {
		assert.ErrorContains(t, firstPlay(t, script), `step "d" follows the delay of a tween.Stagger`)
	}
	assert.NoError(t, firstPlay(t, wait.Sequence(steps("a", "b"), save.Step("more", steps("c", "d")))))
}

func knockBack(b *body, _ float64) wait.Instruction {
	return wait.Lazy(func() wait.Instruction { return tween.To(&b.X, b.X+100, 500*ms, nil) })
}

func TestAMotionWhoseVariableHasChangedBeginsAgain(t *testing.T) {
	teleport := func(b *body) { b.X = 1000 }
	for name, interrupt := range map[string]func(*bodyGame) *bodyGame{
		"after the load":  func(g *bodyGame) *bodyGame { return g.load(teleport) },
		"before the save": func(g *bodyGame) *bodyGame { teleport(g.body); return g.load(unchanged) },
		"before a stop":   func(g *bodyGame) *bodyGame { teleport(g.body); g.task.Stop(); return g.load(unchanged) },
		"after a stop":    func(g *bodyGame) *bodyGame { g.task.Stop(); teleport(g.body); return g.load(unchanged) },
	} {
		g := beginBody(t, knockBack)
		g.Pass(400 * ms)
		g = interrupt(g)
		assert.Equal(t, 5, g.TicksUntilDone(g.task, 100*ms), name)
		assert.Equal(t, 1100.0, g.X, name)
	}
}

func TestMotionsOnAVariableThatIsNotSavedBeginAgain(t *testing.T) {
	g := beginBody(t, func(b *body, _ float64) wait.Instruction {
		return wait.All(tween.To(&b.X, 50, 100*ms, nil), tween.Shake(&b.Place, 8, time.Second, 1), tween.Shake(&b.Place, 5, time.Second, 2))
	})
	g.Pass(450 * ms)
	g = g.load(func(b *body) { *b = body{} })
	assert.Equal(t, 10, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, body{X: 50}, *g.body)
}

func TestAMotionGoesOnWithANewEase(t *testing.T) {
	g := beginBody(t, func(b *body, roll float64) wait.Instruction {
		return tween.To(&b.X, b.X+100, 500*ms, func(t float64) float64 { return math.Pow(t, roll) })
	})
	g.Pass(400 * ms)
	g = g.load(unchanged).load(unchanged)
	assert.Equal(t, 1, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, 103.0, g.X)
}

func TestAGameWhoseEaseHasPanickedCanBeSaved(t *testing.T) {
	g := beginBody(t, func(b *body, roll float64) wait.Instruction {
		return tween.To(&b.X, b.X+100, 500*ms, func(t float64) float64 {
			if t > 0.5 && roll == 1 {
				panic("a bad ease")
			}
			return t
		})
	})
	g.Pass(200 * ms)
	require.ErrorContains(t, g.Tick(200*ms), "a bad ease")
	g = g.load(unchanged)
	assert.Equal(t, 1, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, 103.0, g.X)
}

func TestAMotionThatNoLongerFitsItsSaveBeginsAgain(t *testing.T) {
	type blend struct{ to *float64 }
	for name, script := range map[string]bodyScript{
		"another sort": func(b *body, roll float64) wait.Instruction {
			return map[bool]wait.Instruction{true: tween.Yoyo(&b.X, 9, time.Second, nil), false: tween.To(&b.X, 9, time.Second, nil)}[roll == 1]
		},
		"another type": func(b *body, roll float64) wait.Instruction {
			return map[bool]wait.Instruction{true: tween.To(&b.Y, 0.5, time.Second, tween.Hold), false: tween.To(&b.Count, 9, time.Second, nil)}[roll == 1]
		},
		"a Value that holds a pointer": func(b *body, _ float64) wait.Instruction {
			return tween.Value(new(blend), blend{&b.X}, time.Second, nil, func(a, _ blend, _ float64) blend { return a })
		},
	} {
		g := beginBody(t, script)
		g.Pass(400 * ms)
		g = g.load(unchanged)
		assert.Equal(t, 10, g.TicksUntilDone(g.task, 100*ms), name)
	}
}

func TestAValueOfAnyPlainTypeGoesOn(t *testing.T) {
	type pose struct {
		angles [2]float32
		bones  []struct{ id uint16 }
		seen   bool
		far    float64
	}
	end := pose{[2]float32{0.1, -3}, []struct{ id uint16 }{{7}, {65535}}, true, math.Inf(-1)}
	var shown pose
	g := beginBody(t, func(_ *body, roll float64) wait.Instruction {
		return tween.Value(&shown, map[bool]pose{true: end}[roll == 1], time.Second, nil, func(a, _ pose, _ float64) pose { return a })
	})
	g.Pass(400 * ms)
	g = g.load(unchanged)
	assert.Equal(t, 6, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, end, shown)
}

func TestAMotionOfACoroutineGoesOn(t *testing.T) {
	g := beginBody(t, func(b *body, _ float64) wait.Instruction {
		return co.Call(func(await co.Await) { await(tween.To(&b.X, b.X+100, 500*ms, nil)) })
	})
	g.Pass(400 * ms)
	g.Pause()
	g.Pass(time.Hour)
	g = g.load(unchanged)
	assert.Equal(t, 1, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, 103.0, g.X)
}

func TestASaveFromBeforeMotionsWereKeptBeginsThemAgain(t *testing.T) {
	x := 40.0
	g := begin(t, []byte(`{"format":1,"steps":{"move":{}},"check":"c1375185"}`), func(*game) wait.Instruction {
		return save.Step("move", tween.To(&x, 100, time.Second, nil))
	})
	assert.Equal(t, 10, g.TicksUntilDone(g.task, 100*ms))
	assert.Equal(t, 100.0, x)
}

// Players keep these, so each must open in every later release. The sample has a whole game for each script, 350 ms in.
func TestASampleOfEachMotion(t *testing.T) {
	type savedGame struct {
		Body     *body
		Progress json.RawMessage
	}
	var samples map[string]savedGame
	require.NoError(t, json.Unmarshal(sample(t, "format-1-motions"), &samples))
	require.Len(t, samples, len(motionScripts))
	for name, saved := range samples {
		straight := beginBody(t, motionScripts[name])
		straight.Pass(350 * ms)
		loaded := (&bodyGame{body: saved.Body, script: motionScripts[name], roll: 2}).start(t, saved.Progress)
		for range 10 {
			straight.Pass(100 * ms)
			loaded.Pass(100 * ms)
			require.Equal(t, straight.String(), loaded.String(), name)
			require.Equal(t, straight.task.Done(), loaded.task.Done(), name)
		}
	}
}
