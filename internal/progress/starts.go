package progress

import (
	"cmp"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/owners"
)

// The motions of an idle Loop count as beginning when the Loop did, so they take no variable from a later motion.
// A load begins loops and motions branch by branch, which could change which is the later one. So if a script has
// a Loop and a motion, its save holds the sequence in which they began. Otherwise it is enough to save what each has lost.

// A Start says when a Loop began, or a motion that is in no idle Loop.
type Start struct {
	rank owners.Rank
	// restored says that the Start comes from an earlier Run, and that this Run has not come to it yet.
	restored bool
	isLoop   bool
	// animates says that a motion has begun with this rank. A script whose loops hold only timers saves no Starts.
	animates bool
}

const loopKeyPrefix = "loop"

// RestoreStart returns the Start that a save has under key. Its rank is from [Script.Ranks].
func RestoreStart(key string, rank uint64) *Start {
	return &Start{rank: owners.Rank(rank), isLoop: strings.HasPrefix(key, loopKeyPrefix), animates: true}
}

// RankLoop is given a new rank for a Loop that begins, and returns the rank that the Loop is to have.
func (c *Cursor) RankLoop(fresh owners.Rank) owners.Rank {
	if !c.BeforeFirstWait() {
		return fresh
	}
	return c.start(loopKeyPrefix+c.path, Start{rank: fresh, isLoop: true})
}

// RankMotion is RankLoop for a motion that is the first wait of its branch, and is in no idle Loop.
func (c *Cursor) RankMotion(fresh owners.Rank) owners.Rank {
	return c.start(c.motionKey(), Start{rank: fresh, animates: true})
}

// AnimateLoop notes that a motion begins with the rank of an idle Loop around c.
func (c *Cursor) AnimateLoop(rank owners.Rank) {
	for ; c != nil; c = c.Outer {
		if loop := c.scope.record.Starts[loopKeyPrefix+c.path]; loop != nil && loop.rank == rank {
			loop.animates = true
			return
		}
	}
}

// start returns the rank of the restored Start under key. If there is none, it records fresh.
func (c *Cursor) start(key string, fresh Start) owners.Rank {
	r := c.scope.record
	if saved := r.Starts[key]; saved != nil && saved.restored {
		saved.restored = false
		return saved.rank
	}
	if r.Starts == nil {
		r.Starts = map[string]*Start{}
	}
	r.Starts[key] = &fresh
	return fresh.rank
}

// startsThatMatter returns the Starts at or below r that a save needs, earliest first.
func (r *Record) startsThatMatter() (starts []*Start) {
	hasLoop, animates := false, false
	for _, inner := range r.appendAll(nil) {
		for _, start := range inner.Starts {
			starts = append(starts, start)
			hasLoop, animates = hasLoop || start.isLoop, animates || start.animates
		}
	}
	if len(starts) < 2 || !hasLoop || !animates {
		return nil
	}
	slices.SortFunc(starts, func(a, b *Start) int { return cmp.Compare(a.rank, b.rank) })
	return starts
}

// RestoreStarts is called as a Run of s begins. It gives the Starts of earlier Runs new ranks, in their old sequence.
func (s *Script) RestoreStarts(table *owners.Table) {
	for _, start := range s.Root.startsThatMatter() {
		start.rank, start.restored = table.NewRank(), true
	}
}
