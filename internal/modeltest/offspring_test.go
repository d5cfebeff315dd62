package modeltest_test

import "slices"

// sceneThatStarts draws a Skippable whose step starts a routine, and then runs rest. Chance alone seldom draws one.
func (d *drawer) sceneThatStarts(routine int, rest node) node {
	d.nodes += 3
	start := node{ID: d.nodes, Kind: "do", Code: []action{{"start", routine, d.below(4)}}}
	step := node{ID: d.nodes - 1, Kind: "sequence", Kids: []node{start, {ID: d.nodes, Kind: "timer", N: 3}, rest}}
	return node{ID: d.nodes - 2, Kind: "skippable", N: 3 * d.below(2), Kids: []node{step}}
}

// A stepRun is one run of a Skippable. Only its address matters.
type stepRun struct{ _ byte }

// stepRunsAround returns the runs whose offspring a task is if t, which may be nil, starts it.
func stepRunsAround(t *thread) []*stepRun {
	if t == nil {
		return nil
	}
	runs := slices.Clone(t.task.startedIn)
	for ; t.parent != nil; t = t.parent {
		if t.parent.stepRun != nil && t == t.parent.branches[0] {
			runs = append(runs, t.parent.stepRun)
		}
	}
	return runs
}

// carry adds t to the tasks that pass the same time as the skipped one, if it is the offspring of a step that asked for k.
func (k *skip) carry(t *task) {
	isOffspring := slices.ContainsFunc(t.startedIn, func(run *stepRun) bool { return slices.Contains(k.stepRuns, run) })
	if k.carries && isOffspring && t.skipOf(t, 0) == nil {
		k.carried = append(k.carried, t)
	}
}

func (k *skip) ticks(t *task) bool { return k.holds(t) || slices.Contains(k.carried, t) }

// carriedSpeed is that of a wait of a carried task.
func (k *skip) carriedSpeed(w *waiting) float64 {
	speed, m := 1.0, w.thread.model
	for _, g := range upFrom(w.thread.task.group) {
		if m.pausesItself(g) {
			return 0
		}
		if !w.thread.unscaled && !slices.Contains(upFrom(k.task.group), g) {
			speed *= m.scaleOf(g)
		}
	}
	return speed
}

// goesOn reports whether the skip has anything left to do, given the waits of the tasks that it ticks.
func (k *skip) goesOn(waits []*waiting) bool {
	return slices.ContainsFunc(waits, (*waiting).goesOnUnaided) && slices.ContainsFunc(waits, func(w *waiting) bool {
		return k.holds(w.thread.task) && (w.goesOnUnaided() || w.kind == "done" || w.kind == "idle")
	})
}
