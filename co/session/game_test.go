package session_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

func TestMain(m *testing.M) { testkit.Main(m, 30) }

var long = flag.Bool("long", false, "kill 400 times, cut files at every byte, and store tens of megabytes")

const dt = time.Second / 60

type state struct {
	Level, Gold int
	Receipt     string `json:",omitempty"`
}

// A game has a walker, whose script and place no checkpoint stores. The stored samples are of it, so it must not change.
type game struct {
	openingLevel int // Level goes up before a checkpoint, which may then wait for a purchase
	*session.Chapter
	state
	x       float64
	strides int
	press   func(key string)
}

// A host plays a game through its chapters and launches.
type host struct {
	*session.Session
	t       testing.TB
	options session.Options
	game    *game
	begins  int

	patch     func(*game) error // is called at the end of each begin
	purchase  func(context.Context) (string, error)
	purchases atomic.Int32
}

func (h *host) begin(c *session.Chapter) error {
	g := &game{Chapter: c, state: state{Level: 1}}
	h.game = g
	h.begins++
	if err := c.Keep(&g.state); err != nil {
		return err
	}
	g.openingLevel = g.Level
	dice := rand.New(rand.NewPCG(tape.Value(c.Tape, "seed", rand.Uint64), 0))
	g.press = tape.Input(c.Tape, "press", func(key string) { h.act(g, key) })
	c.Start(co.Script(func(await co.Await) {
		for {
			await(tween.To(&g.x, float64(dice.IntN(100)), c.Sheet.Duration("stride", 300*time.Millisecond), nil))
			g.strides++
			g.Gold += dice.IntN(10)
		}
	})).Named("walker")
	if h.patch != nil {
		return h.patch(g)
	}
	return nil
}

func (h *host) act(g *game, key string) {
	switch key {
	case "coin":
		g.Gold += 1000
	case "exit":
		g.Start(co.Script(func(await co.Await) {
			await(wait.Frame())
			g.Level++
			defer func() { g.Level = -1 }() // which no checkpoint sees
			await(g.Checkpoint())
		}))
	case "trap":
		g.Play(wait.Sequence(wait.Frames(2), wait.Fail(errors.New("a trap"))))
	case "buy":
		g.Start(co.Script(func(await co.Await) {
			var err error
			await(wait.Try(&err, tape.Once(g.Tape, "buy", &g.Receipt, func(ctx context.Context) (string, error) {
				h.purchases.Add(1)
				return h.purchase(ctx)
			})))
			if err != nil {
				g.Receipt = err.Error()
			}
		}))
	}
}

func newHost(t testing.TB, dir string) *host {
	h := &host{t: t, options: session.Options{Dir: dir}}
	h.purchase = func(context.Context) (string, error) { return "paid", nil }
	t.Cleanup(func() {
		if h.Session != nil {
			assert.NoError(t, h.Close())
		}
	})
	return h
}

func (h *host) open() *host {
	h.t.Helper()
	var err error
	h.Session, err = session.Open(h.options, h.begin)
	require.NoError(h.t, err)
	return h
}

func (h *host) play(frames int) *host {
	h.t.Helper()
	for range frames {
		require.NoError(h.t, h.Tick(dt))
	}
	return h
}

func (h *host) press(key string) *host {
	h.game.press(key)
	return h
}

// playUntil is for what waits on another goroutine.
func (h *host) playUntil(done func() bool) *host {
	h.t.Helper()
	for began := time.Now(); !done(); time.Sleep(200 * time.Microsecond) {
		require.Less(h.t, time.Since(began), time.Minute)
		h.play(1)
	}
	return h
}

// tryCatchUp returns the errors of the ticks.
func (h *host) tryCatchUp() (err error) {
	for h.Behind() > 0 {
		err = errors.Join(err, h.Tick(0))
	}
	return err
}

func (h *host) catchUp() *host {
	h.t.Helper()
	require.NoError(h.t, h.tryCatchUp())
	return h
}

// look is all that a player could see.
func (h *host) look() string {
	return fmt.Sprint("frame ", h.Frame(), h.game.state, h.game.x, h.game.strides)
}
