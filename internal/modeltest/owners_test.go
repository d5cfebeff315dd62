package modeltest_test

import "slices"

// All tweens move one value. The model keeps their runs in one list, and searches it for the owner.

type tweenRun struct {
	*waiting
	rank           int
	isYoyo         bool
	from, to, home float64
	shown          float64 // what it last wrote
	lost, diverted bool
}

// A loopRun is a Loop that is under way.
type loopRun struct {
	rank int
	idle bool
}

// ownership is the model's state for this file.
type ownership struct {
	runs  []*tweenRun // those that are running, or were stopped since tweens last moved
	ranks int
}

// A continuation is what a thread knows of the levels around its wait.
type continuation struct {
	loops     []*loopRun // with those of the threads above
	enclosers int        // its own coroutines, machines and repeats
	stepsLeft [][]node   // of each of its own sequences
	waited    bool
	overtaken bool // its last wait was
}

func (n *node) target() float64 { return float64(n.ID % 4 * 10) }

func (r *tweenRun) end() float64 {
	if r.isYoyo {
		return r.home
	}
	return r.to
}

func (r *tweenRun) valueAt(p float64) float64 {
	switch {
	case p == 1:
		return r.end()
	case !r.isYoyo:
		return r.from + (r.to-r.from)*p
	case p <= 0.5:
		return r.from + (r.to-r.from)*2*p
	}
	return r.home + (r.to-r.home)*(2-2*p)
}

func (m *model) owner(yoyo bool) *tweenRun {
	if i := slices.IndexFunc(m.runs, func(r *tweenRun) bool { return r.isYoyo == yoyo && !r.lost }); i >= 0 {
		return m.runs[i]
	}
	return nil
}

func (r *tweenRun) isRunning() bool { return r != nil && r.current() }

// written returns where r writes: the value, or the home of the Yoyo that covers it.
func (m *model) written(r *tweenRun) *float64 {
	if yoyo := m.owner(true); !r.isYoyo && yoyo.isRunning() {
		return &yoyo.home
	}
	return &m.value
}

func (m *model) show(r *tweenRun, p float64) {
	if !r.lost {
		r.shown = r.valueAt(p)
		*m.written(r) = r.shown
	}
}

func (m *model) moveTween(r *tweenRun, p float64) {
	if base := m.owner(false); r.isYoyo && !r.lost && r.isRunning() && base.isRunning() {
		m.catchUp(base)
	}
	m.show(r, p)
}

func (m *model) catchUp(r *tweenRun) (userWrote bool) {
	if r == nil {
		return false
	}
	before := *m.written(r)
	userWrote = before != r.shown
	if r.isYoyo || r.asked != r.passed {
		r.asked = r.passed
		m.show(r, r.passed/r.length)
	}
	if userWrote {
		*m.written(r) = before
	}
	return userWrote
}

// take gives the value to r, unless a later motion that is running has it.
func (m *model) take(r *tweenRun) {
	base, yoyo := m.owner(false), m.owner(true)
	isLater := func(other *tweenRun) bool { return other.isRunning() && other.rank > r.rank }
	if isLater(base) || r.isYoyo && isLater(yoyo) {
		r.lost = true
		m.catchUp(base)
		m.catchUp(yoyo)
		return
	}
	m.catchUp(base)
	beneath := isLater(yoyo)
	if beneath || m.catchUp(yoyo) || yoyo == nil {
		r.home = m.value
	} else {
		r.home = yoyo.home
	}
	for _, other := range m.runs {
		if other.isYoyo && !beneath || !other.isYoyo && !r.isYoyo {
			other.lost = true
		}
	}
	for _, other := range m.runs {
		switch {
		case !other.lost || r.isYoyo || other.isYoyo && beneath:
		case other.isYoyo: // all the Yoyos that handed on one home end where the last of them does
			other.diverted = other.diverted || m.lastYoyo().home != r.to
		default:
			other.diverted = other.diverted || other.to != r.to
		}
	}
	r.from = *m.written(r)
}

func (m *model) lastYoyo() *tweenRun {
	for _, r := range slices.Backward(m.runs) {
		if r.isYoyo {
			return r
		}
	}
	return nil
}

func (t *thread) tween(w *waiting, n *node) bool {
	r := &tweenRun{waiting: w, rank: t.rank(), isYoyo: n.Kind == "yoyo", to: n.target()}
	if r.isYoyo {
		n = &node{N: 2 * n.N}
	}
	w.thread = t
	if t.take(r); !r.lost {
		t.runs = append(t.runs, r)
	}
	if !t.move(w, n, func(p float64) { t.moveTween(r, p) }) {
		return false
	}
	t.runs = filter(t.runs, func(other *tweenRun) bool { return other != r })
	if r.diverted {
		t.endOvertaken()
	}
	return t.yieldPoint()
}

// forgetStopped is called when tweens have moved.
func (m *model) forgetStopped() { m.runs = filter(m.runs, (*tweenRun).isRunning) }

func (t *thread) rank() int {
	if i := slices.IndexFunc(t.loops, func(l *loopRun) bool { return l.idle }); i >= 0 {
		return t.loops[i].rank
	}
	t.ranks++
	return t.ranks
}

func (t *thread) loop(n *node) {
	t.ranks++
	outer := t.loops
	t.loops = append(slices.Clone(outer), &loopRun{t.ranks, true})
	for t.eval(&n.Kids[0]) {
	}
	t.loops = outer
}

// react is called as t begins n, which may end the idleness of the loops around it.
func (t *thread) react(n *node, among ...string) {
	for _, l := range t.loops {
		l.idle = l.idle && !slices.Contains(among, n.Kind)
	}
}

// followedBy runs f, after which t will run the steps.
func (t *thread) followedBy(steps []node, f func() bool) bool {
	t.stepsLeft = append(t.stepsLeft, steps)
	defer func() { t.stepsLeft = t.stepsLeft[:len(t.stepsLeft)-1] }()
	return f()
}

func (t *thread) endOvertaken() {
	if t.enclosers > 0 {
		return
	}
	t.overtaken = true
	if left := slices.Concat(t.stepsLeft...); t.parent == nil && len(left) > 0 && onlyDos(left) {
		t.task.stopped = true
		t.doom(t)
	}
}

func onlyDos(steps []node) bool {
	return !slices.ContainsFunc(steps, func(n node) bool {
		return !slices.Contains([]string{"do", "sequence", "unscaled", "unlessSkipped"}, n.Kind) || !onlyDos(n.Kids)
	})
}

// endFork is given the branches that decided the fork of t: all of an All's, or the winner.
func (t *thread) endFork(deciders []*thread) {
	deciders = filter(deciders, func(b *thread) bool { return b.waited })
	if len(deciders) == 0 {
		return
	}
	t.waited, t.overtaken = true, false
	if !slices.ContainsFunc(deciders, func(b *thread) bool { return !b.overtaken }) {
		t.endOvertaken()
	}
}
