package pairs_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// These circumstances change how time passes, and must change nothing on the row's own clock.

var rates = []int{1, 7, 24, 30, 50, 144}

func (circumstances) AtOtherRates(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, rate := range rates {
		switch w := newWorld(t, rate).begin(r); r.ending {
		case tickCount, lastStage:
			require.Equal(t, plain.frame(), w.finishAt(plainRate).frame(), "frames at %d a second", rate)
		case poll, realWork:
			lag := map[ending]int{poll: 1, realWork: 2}[r.ending]
			require.Equal(t, framesIn(length, rate)+lag, w.finish().frame(), "frames at %d a second", rate)
			require.Equal(t, plain.texts(), w.texts())
		default:
			require.Equal(t, plain.notes, w.finish().notes, "at %d a second", rate)
			requireLook(t, plain.last(), w.last(), "at %d a second", rate)
			for frame, got := range w.looks {
				if same := frame * plainRate / rate; frame*plainRate%rate == 0 && same < plain.frame() {
					requireLook(t, plain.looks[same], got, "in frame %d at %d a second", frame, rate)
				}
			}
		}
	}
}

func (circumstances) UnderAHostThatSleeps(t *testing.T, r row) {
	if r.ending == neverAlone {
		return
	}
	plain, w := plainPlay(t, r), newWorld(t, plainRate).begin(r)
	for ticks := 0; !w.task.Done(); ticks++ {
		require.LessOrEqual(t, ticks, 2*plain.frame()+2)
		if w.Ready {
			w.jobs.finish()
		}
		in, needed := w.s.NextTick()
		require.True(t, needed, "the host would sleep for ever")
		if in == 0 {
			in = w.dt()
		}
		require.NoError(t, w.tick(in))
	}
	require.Equal(t, plain.texts(), w.texts())
	if r.isTimed() {
		require.Equal(t, plain.notes, w.notes)
		requireLook(t, plain.last(), w.look())
	}
}

// pausedFrames make a whole number of nanoseconds, and outlast a row.
const pausedFrames = 24

func (circumstances) Paused(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for how, pause := range map[string]func(*world) (resume func()){
		"its group":     func(w *world) func() { w.stage.Pause(); return w.stage.Resume },
		"the scheduler": func(w *world) func() { w.s.Pause(); return w.s.Resume },
		"by another":    func(w *world) func() { return w.s.Play(w.stage.PauseDuring(wait.Forever())).Stop },
		"its task": func(w *world) func() {
			since := w.clock()
			w.eachTask((*co.Task).Pause)
			return func() {
				w.eachTask((*co.Task).Resume)
				w.began += w.clock() - since
			}
		},
	} {
		for _, frame := range plain.moments() {
			w := newWorld(t, plainRate).begin(r).frames(frame)
			resume := pause(w)
			w.requireStill(pausedFrames)
			resume()
			requireStory(t, plain, w.finish(), how, frame)
		}
	}
}

func (w *world) eachTask(f func(*co.Task)) {
	f(w.task)
	for _, helper := range w.helpers {
		f(helper)
	}
}

// requireStill requires that n frames change nothing, and that the host could then sleep.
func (w *world) requireStill(n int) {
	w.t.Helper()
	look, notes := w.look(), len(w.notes)
	w.idle(n)
	require.Equal(w.t, look, w.look(), "it has moved")
	require.Empty(w.t, w.notes[notes:])
	in, needed := w.s.NextTick()
	require.False(w.t, needed, "a tick is needed in %v:\n%v", in, lazily(w.dump))
}

// lazily is text that is made only if a failure prints it.
type lazily func() string

func (f lazily) String() string { return f() }

// Scaled plays at the rate that makes each frame of the stage as long as one of plain play.
func (circumstances) Scaled(t *testing.T, r row) {
	if strings.HasPrefix(r.name, "wait.Unscaled") {
		return
	}
	plain := plainPlay(t, r)
	for rate, scale := range map[int]func(*world){
		2 * plainRate: func(w *world) { w.stage.SetScale(2) },
		plainRate / 2: func(w *world) { w.s.Play(w.stage.ScaleDuring(0.5, wait.Forever())) },
		plainRate / 4: func(w *world) { w.s.SetScale(0.125); w.stage.SetScale(2) },
	} {
		requireStory(t, plain, newWorld(t, rate).with(scale).begin(r).finishAt(plainRate), rate)
		for _, frame := range plain.moments() {
			w := newWorld(t, plainRate).begin(r).frames(frame - frame%3) // so that no part of a nanosecond is carried
			w.rate = rate
			requireStory(t, plain, w.with(scale).finishAt(plainRate), rate, frame)
		}
	}
}

func (w *world) with(f func(*world)) *world {
	f(w)
	return w
}

func (circumstances) AtScaleZero(t *testing.T, r row) {
	if strings.HasPrefix(r.name, "wait.Unscaled") {
		return
	}
	plain, w := plainPlay(t, r), newWorld(t, plainRate)
	w.stage.SetScale(0)
	w.begin(r).idle(pausedFrames)
	if r.ending == tickCount || r.ending == lastStage {
		require.True(t, w.task.Done(), "frames go on")
		return
	}
	w.stage.SetScale(1)
	requireStory(t, plain, w.finish())
}

func (circumstances) Unscaled(t *testing.T, r row) {
	plain := plainPlay(t, r)
	for _, scale := range []float64{0, 0.3, 5} {
		w := newWorld(t, plainRate).unscaledAt(scale).begin(r, unscaled).frames(5)
		w.stage.SetScale(2 * scale)
		requireStory(t, plain, w.finish(), scale)
	}
}

// unscaledAt scales the stage, and has the helpers and the story ignore that.
func (w *world) unscaledAt(scale float64) *world {
	w.stage.SetScale(scale)
	w.unscaled, w.clock = true, w.s.Now
	return w
}
