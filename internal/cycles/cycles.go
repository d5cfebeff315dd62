// Package cycles finds those that wait for each other.
package cycles

import (
	"math"
	"slices"
)

// Find returns the sets of nodes, reachable from the roots, in which each waits for every other, directly or not.
// A node that waits for itself is a set of one. They are a graph's strongly connected components, by Tarjan's algorithm.
func Find[N comparable](roots []N, awaited func(N) []N) [][]N {
	s := search[N]{awaited: awaited, reach: map[N]int{}}
	for _, root := range roots {
		s.from(root)
	}
	return s.cycles
}

type search[N comparable] struct {
	awaited func(N) []N
	open    []N       // those that are in no component yet
	reach   map[N]int // the lowest place in open that each can get to
	cycles  [][]N
}

// settled is the reach of a node whose component is known.
const settled = math.MaxInt

// from returns the reach of n.
func (s *search[N]) from(n N) int {
	if reach, seen := s.reach[n]; seen {
		return reach
	}
	place, awaited := len(s.open), s.awaited(n)
	s.open, s.reach[n] = append(s.open, n), place
	for _, other := range awaited {
		reach := s.from(other)
		s.reach[n] = min(s.reach[n], reach)
	}
	if s.reach[n] < place {
		return s.reach[n]
	}
	component := s.open[place:]
	for _, member := range component {
		s.reach[member] = settled
	}
	if len(component) > 1 || slices.Contains(awaited, n) {
		s.cycles = append(s.cycles, slices.Clone(component))
	}
	s.open = s.open[:place]
	return settled
}
