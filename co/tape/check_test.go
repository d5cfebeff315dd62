package tape_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

// checking returns a game that checks one value.
func checking[T any](v T) setUp {
	return func(r *testkit.Rig, tp *tape.Tape) func() {
		tape.Check(tp, "v", v)
		return frames(r, 1)
	}
}

func replayOf(t *testing.T, file string, game setUp) error {
	r, tp := open(t, file)
	game(r, tp)
	return errors.Join(stepAll(tp)...)
}

func TestEachCheckReportsItsOwnFirstDifference(t *testing.T) {
	game := func(patched bool) setUp {
		return func(r *testkit.Rig, tp *tape.Tape) func() {
			if patched {
				r.Play(wait.Seconds(1)).Named("sparkle")
			}
			r.Play(wait.Loop(wait.Sequence(wait.Frame(), wait.Do(func() {
				tape.Check(tp, "level", 1)
				tape.Check(tp, "gold", patched && r.Frame() >= 3)
				tape.Check(tp, "health", patched && r.Frame() >= 5)
			}))))
			return frames(r, 8)
		}
	}
	file, _ := record(t, game(false))
	r, tp := open(t, file)
	game(true)(r, tp)
	errs := stepAll(tp)
	require.Len(t, errs, 3)
	for i, says := range []string{"frame 1: by the end of the tick", `frame 3: the Check "gold" is true`, `frame 5: the Check "health" is true`} {
		assert.ErrorIs(t, errs[i], tape.ErrDiverged)
		assert.ErrorContains(t, errs[i], says)
		assert.ErrorContains(t, tp.Err(), says)
	}
}

type enemy struct {
	hp      int
	target  *enemy
	friends map[*enemy]bool
	bag     [][][]int
}

// crowd returns the same graph for the same seed, at other addresses. Most of its enemies look alike.
func crowd(seed uint64, n int) (all []*enemy, set map[*enemy]bool) {
	random, set := rand.New(rand.NewPCG(seed, 0)), map[*enemy]bool{}
	for range n {
		all = append(all, &enemy{hp: random.IntN(2), bag: [][][]int{{{random.IntN(2)}}}, friends: map[*enemy]bool{}})
	}
	for _, e := range all {
		e.target, set[e] = all[random.IntN(n)], true
		for range random.IntN(4) {
			e.friends[all[random.IntN(n)]] = true
		}
	}
	return all, set
}

func TestCheckOfASetOfPointersSeesEachChangeAndNoOrder(t *testing.T) {
	for seed := range uint64(24) {
		game := func(change int) setUp {
			all, set := crowd(seed, 2+int(seed)%12)
			all[1].bag[0][0][0] += change
			return checking(struct {
				before *enemy
				set    map[*enemy]bool
				after  []*enemy
			}{[]*enemy{nil, all[0]}[seed%2], set, all})
		}
		file, _ := record(t, game(0))
		for range 3 {
			require.NoError(t, replayOf(t, file, game(0)), seed)
		}
		require.ErrorIs(t, replayOf(t, file, game(7)), tape.ErrDiverged, seed)
	}
}

type link struct {
	N    int
	Next *link
}

func TestCheckOfALongListPlays(t *testing.T) {
	if runtime.GOARCH == "wasm" {
		t.Skip("recursion this deep, in package json too, overflows the host's own stack")
	}
	for _, n := range []int{10_000, 21_000} {
		list := func(last int) setUp {
			head := &link{N: last}
			for range n - 1 {
				head = &link{Next: head}
			}
			return checking(head)
		}
		file, _ := record(t, list(1))
		assert.NoError(t, replayOf(t, file, list(1)), n)
		assert.ErrorIs(t, replayOf(t, file, list(2)), tape.ErrDiverged, n)
	}
}

func TestTheCostOfACheckFollowsTheNumberOfObjects(t *testing.T) {
	type question struct {
		Text    string
		Answers []*question
	}
	type unit struct{ team []*unit }
	for name, build := range map[string]func(n int) setUp{
		"a dialogue that rejoins": func(n int) setUp {
			q := &question{Text: "bye"}
			for i := range n {
				q = &question{fmt.Sprint(i), []*question{{"yes", []*question{q}}, {"no", []*question{q}}}}
			}
			return checking(q)
		},
		"a set of lookalikes": func(n int) setUp { _, set := crowd(1, n); return checking(set) },
		"keys that share a slice": func(n int) setUp {
			team, set := make([]*unit, n), map[*unit]bool{}
			for i := range team {
				team[i] = &unit{team}
				set[team[i]] = true
			}
			return checking(set)
		},
	} {
		cost := func(n int) int64 {
			game := build(n)
			return testkit.Allocated(func() { record(t, game) })
		}
		assert.Less(t, cost(1200), 6*cost(300), name)
	}
}

func TestCheckOfTextThatIsNotUTF8IsTheSameOnAnyGo(t *testing.T) {
	file, _ := record(t, checking("a\xffb"))
	for _, written := range []string{`a\ufffdb`, "a\ufffdb"} { // by Go 1.26, and by Go 1.27
		file := strings.NewReplacer(`a\ufffdb`, written, "a\ufffdb", written).Replace(file)
		require.Contains(t, file, written)
		assert.NoError(t, replayOf(t, file, checking("a\xffb")))
		assert.ErrorIs(t, replayOf(t, file, checking("a\xffc")), tape.ErrDiverged)
	}
}
