package modeltest_test

import (
	"fmt"
	"slices"
	"time"
)

// The model gives every task and branch a coroutine that walks its program by plain recursion.
// Each function here returns false when its thread is unwinding.

type thread struct {
	*model
	task     *task
	parent   *thread
	branches []*thread
	resume   func() (struct{}, bool)
	suspend  func(struct{}) bool

	running  bool
	doomed   bool // will unwind, when whatever encloses it says so
	unwinds  bool // has been told to
	over     bool
	raised   error // on its way to a Try of this thread
	tries    int
	unscaled bool

	needsAll bool // of its fork
	decided  bool
	winner   int
	wait     *waiting
}

func (t *thread) live() bool { return !t.doomed && t.raised == nil }

// yieldPoint is where a thread that was stopped while it ran gives up control.
func (t *thread) yieldPoint() bool {
	if t.doomed && !t.unwinds {
		t.suspend(struct{}{})
	}
	return t.live()
}

// mayStep holds the thread while its task is paused.
func (t *thread) mayStep() bool {
	if t.yieldPoint() && t.task.held() {
		return t.block(&waiting{kind: "held"})
	}
	return t.live()
}

func (t *thread) block(w *waiting) bool {
	t.tickets++
	w.thread, w.ticket, w.frame = t, t.tickets, t.frame
	t.wait, t.waits = w, append(t.waits, w)
	t.suspend(struct{}{})
	return t.live()
}

// user runs user code.
func (t *thread) user(f func()) bool {
	t.guarded(f)
	return t.yieldPoint()
}

func (t *thread) guarded(f func()) {
	defer func() {
		if value := recover(); value != nil {
			t.fail(fmt.Sprint(value))
		}
	}()
	f()
}

func (t *thread) eval(n *node) bool {
	var r result
	if !t.bare(n, &r) {
		return false
	}
	return !n.hasResult() || t.mayStep() && t.user(func() { t.callback(t.task.id, n, fmt.Sprint(r), nil) })
}

func (t *thread) onlyWaits(n *node) bool {
	return n.Kind == "frame" || n.Kind == "end" || n.Kind == "signal" || (n.Kind == "frames" || n.Kind == "timer") && n.N > 0
}

func (t *thread) bare(n *node, r *result) bool {
	if !t.yieldPoint() || !t.onlyWaits(n) && !t.mayStep() {
		return false
	}
	id := t.task.id
	w := &waiting{kind: n.Kind, n: n.N, result: r}
	switch n.Kind {
	case "frame", "delta", "end", "forever", "event":
		return t.block(w)
	case "signal":
		w.n %= 2
		return t.block(w)
	case "frames":
		return n.N == 0 || t.block(w)
	case "timer":
		w.timed, w.length = true, float64(n.duration())
		return n.N == 0 || t.block(w)
	case "over":
		w.timed, w.length = true, float64(n.duration())
		w.progress = func(p float64) { t.callback(id, n, fmt.Sprint(p), n.Code) }
		if n.N > 0 && !(t.user(func() { w.progress(0) }) && t.block(w)) {
			return false
		}
		return t.user(func() { w.progress(1) })
	case "until", "custom":
		ask, ended := t.asker(id, n), false
		w.ask = func(dt time.Duration) bool {
			if n.Kind == "until" {
				dt = 0
			}
			ended = !ask(dt)
			return !ended
		}
		if t.user(func() { w.ask(0) }) && !ended {
			t.block(w)
		}
		if !ended && n.Kind == "custom" {
			t.user(func() { t.callback(id, n, "stop", n.Cleanup) })
		}
	case "do":
		return t.user(func() { t.callback(id, n, "run", n.Code) })
	case "fail":
		t.raise(fmt.Errorf("error %d", n.ID))
	case "pop":
		return take(&r.Number, &t.queue) || t.block(w)
	case "recv":
		return take(&r.Number, &t.channel) || t.block(w)
	case "done":
		return t.handles[n.N].isDone() || t.block(w)
	case "idle":
		return t.isIdle(n.N, t.task) || t.block(w)
	case "lazy":
		return t.user(func() { t.callback(id, n, "build", n.Code) }) && t.eval(&n.Kids[0])
	case "repeat":
		for i := 0; i < n.N && t.eval(&n.Kids[0]); i++ {
		}
	case "sequence":
		for i := 0; i < len(n.Kids) && t.eval(&n.Kids[i]); i++ {
		}
	case "try":
		t.tries++
		t.eval(&n.Kids[0])
		t.tries--
		r.Err, t.raised = t.raised, nil
	case "unscaled":
		was := t.unscaled
		t.unscaled = true
		t.eval(&n.Kids[0])
		t.unscaled = was
	case "seq", "script":
		return t.user(func() { t.routine(id, n, func(i int) bool { return t.eval(&n.Kids[i]) && t.mayStep() }) })
	case "machine":
		for i, ended := 0, false; ; i++ {
			ok := t.mayStep() && t.user(func() {
				t.callback(id, n, "next", n.Code)
				ended = i == len(n.Kids)
			})
			if ended {
				break
			}
			if !ok || !t.eval(&n.Kids[i]) {
				return t.user(func() { t.callback(id, n, "stop", n.Cleanup) })
			}
		}
	case "all", "select", "timeout":
		t.fork(n, r)
	}
	return t.live()
}

func (t *thread) fork(n *node, r *result) {
	t.needsAll, t.decided = n.Kind == "all", false
	open := func() bool { return t.yieldPoint() && !t.decided }
	for i := 0; i < len(n.Kids) && open() && t.mayStep() && open(); i++ {
		b := t.newThread(t.task, t, &n.Kids[i])
		t.branches = append(t.branches, b)
		t.step(b)
	}
	switch {
	case !open(), t.needsAll && !slices.ContainsFunc(t.branches, func(b *thread) bool { return !b.over }):
	case n.Kind != "timeout":
		t.block(&waiting{kind: "fork"})
	case n.N > 0:
		t.block(&waiting{kind: "timeout", timed: true, length: float64(n.duration())})
	case t.mayStep() && open():
		t.decide(t, -1)
	}
	for _, b := range slices.Backward(t.branches) {
		if t.yieldPoint(); !b.over {
			b.unwinds = true
			t.step(b)
		}
	}
	t.yieldPoint()
	t.branches, t.decided = nil, false
	if n.Kind == "select" {
		r.Number = t.winner
	}
	r.Flag = n.Kind == "timeout" && t.winner == -1
}

func (t *thread) raise(err error) {
	catcher := t
	for catcher != nil && catcher.tries == 0 {
		catcher = catcher.parent
	}
	if catcher == nil {
		t.fail(err.Error())
		return
	}
	catcher.raised = err
	t.forget(catcher)
	t.doom(catcher.branches...)
	for at := t; at != catcher; at = at.parent {
		at.unwinds = true
	}
}

func (t *thread) fail(what string) {
	t.task.failures = append(t.task.failures, what)
	t.doom(t.task.thread)
	for at := t; at != nil; at = at.parent {
		at.unwinds = true
	}
}

func take(dst *int, from *[]int) bool {
	if len(*from) == 0 {
		return false
	}
	*dst, *from = (*from)[0], (*from)[1:]
	return true
}
