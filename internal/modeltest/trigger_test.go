package modeltest_test

import (
	"errors"
	"slices"
)

// listen is the second branch of a Skippable. It ends only when it is stopped.
func (t *thread) listen(n *node) bool {
	t.isTrigger = true
	t.skippables++ // so that a skip unwinds to here
	t.opaqueLevels++
	for t.yieldPoint() {
		switch k := t.task.outerSkip(); {
		case k != nil:
			t.block(&waiting{kind: "skipOver", skip: k})
		case t.frame < t.task.triggersFrom:
			t.block(&waiting{kind: "frame", result: new(result)})
		case t.eval(&n.Kids[0]):
			t.askForSkip(&skip{task: t.task, limit: thirds(skipLimit(n.N)), steps: []*thread{t.parent}, stepRuns: []*stepRun{t.parent.stepRun}})
			t.task.triggersFrom = t.frame + 1
		}
		if errors.Is(t.raised, errSkipped) {
			t.raised = nil
		}
	}
	if k := t.skipOf(t.task, 0); k != nil && k.steps != nil {
		k.steps = slices.DeleteFunc(k.steps, func(step *thread) bool { return step == t.parent })
		if len(k.steps) == 0 {
			t.endSkip(k)
		}
	}
	return false
}

// outerSkip returns that of the task's nearest group that has one, or else its own.
func (t *task) outerSkip() *skip {
	for _, g := range upFrom(t.group) {
		if k := t.skipOf(nil, g); k != nil {
			return k
		}
	}
	return t.skipOf(t, 0)
}

// extend adds what more asks for to k, if that is only for Skippables.
func (m *model) extend(k, more *skip) {
	if k.steps == nil {
		return
	}
	k.limit = max(k.limit, k.elapsed+more.limit)
	if more.steps != nil {
		k.steps, k.stepRuns = append(k.steps, more.steps...), append(k.stepRuns, more.stepRuns...)
		return
	}
	k.steps, k.hasCut = nil, false
	if i := slices.Index(m.suspended, k); i >= 0 {
		m.suspended, m.asked = slices.Delete(m.suspended, i, i+1), append(m.asked, k)
	}
}

// isAskedFor reports whether t is inside what was asked to be skipped.
func (k *skip) isAskedFor(t *thread) bool {
	for ; t != nil && k.steps != nil; t = t.parent {
		if slices.Contains(k.steps, t.parent) {
			return true
		}
	}
	return k.steps == nil
}
