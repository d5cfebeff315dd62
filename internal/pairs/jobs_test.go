package pairs_test

import (
	"context"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// jobs are goroutines that return when the test says so, which makes the tick that they end in certain.
type jobs struct {
	running []job
	woken   chan struct{}
	unheld  bool // they return at once, since a tape says when they end
}

type job struct {
	context chan context.Context
	release chan struct{}
}

// option must be given to the scheduler.
func (js *jobs) option() co.Option {
	js.woken = make(chan struct{}, 1)
	return co.OnWake(func() {
		select {
		case js.woken <- struct{}{}:
		default:
		}
	})
}

// step gives begin, which is wait.Go or the like, the function of a new job each time that it runs.
func (js *jobs) step(begin func(func(context.Context) error) wait.Instruction) wait.Instruction {
	return wait.Lazy(func() wait.Instruction {
		j := job{make(chan context.Context, 1), make(chan struct{})}
		js.running = append(js.running, j)
		if js.unheld {
			close(j.release)
		}
		return begin(func(ctx context.Context) error {
			j.context <- ctx
			select {
			case <-ctx.Done():
			case <-j.release:
			}
			return nil
		})
	})
}

// finish returns when the next tick would see the end of every job that has not been cancelled.
func (js *jobs) finish() {
	for _, j := range js.running {
		if ctx := <-j.context; ctx.Err() != nil {
			continue
		}
		select {
		case <-js.woken:
		default:
		}
		close(j.release)
		<-js.woken
	}
	js.running = nil
}
