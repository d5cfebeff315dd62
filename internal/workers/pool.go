package workers

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/labels"
)

// A Pool lends workers, and owns the goroutine that switches to them. The zero value is ready for use.
type Pool[I instr.Public] struct {
	Driver
	idle    []*Worker[I] // idle has the workers that are not lent, the most recently used last.
	lent    int
	surplus int // surplus is the least length that idle has had since the last Trim.
}

// Get lends a worker to client. It needs MaySwitch, since Go notes the thread lock under which a worker is made.
// The worker takes the caller's pprof labels, as a new goroutine would.
func (p *Pool[I]) Get(client Client) *Worker[I] {
	var w *Worker[I]
	if last := len(p.idle) - 1; last >= 0 {
		w, p.idle[last] = p.idle[last], nil
		p.idle = p.idle[:last]
		p.surplus = min(p.surplus, last)
	} else {
		w = newWorker[I]()
	}
	if wanted := labels.Current(); wanted != w.labels() {
		w.SetLabels(wanted)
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

// Lent returns the number of workers that are in use.
func (p *Pool[I]) Lent() int { return p.lent }

// Idle returns the number of workers that are not in use.
func (p *Pool[I]) Idle() int { return len(p.idle) }

// Trim ends the workers that have sat idle since it was last called. It must not be called from within Do.
func (p *Pool[I]) Trim() { p.trim(p.surplus) }

// Close ends every goroutine of the pool. Every lent worker must have been put back.
func (p *Pool[I]) Close() { p.trim(len(p.idle)) }

func (p *Pool[I]) trim(n int) {
	if n > 0 {
		p.Do(func() {
			for _, w := range p.idle[:n] {
				w.end()
			}
		})
		p.idle = append([]*Worker[I](nil), p.idle[n:]...)
	}
	p.surplus = len(p.idle)
	if p.lent+len(p.idle) == 0 {
		p.dismiss()
	}
}
