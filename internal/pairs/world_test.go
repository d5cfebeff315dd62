package pairs_test

import (
	"context"
	"encoding/json"
	"testing"

	"image/color"
	"strings"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

const (
	// plainRate is that of plain play, and of a skip.
	plainRate = 60
	// horizon is how long a row is played if it does not end.
	horizon = 2 * time.Second
)

type vec struct{ X, Y float64 }

// A game is the state that rows act on. It is compared after every frame, and it is what a save holds.
type game struct {
	X      float64
	Point  vec
	Tint   color.NRGBA
	Spring tween.Spring
	Result int
	Ready  bool

	Progress, InnerProgress save.Progress
	Played                  time.Duration // before the last load
}

// A look is the game's numbers at one moment.
type look [10]float64

func (g *game) look() look {
	return look{
		g.X, g.Point.X, g.Point.Y, float64(g.Tint.R), float64(g.Tint.G), float64(g.Tint.B), float64(g.Tint.A),
		g.Spring.Value, g.Spring.Velocity, float64(g.Result),
	}
}

// A world plays one row once.
type world struct {
	game
	story
	t *testing.T
	s *co.Scheduler
	// stage holds the row's task and its helpers. aside is an empty group, for rows that act on one.
	stage, aside *co.Group
	task         *co.Task
	helpers      []*co.Task
	caught       error // by a row that catches failures
	held         int   // what the row has opened and not cleaned up

	rate     int
	clock    func() time.Duration // which the story is told by
	began    time.Duration
	unscaled bool // the helpers are
	jobs     jobs
}

func newWorld(t *testing.T, rate int, opts ...co.Option) *world {
	w := &world{t: t, rate: rate}
	w.s = co.New(append([]co.Option{w.jobs.option(), co.MaxSteps(10_000)}, opts...)...)
	w.stage, w.aside = w.s.NewGroup(), w.s.NewGroup()
	w.clock = w.stage.Now
	t.Cleanup(func() {
		require.NoError(t, w.s.Close())
		require.Zero(t, w.held, "a clean-up was lost, or ran twice")
	})
	return w
}

func (w *world) now() time.Duration { return w.clock() - w.began }

// note adds to the story.
func (w *world) note(text string) {
	w.notes = append(w.notes, note{text, w.now()})
	if w.s.Skipping() {
		w.muted++
	}
}

// say returns a function that notes text.
func (w *world) say(text string) func() { return func() { w.note(text) } }

// hold counts something as open until the result is called.
func (w *world) hold() (release func()) {
	w.held++
	return func() { w.held-- }
}

// later has another task call f when the row has lasted for length, and returns that task.
func (w *world) later(f func()) *co.Task { return w.laterIn(w.stage, f) }

func (w *world) laterIn(g *co.Group, f func()) *co.Task {
	step := wait.Sequence(wait.Duration(max(length-w.Played, 1)), wait.Do(f))
	if w.unscaled {
		step = wait.Unscaled(step)
	}
	w.helpers = append(w.helpers, g.Play(step))
	return w.helpers[len(w.helpers)-1]
}

func (w *world) getReady() { w.Ready = true }

// work returns a step that gives begin a function to run on a goroutine. That returns after length.
func (w *world) work(begin func(func(context.Context) error) wait.Instruction) wait.Instruction {
	w.later(w.getReady)
	return w.jobs.step(begin)
}

// begin starts the row, inside the wraps. The first of those is the innermost.
func (w *world) begin(r row, wraps ...wrap) *world { return w.beginFrom(nil, r, wraps...) }

// beginFrom is begin in a loaded game, unless saved is nil.
func (w *world) beginFrom(saved []byte, r row, wraps ...wrap) *world {
	w.began = w.clock()
	w.load(saved) // for the helpers
	step := r.build(w)
	w.load(saved) // over whatever the row has set up
	for _, wrap := range wraps {
		step = wrap(w, step)
	}
	w.task = w.stage.Play(step)
	w.helpers = append(w.helpers, w.stage.Play(wait.Sequence(w.task.UntilDone(), wait.Do(w.say(theEnd)))))
	w.looks = []look{w.look()}
	return w
}

func (w *world) load(saved []byte) {
	if saved != nil {
		require.NoError(w.t, json.Unmarshal(saved, &w.game))
	}
}

func (w *world) save() []byte {
	before := w.Played
	w.Played += w.now()
	saved, err := json.Marshal(&w.game)
	require.NoError(w.t, err)
	w.Played = before
	return saved
}

// tick is one tick that is no part of the story's looks.
func (w *world) tick(dt time.Duration) error {
	if w.Ready {
		w.jobs.finish()
	}
	return w.s.Tick(dt)
}

func (w *world) dt() time.Duration { return time.Second / time.Duration(w.rate) }

// idle is n frames that are no part of the story's looks.
func (w *world) idle(n int) {
	for range n {
		require.NoError(w.t, w.tick(w.dt()))
	}
}

// frames plays n frames, or to the row's end.
func (w *world) frames(n int) *world {
	for ; n > 0 && !w.task.Done(); n-- {
		w.idle(1)
		w.looks = append(w.looks, w.look())
	}
	return w
}

// finishAt plays to the row's end, or until the story has as many frames as the horizon has at the given rate.
func (w *world) finishAt(rate int) *world { return w.frames(framesIn(horizon, rate) - w.frame()) }

func (w *world) finish() *world { return w.finishAt(w.rate) }

func framesIn(d time.Duration, rate int) int { return int(d * time.Duration(rate) / time.Second) }

// failure plays to the row's end, and returns the error that it ended with.
func (w *world) failure() error {
	for range framesIn(horizon, w.rate) {
		if err := w.tick(w.dt()); err != nil || w.task.Done() {
			break
		}
	}
	return w.task.Err()
}

func (w *world) dump() string {
	var text strings.Builder
	require.NoError(w.t, w.s.Dump(&text))
	return text.String()
}

// plainPlay is the oracle.
func plainPlay(t *testing.T, r row) *world { return newWorld(t, plainRate).begin(r).finish() }
