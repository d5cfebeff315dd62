package co

import (
	"cmp"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A waitNode is a task or a group, in the graph of who waits for whom. A group waits for its tasks and subgroups.
type waitNode struct {
	task  *Task
	group *Group
}

func (n waitNode) awaited() (nodes []waitNode) {
	if n.group != nil {
		for t := n.group.newest; t != nil; t = t.older {
			nodes = append(nodes, waitNode{task: t})
		}
		for _, sub := range n.group.subgroups {
			nodes = append(nodes, waitNode{group: sub})
		}
		return nodes
	}
	n.task.strand.walk(func(st *strand) {
		switch st.waitKind {
		case instr.KindDone:
			nodes = append(nodes, waitNode{task: (*Task)(st.wait.Op().(*doneWait))})
		case instr.KindIdle:
			nodes = append(nodes, waitNode{group: (*Group)(st.wait.Op().(*idleWait))})
		}
	})
	return nodes
}

// circles returns the sets of tasks that wait for each other, through UntilDone and UntilIdle.
func (s *Scheduler) circles() [][]*Task {
	search := circleSearch{reach: map[waitNode]int{}}
	for _, t := range slices.Backward(s.root.tasksAfter(0)) {
		search.from(waitNode{task: t})
	}
	return search.circles
}

// A circleSearch finds the strongly connected components of the graph, as Tarjan's algorithm does.
type circleSearch struct {
	open    []waitNode       // those that are in no component yet
	reach   map[waitNode]int // the lowest place in open that each can get to
	circles [][]*Task
}

// from returns the reach of n.
func (c *circleSearch) from(n waitNode) int {
	const settled = int(^uint(0) >> 1)
	if reach, seen := c.reach[n]; seen {
		return reach
	}
	place, awaited := len(c.open), n.awaited()
	c.open, c.reach[n] = append(c.open, n), place
	for _, other := range awaited {
		reach := c.from(other)
		c.reach[n] = min(c.reach[n], reach)
	}
	if c.reach[n] < place {
		return c.reach[n]
	}
	var tasks []*Task
	for _, member := range c.open[place:] {
		c.reach[member] = settled
		if member.task != nil {
			tasks = append(tasks, member.task)
		}
	}
	c.open = c.open[:place]
	if len(tasks) > 1 || slices.Contains(awaited, n) { // one task in a circle with its group only waits for the others
		slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(a.id, b.id) })
		c.circles = append(c.circles, tasks)
	}
	return settled
}
