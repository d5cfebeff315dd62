package workers_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.uber.org/goleak"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/workers"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

type step = instr.Instruction

type client struct {
	inline bool
	log    []string
}

func (c *client) Descend() bool      { return c.inline }
func (c *client) Ascend() bool       { return len(c.log) == 0 }
func (c *client) Panicked(value any) { c.log = append(c.log, fmt.Sprint(value)) }

func show(in step, _ bool) string { return fmt.Sprintf("%T", in.Op()) }

func TestAWorkerNestsAndKeepsAPanicFromOuterSeqs(t *testing.T) {
	inner := func(yield func(step) bool) {
		yield(step{})
		panic("inner")
	}
	var pool workers.Pool[step]
	defer pool.Close()
	var first *workers.Worker[step]
	for _, inline := range []bool{true, false} {
		c := &client{inline: inline}
		pool.Do(func() {
			w := pool.Get(c)
			got := show(w.Call(func(yield func(step) bool) {
				ok := yield(instr.New(instr.For[step](inner), 0))
				c.log = append(c.log, fmt.Sprint("outer got ", ok))
			}))
			if inline {
				first = w
				assert.Equal(t, "<nil> workers.Ascended", got+" "+show(w.Resume()))
			} else {
				assert.Same(t, first, w)
				assert.Contains(t, got, "instr.For")
				assert.Equal(t, "<nil> workers.Returned", show(w.Call(inner))+" "+show(w.Resume()))
			}
			assert.False(t, w.Idle())
			assert.Equal(t, "workers.Returned", show(w.Refuse()))
			assert.True(t, w.Idle())
			pool.Put(w)
		})
		assert.Equal(t, []string{"inner", "outer got false"}, c.log)
	}
}

func TestGoexitReachesTheCallerAndTheDriverStartsAgain(t *testing.T) {
	var pool workers.Pool[step]
	defer pool.Close()
	returned := make(chan bool)
	go func() {
		defer close(returned)
		pool.Do(runtime.Goexit)
		returned <- true
	}()
	assert.False(t, <-returned)
	assert.False(t, pool.MaySwitch())
	inside := false
	pool.Do(func() { inside = pool.MaySwitch() })
	assert.True(t, inside)
}
