package modeltest_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"
)

// The model counts time in thirds of a nanosecond, in which a skip's sixtieth of a second is whole.
func thirds(d time.Duration) float64     { return 3 * float64(d) }
func fromThirds(t float64) time.Duration { return time.Duration(t / 3) }

func (m *model) runPosts(n int) {
	for range n {
		f := m.posts[0]
		m.posts = m.posts[1:]
		func() {
			defer func() {
				if value := recover(); value != nil {
					m.reports = append(m.reports, fmt.Sprint("report false: ", value))
				}
			}()
			f()
		}()
	}
}

func (m *model) report() { m.log, m.reports = append(m.log, m.reports...), nil }

func (m *model) tick(dt float64) {
	defer m.enter()()
	m.frame++
	for _, w := range m.waits {
		w.arrived = w.returned
	}
	m.stages(dt, len(m.posts))
	m.runSkips()
	m.report()
}

// frameKinds are the waits of stage 3.
var frameKinds = []string{"frame", "frames", "delta", "until", "custom", "over"}

// stages is an ordinary tick or, if a skip is entered, a private one.
func (m *model) stages(dt float64, posts int) {
	k := m.entered
	m.began = m.tickets
	outside := m.listed(func(w *waiting) bool { return w.kind == "recv" && !w.missedTurn || !w.frozen() && w.hasArrived() })
	m.fireTimers(dt)
	if m.entered != k {
		return
	}
	m.runPosts(posts)
	m.serve(outside, func(w *waiting) bool {
		return w.kind == "held" || w.kind == "job" || w.kind == "pop" && take(&w.result.Number, &m.queue) ||
			w.kind == "recv" && take(&w.result.Number, &m.channel)
	})
	if m.entered == k {
		m.serve(m.inLine(frameKinds...), m.frameTurn)
	}
	if m.entered == k {
		m.forgetStopped()
		m.serve(m.inLine("end"), func(*waiting) bool { return true })
	}
}

func (w *waiting) hasArrived() bool {
	return w.kind == "held" || w.arrived || w.kind == "pop" && len(w.thread.queue) > 0
}

// listed returns the waits for a stage of the running tick.
func (m *model) listed(keep func(*waiting) bool) []*waiting {
	return filter(m.waits, func(w *waiting) bool {
		if !m.isTicked(w.thread.task) || !keep(w) {
			return false
		}
		w.doubtful = w.mayBeAside
		return true
	})
}

func (m *model) inLine(kinds ...string) []*waiting {
	return m.listed(func(w *waiting) bool { return slices.Contains(kinds, w.kind) && !w.missedTurn })
}

func (m *model) serve(waits []*waiting, isOver func(*waiting) bool) {
	k := m.entered
	for _, w := range waits {
		switch {
		case !w.current():
		case m.entered != k && slices.Contains(frameKinds, w.kind): // a skip that ends in another stage finishes that
		case w.frozen():
			w.missedTurn = true
		case w.doubtful:
			m.logf(undetermined)
		case isOver(w) && w.current():
			m.step(w.thread)
		}
		m.settle()
	}
}

// move gives an "over" the progress of a time before its deadline.
func (w *waiting) move(passed float64) { w.progress(min(passed/w.length, math.Nextafter(1, 0))) }

func (m *model) frameTurn(w *waiting) (over bool) {
	lap := w.passed - w.asked
	poll := func(f func()) {
		w.asked = w.passed
		m.as(w.thread, func() { w.thread.guarded(f) })
		if t := w.thread; t.unwinds && !t.over {
			m.unwind(t)
		}
	}
	switch {
	case w.kind == "over":
		if lap > 0 {
			poll(func() { w.move(w.passed) })
		}
	case w.ticket > m.began:
	case w.kind == "frames":
		w.n--
		return w.n == 0
	case w.ask != nil:
		poll(func() { over = !w.ask(fromThirds(lap)) })
	default:
		w.result.Time = fromThirds(lap)
		return true
	}
	return over
}

func (m *model) fireTimers(dt float64) {
	k, uncounted := m.entered, 0.0
	until := func(w *waiting) float64 { return (w.length - w.passed) / w.speed() }
	pass := func(span float64) {
		m.pass(span)
		dt, uncounted = dt-span, uncounted+span
		if uncounted >= thirds(time.Millisecond) {
			m.countAfresh()
			uncounted = 0
		}
	}
	for m.entered == k {
		due := filter(m.waits, func(w *waiting) bool { return w.timed && w.speed() > 0 && until(w) <= dt })
		if len(due) == 0 {
			pass(dt)
			return
		}
		slices.SortStableFunc(due, func(a, b *waiting) int {
			late := map[string]int{"timeout": 1}
			return cmp.Or(cmp.Compare(until(a), until(b)), late[a.kind]-late[b.kind])
		})
		w := due[0]
		pass(until(w))
		if w.kind == "timeout" {
			w = innermostDue(w.thread)
			m.decideAtDeadline(w.thread, -1)
		} else {
			w.thread.isTimer = w.thread.opaqueLevels == 0
		}
		m.wake(w)
	}
}

func innermostDue(t *thread) *waiting {
	for _, b := range t.branches {
		if w := innermostDue(b); w != nil {
			return w
		}
	}
	if w := t.wait; w != nil && w.kind == "timeout" && w.passed == w.length {
		return w
	}
	return nil
}

// decideAtDeadline also notes the tweens that lose, to be brought to this instant.
func (m *model) decideAtDeadline(t *thread, winner int) {
	t.walk(func(loser *thread) {
		if w := loser.wait; w != nil && w.kind == "over" && w.passed != w.asked {
			t.behind = append(t.behind, w)
		}
	})
	m.decide(t, winner)
}

func (m *model) pass(dt float64) {
	if m.entered != nil {
		m.entered.elapsed += dt
	}
	for g := range m.groups {
		m.groups[g].now += dt * m.speed(g, false)
	}
	for _, w := range m.waits {
		w.passed += dt * w.speed()
	}
}
