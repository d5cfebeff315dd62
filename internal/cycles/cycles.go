// Package cycles finds the cycles in a graph of waits, so that a dump can name the tasks that wait for each other.
package cycles

import (
	"math"
	"slices"
)

// Find returns the sets of nodes, reachable from the roots, in which each waits for every other, directly or not.
// A node that waits for itself is a set of one. The sets are the graph's strongly connected components, by Tarjan's algorithm.
func Find[N comparable](roots []N, awaited func(N) []N) [][]N {
	s := search[N]{awaited: awaited, lowLink: map[N]int{}}
	for _, root := range roots {
		s.visit(root)
	}
	return s.cycles
}

type search[N comparable] struct {
	awaited func(N) []N
	stack   []N       // stack has the visited nodes that are in no component yet.
	lowLink map[N]int // lowLink has, for each visited node, the lowest index in stack of a node that it leads to.
	cycles  [][]N
}

// settled is the low link of a node whose component is known.
const settled = math.MaxInt

// visit searches from n, unless it has been visited, and returns its low link.
func (s *search[N]) visit(n N) int {
	if low, seen := s.lowLink[n]; seen {
		return low
	}
	index, awaited := len(s.stack), s.awaited(n)
	s.stack, s.lowLink[n] = append(s.stack, n), index
	for _, other := range awaited {
		low := s.visit(other)
		s.lowLink[n] = min(s.lowLink[n], low)
	}
	if s.lowLink[n] < index {
		return s.lowLink[n]
	}
	component := s.stack[index:]
	for _, member := range component {
		s.lowLink[member] = settled
	}
	if len(component) > 1 || slices.Contains(awaited, n) {
		s.cycles = append(s.cycles, slices.Clone(component))
	}
	s.stack = s.stack[:index]
	return settled
}
