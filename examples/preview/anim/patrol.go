package anim

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// A Vec is a place or an offset, in pixels.
type Vec struct{ X, Y float64 }

// A Patrol is a guard who walks a path, with a drone on a spring behind him, and a gong at the end.
type Patrol struct {
	Path           []Vec
	Guard          Vec
	DroneX, DroneY tween.Spring
	Gong           tween.Spring // its swing, in pixels
	Tremor         Vec          // of the whole picture

	sheet   *tune.Sheet
	effects *co.Group
	quakes  int
}

// NewPatrol returns a patrol whose shakes run in g.
func NewPatrol(g *co.Group, sheet *tune.Sheet, path ...Vec) *Patrol {
	p := &Patrol{Path: path, Guard: path[0], sheet: sheet, effects: g}
	for _, spring := range []*tween.Spring{&p.DroneX, &p.DroneY, &p.Gong} {
		spring.Period = sheet.Duration("spring/period", 600*time.Millisecond)
		spring.Bounce = sheet.Number("spring/bounce", 0.6, 0, 0.9)
	}
	p.DroneX.Value, p.DroneY.Value = p.Guard.X, p.Guard.Y
	return p
}

// Run walks the path and strikes the gong.
func (p *Patrol) Run() wait.Instruction {
	walk := tween.Along(&p.Guard, nil, p.sheet.Number("walk/speed", 320, 60, 900), p.Path...)
	strike := wait.Do(func() {
		p.Gong.Velocity = 600
		p.Quake()
	})
	return wait.Race(
		wait.Named("guard", wait.Sequence(walk, strike, p.Gong.To(0))),
		wait.Named("drone", wait.All(
			p.DroneX.Follow(func() float64 { return p.Guard.X }),
			p.DroneY.Follow(func() float64 { return p.Guard.Y }),
		)),
	)
}

// Quake shakes the picture. Quakes may overlap.
func (p *Patrol) Quake() {
	size, length := p.sheet.Number("shake/size", 12, 0, 40), p.sheet.Duration("shake/length", 600*time.Millisecond)
	p.quakes++
	p.effects.Play(tween.Shake(&p.Tremor, size, length, p.quakes)).Named("quake")
}
