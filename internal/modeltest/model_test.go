package modeltest_test

import (
	"cmp"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
)

// model keeps every wait in one list, in the order in which they began, and searches it for everything.
type model struct {
	*run
	groups  [4]modelGroup
	all     []*task
	handles map[int]*task
	waits   []*waiting
	ready   []*waiting // their task or group has ended
	tickets int
	frame   int
	depth   int // of running threads
	inside  int // of open calls

	queue, channel []int
	posts          []func()
	reports        []string
	closing        bool
}

type modelGroup struct {
	now, scale     float64
	paused, closed bool
	stoppingUpTo   int
}

type task struct {
	*model
	id, group             int
	thread                *thread
	paused, startedFrozen bool
	stopped, done         bool
	failures              []string
}

type waiting struct {
	thread        *thread
	kind          string
	n             int
	ticket, frame int
	result        *result
	ask           func(time.Duration) bool
	progress      func(float64)

	timed                 bool
	length, passed, asked float64 // on the task's clock
	claimed               bool    // by a Fire
	missedTurn            bool    // and has been paused ever since
}

func runModel(p program) []string {
	m := &model{run: &run{program: p}, handles: map[int]*task{}}
	for i := range m.groups {
		m.groups[i].scale = 1
	}
	return m.execute(m)
}

// upFrom returns g and the groups above it.
func upFrom(g int) (path []int) {
	for ; g >= 0; g = groupParents[g] {
		path = append(path, g)
	}
	return path
}

func (m *model) speed(g int, unscaled bool) float64 {
	speed := 1.0
	for _, g := range upFrom(g) {
		if m.groups[g].paused {
			return 0
		} else if !unscaled {
			speed *= m.groups[g].scale
		}
	}
	return speed
}

func (t *task) isDone() bool { return t == nil || t.done }
func (t *task) frozen() bool { return t.paused || t.speed(t.group, true) == 0 }
func (t *task) held() bool   { return t.paused || t.frozen() && !t.startedFrozen }

func (w *waiting) current() bool { return w.thread.wait == w }
func (w *waiting) frozen() bool  { return w.thread.task.frozen() }

func (w *waiting) speed() float64 {
	if w.frozen() {
		return 0
	}
	return w.thread.speed(w.thread.task.group, w.thread.unscaled)
}

func filter[T any](all []T, keep func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(all), func(v T) bool { return !keep(v) })
}

func (m *model) tasksOf(g int) []*task {
	return filter(m.all, func(t *task) bool { return !t.done && slices.Contains(upFrom(t.group), g) })
}

func (m *model) isIdle(g int, waiter *task) bool {
	return !slices.ContainsFunc(m.tasksOf(g), func(t *task) bool { return t != waiter })
}

func (m *model) newThread(of *task, parent *thread, n *node) *thread {
	t := &thread{model: m, task: of, parent: parent, unscaled: parent != nil && parent.unscaled}
	t.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		t.suspend = suspend
		t.eval(n)
		t.yieldPoint()
	})
	return t
}

func (m *model) forget(t *thread) {
	m.waits, t.wait = filter(m.waits, func(w *waiting) bool { return w.thread != t }), nil
}

func (m *model) doom(threads ...*thread) {
	for _, t := range threads {
		t.doomed, t.raised = true, nil
		m.forget(t)
		m.doom(t.branches...)
	}
}

func (m *model) decide(t *thread, winner int) {
	t.decided, t.winner = true, winner
	m.forget(t)
	m.doom(t.branches...)
}

// as runs f as the thread t, and then whatever that has made due.
func (m *model) as(t *thread, f func()) {
	t.running = true
	m.depth++
	f()
	t.running = false
	m.depth--
	switch {
	case t.over:
		m.end(t)
	case t.doomed && !t.unwinds:
		m.unwind(t)
	}
}

func (m *model) step(t *thread) {
	m.forget(t)
	m.as(t, func() {
		_, more := t.resume()
		t.over = !more
	})
}

func busy(t *thread) bool { return t.running || slices.ContainsFunc(t.branches, busy) }

// unwind runs the outermost thread that has t to unwind, if nothing within that is running.
func (m *model) unwind(t *thread) {
	for t.doomed && !t.unwinds && t.parent != nil {
		t = t.parent
	}
	if !t.over && !busy(t) {
		t.unwinds = t.doomed
		m.step(t)
	}
}

func (m *model) end(t *thread) {
	if p := t.parent; p != nil {
		allOver := p.wait != nil && p.wait.kind == "fork" && !slices.ContainsFunc(p.branches, func(b *thread) bool { return !b.over })
		if t.live() && (!p.needsAll || allOver) {
			m.decide(p, slices.Index(p.branches, t))
		}
		if p.decided || !p.live() {
			m.unwind(p)
		}
		return
	}
	t.task.done = true
	if len(t.task.failures) > 0 {
		m.reports = append(m.reports, "report true: "+t.task.err())
	}
	for _, w := range m.waits {
		if w.kind == "done" && m.handles[w.n].done || w.kind == "idle" && m.isIdle(w.n, w.thread.task) {
			w.kind, m.ready = "ready", append(m.ready, w)
		}
	}
}

// settle wakes those whose task or group has ended, if no task is running.
func (m *model) settle() {
	for m.depth == 0 && len(m.ready) > 0 {
		w := m.ready[0]
		if m.ready, w.kind = m.ready[1:], "held"; w.current() && !w.frozen() {
			m.step(w.thread)
		}
	}
}

func (m *model) wake(w *waiting) {
	m.step(w.thread)
	m.settle()
}

func (t *task) err() string {
	switch {
	case t == nil || !t.done:
		return "<nil>"
	case len(t.failures) > 0:
		return strings.Join(t.failures, "+")
	case t.thread == nil:
		return co.ErrClosed.Error()
	case t.stopped:
		return co.ErrStopped.Error()
	}
	return "<nil>"
}

func (m *model) look(id, g int) string {
	t := m.handles[id]
	return fmt.Sprint(m.frame, time.Duration(m.groups[g].now), len(m.tasksOf(g)), len(m.queue),
		t.isDone(), !t.isDone() && t.paused, " ", t.err())
}

func (m *model) post(f func()) {
	if !m.groups[0].closed {
		m.posts = append(m.posts, f)
	}
	m.logf("posted %v", !m.groups[0].closed)
}

func (m *model) enter() (leave func()) {
	m.inside++
	return func() {
		if m.inside == 1 && m.closing {
			m.runPosts(len(m.posts))
			m.closing = false
			m.report()
		}
		m.inside--
	}
}

func (m *model) start(id, g int, n *node) {
	leave := m.enter()
	t := &task{model: m, id: id, group: g}
	if t.done = slices.ContainsFunc(upFrom(g), func(g int) bool { return m.groups[g].closed }); !t.done {
		t.thread, t.startedFrozen = m.newThread(t, nil, n), t.frozen()
		m.all = append(m.all, t)
		m.step(t.thread)
		m.settle()
		t.startedFrozen = false
	}
	leave()
	m.handles[id] = t
}

func (m *model) call(kind string, id, g, n int) {
	if kind == "tick" {
		open := !m.groups[0].closed
		if open {
			m.tick(float64(time.Duration(n) * unit))
		}
		m.logf("ticked %v", open)
		return
	}
	defer m.enter()()
	switch t := m.handles[id]; kind {
	case "stop":
		if !t.isDone() {
			m.stop(t)
		}
	case "pause", "resume":
		if !t.isDone() {
			t.paused = kind == "pause"
		}
	case "pauseGroup", "resumeGroup":
		m.groups[g].paused = kind == "pauseGroup"
	case "scale":
		m.groups[g].scale = scales[n%4]
	case "stopAll":
		m.stopAll(g)
	case "closeGroup":
		m.groups[max(g, 1)].closed = true
		m.stopAll(max(g, 1))
	case "close":
		m.groups[0].closed, m.closing = true, true
		m.stopAll(0)
	case "fire":
		m.fire(0, func(w *waiting) bool { return w.kind == "signal" && w.n == n%2 })
	case "emit":
		m.fire(n, func(w *waiting) bool { return w.kind == "event" })
	case "push":
		m.push(n)
	case "clear":
		m.queue = nil
	case "send":
		m.channel = append(m.channel, n)
	}
	for _, w := range m.waits {
		w.missedTurn = w.missedTurn && w.frozen()
	}
}

func (m *model) stop(tasks ...*task) {
	for _, t := range tasks {
		t.stopped = true
		m.doom(t.thread)
	}
	for _, t := range slices.Backward(tasks) {
		m.unwind(t.thread)
	}
	m.settle()
}

func (m *model) stopAll(g int) {
	earlier := m.groups[g].stoppingUpTo
	m.groups[g].stoppingUpTo = len(m.all)
	m.stop(filter(m.tasksOf(g), func(t *task) bool { return slices.Index(m.all, t) >= earlier })...)
	m.groups[g].stoppingUpTo = earlier
}

func (m *model) fire(value int, listens func(*waiting) bool) {
	claimed := filter(m.waits, func(w *waiting) bool { return listens(w) && !w.claimed && !w.frozen() })
	for _, w := range claimed {
		w.claimed = true
	}
	for _, w := range claimed {
		if w.claimed = false; w.current() && !w.frozen() {
			w.result.Number = value
			m.wake(w)
		}
	}
}

func (m *model) push(value int) {
	for m.queue = append(m.queue, value); len(m.queue) > 0; {
		i := slices.IndexFunc(m.waits, func(w *waiting) bool { return w.kind == "pop" && !w.frozen() })
		if i < 0 {
			return
		}
		take(&m.waits[i].result.Number, &m.queue)
		m.wake(m.waits[i])
	}
}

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
	posts := len(m.posts)
	outside := filter(m.waits, func(w *waiting) bool {
		return w.kind == "recv" && !w.missedTurn || !w.frozen() && (w.kind == "held" || w.kind == "pop" && len(m.queue) > 0)
	})
	m.fireTimers(dt)
	m.runPosts(posts)
	m.serve(outside, func(w *waiting) bool {
		return w.kind == "held" || w.kind == "pop" && take(&w.result.Number, &m.queue) ||
			w.kind == "recv" && take(&w.result.Number, &m.channel)
	})
	m.serve(m.inLine("frame", "frames", "delta", "until", "custom", "over"), m.frameTurn)
	m.serve(m.inLine("end"), func(*waiting) bool { return true })
	m.report()
}

func (m *model) inLine(kinds ...string) []*waiting {
	return filter(m.waits, func(w *waiting) bool { return slices.Contains(kinds, w.kind) && !w.missedTurn })
}

func (m *model) serve(waits []*waiting, isOver func(*waiting) bool) {
	for _, w := range waits {
		switch {
		case !w.current():
		case w.frozen():
			w.missedTurn = true
		case isOver(w) && w.current():
			m.step(w.thread)
		}
		m.settle()
	}
}

func (m *model) frameTurn(w *waiting) (over bool) {
	lap := time.Duration(w.passed - w.asked)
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
			poll(func() { w.progress(min(w.passed/w.length, math.Nextafter(1, 0))) })
		}
	case w.frame == m.frame:
	case w.kind == "frames":
		w.n--
		return w.n == 0
	case w.ask != nil:
		poll(func() { over = !w.ask(lap) })
	default:
		w.result.Time = lap
		return true
	}
	return over
}

func (m *model) fireTimers(dt float64) {
	until := func(w *waiting) float64 { return (w.length - w.passed) / w.speed() }
	for {
		due := filter(m.waits, func(w *waiting) bool { return w.timed && w.speed() > 0 && until(w) <= dt })
		if len(due) == 0 {
			m.pass(dt)
			return
		}
		slices.SortStableFunc(due, func(a, b *waiting) int {
			late := map[string]int{"timeout": 1}
			return cmp.Or(cmp.Compare(until(a), until(b)), late[a.kind]-late[b.kind])
		})
		w := due[0]
		dt -= m.pass(until(w))
		if w.kind == "timeout" {
			w = innermostDue(w.thread)
			m.decide(w.thread, -1)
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

func (m *model) pass(dt float64) float64 {
	for g := range m.groups {
		m.groups[g].now += dt * m.speed(g, false)
	}
	for _, w := range m.waits {
		w.passed += dt * w.speed()
	}
	return dt
}
