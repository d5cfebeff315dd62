package recipes

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// A Tape holds the keys that were pressed in each frame.
type Tape map[int64][]string

func (g *Game) step(tape Tape, keys []string) error {
	err := g.scheduler.Tick(time.Second / 60)
	for _, key := range keys {
		tape[g.scheduler.Frame()] = append(tape[g.scheduler.Frame()], key)
		g.keys.Push(key)
	}
	return err
}

func (g *Game) replay(tape Tape, frames int64) error {
	for g.scheduler.Frame() < frames {
		if err := g.step(Tape{}, tape[g.scheduler.Frame()+1]); err != nil {
			return err
		}
	}
	return nil
}

// A Game is a hero whom keys move, and twenty wolves that roam and bite.
type Game struct {
	scheduler *co.Scheduler
	keys      co.Queue[string]
	state     struct {
		hero   float64
		wolves [20]float64
		bites  int
	}
}

func newGame(tb testing.TB) *Game {
	const seed = 1
	g, random := &Game{scheduler: co.New()}, rand.New(rand.NewPCG(seed, 0))
	tb.Cleanup(func() { require.NoError(tb, g.scheduler.Close()) })
	g.scheduler.Start(co.Script(func(await co.Await) {
		for {
			var key string
			await(g.keys.Pop(&key))
			await(tween.To(&g.state.hero, g.state.hero+map[string]float64{"left": -7, "right": 7}[key], time.Second/4, tween.OutQuad))
		}
	}))
	for i := range g.state.wolves {
		g.scheduler.Start(co.Script(func(await co.Await) {
			for wolf := &g.state.wolves[i]; ; {
				await(tween.Toward(wolf, g.state.hero+100*random.NormFloat64(), 50))
				if gap := *wolf - g.state.hero; -10 < gap && gap < 10 {
					g.state.bites++
				}
				await(wait.Seconds(random.Float64()))
			}
		}))
	}
	return g
}

const fortyMinutes = 40 * 60 * 60

func playAndRecord(tb testing.TB) (*Game, Tape) {
	g, tape, player := newGame(tb), Tape{}, rand.New(rand.NewPCG(7, 7))
	for range fortyMinutes {
		var keys []string
		if player.IntN(30) == 0 {
			keys = append(keys, []string{"left", "right"}[player.IntN(2)])
		}
		require.NoError(tb, g.step(tape, keys))
	}
	return g, tape
}

func TestAReplayEndsInTheSameState(t *testing.T) {
	played, tape := playAndRecord(t)
	replayed, withoutInput := newGame(t), newGame(t)
	require.NoError(t, replayed.replay(tape, fortyMinutes))
	require.NoError(t, withoutInput.replay(nil, fortyMinutes))
	assert.Equal(t, played.state, replayed.state)
	assert.NotEqual(t, played.state, withoutInput.state)
}

// BenchmarkReplay reports how many times faster than play a replay runs.
func BenchmarkReplay(b *testing.B) {
	_, tape := playAndRecord(b)
	b.ResetTimer()
	for range b.N {
		require.NoError(b, newGame(b).replay(tape, fortyMinutes))
	}
	b.ReportMetric(float64(b.N)*float64(40*time.Minute)/float64(b.Elapsed()), "×play")
}
