package co

import (
	"cmp"
	"slices"

	"github.com/coframe/coframe/internal/cycles"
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
			nodes = append(nodes, waitNode{task: (*Task)(doneWait{}.op(st))})
		case instr.KindIdle:
			nodes = append(nodes, waitNode{group: (*Group)(idleWait{}.op(st))})
		}
	})
	return nodes
}

// cyclesIn returns the sets of tasks that wait for each other, through UntilDone and UntilIdle.
func cyclesIn(root *Group) (found [][]*Task) {
	var roots []waitNode
	for t := range root.Tasks() {
		roots = append(roots, waitNode{task: t})
	}
	for _, cycle := range cycles.Find(roots, waitNode.awaited) {
		var tasks []*Task
		for _, n := range cycle {
			if n.task != nil {
				tasks = append(tasks, n.task)
			}
		}
		if len(tasks) > 1 || len(cycle) == 1 { // one task in a cycle with its group only waits for the others
			slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(a.id, b.id) })
			found = append(found, tasks)
		}
	}
	return found
}
