package co

import "time"

// Timers come due in no order of memory, so in a crowd each wake would wait for half a dozen cache misses, one after
// another. Reading a word of each thing first, in loops with nothing else in them, has the processor fetch many at once.
// BenchmarkRandomTimers and BenchmarkGame show the gain.

const (
	preloadFrom = 1000 // the number of tasks from which to preload; fewer stay in the cache
	preloadMost = 64   // the most timers to preload at once; more would push each other out of the cache
)

// A preloader looks a short time ahead, which it adjusts to hold a few dozen timers.
type preloader struct {
	ahead  time.Duration
	left   int // how many of the timers that it last found have yet to fire
	timers [preloadMost]*timer
	sum    int // only keeps the reads from being compiled away
}

// preload is called before each timer is fired.
func (p *preloader) preload(a *agenda) {
	p.left--
	if p.left > 0 {
		return
	}
	timers := a.timeline.Upcoming(p.timers[:0], p.ahead)
	p.left = max(len(timers), preloadMost/8)
	if len(timers) == preloadMost {
		p.ahead /= 2
	} else if len(timers) < preloadMost/4 {
		p.ahead = min(2*p.ahead+time.Microsecond, time.Second)
	}
	sum := 0
	for _, t := range timers {
		if st := t.Owner; st != nil {
			sum += st.touch()
		}
	}
	for _, t := range timers {
		if st := t.Owner; st != nil && st.task != nil {
			sum += int(st.task.steps) + st.worker.Touch()
			if p := st.parent; p != nil {
				sum += p.touch() + p.fork.touch() + p.worker.Touch()
			}
		}
	}
	for _, t := range timers { // this loop saves BenchmarkRandomTimers 6%
		if st := t.Owner; st != nil {
			sum += st.worker.TouchSwitch()
			if p := st.parent; p != nil {
				sum += p.worker.TouchSwitch()
			}
		}
	}
	clear(timers)
	p.sum = sum
}

// preloadLosers is called as a race is decided. Its losers may have slept for long, and are about to be unwound.
func (p *preloader) preloadLosers(f *fork) {
	sum := 0
	for _, b := range f.firstBranches {
		sum += b.touch() + b.worker.Touch()
		if inner := b.fork; inner != nil {
			sum += inner.touch() + inner.firstStrands[0].touch() + inner.firstStrands[1].touch()
		}
	}
	p.sum = sum
}

// touch reads each cache line of the fork, but for those of its strands.
func (f *fork) touch() int { return int(f.running) + len(f.behind) }

// touch reads each cache line of the strand.
func (st *strand) touch() int {
	sum := int(st.link.Ticket) + int(st.top.n) + int(st.counted)
	if st.extra != nil {
		sum++
	}
	return sum
}
