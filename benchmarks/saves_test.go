package benchmarks

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/internal/bench"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

// A duel is a card battle of nine turns. Its hand follows a layout on springs, so a wait ends in every frame.
type duel struct {
	Progress    save.Progress
	Hero, Enemy int

	hand  [5]tween.Spring
	reach float64
}

func (d *duel) attack(g *co.Group, name string, health *int) wait.Instruction {
	hit := func() {
		*health--
		g.Start(co.Script(func(await co.Await) { // the damage number
			for range 20 {
				await(wait.Frame())
			}
		}))
	}
	lunge := tween.Keys("reach", &d.reach).At(0, 0, nil).At(400*time.Millisecond, 80, tween.InQuad).At(time.Second, 0, tween.OutQuad)
	return save.Clip(name, tween.NewClip(lunge, tween.Cue("hit", hit, 400*time.Millisecond)).FromStart())
}

func (d *duel) play(g *co.Group) {
	turn := co.Call(func(await co.Await) {
		await(save.Timer("think", time.Second))
		await(d.attack(g, "strike", &d.Enemy))
		await(save.If("reply", func() bool { return d.Enemy > 0 }, d.attack(g, "bite", &d.Hero)))
	})
	scene := []wait.Instruction{save.Run(&d.Progress, save.While("battle", func() bool { return d.Enemy > 0 }, turn))}
	for i := range d.hand {
		d.hand[i].Period = 300 * time.Millisecond
		scene = append(scene, d.hand[i].Follow(func() float64 { return float64(i * d.Enemy) }))
	}
	g.Play(wait.Race(scene...))
}

// BenchmarkSaveEverywhere saves and loads a duel at each of its 1,561 frames, against playing it once.
func BenchmarkSaveEverywhere(b *testing.B) {
	var d *duel
	begin := func(g *co.Group, saved []byte) func() []byte {
		d = &duel{Hero: 20, Enemy: 9}
		if saved != nil {
			bench.Must(b, json.Unmarshal(saved, d))
		}
		d.play(g)
		return func() []byte {
			data, err := json.Marshal(d)
			bench.Must(b, err)
			return data
		}
	}
	check := func() {
		if d.Hero != 12 || d.Enemy != 0 {
			b.Errorf("it ended %d to %d", d.Hero, d.Enemy)
		}
	}
	onePlay := func() int {
		s := co.New()
		defer func() { bench.Must(b, s.Close()) }()
		for begin(s.NewGroup(), nil); s.Len() > 0; {
			bench.Must(b, s.Tick(time.Second/60))
		}
		return 1
	}
	bench.Once(b, func() map[string]float64 {
		play, began := bench.NanosPerUnit(bench.Times(100, onePlay)), time.Now()
		cotest.SaveEverywhere(b, time.Hour, begin, check)
		took := time.Since(began)
		return map[string]float64{"ratio": float64(took) / play, "s": took.Seconds()}
	})
}
