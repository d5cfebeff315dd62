package session_test

import (
	"bytes"
	"context"
	"errors"
	"log"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
)

// The tests of this file use no files, and run as WebAssembly too.

func inMemory(t *testing.T) *host { return newHost(t, "").open() }

// reload goes through Save and Load.
func (h *host) reload() *host {
	h.t.Helper()
	require.NoError(h.t, h.Load(h.Save()))
	return h
}

// only opens a session whose begin is just setUp.
func only(t *testing.T, setUp func(c *session.Chapter), opts ...co.Option) *host {
	s, err := session.Open(session.Options{Scheduler: opts}, func(c *session.Chapter) error {
		setUp(c)
		return nil
	})
	require.NoError(t, err)
	h := newHost(t, "")
	h.Session = s
	return h
}

func TestALoadGoesOnJustAsTheSavedGameDoes(t *testing.T) {
	for _, frames := range []int{0, 1, 59, 60, 130} {
		a, b := inMemory(t).play(frames).press("coin"), inMemory(t).play(7)
		require.NoError(t, b.Load(a.Save()))
		assert.EqualValues(t, frames, b.Behind())
		assert.Equal(t, frames > 0, b.game.Tape.Playing())
		assert.Equal(t, a.look(), b.catchUp().look())
		assert.False(t, b.game.Tape.Playing())
		assert.Equal(t, a.play(100).look(), b.play(100).look())
		assert.Equal(t, a.look(), b.reload().catchUp().look(), "from a tape that went live once")
	}
}

func TestInputsDoNothingDuringACatchUp(t *testing.T) {
	h := inMemory(t).press("coin").play(10)
	want := h.look()
	h.reload().press("coin")
	assert.Zero(t, h.game.Gold, "not even the one that is next on the tape")
	assert.Equal(t, want, h.catchUp().look())
}

func TestACatchUpLeavesTheHostItsFrames(t *testing.T) {
	h := only(t, func(c *session.Chapter) {
		c.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
			if c.Tape.Playing() {
				time.Sleep(16 * time.Millisecond)
			}
		}))))
	}).play(5).reload().play(1)
	assert.Contains(t, []int64{3, 4}, h.Behind())
}

func TestRewindGoesBackToAnyFrame(t *testing.T) {
	h := inMemory(t)
	looks := []string{h.look()}
	for range 70 {
		looks = append(looks, h.press("coin").play(1).look())
	}
	for _, frame := range []int64{70, 61, 60, 59, 1, 0} {
		require.NoError(t, h.Rewind(frame))
		assert.Equal(t, looks[frame], h.catchUp().look())
		assert.ErrorContains(t, h.Rewind(frame+1), "pass one from 0 to")
	}
	assert.Equal(t, looks[1], h.press("coin").play(1).look(), "with the same seed")
}

func TestASaveThatIsCutAtAnyByteLoadsAtItsLastWholeFrameOrIsRefused(t *testing.T) {
	h := inMemory(t).press("exit").play(1)
	looks := []string{h.look()}
	for range 3 {
		looks = append(looks, h.press("coin").play(1).look())
	}
	whole, frames := h.Save(), 0
	for end := range whole {
		if err := h.Load(whole[:end]); err != nil {
			require.ErrorContains(t, err, "cut short")
			require.Zero(t, frames)
			continue
		}
		require.Contains(t, []int{frames, frames + 1}, int(h.Behind()))
		frames = int(h.Behind())
		require.Equal(t, looks[frames], h.catchUp().look())
	}
	assert.Equal(t, 3, frames)
}

func TestABadArgumentChangesNothing(t *testing.T) {
	plain := new(bytes.Buffer)
	s := co.New()
	tape.Record(s, plain)
	require.NoError(t, errors.Join(s.Tick(dt), s.Close()))

	h := inMemory(t).press("exit").play(20).press("coin")
	want, saved := h.look(), string(h.Save())
	for says, bad := range map[string]string{
		"no saved session":          "",
		"is cut short":              saved[:200],
		"and not save.json":         `{"Level": 3}`,
		"not a session's":           plain.String(),
		"session format is 2":       strings.Replace(saved, `format","is":1`, `format","is":2`, 1),
		"is damaged":                strings.Replace(saved, "[16666666]", "[x]", 1),
		"does not fit":              strings.Replace(saved, `Level\":2`, `Level\":[]`, 1),
		"checkpoint on the tape is": strings.Replace(saved, `Level\":2`, `Level\":`, 1),
		"the sheet on the tape":     strings.Replace(saved, `{"text":""}`, `{"text":"["}`, 1),
	} {
		assert.ErrorContains(t, h.Load([]byte(bad)), says)
		assert.Equal(t, want, h.look(), says)
		assert.Zero(t, h.Behind())
	}
	assert.Error(t, h.Rewind(-1))
	assert.Error(t, h.Tick(-1))
	assert.Equal(t, h.play(5).look(), h.reload().catchUp().look())
}

func TestLoadOfNilBeginsANewGame(t *testing.T) {
	h := inMemory(t).press("exit").play(20)
	require.NoError(t, h.Load(nil))
	assert.Equal(t, state{Level: 1}, h.game.state)
	assert.Zero(t, h.Frame())
}

func TestACheckpointEndsTheChapterWithItsTick(t *testing.T) {
	h := inMemory(t).play(5).press("coin").press("exit")
	first := h.game
	h.play(1)
	assert.Equal(t, state{Level: 2, Gold: 1000}, h.game.state, "as it was before the clean-up")
	assert.Equal(t, -1, first.Level)
	assert.Zero(t, h.Frame())

	first.press("coin")
	assert.Equal(t, []int{1000, 2000}, []int{first.Gold, h.game.Gold}, "an old input reaches the current game")
	require.NoError(t, h.Checkpoint())
	assert.Equal(t, []int{3, 2000}, []int{h.begins, h.game.Gold})
	first.press("coin")
	assert.Equal(t, 3000, h.reload().game.Gold)
}

func TestACheckpointWaitsInASkipAndIsOverAtOnceInBegin(t *testing.T) {
	var notes []string
	var kept struct{ Progress save.Progress }
	var skip func(time.Duration)
	h := only(t, func(c *session.Chapter) {
		kept.Progress = save.Progress{}
		require.NoError(t, c.Keep(&kept))
		say := func(word string) wait.Instruction {
			return save.Step(word, wait.Do(func() { notes = append(notes, word) }))
		}
		skip = tape.Input(c.Tape, "skip", c.Skip)
		c.Play(save.Run(&kept.Progress, wait.Sequence(
			say("before"), save.Timer("scene", time.Minute), save.Step("checkpoint", c.Checkpoint()), say("after"), wait.Forever(),
		)))
	})
	skip(time.Hour)
	assert.Equal(t, []string{"before"}, notes)
	h.play(1)
	assert.Equal(t, []string{"before", "after"}, notes)
	assert.EqualValues(t, 3, h.play(3).Frame())
}

func TestACheckpointWaitsForTheCatchUp(t *testing.T) {
	h := inMemory(t).play(10).press("coin").reload()
	require.NoError(t, h.Checkpoint())
	assert.Zero(t, h.game.Gold)
	assert.Equal(t, []any{int64(0), 1000}, []any{h.catchUp().Frame(), h.game.Gold})
}

func TestAnInputThatBeginCallsIsAppliedAtTheCall(t *testing.T) {
	var seen []int
	h := only(t, func(c *session.Chapter) {
		health := 100
		var heal func(int)
		heal = tape.Input(c.Tape, "heal", func(n int) {
			if health += n; n > 1 {
				heal(1)
			}
		})
		heal(200)
		seen = append(seen, health)
		c.Play(wait.Do(func() { heal(1) }))
		seen = append(seen, health)
	})
	h.play(2).reload().catchUp()
	assert.Equal(t, []int{301, 302, 301, 302}, seen)
}

func TestPlayFallsBackToTheCheckpoint(t *testing.T) {
	once := func(err error) func(*game) error {
		return func(*game) (this error) { this, err = err, nil; return this }
	}
	for name, c := range map[string]struct {
		patch    func(*game) error
		says     string
		diverged bool
	}{
		"a new task":  {func(g *game) error { g.Play(wait.Seconds(1)); return nil }, "had not waited", true},
		"other state": {func(g *game) error { g.Receipt = "new"; return nil }, "hash of the kept state", true},
		"begin fails": {once(errors.New("no such level")), "no such level", false},
	} {
		t.Run(name, func(t *testing.T) {
			h := inMemory(t).press("coin").press("exit").play(1).press("coin").play(10)
			h.patch = c.patch
			var err error
			if c.diverged {
				err = h.reload().tryCatchUp()
			} else {
				err = h.Checkpoint()
			}
			assert.ErrorIs(t, err, session.ErrFellBack)
			assert.ErrorContains(t, err, c.says)
			assert.Equal(t, c.diverged, strings.Contains(err.Error(), "a patch does that"))
			assert.Equal(t, c.diverged, errors.Is(err, tape.ErrDiverged))
			assert.Equal(t, []int{2, 1000}, []int{h.game.Level, h.game.Gold})
			assert.Equal(t, h.play(3).look(), h.reload().catchUp().look())
		})
	}
}

func TestAHashEvery60FramesFindsWhatNoTaskShows(t *testing.T) {
	h := inMemory(t).play(30)
	h.game.Gold++ // not through an input
	saved := h.play(100).Save()
	require.NoError(t, h.Load(saved[:len(saved)-100]))
	assert.ErrorContains(t, h.tryCatchUp(), `in frame 60: the Check "hash of the kept state"`)
}

func TestAStateWithNoJSONFailsOnlyACheckpoint(t *testing.T) {
	var speed float64
	h := only(t, func(c *session.Chapter) {
		speed = 1
		require.NoError(t, c.Keep(&speed))
		c.Play(wait.Sequence(wait.Frame(), wait.Do(func() { speed = math.NaN() })))
	})
	h.play(70).reload().catchUp()
	err := h.Checkpoint()
	assert.ErrorIs(t, err, session.ErrFellBack)
	assert.ErrorContains(t, err, "NaN")
	assert.Equal(t, 1.0, speed)
	h.play(1)
}

func TestASessionWhoseBeginAlwaysFailsSaysSoUntilItIsMended(t *testing.T) {
	h := inMemory(t).play(10)
	want := h.look()
	var poke func(int)
	h.patch = func(g *game) error { poke = tape.Input(g.Tape, "poke", func(int) {}); return nil }
	h.reload().catchUp()
	h.patch = func(*game) error { panic("no art") }
	assert.ErrorContains(t, h.Checkpoint(), "no game is running")
	assert.ErrorContains(t, h.Tick(dt), "no art")
	assert.NotPanics(t, func() { poke(1) })
	h.patch = nil
	assert.Equal(t, want, h.reload().catchUp().look())
}

func TestAFailureOnTheTapeIsToldAgain(t *testing.T) {
	h := inMemory(t).press("trap").play(1)
	assert.ErrorContains(t, h.Tick(dt), "a trap")
	err := h.play(5).reload().tryCatchUp()
	assert.ErrorContains(t, err, "a trap")
	assert.NotErrorIs(t, err, session.ErrFellBack)
	require.NoError(t, h.Rewind(0))
	h.play(10)
}

func TestAnErrorThatTheHostIgnoresIsLoggedOnce(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	h := inMemory(t).press("trap").play(1)
	_ = h.Tick(dt)
	h.play(5)
	assert.Equal(t, 1, strings.Count(logged.String(), "a trap"))
	assert.ErrorContains(t, h.reload().tryCatchUp(), "a trap")
	h.play(1)
	assert.Equal(t, 1, strings.Count(logged.String(), "a trap"), "one that was read is not")
}

func TestWhatACatchUpCouldNotRepeatPanicsInTheFirstPlay(t *testing.T) {
	var c *session.Chapter
	var task *co.Task
	var bell co.Signal
	var queue co.Queue[int]
	h := only(t, func(chapter *session.Chapter) {
		c, task = chapter, chapter.Play(wait.All(bell.UntilFired(), queue.Pop(nil)))
	})
	for name, call := range map[string]func(){
		"tape.Value": func() { tape.Value(c.Tape, "mouse", func() int { return 1 }) },
		"Play":       func() { c.Play(wait.Frame()) },
		"Stop":       task.Stop,
		"Pause":      c.Pause,
		"SetScale":   func() { c.SetScale(2) },
		"Skip":       func() { c.Skip(time.Second) },
		"Fire":       bell.Fire,
		"Push":       func() { queue.Push(1) },
	} {
		assert.Panics(t, call, name)
	}
	tape.Check(c.Tape, "by the host", c.Len())
	h.play(3).reload().catchUp()

	h = only(t, func(c *session.Chapter) { c.Play(wait.Recv(nil, nil, make(chan int))) })
	assert.ErrorContains(t, h.Tick(dt), "tape.Input")
}

func TestOnErrorIsPartOfTheGame(t *testing.T) {
	var c *session.Chapter
	var restarted *co.Task
	h := only(t, func(chapter *session.Chapter) {
		c, restarted = chapter, nil
		c.Play(wait.Sequence(wait.Frame(), wait.Fail(errors.New("lost"))))
	}, co.OnError(func(*co.Task, error) {
		restarted = c.Play(wait.Seconds(tape.Value(c.Tape, "rest", func() float64 { return 1 })))
	}))
	h.play(5).reload().catchUp()
	assert.False(t, restarted.Done())
}

func TestKeep(t *testing.T) {
	open := func(begin func(*session.Chapter) error) error {
		s, err := session.Open(session.Options{}, begin)
		if err == nil {
			return s.Close()
		}
		return err
	}
	for says, begin := range map[string]func(*session.Chapter) error{
		"called already":       func(c *session.Chapter) error { return errors.Join(c.Keep(new(int)), c.Keep(new(int))) },
		"a task has started":   func(c *session.Chapter) error { c.Play(wait.Frame()); return c.Keep(new(int)) },
		"pass a pointer":       func(c *session.Chapter) error { return c.Keep(state{}) },
		"drops the field wave": func(c *session.Chapter) error { return c.Keep(&struct{ Runs []*struct{ wave int } }{}) },
		"load as its default":  func(c *session.Chapter) error { return c.Keep(&state{Receipt: "none"}) },
		"cannot be marshalled": func(c *session.Chapter) error { _ = c.Keep(&struct{ F func() }{}); return nil },
	} {
		assert.ErrorContains(t, open(begin), says)
	}
	assert.Panics(t, func() { _ = inMemory(t).game.Keep(new(int)) })

	r := testkit.New(t)
	byHand := &session.Chapter{Group: r.NewGroup()}
	assert.NoError(t, byHand.Keep(nil))
	assert.True(t, byHand.Play(byHand.Checkpoint()).Done())
}

func TestAMapComesBackWithoutItsDefaults(t *testing.T) {
	type hero struct{ Bag map[string]int }
	type kept struct {
		Used, Emptied, Dropped map[string]int
		Party                  []*hero
		Bell                   co.Signal
		Added                  map[string]int
		name                   string `json:"-"`
	}
	fresh := func() map[string]int { return map[string]int{"potion": 1, "rope": 1} }
	var k *kept
	h := only(t, func(c *session.Chapter) {
		k = &kept{Used: fresh(), Emptied: fresh(), Dropped: fresh(), Party: []*hero{{fresh()}}, Added: fresh(), name: "Ann"}
		require.NoError(t, c.Keep(k))
	})
	delete(k.Used, "potion")
	clear(k.Emptied)
	clear(k.Party[0].Bag)
	k.Dropped = nil
	require.NoError(t, h.Checkpoint())
	want := &kept{Used: map[string]int{"rope": 1}, Emptied: map[string]int{}, Party: []*hero{{map[string]int{}}}, Added: fresh(), name: "Ann"}
	assert.Equal(t, want, k)

	require.NoError(t, h.Load(bytes.Replace(h.Save(), []byte("Added"), []byte("Older"), 1)))
	assert.Equal(t, want, k, "a map that a patch has added keeps its default")
}

func TestAStateMayBeLongerThanALineOfATape(t *testing.T) {
	var kept struct{ Map string }
	world := strings.Repeat("é€", 220_000) // which takes two lines
	if *long {
		world = strings.Repeat(world, 16)
	}
	h := only(t, func(c *session.Chapter) {
		kept.Map = ""
		require.NoError(t, c.Keep(&kept))
	})
	kept.Map = world
	require.NoError(t, h.Checkpoint())
	h.reload()
	assert.True(t, kept.Map == world)
}

func TestTheGameCannotCallItsSessionAndNothingWorksAfterClose(t *testing.T) {
	h := newHost(t, "")
	calls := func() []error { return []error{h.Tick(dt), h.Checkpoint(), h.Rewind(0), h.Load(nil)} }
	refused := 0
	allAreRefused := func() {
		for _, err := range append(calls(), h.Close()) {
			assert.ErrorIs(t, err, co.ErrReentrant)
		}
		refused++
	}
	var poke func(int)
	h.patch = func(g *game) error {
		poke = tape.Input(g.Tape, "poke", func(int) { allAreRefused() })
		g.Play(wait.Sequence(wait.Frame(), wait.Do(allAreRefused)))
		if h.Session != nil {
			allAreRefused()
		}
		return nil
	}
	h.open().play(1)
	poke(0)
	require.NoError(t, h.Checkpoint())
	assert.Equal(t, 3, refused)

	require.NoError(t, h.Close())
	for _, err := range calls() {
		assert.ErrorIs(t, err, co.ErrClosed)
	}
	assert.NotEmpty(t, h.Save())
}

func TestAReplayPlaysAFrameATickAndBeginsNoSecondChapter(t *testing.T) {
	live := inMemory(t)
	looks := []string{live.look()}
	for range 70 {
		looks = append(looks, live.press("coin").play(1).look())
	}
	h := newHost(t, "")
	var err error
	h.Session, err = session.Replay(live.Save(), h.begin)
	require.NoError(t, err)
	for frame := range 70 {
		assert.Equal(t, looks[frame+1], h.play(1).look())
	}
	assert.Equal(t, tape.ErrEnd, h.Tick(dt))
	for _, frame := range []int64{3, 65, 0, 70} {
		require.NoError(t, h.Rewind(frame))
		assert.Equal(t, looks[frame], h.catchUp().look())
	}
	assert.Error(t, h.Rewind(71))
	begins := h.begins
	assert.NoError(t, h.Checkpoint())
	assert.Equal(t, begins, h.begins)
	assert.Panics(t, func() { _ = h.Load(nil) })
	_, err = session.Replay([]byte("{}"), h.begin)
	assert.ErrorContains(t, err, "session.Replay: tape: line 1")
}

func TestASaveFromInsideATickLoadsAtTheFrameBefore(t *testing.T) {
	h := newHost(t, "")
	var saved []byte
	h.patch = func(g *game) error {
		g.Play(wait.Sequence(wait.Frames(5), wait.Do(func() { saved = h.Save() })))
		return nil
	}
	want := h.open().play(4).look()
	require.NoError(t, h.play(3).Load(saved))
	assert.Equal(t, want, h.catchUp().look())
}

func TestAJobThatIsUnderWayWhereTheTapeEndsGoesOn(t *testing.T) {
	var got int
	release := make(chan struct{})
	h := only(t, func(c *session.Chapter) {
		got = 0
		isReplay := c.Tape.Playing()
		c.Play(wait.Async(&got, func(ctx context.Context) (int, error) {
			if !isReplay {
				select {
				case <-release:
				case <-ctx.Done():
				}
			}
			return 7, nil
		}))
		c.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { time.Sleep(100 * time.Microsecond) }))))
	})
	h.play(20).reload().catchUp()
	assert.Zero(t, got, "its result is held, though it has ended")
	frame := h.playUntil(func() bool { return got == 7 }).Frame()
	h.play(2).reload().catchUp()
	assert.Equal(t, 7, got)
	require.NoError(t, h.Rewind(frame-1))
	assert.Zero(t, got, h.catchUp().look)
}

func TestOnce(t *testing.T) {
	bought := func(h *host) func() bool { return func() bool { return h.game.Receipt != "" } }
	t.Run("is not called again", func(t *testing.T) {
		h := inMemory(t).press("buy")
		h.playUntil(bought(h)).reload().catchUp().play(5)
		assert.Equal(t, "paid", h.game.Receipt)
		assert.EqualValues(t, 1, h.purchases.Load())
	})
	t.Run("keeps its error", func(t *testing.T) {
		h := inMemory(t)
		h.purchase = func(context.Context) (string, error) { return "unpaid", errors.New("declined") }
		h.press("buy").playUntil(bought(h)).reload().catchUp()
		assert.Equal(t, "declined", h.game.Receipt)
	})
	t.Run("begins only after a tick", func(t *testing.T) {
		h := inMemory(t).press("buy")
		require.NoError(t, h.Close())
		assert.Zero(t, h.purchases.Load())
	})
	t.Run("is interrupted where the tape ends, and holds a checkpoint up", func(t *testing.T) {
		h := inMemory(t)
		h.purchase = func(ctx context.Context) (string, error) { <-ctx.Done(); return "late", nil }
		h.press("buy").press("exit").playUntil(func() bool { return h.purchases.Load() == 1 })
		require.NoError(t, h.Checkpoint())
		assert.Equal(t, 1, h.play(3).begins)
		assert.Equal(t, 3, h.reload().catchUp().play(1).begins)
		assert.Equal(t, []any{2, tape.ErrInterrupted.Error()}, []any{h.game.Level, h.game.Receipt})
		assert.EqualValues(t, 1, h.purchases.Load())
	})
	t.Run("is called again after a rewind", func(t *testing.T) {
		h := inMemory(t).play(1).press("buy")
		require.NoError(t, h.playUntil(bought(h)).Rewind(1))
		h.catchUp().press("buy").playUntil(bought(h))
		assert.EqualValues(t, 2, h.purchases.Load())
	})
}

func TestAValueThatIsTooLongStopsTheTapeUntilTheNextCheckpoint(t *testing.T) {
	if testing.Short() {
		t.Skip("it moves tens of megabytes")
	}
	h := inMemory(t).play(5).press(strings.Repeat("x", 16<<20)).press("buy")
	assert.ErrorContains(t, h.Tick(dt), "over 16 MB")
	h.playUntil(func() bool { return h.game.Receipt != "" })
	assert.Zero(t, h.purchases.Load())
	require.NoError(t, h.Checkpoint())
	assert.Equal(t, h.play(5).look(), h.reload().catchUp().look())
}
