package recipes

import (
	"bytes"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// A Game is a hero whom keys move, and twenty wolves that roam and bite.
type Game struct {
	press func(key string)
	keys  co.Queue[string]
	state struct {
		hero   float64
		wolves [20]float64
		bites  int
	}
}

func newGame(group *co.Group, t *tape.Tape) *Game {
	g, random := new(Game), rand.New(rand.NewPCG(tape.Value(t, "seed", rand.Uint64), 0))
	g.press = tape.Input(t, "press", g.keys.Push)
	group.Start(co.Script(func(await co.Await) {
		for {
			var key string
			await(g.keys.Pop(&key))
			await(tween.To(&g.state.hero, g.state.hero+map[string]float64{"left": -7, "right": 7}[key], time.Second/4, tween.OutQuad))
		}
	}))
	for i := range g.state.wolves {
		group.Start(co.Script(func(await co.Await) {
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

// playAndRecord plays at 60 frames a second.
func playAndRecord(tb testing.TB, length time.Duration) (*Game, []byte) {
	var file bytes.Buffer
	s, player := co.New(), rand.New(rand.NewPCG(7, 7))
	g := newGame(s.NewGroup(), tape.Record(s, &file))
	for s.Now() < length {
		if player.IntN(30) == 0 {
			g.press([]string{"left", "right"}[player.IntN(2)])
		}
		require.NoError(tb, s.Tick(time.Second/60))
	}
	require.NoError(tb, s.Close())
	return g, file.Bytes()
}

func replay(tb testing.TB, file []byte) *Game {
	s := co.New()
	t, err := tape.Play(s, bytes.NewReader(file))
	require.NoError(tb, err)
	g := newGame(s.NewGroup(), t)
	for err == nil {
		err = t.Step()
	}
	require.Equal(tb, tape.ErrEnd, err)
	require.NoError(tb, s.Close())
	return g
}

func TestAReplayEndsInTheSameState(t *testing.T) {
	played, file := playAndRecord(t, 2*time.Minute)
	assert.Equal(t, played.state, replay(t, file).state)
	assert.NotZero(t, played.state.wolves[0])
}

// BenchmarkReplay reports how many times faster than play a replay runs.
func BenchmarkReplay(b *testing.B) {
	const length = 40 * time.Minute
	_, file := playAndRecord(b, length)
	b.ResetTimer()
	for range b.N {
		replay(b, file)
	}
	b.ReportMetric(float64(b.N)*float64(length)/float64(b.Elapsed()), "×play")
}
