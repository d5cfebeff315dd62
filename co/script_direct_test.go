package co_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

type sometimesPanics struct{ panics bool }

func (p *sometimesPanics) body(await co.Await) {
	if p.panics {
		defer await(wait.Forever())
		plantedPanic()
	}
	await(wait.Forever())
}

func TestEarlierStopsOfABodyHideNoPanicInALaterOne(t *testing.T) {
	r, p := testkit.New(t, co.OnError(func(*co.Task, error) {})), new(sometimesPanics)
	for _, body := range []func(co.Await){p.body, interface{ body(co.Await) }(p).body, func(await co.Await) { p.body(await) }} {
		for i := range 12 {
			p.panics = i%4 == 3
			task := r.Start(co.Script(body))
			if task.Stop(); p.panics {
				assert.ErrorContains(t, task.Err(), "plantedPanic")
			} else {
				assert.Equal(t, co.ErrStopped, task.Err())
			}
		}
	}
}
