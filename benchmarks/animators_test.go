package benchmarks

import (
	"image"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/anim"
	"github.com/coframe/coframe/internal/bench"
)

// This file times a crowd of sprites, as animators and as hand-written frame counters that work out the same matrix.
// Each sprite changes between idle and walk about once in three seconds.
const (
	slimeCount      = 5000
	changesPerFrame = 30
	slimeFrame      = 16 * time.Millisecond
)

var slimeStates = [2]string{"idle", "walk"}

var slimeSprite = func() *anim.Sprite {
	s := &anim.Sprite{Tags: map[string][]int{"idle": {0, 1}, "walk": {2, 3, 4, 5}}}
	for i, ms := range []time.Duration{300, 300, 110, 110, 110, 110} {
		s.Cells = append(s.Cells, anim.Cell{Source: image.Rect(i*32, 0, i*32+32, 32), Duration: ms * time.Millisecond})
	}
	return s
}()

var slimeRig = &anim.Rig{
	Name:   "slime",
	Parts:  []anim.Part{{Name: "body", At: image.Pt(0, 12), Sprite: slimeSprite}},
	Cues:   []string{"step"},
	States: []anim.State{{Name: "idle", Loop: true}, {Name: "walk", Loop: true, Keys: anim.Keys{"step": {{At: 220 * time.Millisecond}}}}},
}

type slime struct {
	x, y, facing float64
	wanted       int // an index of slimeStates
	animator     *anim.Animator

	state, step int // the frame counter's
	clock       time.Duration
}

type slimes struct {
	all    []*slime
	random *rand.Rand
	drawn  float64 // a sum of what has been drawn
}

func newSlimes() *slimes {
	c := &slimes{random: rand.New(rand.NewPCG(1, 1))}
	for i := range slimeCount {
		c.all = append(c.all, &slime{x: float64(i % 640), y: float64(i % 360), facing: float64(i%2*2 - 1)})
	}
	return c
}

func (c *slimes) think() {
	for range changesPerFrame {
		c.all[c.random.IntN(slimeCount)].wanted ^= 1
	}
}

//go:noinline
func (c *slimes) draw(m *[6]float64, cell int) { c.drawn += m[0] + m[2] + m[5] + float64(cell) }

//go:noinline // or the compiler inlines less into the frame than it would in a game
func (c *slimes) animated(b *testing.B, read, handled bool) bench.Load {
	s := co.New()
	g := s.NewGroup()
	for _, one := range c.all {
		if one.animator = anim.New(g, slimeRig, nil); handled {
			one.animator.OnCue("step", func() {})
		}
	}
	return func() int {
		bench.Must(b, s.Tick(slimeFrame))
		c.think()
		for _, one := range c.all {
			one.animator.Set(slimeStates[one.wanted])
			if read {
				for p := range one.animator.Parts(anim.At(one.x, one.y).Scale(one.facing, 1)) {
					c.draw(&p.Matrix, p.Cell)
				}
			}
		}
		return slimeCount
	}
}

func (c *slimes) byHand(read bool) bench.Load {
	tags, local := [2][]int{slimeSprite.Tags["idle"], slimeSprite.Tags["walk"]}, &[6]float64{1, 0, 0, 0, 1, 12}
	return func() int {
		c.think()
		for _, one := range c.all {
			if one.clock += slimeFrame; one.wanted != one.state {
				one.state, one.step, one.clock = one.wanted, 0, 0
			}
			tag := tags[one.state]
			for d := slimeSprite.Cells[tag[one.step]].Duration; one.clock >= d; d = slimeSprite.Cells[tag[one.step]].Duration {
				one.clock, one.step = one.clock-d, (one.step+1)%len(tag)
			}
			if read {
				p, l := [6]float64{one.facing, 0, one.x, 0, 1, one.y}, local
				c.draw(&[6]float64{
					p[0]*l[0] + p[1]*l[3], p[0]*l[1] + p[1]*l[4], p[0]*l[2] + p[1]*l[5] + p[2],
					p[3]*l[0] + p[4]*l[3], p[3]*l[1] + p[4]*l[4], p[3]*l[2] + p[4]*l[5] + p[5],
				}, tag[one.step])
			}
		}
		return slimeCount
	}
}

func BenchmarkAnimators(b *testing.B) {
	compare := func(name string, read, handled bool) {
		b.Run(name, func(b *testing.B) {
			animated, byHand := newSlimes(), newSlimes()
			work, base := animated.animated(b, read, handled), byHand.byHand(read)
			bench.Times(600, work)() // until half of them walk
			bench.Times(600, base)()
			if animated.drawn != byHand.drawn {
				b.Fatalf("the animators drew %v, and the counters %v", animated.drawn, byHand.drawn)
			}
			bench.Compare(b, work, base)
		})
	}
	compare("read", true, false)
	compare("read with handlers", true, true)
	compare("not read", false, false)
	b.Run("memory", func(b *testing.B) {
		bench.Once(b, func() map[string]float64 {
			c := newSlimes()
			defer runtime.KeepAlive(c)
			return map[string]float64{"B/animator": bench.BytesEach(slimeCount, func() { bench.Times(600, c.animated(b, true, true))() })}
		})
	})
}
