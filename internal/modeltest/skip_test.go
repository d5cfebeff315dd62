package modeltest_test

import (
	"errors"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
)

// A skip is of a task or, if that is nil, of a group.
type skip struct {
	task           *task
	group          int
	limit, elapsed float64
	frames         float64
	over           bool
	overrides      bool
	awaited        []*waiting
	steps          []*thread // whose Skippables it is for; nil if Skip was called
	hasCut         bool
	stepRuns       []*stepRun // of every Skippable that has asked for it
	carries        bool       // it has listed their offspring
	carried        []*task
}

type skips struct {
	all                        []*skip // that are not over
	asked, runnable, suspended []*skip
	entered                    *skip
	skipping                   bool
	chained                    int
}

var errSkipped = errors.New("skipped")

func (k *skip) holds(t *task) bool {
	return k.task == t || k.task == nil && slices.Contains(upFrom(t.group), k.group)
}

func (m *model) isTicked(t *task) bool { return m.entered == nil || m.entered.ticks(t) }

func (m *model) isOverridden(t *task, g int) bool {
	return slices.ContainsFunc(m.skips.all, func(k *skip) bool { return k.overrides && k.task == t && k.group == g })
}

func (t *task) isSkipped() bool {
	return slices.ContainsFunc(t.skips.all, func(k *skip) bool { return k.holds(t) })
}

func (m *model) askForSkip(k *skip) {
	if other := m.skipOf(k.task, k.group); other != nil {
		m.extend(other, k)
		return
	}
	if m.skipping {
		m.chained++
	}
	if m.chained > m.MaxSteps && m.top() != nil {
		m.top().fail(co.ErrRunaway.Error())
		return
	}
	m.skips.all, m.asked = append(m.skips.all, k), append(m.asked, k)
}

func (m *model) skipOf(t *task, group int) *skip {
	for _, k := range m.skips.all {
		if k.task == t && k.group == group {
			return k
		}
	}
	return nil
}

func (m *model) endSkip(k *skip) {
	k.over, m.skips.all = true, filter(m.skips.all, func(other *skip) bool { return other != k })
	if m.entered == k {
		m.entered = nil
	}
	if k.steps != nil {
		k.task.triggersFrom = m.frame + 1
	}
	for _, w := range m.waits {
		if w.kind == "skipOver" && w.skip == k {
			w.kind, m.ready = "ready", append(m.ready, w)
		}
	}
}

func (m *model) endEmptySkips() {
	for _, k := range m.skips.all {
		if !slices.ContainsFunc(m.tasksOf(0), k.holds) {
			m.endSkip(k)
		}
	}
}

func (m *model) runSkips() {
	m.skipping = true
	for k := m.nextSkip(); k != nil; k = m.nextSkip() {
		m.enterSkip(k)
		for m.entered == k {
			m.advanceSkip(k)
		}
	}
	m.skipping, m.chained = false, 0
}

// nextSkip prefers those that have just been asked for, then those that they interrupted, then those whose goroutines are back.
func (m *model) nextSkip() *skip {
	m.runnable, m.asked = filter(slices.Concat(m.asked, m.runnable), func(k *skip) bool { return !k.over }), nil
	if len(m.runnable) > 0 {
		k := m.runnable[0]
		m.runnable = m.runnable[1:]
		return k
	}
	for i, k := range m.suspended {
		if !k.over && !slices.ContainsFunc(k.awaited, func(w *waiting) bool { return w.current() && !w.arrived }) {
			m.suspended = slices.Delete(m.suspended, i, i+1)
			return k
		}
	}
	return nil
}

func (m *model) enterSkip(k *skip) {
	m.entered, k.overrides, k.carries, k.carried = k, true, false, nil
	m.thaw()
}

// cut stops the steps that must not run in a skip.
func (m *model) cut(k *skip) {
	k.hasCut = true
	m.countAfresh()
	var dismissed []*thread
	for _, t := range filter(m.tasksOf(0), k.holds) {
		t.thread.walk(func(t *thread) {
			if t.live() && (t.isTrigger || t.skippables > 0 && k.isAskedFor(t)) {
				t.catch(errSkipped)
				dismissed = append(dismissed, t)
			}
		})
	}
	for _, t := range dismissed {
		if t.raised != nil {
			m.unwind(t)
			m.settle()
		}
	}
}

func (m *model) advanceSkip(k *skip) {
	k.awaited = filter(m.waits, func(w *waiting) bool { return k.holds(w.thread.task) && w.kind == "job" && !w.arrived })
	if len(m.asked) > 0 {
		m.entered, m.runnable = nil, slices.Insert(m.runnable, 0, k)
		return
	}
	if !k.hasCut {
		m.cut(k)
		return
	}
	if len(k.awaited) > 0 {
		m.entered, k.overrides, m.suspended = nil, false, append(m.suspended, k)
		return
	}
	if !k.carries {
		k.carries = true
		for _, t := range m.tasksOf(0) {
			k.carry(t)
		}
	}
	waits := filter(m.waits, func(w *waiting) bool { return k.ticks(w.thread.task) })
	for _, w := range waits {
		w.mayBeAside = w.frozen()
	}
	if k.elapsed >= k.limit || !k.goesOn(waits) {
		m.endSkip(k)
		m.settle()
		return
	}
	k.frames++
	dt := min(k.frames*thirds(time.Second)/60, k.limit) - k.elapsed
	m.countAfresh()
	m.stages(dt, 0)
}

func (w *waiting) goesOnUnaided() bool {
	polled := slices.Contains([]string{"frame", "frames", "delta", "until", "custom", "end", "recv"}, w.kind)
	return w.timed && w.speed() > 0 || !w.frozen() && (polled || w.hasArrived())
}
