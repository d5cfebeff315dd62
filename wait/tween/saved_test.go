package tween_test

import (
	"encoding/json"
	"fmt"
	"image/color"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

type puppet struct {
	Progress save.Progress
	X, Angle float64
	Ink      color.NRGBA
	Heard    []string
}

func (p *puppet) clip() *tween.Clip {
	cue := func(name string, at ...time.Duration) tween.Track {
		return tween.Cue(name, func() { p.Heard = append(p.Heard, name) }, at...)
	}
	return tween.NewClip(
		ramp(&p.X), tween.AngleKeys("angle", &p.Angle, 360).At(0, 10, nil), cue("a", 0, 200*milli), cue("b", 200*milli, 700*milli), cue("end", time.Second),
		tween.Nest(100*milli, tween.NewClip(tween.ColorKeys("ink", &p.Ink).At(0, color.NRGBA{R: 200, A: 200}, nil), cue("a", 100*milli))),
	)
}

func (p *puppet) String() string { return fmt.Sprintf("%.6f %.6f %v %v", p.X, p.Angle, p.Ink, p.Heard) }

// A save from a timer falls between two frames, and can fall on a cue that has not been called.
func TestAPlayThatIsSavedAtAnyInstantGoesOnAsItWouldHave(t *testing.T) {
	const tick = 300 * milli
	for name, script := range map[string]func(c *tween.Clip) wait.Instruction{
		"there and back": func(c *tween.Clip) wait.Instruction {
			return wait.Sequence(save.Clip("open", c.Forward()), save.Clip("close", c.Backward()))
		},
		"sections": func(c *tween.Clip) wait.Instruction {
			return wait.Sequence(save.Clip("1", c.Section("", "b")), save.Clip("2", c.Section("b", "end")), save.Clip("3", c.Section("end", "b")))
		},
		"a long fade": func(c *tween.Clip) wait.Instruction { return save.Clip("blend", c.Blend(2*time.Second)) },
		"taken over": func(c *tween.Clip) wait.Instruction {
			return wait.All(save.Clip("open", c.FromStart()), wait.Sequence(save.Timer("wait", 650*milli), save.Clip("close", c.Backward())))
		},
	} {
		// finish returns the state after each tick, of which the first has a length of its own.
		finish := func(s *co.Scheduler, p *puppet, task *co.Task, first time.Duration) (states []string) {
			for dt := first; !task.Done(); dt = tick {
				require.NoError(t, s.Tick(dt))
				states = append(states, p.String())
			}
			require.NoError(t, s.Close())
			return states
		}
		for at := 50 * milli; at < 1300*milli; at += 50 * milli {
			var saved []byte
			s, played := co.New(), &puppet{X: -50, Angle: 350, Ink: color.NRGBA{B: 255, A: 255}}
			s.Play(wait.Sequence(wait.Duration(at), wait.Do(func() {
				var err error
				saved, err = json.Marshal(played)
				require.NoError(t, err)
			})))
			want := finish(s, played, s.Play(save.Run(&played.Progress, script(played.clip()))), tick)

			s, loaded := co.New(), new(puppet)
			require.NoError(t, json.Unmarshal(saved, loaded))
			ticksBefore := (at - 1) / tick
			got := finish(s, loaded, s.Play(save.Run(&loaded.Progress, script(loaded.clip()))), (ticksBefore+1)*tick-at)
			assert.Equal(t, want[ticksBefore:], got, "%s, saved at %v: %s", name, at, saved)
		}
	}
}
