package recipes

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/preview"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func tapeScene(file []byte, length time.Duration) preview.Scene {
	return preview.Scene{Name: "A player's run", Size: image.Pt(320, 20), Length: length, Setup: func(st *preview.Stage) error {
		s := co.New() // a tape needs a scheduler of its own
		st.Cleanup(func() { _ = s.Close() })
		t, err := tape.Play(s, bytes.NewReader(file))
		if err != nil {
			return err
		}
		st.Draw(newGame(s.NewGroup(), t).draw)
		st.Start(co.Script(func(await co.Await) {
			for ; ; await(wait.Frame()) {
				for s.Now() < st.Now() { // the player's frames may be longer or shorter than the stage's
					if err := t.Step(); errors.Is(err, tape.ErrEnd) {
						return
					} else if err != nil {
						st.Play(wait.Fail(err)) // shown on the timeline
						break
					}
				}
			}
		}))
		return nil
	}}
}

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

func (g *Game) draw(dst *image.RGBA) error {
	for _, wolf := range g.state.wolves {
		dst.Set(160+int(wolf), 5, color.White)
	}
	dst.Set(160+int(g.state.hero), 15, color.White)
	return nil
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

func TestATapeInASceneShowsThePlayersRunAtEachReplay(t *testing.T) {
	played, file := playAndRecord(t, 2*time.Second)
	want := image.NewRGBA(image.Rect(0, 0, 320, 20))
	require.NoError(t, played.draw(want))
	var first, second bytes.Buffer
	scene := tapeScene(file, 3*time.Second)
	require.NoError(t, preview.WriteGIF(&first, scene))
	require.NoError(t, preview.WriteGIF(&second, scene)) // which is how the page goes back
	assert.True(t, bytes.Equal(first.Bytes(), second.Bytes()))

	film, err := gif.DecodeAll(&first)
	require.NoError(t, err)
	shown := image.NewRGBA(want.Rect)
	for i, frame := range film.Image {
		draw.Draw(shown, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if film.Disposal[i] == gif.DisposalBackground && i < len(film.Image)-1 {
			draw.Draw(shown, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		}
	}
	white := color.RGBA{255, 255, 255, 255}
	for x := range 320 {
		assert.Equal(t, want.At(x, 5) == white, shown.At(x, 5) == white, "the wolves end where they did, at %d", x)
	}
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
