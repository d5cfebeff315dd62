package benchmarks

import (
	"iter"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// BenchmarkGame is a frame of 5,000 scripted enemies, against the two things that a user would otherwise write.
func BenchmarkGame(b *testing.B) {
	b.Run("ByHand", func(b *testing.B) { compareGames(b, scriptedGame(nil), gameByHand) })
	b.Run("Pulled", func(b *testing.B) { compareGames(b, scriptedGame(nil), pulledGame) })
}

// A gameVersion is one way to write the game. It sets up the battle, and returns what plays one frame of it.
type gameVersion func(b *testing.B, w *battle) (oneFrame func())

// compareGames reports the median frame of each version, their ratio, and the garbage of both. They take
// turns frame by frame, since in a game other work has had the cache between two ticks.
func compareGames(b *testing.B, work, base gameVersion) {
	bench.Once(b, func() map[string]float64 {
		const warmUp, frames = 600, 6000
		ours, theirs := newBattle(), newBattle()
		sides, took := [2]func(){work(b, ours), base(b, theirs)}, [2][]float64{make([]float64, frames), make([]float64, frames)}
		play := func(n int) {
			for i := range n {
				for side, oneFrame := range sides {
					began := time.Now()
					oneFrame()
					took[side][i] = float64(time.Since(began))
				}
			}
		}
		play(warmUp)
		garbage := testkit.Allocated(func() { play(frames) })
		if gap := float64(ours.strikes)/float64(theirs.strikes) - 1; gap < -0.02 || gap > 0.02 {
			b.Errorf("the sides are not the same game: %d strikes and %d", ours.strikes, theirs.strikes)
		}
		return map[string]float64{
			"ratio": bench.Median(took[0]) / bench.Median(took[1]), "ns/unit": bench.Median(took[0]), "base-ns/unit": bench.Median(took[1]), "B/frame": float64(garbage / frames),
		}
	})
}

// An enemy walks, rests, winds up and strikes. A hit interrupts any of that with a stun.
type enemy struct {
	x, y   float64
	random *rand.Rand
	hit    co.Signal

	wasHit bool // for the pulled version

	// For the hand-written version.
	state                  int
	clock, length          time.Duration
	fromX, fromY, toX, toY float64
}

const (
	enemyCount, hitsPerFrame = 5000, 15
	windUp, stun             = 400 * time.Millisecond, 300 * time.Millisecond
)

// upTo returns a time from one second to high.
func (e *enemy) upTo(high time.Duration) time.Duration {
	return time.Second + time.Duration(e.random.Int64N(int64(high-time.Second)))
}

func (e *enemy) pickWalk() (x, y float64, d time.Duration) {
	return e.random.Float64() * 640, e.random.Float64() * 360, e.upTo(3 * time.Second)
}

type battle struct {
	enemies []*enemy
	random  *rand.Rand
	strikes int
}

func newBattle() *battle {
	w := &battle{random: rand.New(rand.NewPCG(1, 1))}
	for i := range uint64(enemyCount) {
		w.enemies = append(w.enemies, &enemy{random: rand.New(rand.NewPCG(i, 2))})
	}
	return w
}

// hitSome hits the enemies of one frame, which are the same in every version.
func (w *battle) hitSome(hit func(enemy int)) {
	for range hitsPerFrame {
		hit(w.random.IntN(enemyCount))
	}
}

func (w *battle) script(e *enemy) co.Routine {
	act := func(await co.Await) {
		for {
			x, y, d := e.pickWalk()
			await(wait.All(tween.To(&e.x, x, d, tween.InOutQuad), tween.To(&e.y, y, d, tween.InOutQuad)))
			await(wait.Duration(e.upTo(4 * time.Second)))
			await(wait.Duration(windUp))
			w.strikes++
		}
	}
	return co.Script(func(await co.Await) {
		for {
			await(wait.Race(e.hit.UntilFired(), co.Call(act)))
			await(wait.Duration(stun))
		}
	})
}

// A gameHook is given the scheduler before it has any task, and the game's one input.
// It returns the function through which the host is to make that input.
type gameHook func(b *testing.B, s *co.Scheduler, hit func(enemy int)) func(enemy int)

// scriptedGame is the game as the guide teaches it. The hook may be nil.
func scriptedGame(hook gameHook, opts ...co.Option) gameVersion {
	return func(b *testing.B, w *battle) func() {
		s := co.New(opts...)
		b.Cleanup(func() { bench.Must(b, s.Close()) })
		hit := func(enemy int) { w.enemies[enemy].hit.Fire() }
		if hook != nil {
			hit = hook(b, s, hit)
		}
		for _, e := range w.enemies {
			s.Start(w.script(e))
		}
		return func() {
			bench.Must(b, s.Tick(bench.Frame))
			w.hitSome(hit)
		}
	}
}

// The states of the hand-written enemy.
const (
	walking = iota
	resting
	windingUp
	stunned
)

func (e *enemy) walk() {
	e.state, e.fromX, e.fromY = walking, e.x, e.y
	e.toX, e.toY, e.length = e.pickWalk()
}

func (w *battle) nextState(e *enemy) {
	e.clock -= e.length
	switch e.state {
	case walking:
		e.x, e.y, e.state, e.length = e.toX, e.toY, resting, e.upTo(4*time.Second)
	case resting:
		e.state, e.length = windingUp, windUp
	case windingUp:
		w.strikes++
		e.walk()
	case stunned:
		e.walk()
	}
}

// gameByHand is the game as a state machine.
func gameByHand(_ *testing.B, w *battle) (oneFrame func()) {
	ease := tween.Ease(tween.InOutQuad)
	for _, e := range w.enemies {
		e.walk()
	}
	return func() {
		for _, e := range w.enemies {
			e.clock += bench.Frame
			if e.clock >= e.length {
				w.nextState(e)
			}
			if e.state == walking {
				p := ease(float64(e.clock) / float64(e.length))
				e.x, e.y = e.fromX+(e.toX-e.fromX)*p, e.fromY+(e.toY-e.fromY)*p
			}
		}
		w.hitSome(func(enemy int) {
			if e := w.enemies[enemy]; e.state != stunned {
				e.state, e.clock, e.length = stunned, 0, stun
			}
		})
	}
}

// pulledGame is the game as other coroutine libraries have it: an iter.Pull
// for each enemy, which is resumed in every frame, and steps plain tween structs.
func pulledGame(b *testing.B, w *battle) (oneFrame func()) {
	resumes := make([]func() (struct{}, bool), enemyCount)
	for i, e := range w.enemies {
		next, stop := iter.Pull(func(yield func(struct{}) bool) { w.actFrameByFrame(e, yield) })
		b.Cleanup(stop)
		resumes[i] = next
		next()
	}
	return func() {
		for _, resume := range resumes {
			resume()
		}
		w.hitSome(func(enemy int) { w.enemies[enemy].wasHit = true })
	}
}

func (w *battle) actFrameByFrame(e *enemy, yield func(struct{}) bool) {
	var clock time.Duration // what a wait overshoots counts toward the next, or this would be a slower game
	alive := true
	// pass reports whether all of d went by.
	pass := func(d time.Duration, canBeHit bool, tweens ...bench.PlainTween) bool {
		for clock < d {
			if alive = yield(struct{}{}); !alive || canBeHit && e.wasHit {
				return false
			}
			clock += bench.Frame
			for i := range tweens {
				t := &tweens[i]
				*t.P = t.From + (t.To-t.From)*t.Ease(min(float64(clock)/float64(t.Length), 1))
			}
		}
		clock -= d
		return true
	}
	for alive {
		x, y, d := e.pickWalk()
		alongX := bench.PlainTween{P: &e.x, From: e.x, To: x, Length: d, Ease: tween.InOutQuad}
		alongY := bench.PlainTween{P: &e.y, From: e.y, To: y, Length: d, Ease: tween.InOutQuad}
		if pass(d, true, alongX, alongY) && pass(e.upTo(4*time.Second), true) && pass(windUp, true) {
			w.strikes++
		} else if alive {
			clock = bench.Frame // the hit came in the frame before
			pass(stun, false)
			e.wasHit = false
		}
	}
}
