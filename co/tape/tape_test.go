package tape_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log"
	"math"
	"math/big"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/save"
	"github.com/coframe/coframe/wait/tween"
)

func TestMain(m *testing.M) { testkit.Main(m, 100) }

// A setUp starts a game, and returns what its host does to play it.
type setUp func(r *testkit.Rig, tp *tape.Tape) (host func())

func record(t *testing.T, game setUp) (file string, log []string) {
	var text strings.Builder
	r := testkit.New(t)
	tp := tape.Record(r.Scheduler, &text)
	game(r, tp)()
	require.NoError(t, tp.Err())
	return text.String(), r.Log
}

func open(t *testing.T, file string) (*testkit.Rig, *tape.Tape) {
	r := testkit.New(t)
	tp, err := tape.Play(r.Scheduler, strings.NewReader(file))
	require.NoError(t, err)
	return r, tp
}

// stepAll returns the errors of the steps.
func stepAll(tp *tape.Tape) (errs []error) {
	for err := tp.Step(); !errors.Is(err, tape.ErrEnd); err = tp.Step() {
		if err != nil {
			errs = append(errs, err)
		}
	}
	return errs
}

// replaysAlike replays under a recorder, which the recording did not have. It returns the log.
func replaysAlike(t *testing.T, game setUp) []string {
	file, log := record(t, game)
	r, tp := open(t, file)
	defer cotrace.Start(r.Scheduler, 100).Stop()
	game(r, tp)
	require.Empty(t, stepAll(tp))
	require.NotEmpty(t, log)
	require.Equal(t, log, r.Log)
	return log
}

func frames(r *testkit.Rig, n int) func() { return func() { r.Frames(n) } }

func TestInputsAreAppliedBetweenTicks(t *testing.T) {
	assert.Equal(t, []string{
		"0 set-up", "0 inner", "started", "0 host", "task", "1 post", "1 task", "1 outer", "1 inner", "2 timer",
	}, replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		var say func(string)
		say = tape.Input(tp, "say", func(word string) {
			if word == "outer" || word == "set-up" {
				say("inner")
			}
			r.Note(r.Frame(), word)
		})
		saying := func(word string) wait.Instruction { return wait.Do(func() { say(word) }) }
		r.Play(wait.Sequence(saying("set-up"), wait.Frame(), saying("task"), saying("outer"), r.Say("task")))
		r.Note("started")
		r.Play(wait.Sequence(wait.Seconds(0.02), saying("timer")))
		return func() {
			say("host")
			r.Post(func() { say("post") })
			r.Frames(3)
		}
	}))
}

func TestARoomUnderRunReplays(t *testing.T) {
	replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		var moves co.Queue[int]
		move := tape.Input(tp, "move", moves.Push)
		r.Play(wait.Repeat(20, wait.Sequence(moves.Pop(nil), wait.Seconds(0.001), wait.Do(func() { r.Note(r.Frame(), r.Now()) }))))
		return func() {
			go func() {
				for i := range 20 {
					r.Post(func() { move(i) })
				}
			}()
			require.NoError(t, r.Run(context.Background(), time.Millisecond))
		}
	})
}

func slowJob(context.Context) error {
	time.Sleep(rand.N(3 * time.Millisecond))
	return nil
}

// untilDone is a host that asks NextTick, which takes results in between ticks.
func untilDone(r *testkit.Rig, each func()) func() {
	return func() {
		for r.Len() > 0 {
			r.Frames(1)
			time.Sleep(100 * time.Microsecond)
			r.NextTick()
			each()
		}
	}
}

func TestJobsEndInTheirTicksAlsoInSkips(t *testing.T) {
	for range 5 {
		replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
			g := r.NewGroup()
			for i := range 3 {
				g.Play(wait.Repeat(3, wait.Sequence(wait.Go(slowJob), wait.Seconds(0.05), wait.Do(func() { r.Note(i, r.Frame(), g.Now()) }))))
			}
			skip := tape.Input(tp, "skip", g.Skip)
			return untilDone(r, func() { skip(30 * time.Millisecond) })
		})
	}
}

func TestAJobMayWaitForItsPostWhileTheGamesOwnPostsKeepTheirPlace(t *testing.T) {
	replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		progress := tape.Input(tp, "progress", func(n int) { r.Note("progress", n, r.Frame()) })
		loading := wait.Go(func(ctx context.Context) error {
			shown := make(chan bool)
			r.Post(func() { progress(50); close(shown) })
			<-shown
			return slowJob(ctx)
		})
		posting := wait.Do(func() { r.Post(func() { r.Note("own post", r.Frame(), r.Now()) }) })
		r.Play(wait.Race(loading, wait.Loop(wait.Sequence(posting, wait.Frame()))))
		return untilDone(r, func() {})
	})
}

func TestBudgetsAreSpentAsTheyWere(t *testing.T) {
	replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		for _, budget := range []time.Duration{200 * time.Microsecond, time.Hour, time.Millisecond} {
			r.Play(wait.Repeat(15, wait.Sequence(wait.Budget(budget), wait.Do(func() {
				if !tp.Playing() {
					time.Sleep(rand.N(300 * time.Microsecond))
				}
				r.Note(budget, r.Frame())
			}))))
		}
		return untilDone(r, func() {})
	})
}

func TestNextTickChangesNothingThatATapeCannotSee(t *testing.T) {
	replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		var paused *co.Task
		r.Play(wait.Sequence(wait.Frames(2), wait.Do(func() { paused.Resume() })))
		paused = r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() { r.Note(r.Frame()) }))))
		first := r.Play(wait.Sequence(wait.Frame(), wait.Do(paused.Pause)))
		pause := tape.Input(tp, "pause", func(struct{}) { r.Pause() })
		resume := tape.Input(tp, "resume", func(struct{}) { r.Resume() })
		return func() {
			r.Frames(1)
			require.True(t, first.Done())
			pause(struct{}{})
			r.NextTick()
			resume(struct{}{})
			r.Frames(3)
		}
	})
}

func TestALoadedGameReplaysFromItsSave(t *testing.T) {
	script := func(r *testkit.Rig) wait.Instruction {
		return wait.Sequence(save.Step("a", r.Say("a")), save.Timer("rest", time.Second), save.Step("b", wait.Do(func() { r.Note(r.Frame()) })))
	}
	var saved save.Progress
	first := testkit.New(t)
	first.Play(save.Run(&saved, script(first)))
	first.Frames(20)
	assert.Equal(t, []string{"40"}, replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		progress := tape.Value(tp, "save", func() *save.Progress { return &saved })
		r.Play(save.Run(progress, script(r)))
		return frames(r, 60)
	}))
}

func TestAValueIsWrittenWhenItChangesAndReadBackAtTheSameRead(t *testing.T) {
	live := []int{1, 1, 1, 2, 2, 3, 3, 3, 3}
	game := func(r *testkit.Rig, tp *tape.Tape) func() {
		read := wait.Do(func() { r.Note(tape.Value(tp, "n", func() (n int) { n, live = live[0], live[1:]; return n })) })
		r.Play(wait.Repeat(3, wait.Sequence(wait.Frame(), wait.Repeat(3, read))))
		return frames(r, 3)
	}
	file, log := record(t, game)
	assert.Equal(t, 3, strings.Count(file, `"value"`))
	r, tp := open(t, file)
	game(r, tp)
	assert.Empty(t, stepAll(tp))
	assert.Equal(t, log, r.Log)
	assert.Equal(t, 9, tape.Value(tp, "n", func() int { return 9 }), "past the end")
}

func TestAValueOrCheckBetweenStepsComesAfterTheInputsBeforeIt(t *testing.T) {
	game := func(r *testkit.Rig, tp *tape.Tape, tick func() error) {
		sum := 0
		add := tape.Input(tp, "add", func(n int) { sum += n })
		for range 3 {
			for _, n := range []int{1, 10} {
				tape.Value(tp, "unchanged", func() int { return 7 })
				r.Note(sum)
				add(n)
			}
			tape.Check(tp, "sum", &sum)
			r.Note(sum)
			add(100)
			require.NoError(t, tick())
		}
	}
	file, log := record(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		return func() { game(r, tp, func() error { return r.Tick(1) }) }
	})
	r, tp := open(t, file)
	game(r, tp, tp.Step)
	assert.Equal(t, log, r.Log)
}

func TestADivergenceIsReturnedOnceWithItsFrame(t *testing.T) {
	type variant = func(*tape.Tape) wait.Instruction
	is := func(step wait.Instruction) variant { return func(*tape.Tape) wait.Instruction { return step } }
	check := func(n int) variant {
		return func(tp *tape.Tape) wait.Instruction { return wait.Do(func() { tape.Check(tp, "hp", n) }) }
	}
	value := func(tp *tape.Tape) wait.Instruction {
		return wait.Do(func() { tape.Value(tp, "seed", func() int { return 1 }) })
	}
	nothing := is(wait.Sequence())
	for name, c := range map[string]struct {
		then, now variant
		says      string
	}{
		"a longer timer":    {is(wait.Seconds(5)), is(wait.Seconds(5.001)), "had not waited"},
		"another wait":      {is(wait.Seconds(5)), is(tween.To(new(int), 1, 5*time.Second, nil)), "had not waited"},
		"a failure":         {is(wait.Frame()), is(wait.Fail(errors.New("lost"))), "lost"},
		"another check":     {check(3), check(4), `"hp" is 4, and was 3`},
		"a missing check":   {check(3), nothing, `"hp" was 3`},
		"a new check":       {nothing, check(3), `"hp" is 3`},
		"a missing value":   {value, nothing, `"seed" was read`},
		"a new value":       {nothing, value, `"seed" is read`},
		"an endless Budget": {nothing, is(wait.Loop(wait.Budget(time.Millisecond))), "Budget"},
	} {
		t.Run(name, func(t *testing.T) {
			game := func(v variant) setUp {
				return func(r *testkit.Rig, tp *tape.Tape) func() {
					r.Play(wait.Sequence(wait.Frames(3), v(tp), wait.Forever()))
					return frames(r, 6)
				}
			}
			file, _ := record(t, game(c.then))
			r, tp := open(t, file)
			game(c.now)(r, tp)
			errs := stepAll(tp)
			require.Len(t, errs, 1)
			assert.ErrorIs(t, errs[0], tape.ErrDiverged)
			assert.ErrorContains(t, errs[0], c.says)
			assert.ErrorContains(t, tp.Err(), "in frame 3:")
			assert.EqualValues(t, 6, r.Frame())
		})
	}
}

func neverEnds(ctx context.Context) error {
	<-ctx.Done()
	return nil
}

func TestAJobThatDoesNotEndAgainIsADivergence(t *testing.T) {
	file, _ := record(t, func(r *testkit.Rig, _ *tape.Tape) func() {
		r.Play(wait.Go(slowJob))
		return untilDone(r, func() {})
	})
	r, tp := open(t, file)
	tp.SetPatience(10 * time.Millisecond)
	r.Play(wait.Go(neverEnds)).Named("loader")
	errs := stepAll(tp)
	require.Len(t, errs, 1)
	assert.ErrorIs(t, errs[0], tape.ErrDiverged)
	assert.ErrorContains(t, errs[0], `Go(tape_test.neverEnds) of task "loader"`)
}

func TestTheTapeOfAGameThatHangsPlaysIntoTheHang(t *testing.T) {
	var file bytes.Buffer
	var atHang string
	game := func(r *testkit.Rig, tp *tape.Tape, difficulty int) {
		r.Play(wait.Repeat(3, wait.Sequence(wait.Frame(), wait.Do(func() {
			r.Note(r.Frame(), tape.Value(tp, "difficulty", func() int { return difficulty }))
			atHang = file.String()
			tape.Check(tp, "after the hang", difficulty*int(r.Frame()/3))
		}))))
	}
	played := testkit.New(t)
	game(played, tape.Record(played.Scheduler, &file), 5)
	played.Frames(3)
	r, tp := open(t, atHang)
	game(r, tp, 1)
	assert.Empty(t, stepAll(tp))
	assert.Equal(t, played.Log, r.Log)
}

func TestASlowerReplaySpendsNoBudgetOnItsWayIntoTheHang(t *testing.T) {
	var file bytes.Buffer
	var atHang string
	game := func(r *testkit.Rig, budget time.Duration) {
		r.Play(wait.Sequence(wait.Frame(), wait.Repeat(50, wait.Budget(budget)), wait.Do(func() { atHang = file.String() }), r.Say("hang")))
		r.Play(wait.Sequence(wait.EndOfTick(), wait.Loop(wait.Budget(0)))) // which the tape is cut short of
	}
	played := testkit.New(t)
	tape.Record(played.Scheduler, &file)
	game(played, time.Hour)
	played.Frames(1)
	r, tp := open(t, atHang)
	game(r, 0)
	assert.Empty(t, stepAll(tp))
	r.Expect("hang")
}

func TestAValueBeforeTheLastLineIsNeverLive(t *testing.T) {
	dice := []int{1, 2, 2, 9}
	game := func(_ *testkit.Rig, tp *tape.Tape) func() {
		roll := tape.Input(tp, "roll", func(int) {
			tape.Check(tp, "got", tape.Value(tp, "dice", func() (n int) { n, dice = dice[0], dice[1:]; return n }))
		})
		return func() { roll(0); roll(0); roll(0) }
	}
	file, _ := record(t, game)
	r, tp := open(t, file[:strings.LastIndex(file, "}")+1])
	game(r, tp)
	assert.Empty(t, stepAll(tp))
	assert.Equal(t, []int{9}, dice)
}

func TestCheckSeesAllOfAnyValue(t *testing.T) {
	type node struct {
		hp    float64
		next  *node
		tags  map[string]any
		f     func()
		task  *co.Task
		heard co.Signal
	}
	game := func(hp float64) setUp {
		return func(r *testkit.Rig, tp *tape.Tape) func() {
			n := &node{hp: math.NaN(), tags: map[string]any{"a": 1, "b": 2, "c": nil}, f: func() {}}
			n.next, n.task = &node{hp: hp, next: n}, r.Play(n.heard.UntilFired())
			tape.Check(tp, "list", n)
			tape.Check(tp, "not a number", math.Inf(1))
			tape.Check(tp, "huge", make([]byte, 1<<20))
			return frames(r, 1)
		}
	}
	file, _ := record(t, game(1))
	assert.Less(t, len(file), 1000)
	r, tp := open(t, file)
	game(1)(r, tp)
	assert.Empty(t, stepAll(tp))
	r, tp = open(t, file)
	game(2)(r, tp)
	assert.Regexp(t, `next:\{hp:2 .*next:\{hp:1 `, tp.Err())
}

func TestCheckTellsLookalikesApart(t *testing.T) {
	type (
		idle   struct{}
		angry  struct{}
		goblin struct{ hp int }
		world  struct {
			goblins []*goblin
			marked  map[*goblin]bool
			later   []*goblin
			target  *goblin
			mood    any
			moves   co.Queue[int]
		}
	)
	game := func(change func(*testkit.Rig, *world)) setUp {
		return func(r *testkit.Rig, tp *tape.Tape) func() {
			w := &world{goblins: []*goblin{{hp: 3}, {hp: 3}}, later: []*goblin{{hp: 5}, {hp: 5}, {hp: 5}}, marked: map[*goblin]bool{}, mood: idle{}}
			for _, g := range slices.Concat(w.goblins, w.later) {
				w.marked[g] = true
			}
			w.target = w.goblins[0]
			w.moves.Push(1)
			change(r, w)
			tape.Check(tp, "world", w)
			return frames(r, 1)
		}
	}
	same := func(*testkit.Rig, *world) {}
	file, _ := record(t, game(same))
	replay := func(change func(*testkit.Rig, *world)) error {
		r, tp := open(t, file)
		game(change)(r, tp)
		return tp.Err()
	}
	for range 20 {
		require.NoError(t, replay(same), "whatever the order of the map")
	}
	assert.ErrorContains(t, replay(func(_ *testkit.Rig, w *world) { w.mood = angry{} }), "mood:angry({})")
	assert.ErrorIs(t, replay(func(_ *testkit.Rig, w *world) { w.target = w.goblins[1] }), tape.ErrDiverged)
	assert.ErrorContains(t, replay(func(_ *testkit.Rig, w *world) { w.moves.Push(2) }), "moves:[1 2]")
	assert.ErrorContains(t, replay(func(r *testkit.Rig, w *world) {
		w.moves.Push(2)
		w.moves.Push(3)
		r.Play(w.moves.Pop(nil))
	}), "moves:[2 3]")
}

func TestWaitingOnAQueueIsNotWaitingOnASignal(t *testing.T) {
	file, _ := record(t, func(r *testkit.Rig, _ *tape.Tape) func() {
		r.Play(new(co.Signal).UntilFired())
		return frames(r, 1)
	})
	r, tp := open(t, file)
	r.Play(new(co.Queue[int]).Pop(nil))
	assert.ErrorIs(t, tp.Step(), tape.ErrDiverged)
}

// A stamped has JSON methods of its own, over those of its time.
type stamped struct {
	time.Time
	N int64
}

func (s *stamped) MarshalJSON() ([]byte, error) { return json.Marshal([2]int64{s.Unix(), s.N}) }

func (s *stamped) UnmarshalJSON(text []byte) error {
	var both [2]int64
	err := json.Unmarshal(text, &both)
	s.Time, s.N = time.Unix(both[0], 0), both[1]
	return err
}

func TestJSONMethodsAreTrustedOnlyWhereTheyWriteTheWhole(t *testing.T) {
	type (
		saved struct {
			save.Progress
			Gold int
		}
		said struct {
			*time.Time
			Text string
		}
		wrapped struct{ saved }
		date    struct{ time.Time }
	)
	tp := tape.Record(testkit.New(t).Scheduler, nil)
	assert.PanicsWithValue(t, `tape.Input("in"): JSON drops the field Gold of tape_test.saved, unless the embedded save.Progress is given a name: `+
		`use exported fields of plain data that are not tagged "-", or give the type its own JSON methods`,
		func() { tape.Input(tp, "in", func(*saved) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func([]said) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(*wrapped) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(map[string]struct{ N [1]big.Int }) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(map[string]stamped) {}) })

	type sound struct {
		Day    map[int]date
		Stamp  stamped
		Stamps map[int]*stamped
	}
	at := time.Unix(1000, 0)
	got := tape.Value(tp, "v", func() sound { return sound{map[int]date{1: {at}}, stamped{at, 7}, map[int]*stamped{1: {at, 8}}} })
	assert.Equal(t, []int64{1000, 7, 8}, []int64{got.Day[1].Unix(), got.Stamp.N, got.Stamps[1].N})
}

func TestATypeThatJSONWouldCutPanics(t *testing.T) {
	type inner struct{ X int }
	type tree struct {
		inner
		Kids []*tree
		At   time.Time
		Raw  json.RawMessage
		By   map[int]string
	}
	type hidden struct{ X, y int }
	type omitted struct {
		X int `json:"-"`
	}
	type shadowed struct {
		inner
		X int
	}
	tp := tape.Record(testkit.New(t).Scheduler, nil)
	assert.NotPanics(t, func() { tape.Input(tp, "in", func(tree) {}) })
	assert.PanicsWithValue(t, `tape.Input("in"): JSON drops the field y of tape_test.hidden: use exported fields of plain data that are not tagged "-", `+
		`or give the type its own JSON methods`, func() { tape.Input(tp, "in", func(v map[string][]hidden) { _ = v[""][0].y }) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(omitted) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(shadowed) {}) })
	assert.Panics(t, func() { tape.Input(tp, "in", func(any) {}) })
	assert.Panics(t, func() { tape.Value(tp, "v", func() func() { return nil }) })
	assert.Panics(t, func() { tape.Value(tp, "v", math.NaN) })
}

func TestMisuse(t *testing.T) {
	used := testkit.New(t)
	used.Frames(1)
	assert.PanicsWithValue(t, "tape.Record: the scheduler has had a tick: call it straight after co.New", func() { tape.Record(used.Scheduler, nil) })

	s := co.New(co.MaxSteps(50))
	tp := tape.Record(s, nil)
	assert.Panics(t, func() { _ = tp.Step() })
	tape.Input(tp, "tick", func(int) { assert.ErrorIs(t, s.Tick(0), co.ErrReentrant) })(0)
	tape.Input(tp, "bad", func(int) { panic("no card") })(0)
	assert.ErrorContains(t, s.Tick(0), `co: input "bad": panic: no card`)
	var again func(int)
	again = tape.Input(tp, "again", func(int) { again(0) })
	again(0)
	assert.ErrorIs(t, s.Close(), co.ErrRunaway)

	file, _ := record(t, func(r *testkit.Rig, _ *tape.Tape) func() { return frames(r, 2) })
	r, played := open(t, file)
	assert.Panics(t, func() { _ = r.Tick(0) })
	assert.NoError(t, played.Step())
	require.NoError(t, r.Close())
	assert.ErrorIs(t, played.Step(), co.ErrClosed)
}

func TestNothingIsRecordedOnceCloseHasBegun(t *testing.T) {
	file, log := record(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		say := tape.Input(tp, "say", func(word string) { r.Note(word) })
		r.Post(func() { say("late") })
		return func() { require.NoError(t, r.Close()) }
	})
	assert.Equal(t, []string{"late"}, log)
	assert.NotContains(t, file, "late")
}

type fullDisk struct{ writes int }

func (d *fullDisk) Write(p []byte) (int, error) {
	d.writes++
	if d.writes > 2 {
		return 0, errors.New("disk full")
	}
	return len(p), nil
}

func TestAFailedWriteStopsOnlyTheRecording(t *testing.T) {
	var logged strings.Builder
	log.SetOutput(&logged)
	defer log.SetOutput(os.Stderr)
	r, disk := testkit.New(t), new(fullDisk)
	tp := tape.Record(r.Scheduler, disk)
	r.Frames(3)
	tape.Input(tp, "say", func(word string) { r.Note(word) })("on")
	r.Expect("on")
	assert.ErrorContains(t, tp.Err(), "disk full")
	assert.Equal(t, 3, disk.writes)
	assert.Equal(t, 1, strings.Count(logged.String(), "tape: recording has stopped: disk full"))
}

func TestAValueThatOnlyTheRecordingsHostReadIsADivergence(t *testing.T) {
	for _, ticksAfter := range []int{0, 2} {
		file, _ := record(t, func(r *testkit.Rig, tp *tape.Tape) func() {
			r.Frames(1)
			tape.Value(tp, "stick", func() int { return 30 })
			return frames(r, ticksAfter)
		})
		_, tp := open(t, file)
		errs := stepAll(tp)
		require.Len(t, errs, 1)
		assert.ErrorIs(t, errs[0], tape.ErrDiverged)
		assert.ErrorContains(t, errs[0], `in frame 1: the Value "stick" was read in the recording, and not now`)
	}
}

func TestAnInputThatSetUpCallsIsReplayedAtTheCall(t *testing.T) {
	assert.Equal(t, []string{"300", "310"}, replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		maxHealth := 100
		boost := tape.Input(tp, "boost", func(n int) { maxHealth += n })
		boost(200)
		health := maxHealth
		r.Note(health)
		r.Play(wait.Sequence(wait.Frame(), wait.Do(func() { r.Note(maxHealth) })))
		return func() { boost(10); r.Frames(1) }
	}))
}

func TestAnInputThatHasBeenReplacedPanics(t *testing.T) {
	replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		payAnn := tape.Input(tp, "pay", func(n int) { r.Note("Ann", n) })
		payBob := tape.Input(tp, "pay", func(n int) { r.Note("Bob", n) })
		assert.Panics(t, func() { payAnn(1) })
		return func() { payBob(2) }
	})
}

func TestAPostOfAnEarlierOwnerKeepsItsPlace(t *testing.T) {
	game := func(r *testkit.Rig, _ *tape.Tape) func() {
		post := wait.Do(func() { r.Post(func() { r.Note(r.Frame()) }) })
		r.Play(wait.Race(wait.Go(slowJob), wait.Loop(wait.Sequence(wait.Frame(), post))))
		return func() { untilDone(r, func() {})(); r.Frames(1) }
	}
	file, log := record(t, game)
	r, tp := open(t, file)
	game(r, tp)
	for errs := make(chan error); ; {
		go func() { errs <- tp.Step() }()
		if err := <-errs; err != nil {
			require.ErrorIs(t, err, tape.ErrEnd)
			break
		}
	}
	assert.Equal(t, log, r.Log)
}
