package modeltest_test

import (
	"fmt"
	"iter"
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
	began   int // the last ticket from before the tick
	frame   int
	stack   []*thread  // those that are running
	later   []*thread  // were too deep to unwind
	jobs    []*waiting // that have begun since the last "finish"
	inside  int        // the number of open calls
	nesting nesting
	skips
	ownership
	startsTooDeep int

	queue, channel []int
	posts          []func()
	reports        []string
	closing        bool
}

type modelGroup struct {
	now, scale     float64
	paused, closed bool
	stoppingUpTo   int
	pausesHeld     int
	factors        []*factor
}

type factor struct {
	value  float64
	holder *task
}

type task struct {
	*model
	id, group             int
	thread                *thread
	paused, startedFrozen bool
	stopped, done         bool
	failures              []string
	steps                 int
	triggersFrom          int // the frame
	startedIn             []*stepRun
}

type waiting struct {
	thread   *thread
	kind     string
	n        int
	ticket   int
	result   *result
	skip     *skip // that a trigger waits out
	ask      func(time.Duration) bool
	progress func(float64)

	timed                 bool
	length, passed, asked float64 // on the task's clock
	claimed               bool    // by a Fire
	missedTurn            bool    // and has been paused ever since
	mayBeAside, doubtful  bool    // a skip may have taken it from its line; it has been listed for a stage all the same
	returned, arrived     bool    // a job: its goroutine has, and a tick has seen that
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

func (m *model) pausesItself(g int) bool {
	return (m.groups[g].paused || m.groups[g].pausesHeld > 0) && !m.isOverridden(nil, g)
}

// speed is that of a group's clock, in the running tick.
func (m *model) speed(g int, unscaled bool) float64 {
	k, speed := m.entered, 1.0
	for _, g := range upFrom(g) {
		if m.pausesItself(g) {
			return 0
		}
		if !unscaled {
			speed *= m.scaleOf(g)
		}
		if k != nil && k.task == nil && k.group == g {
			return speed
		}
	}
	if k != nil {
		return 0
	}
	return speed
}

func (m *model) scaleOf(g int) float64 {
	scale := m.groups[g].scale
	for _, f := range m.groups[g].factors {
		if k := m.entered; k == nil || k.task != nil || k.holds(f.holder) {
			scale *= f.value
		}
	}
	return scale
}

func (t *task) frozen() bool {
	if t.isOverridden(t, 0) {
		return false
	}
	for _, g := range upFrom(t.group) {
		if t.pausesItself(g) {
			return true
		}
		if t.isOverridden(nil, g) {
			break
		}
	}
	return t.paused
}

func (t *task) isDone() bool { return t == nil || t.done }
func (t *task) held() bool   { return t.frozen() && (t.paused || !t.startedFrozen) }

func (w *waiting) current() bool { return w.thread.wait == w }
func (w *waiting) frozen() bool  { return w.thread.task.frozen() }

func (w *waiting) speed() float64 {
	if k := w.thread.entered; k != nil && k.task == w.thread.task {
		return 1
	}
	if w.frozen() {
		return 0
	}
	if k := w.thread.entered; k != nil && slices.Contains(k.carried, w.thread.task) {
		return k.carriedSpeed(w)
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
	t := &thread{model: m, task: of, parent: parent}
	if parent != nil {
		t.unscaled, t.levels, t.loops = parent.unscaled, parent.levels+1, parent.loops
	}
	t.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		t.suspend = suspend
		if t.live() {
			t.eval(n)
		}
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
	m.stack, m.later = append(m.stack, t), filter(m.later, func(other *thread) bool { return other != t })
	f()
	t.running = false
	m.stack = m.stack[:len(m.stack)-1]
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
		switch {
		case t.live() && t.isTimer && p.branches[len(p.branches)-1].isTrigger: // to a race, a Skippable is its step
			m.decide(p, 0)
			p.isTimer = p.opaqueLevels == 0
		case t.live() && !p.needsAll && t.isTimer:
			m.decideAtDeadline(p, slices.Index(p.branches, t))
		case t.live() && (!p.needsAll || allOver):
			m.decide(p, slices.Index(p.branches, t))
		}
		if p.decided || !p.live() {
			m.unwind(p)
		}
		return
	}
	t.task.done = true
	m.endEmptySkips()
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
	m.unwindWhatWaited()
	for len(m.stack) == 0 && len(m.ready) > 0 {
		w := m.ready[0]
		m.ready, w.kind = m.ready[1:], "held"
		if w.current() && !w.frozen() {
			m.step(w.thread)
		}
		m.unwindWhatWaited()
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
	case len(t.failures) == 9:
		return strings.Join(t.failures[:8], "+") + "+and 1 more failure"
	case len(t.failures) > 9:
		return fmt.Sprintf("%s+and %d more failures", strings.Join(t.failures[:8], "+"), len(t.failures)-8)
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
	return fmt.Sprint(m.frame, " ", m.time(fromThirds(m.groups[g].now)), " ", m.tweened(), len(m.tasksOf(g)), len(m.queue),
		t.isDone(), !t.isDone() && t.paused, " ", t.err())
}

func (m *model) post(f func()) {
	if !m.groups[0].closed {
		m.posts = append(m.posts, f)
	}
	m.logf("posted %v", !m.groups[0].closed)
}

func (m *model) enter() (leave func()) {
	if m.inside == 0 {
		m.countAfresh()
	}
	m.inside++
	return func() {
		if m.inside == 1 {
			m.runSkips()
		}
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
	t.done = slices.ContainsFunc(upFrom(g), func(g int) bool { return m.groups[g].closed })
	if !t.done {
		unnest := m.nest()
		t.thread, t.startedFrozen, t.steps = m.newThread(t, nil, n), t.frozen(), m.callersSteps()-1
		m.all, t.startedIn = append(m.all, t), stepRunsAround(m.top())
		if m.entered != nil {
			m.entered.carry(t)
		}
		if m.tooDeep() {
			m.refuseStart(t)
		}
		m.step(t.thread)
		m.settle()
		unnest()
		t.startedFrozen = false
	}
	leave()
	m.handles[id] = t
}

func (m *model) call(kind string, id, g, n int) {
	if kind == "tick" {
		open := !m.groups[0].closed
		if open {
			m.tick(thirds(time.Duration(n) * unit))
		}
		m.logf("ticked %v", open)
		return
	}
	defer m.enter()()
	defer m.nest()()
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
	case "skip":
		if !t.isDone() {
			m.askForSkip(&skip{task: t, limit: thirds(skipLimit(n))})
		}
	case "skipGroup":
		if len(m.tasksOf(max(g, 1))) > 0 {
			m.askForSkip(&skip{group: max(g, 1), limit: thirds(skipLimit(n))})
		}
	case "finish":
		for _, w := range m.jobs {
			m.logf("cancelled %v", !w.current())
			w.returned = true
		}
		m.jobs = nil
	}
	m.thaw()
}

// thaw gives back their places to the waits whose pauses are over.
func (m *model) thaw() {
	for _, w := range m.waits {
		if !w.frozen() {
			w.missedTurn, w.mayBeAside = false, false
		}
	}
}

func (m *model) stop(tasks ...*task) {
	for _, t := range tasks {
		t.stopped = true
		m.doom(t.thread)
	}
	for _, t := range slices.Backward(tasks) {
		if m.tooDeep() && !t.thread.running {
			m.unwindLater(t.thread)
		} else {
			m.unwind(t.thread)
		}
		m.unwindWhatWaited()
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
		w.claimed = false
		if w.current() && !w.frozen() {
			m.receive(w, func() { w.result.Number = value })
		}
	}
}

func (m *model) push(value int) {
	m.queue = append(m.queue, value)
	for len(m.queue) > 0 {
		i := slices.IndexFunc(m.waits, func(w *waiting) bool { return w.kind == "pop" && !w.frozen() })
		if i < 0 {
			return
		}
		w := m.waits[i]
		m.receive(w, func() { take(&w.result.Number, &m.queue) })
	}
}
