package modeltest_test

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// The model gives every task and branch a coroutine that walks its program by plain recursion.
// Each function here returns false when its thread is unwinding.

type thread struct {
	*model
	continuation
	task     *task
	parent   *thread
	branches []*thread
	resume   func() (struct{}, bool)
	suspend  func(struct{}) bool

	running  bool
	doomed   bool // will unwind, when whatever encloses it says so
	unwinds  bool // has been told to
	over     bool
	raised   error // on its way to a Try or an UnlessSkipped of this thread
	unscaled bool

	tries, skippables int
	levels            int // with those of the threads above
	opaqueLevels      int // of its own, which keep it from being a mere timer
	isTimer           bool
	isTrigger         bool
	stepRun           *stepRun // while it is forked for a Skippable

	needsAll bool // of its fork
	decided  bool
	winner   int
	wait     *waiting
	behind   []*waiting // tweens that have lost at a deadline
}

func (t *thread) walk(f func(*thread)) {
	f(t)
	for _, b := range t.branches {
		if !b.over {
			b.walk(f)
		}
	}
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
	w.thread, w.ticket = t, t.tickets
	t.wait, t.waits = w, append(t.waits, w)
	if w.kind != "held" {
		t.waited, t.overtaken = true, false
	}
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
	if n.Kind == "trigger" {
		return t.listen(n)
	}
	var r result
	if !n.hasResult() {
		return t.bare(n, &r)
	}
	return t.mayStep() && t.count() && t.level(func() {
		if t.followedBy([]node{{Kind: "do"}}, func() bool { return t.bare(n, &r) }) && t.mayStep() && t.count() {
			t.user(func() { t.callback(t.task.id, n, t.resultText(r), nil) })
		}
	})
}

func (t *thread) onlyWaits(n *node) bool {
	return n.Kind == "frame" || n.Kind == "end" || n.Kind == "signal" || (n.Kind == "frames" || n.Kind == "timer") && n.N > 0
}

func (t *thread) bare(n *node, r *result) bool {
	if !t.yieldPoint() {
		return false
	}
	t.react(n, "forever", "signal", "event", "pop", "recv", "idle", "seq", "script")
	if !t.onlyWaits(n) && !t.mayStep() || !t.count() {
		return false
	}
	if slices.Contains([]string{"seq", "script", "machine", "repeat", "loop"}, n.Kind) {
		t.enclosers++
		defer func() { t.enclosers-- }()
	}
	builtLazily := []string{"until", "custom", "machine", "done", "go", "async"}
	t.react(n, builtLazily...)
	if slices.Contains(builtLazily, n.Kind) && !t.count() {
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
		w.timed, w.length = true, thirds(n.duration())
		return n.N == 0 || t.block(w)
	case "over":
		return t.move(w, n, func(p float64) { t.callback(id, n, t.progress(p), n.Code) })
	case "tween", "yoyo":
		return t.tween(w, n)
	case "go", "async":
		w.kind, t.jobs = "job", append(t.jobs, w)
		if t.block(w) && n.jobError() != nil {
			t.raise(n.jobError())
		} else if t.live() {
			r.Number = n.ID
		}
	case "until", "custom":
		ask, ended := t.asker(id, n), false
		w.ask = func(dt time.Duration) bool {
			if n.Kind == "until" {
				dt = 0
			}
			ended = !ask(dt)
			return !ended
		}
		began := false
		poll := func() {
			began = true
			if t.user(func() { w.ask(0) }) && !ended {
				t.block(w)
			}
		}
		if n.Kind == "until" {
			poll()
			break
		}
		t.level(poll)
		if began && !ended {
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
	case "machine":
		t.machine(n)
	case "all", "select", "timeout":
		if t.hasRoom() {
			t.fork(n, r)
		}
	case "skippable":
		t.stepRun = new(stepRun)
		defer func() { t.stepRun = nil }()
		t.fork(&node{Kind: n.Kind, Kids: []node{n.Kids[0], {Kind: "trigger", N: n.N, Kids: []node{*n.trigger()}}}}, r)
	case "pauseDuring":
		t.pauseDuring(n)
	default:
		t.level(func() { t.within(n, r) })
	}
	return t.live()
}

func (t *thread) move(w *waiting, n *node, progress func(float64)) bool {
	w.kind, w.timed, w.length, w.progress = "over", true, thirds(n.duration()), progress
	if n.N > 0 && (!t.user(func() { progress(0) }) || !t.block(w)) {
		return false
	}
	return t.user(func() { progress(1) })
}

// within runs a node that is a level.
func (t *thread) within(n *node, r *result) {
	switch n.Kind {
	case "repeat":
		for i := 0; i < n.N && t.eval(&n.Kids[0]); i++ {
		}
	case "sequence":
		for i := 0; i < len(n.Kids) && t.followedBy(n.Kids[i+1:], func() bool { return t.eval(&n.Kids[i]) }); i++ {
		}
	case "loop":
		t.loop(n)
	case "try":
		t.tries++
		t.eval(&n.Kids[0])
		t.tries--
		if !errors.Is(t.raised, errSkipped) {
			r.Err, t.raised = t.raised, nil
		}
	case "unlessSkipped":
		t.skippables++
		if !t.task.isSkipped() {
			t.eval(&n.Kids[0])
		}
		t.skippables--
		if errors.Is(t.raised, errSkipped) && t.skippables == 0 {
			t.raised = nil
		}
	case "unscaled":
		was := t.unscaled
		t.unscaled, t.opaqueLevels = true, t.opaqueLevels-1
		t.eval(&n.Kids[0])
		t.unscaled, t.opaqueLevels = was, t.opaqueLevels+1
	case "scaleDuring":
		g, own := &t.groups[n.N], &factor{scales[n.ID%4], t.task}
		g.factors = append(g.factors, own)
		if len(g.factors) > 6 {
			t.logf(undetermined)
		}
		t.eval(&n.Kids[0])
		g.factors = filter(g.factors, func(f *factor) bool { return f != own })
	case "seq", "script":
		t.user(func() { t.routine(t.task.id, n, func(i int) bool { return t.eval(&n.Kids[i]) && t.mayStep() }) })
	default:
		panic("unknown node " + n.Kind)
	}
}

func (t *thread) pauseDuring(n *node) {
	g := max(n.N, 1)
	if slices.Contains(upFrom(t.task.group), g) {
		t.fail(pausesItself)
		return
	}
	t.level(func() {
		t.groups[g].pausesHeld++
		t.eval(&n.Kids[0])
		t.groups[g].pausesHeld--
		t.thaw()
	})
}

func (t *thread) machine(n *node) {
	cutShort := false
	t.level(func() {
		for i, ended := 0, false; !ended && !cutShort; i++ {
			ok := t.mayStep() && t.user(func() {
				t.callback(t.task.id, n, "next", n.Code)
				ended = i == len(n.Kids)
			})
			cutShort = !ended && (!ok || !t.eval(&n.Kids[i]))
		}
	})
	if cutShort {
		t.user(func() { t.callback(t.task.id, n, "stop", n.Cleanup) })
	}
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
		t.block(&waiting{kind: "timeout", timed: true, length: thirds(n.duration())})
	case t.mayStep() && open():
		t.decide(t, -1)
	}
	for _, w := range t.behind {
		if t.yieldPoint() {
			t.user(func() { w.move(w.passed) })
		}
	}
	t.behind = nil
	for _, b := range slices.Backward(t.branches) {
		t.yieldPoint()
		if !b.over {
			b.unwinds = true
			t.step(b)
		}
	}
	switch {
	case !t.yieldPoint():
	case t.needsAll:
		t.endFork(t.branches)
	case t.winner >= 0:
		t.endFork(t.branches[t.winner : t.winner+1])
	}
	t.branches, t.decided = nil, false
	t.yieldPoint()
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
	catcher.catch(err)
	for at := t; at != catcher; at = at.parent {
		at.unwinds = true
	}
}

func (t *thread) catch(err error) {
	t.raised = err
	t.forget(t)
	t.doom(t.branches...)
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
