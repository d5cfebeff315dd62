package tape_test

import (
	"context"
	"errors"
	"math"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestOnceIsCalledOnlyInLivePlay(t *testing.T) {
	var calls atomic.Int32
	log := replaysAlike(t, func(r *testkit.Rig, tp *tape.Tape) func() {
		var got float64
		var err error
		fetch := func(v float64, failure error) wait.Instruction {
			return wait.Sequence(wait.Try(&err, tape.Once(tp, "fetch", &got, func(context.Context) (float64, error) {
				calls.Add(1)
				return v, failure
			})), wait.Do(func() { r.Note(got, err) }))
		}
		r.Play(wait.Sequence(wait.Repeat(2, fetch(7, nil)), fetch(8, errors.New("offline")), fetch(math.NaN(), nil)))
		return untilDone(r, func() {})
	})
	assert.Equal(t, []string{"7 <nil>", "7 <nil>", "7 offline",
		`7 tape.Once("fetch"): the result cannot go on the tape: json: unsupported value: NaN`}, log)
	assert.EqualValues(t, 4, calls.Load())
}

func TestAPanicInOnceFailsTheTaskInAReplayToo(t *testing.T) {
	var file strings.Builder
	game := func(r *testkit.Rig, tp *tape.Tape) *co.Task {
		return r.Play(wait.Try(nil, tape.Once(tp, "pay", nil, func(context.Context) (int, error) { panic("no card") })))
	}
	live := testkit.New(t, co.OnError(func(*co.Task, error) {}))
	task := game(live, tape.Record(live.Scheduler, &file))
	untilDone(live, func() {})()
	assert.ErrorContains(t, task.Err(), "once_test.go", "the stack")

	r, tp := open(t, file.String())
	game(r, tp)
	assert.ErrorContains(t, errors.Join(stepAll(tp)...), `tape.Once("pay"): no card`)
	assert.NoError(t, tp.Err())
}

func TestOnceCancelsItsContextAsAsyncDoes(t *testing.T) {
	for _, tp := range []func(*testkit.Rig) *tape.Tape{
		func(*testkit.Rig) *tape.Tape { return nil },
		func(r *testkit.Rig) *tape.Tape { return tape.Record(r.Scheduler, nil) },
	} {
		r := testkit.New(t)
		tp, contexts := tp(r), make(chan context.Context, 1)
		play := func(err error) (*co.Task, context.Context) {
			task := r.Play(wait.Try(nil, tape.Once(tp, "open", nil, func(ctx context.Context) (int, error) {
				contexts <- ctx
				return 1, err
			})))
			return task, <-contexts
		}
		_, delivered := play(nil)
		_, failed := play(errors.New("no"))
		task, stopped := play(nil)
		task.Stop()
		untilDone(r, func() {})()
		require.NoError(t, delivered.Err())
		assert.Error(t, failed.Err())
		assert.Error(t, stopped.Err())
	}
}

func TestADumpNamesAOnce(t *testing.T) {
	r := testkit.New(t)
	tp := tape.Record(r.Scheduler, nil)
	r.Play(tape.Once(tp, "pay", nil, func(ctx context.Context) (int, error) { return 0, neverEnds(ctx) }))
	var dump strings.Builder
	require.NoError(t, r.Dump(&dump))
	assert.Contains(t, dump.String(), `Once("pay")`)
	assert.Panics(t, func() { tape.Once(tp, "pay", nil, func(context.Context) (error, error) { return nil, nil }) })
}
