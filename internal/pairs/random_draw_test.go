package pairs_test

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"pgregory.net/rapid"
)

var without = flag.String("without", "", "kinds of node to leave out of random programs, to look past a failure")

// beat divides every duration of a random program, so that timers tie. It is no whole number of frames at 60 a second.
const beat = 20 * time.Millisecond

// A node is an instruction of a random program, or a call that it makes. Its kind says what N and M mean.
type node struct {
	Kind     string
	ID, N, M int
	Kids     []node
}

func (n node) duration() time.Duration { return time.Duration(1+n.N) * beat }

func (n node) name() string { return fmt.Sprint(n.Kind, "#", n.ID) }

func (n node) holds(kind string) bool {
	return n.Kind == kind || slices.ContainsFunc(n.Kids, func(kid node) bool { return kid.holds(kind) })
}

func (n node) String() string {
	if n.Kids == nil {
		return fmt.Sprintf("%s(%d %d)", n.name(), n.N, n.M)
	}
	return fmt.Sprintf("%s(%d %d %v)", n.name(), n.N, n.M, n.Kids)
}

// A dialect is the kinds of node that a program may have, with spaces between. One that is listed twice is more likely.
type dialect struct{ leaves, wrappers, parents string }

func (d dialect) plus(more dialect) dialect {
	return dialect{d.leaves + " " + more.leaves, d.wrappers + " " + more.wrappers, d.parents + " " + more.parents}
}

type drawer struct {
	t                         *rapid.T
	nodes                     int
	leaves, wrappers, parents []string
}

// newDrawer takes a few kinds only. With all of them in one program, no two would meet often.
func newDrawer(t *rapid.T, from dialect) *drawer {
	d := &drawer{t: t}
	some := func(kinds string, most int) (some []string) {
		allowed := slices.DeleteFunc(strings.Fields(kinds), func(kind string) bool { return slices.Contains(strings.Fields(*without), kind) })
		for range 2 + d.below(most-1) {
			some = append(some, strings.Split(d.pick(allowed), "+")...) // those joined by + come together
		}
		return some
	}
	d.leaves, d.wrappers, d.parents = some(from.leaves, 6), some(from.wrappers, 3), some(from.parents, 3)
	return d
}

var anyNumber = rapid.Uint32()

// below spreads its results evenly, where rapid leans toward small ones. It still shrinks to 0.
func (d *drawer) below(n int) int {
	const golden = 0x9e3779b97f4a7c15
	return int(uint64(anyNumber.Draw(d.t, ""))*golden>>40) % n
}

func (d *drawer) pick(kinds []string) string { return kinds[d.below(len(kinds))] }

func (d *drawer) node(depth int) node {
	d.nodes++
	n := node{ID: d.nodes, N: d.below(5), M: d.below(4)}
	switch shape := d.below(1 + 2*depth); {
	case shape == 0:
		n.Kind = d.pick(d.leaves)
	case shape%3 == 1:
		n.Kind, n.Kids = d.pick(d.wrappers), []node{d.node(depth - 1)}
	default:
		n.Kind = d.pick(d.parents)
		for range 2 + d.below(2) {
			n.Kids = append(n.Kids, d.node(depth-1))
		}
	}
	return n
}

func (d *drawer) nodesOf(count, depth int) (nodes []node) {
	for range count {
		nodes = append(nodes, d.node(depth))
	}
	return nodes
}
