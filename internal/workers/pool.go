package workers

import (
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// trimPeriod is the number of ticks between trims. A worker that sits out a whole period is given back.
const trimPeriod = 256

// A Pool lends workers, and owns the goroutine that switches to them. The zero value is ready for use.
type Pool[I instr.Public] struct {
	Driver
	idle    []*Worker[I] // the most recently used last
	lent    int
	surplus int // the fewest that were idle in this period
	ticks   int
}

// Get lends a worker to client. It needs MaySwitch, since Go notes the thread lock under which a worker is made.
func (p *Pool[I]) Get(client Client) *Worker[I] {
	var w *Worker[I]
	if last := len(p.idle) - 1; last >= 0 {
		w, p.idle[last] = p.idle[last], nil
		p.idle = p.idle[:last]
		p.surplus = min(p.surplus, last)
	} else {
		w = newWorker[I]()
	}
	w.client = client
	p.lent++
	return w
}

// Put takes back an idle worker.
func (p *Pool[I]) Put(w *Worker[I]) {
	w.client = nil
	p.idle = append(p.idle, w)
	p.lent--
}

// Forget notes that runtime.Goexit has ended a lent worker.
func (p *Pool[I]) Forget() { p.lent-- }

// Tick counts a tick, and now and then ends the workers that are not needed.
func (p *Pool[I]) Tick() {
	if p.ticks++; p.ticks == trimPeriod {
		p.trim(p.surplus)
	}
}

// Close ends every goroutine of the pool. All workers must be back.
func (p *Pool[I]) Close() { p.trim(len(p.idle)) }

func (p *Pool[I]) trim(n int) {
	if n > 0 {
		p.Do(func() {
			for _, w := range p.idle[:n] {
				w.end()
			}
		})
		p.idle = slices.Clone(p.idle[n:])
	}
	p.ticks, p.surplus = 0, len(p.idle)
	if p.lent+len(p.idle) == 0 {
		p.dismiss()
	}
}
