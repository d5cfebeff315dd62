package modeltest_test

import (
	"slices"

	"github.com/coframe/coframe/co"
)

// nesting is how deep the running call is.
type nesting struct {
	floor  *thread // that made it
	depth  int
	nested bool // the floor was itself started or woken by a thread
}

// nest begins a call that runs threads, and returns the function that ends it.
func (m *model) nest() (leave func()) {
	outer := m.nesting
	m.nesting = nesting{m.top(), outer.depth, outer.floor != nil}
	if floor := m.top(); floor != nil {
		m.nesting.depth += max(floor.levels, 1)
	}
	return func() { m.nesting = outer }
}

func (m *model) top() *thread {
	if len(m.stack) == 0 {
		return nil
	}
	return m.stack[len(m.stack)-1]
}

func (m *model) tooDeep() bool { return m.nesting.depth >= m.MaxDepth }

func (m *model) refuseStart(t *task) {
	t.thread.fail(co.ErrTooDeep.Error())
	m.startsTooDeep++
	if m.startsTooDeep == 100 {
		m.logf(undetermined)
	}
}

func (m *model) countAfresh() {
	for _, t := range m.all {
		t.steps = 0
	}
}

// callersSteps is what a task that is started or woken may be charged.
func (m *model) callersSteps() int {
	if floor := m.nesting.floor; floor != nil {
		return floor.task.steps
	}
	return 0
}

// count takes one step.
func (t *thread) count() bool {
	t.task.steps++
	if t.task.steps > t.MaxSteps {
		t.fail(co.ErrRunaway.Error())
	}
	return t.live()
}

func (t *thread) hasRoom() bool {
	if t.nesting.depth+t.levels >= t.MaxDepth {
		t.fail(co.ErrTooDeep.Error())
	}
	return t.live()
}

// level runs f one level deeper.
func (t *thread) level(f func()) bool {
	if t.hasRoom() {
		t.levels, t.opaqueLevels = t.levels+1, t.opaqueLevels+1
		f()
		t.levels, t.opaqueLevels = t.levels-1, t.opaqueLevels-1
	}
	return t.live()
}

func (m *model) unwindLater(t *thread) {
	if !t.over && !slices.Contains(m.later, t) {
		m.later = append(m.later, t)
	}
}

// unwindWhatWaited unwinds what was too deep to, if no task is running.
func (m *model) unwindWhatWaited() {
	for len(m.stack) == 0 && len(m.later) > 0 {
		t := m.later[0]
		m.later = m.later[1:]
		t.unwinds = true
		m.unwind(t)
	}
}

// receive wakes a thread that a Fire or a Push has come to. It calls give first, unless the call is too deep.
func (m *model) receive(w *waiting, give func()) {
	t := w.thread
	if m.tooDeep() {
		t.fail(co.ErrTooDeep.Error())
		m.unwindLater(t)
		return
	}
	if !m.nesting.nested {
		t.task.steps = min(t.task.steps, m.callersSteps())
	}
	give()
	m.wake(w)
}
