package co

import (
	"cmp"
	"iter"
	"slices"
)

// Len returns the number of tasks that are not done, those of subgroups included. Branches are not tasks.
func (g *Group) Len() int { return g.tasks }

// Tasks returns the tasks that [Group.Len] counts, in start order. The loop may
// start and stop tasks: it does not see new ones, and skips those that have ended.
func (g *Group) Tasks() iter.Seq[*Task] {
	return func(yield func(*Task) bool) {
		for _, t := range slices.Backward(g.tasksAfter(0)) {
			if !t.Done() && !yield(t) {
				return
			}
		}
	}
}

// tasksAfter returns the tasks at or below g that are newer than the given one, newest first.
func (g *Group) tasksAfter(id uint64) []*Task {
	tasks := g.appendTasks(nil, id)
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(b.id, a.id) })
	return tasks
}

func (g *Group) appendTasks(tasks []*Task, after uint64) []*Task {
	for _, sub := range slices.Backward(g.subgroups) {
		tasks = sub.appendTasks(tasks, after)
	}
	for t := g.newest; t != nil && t.id > after; t = t.older {
		tasks = append(tasks, t)
	}
	return tasks
}

func (g *Group) admit(t *Task) {
	if g.newest != nil {
		g.newest.newer = t
	}
	t.group, t.older, g.newest = g, g.newest, t
	g.countIn()
}

func (g *Group) countIn() {
	g.tasks++
	if g.parent == nil {
		return
	}
	g.parent.countIn()
	if g.tasks == 1 {
		g.place, g.parent.subgroups = len(g.parent.subgroups), append(g.parent.subgroups, g)
		g.inheritPause()
	}
}

// dismiss removes t from the group. It appends to over the UntilIdle waits that end because a group is now idle.
func (g *Group) dismiss(t *Task, over []handle) []handle {
	if t.older != nil {
		t.older.newer = t.newer
	}
	if t.newer != nil {
		t.newer.older = t.older
	} else {
		g.newest = t.older
	}
	t.group, t.older, t.newer = nil, nil, nil
	for ; g != nil; g = g.parent {
		g.tasks--
		switch g.tasks {
		case 1:
			over = g.idleInside.TakeAll(over)
		case 0:
			over = g.idleOutside.TakeAll(over)
			g.leaveParent()
		}
	}
	return over
}

func (g *Group) leaveParent() {
	if g.parent == nil {
		return
	}
	siblings := g.parent.subgroups
	last := len(siblings) - 1
	siblings[last].place, siblings[g.place] = g.place, siblings[last]
	siblings[last], g.parent.subgroups = nil, siblings[:last]
}
