package progress

import (
	"cmp"
	"slices"
	"time"
)

// A load starts a script's branches one after another, which need not be the sequence in which the first play set
// their timers and began their clips. So a save stores ranks, where the sequence matters.
//
// A timer's "order" is its sequence number in the scheduler, which breaks ties between equal deadlines.
// A "rank" is a small number, from 1, that stands for an order in a save.

// Ranks are what a save needs, beyond the records, to keep ties as the first play would have broken them.
type Ranks struct {
	Ties      map[*Countdown]uint64  // the rank of each countdown that falls due together with another
	Fractions map[*Countdown]float64 // the part of a nanosecond that each countdown has left beyond Left, if that matters
	Plays     map[*Record]uint64     // the rank of each Clip step, by when its last play began
	Starts    map[*Start]uint64      // the rank of each idle Loop and of the motions beside it, by when they began
}

// Ranks returns the ranks for a save at this instant.
func (s *Script) Ranks() Ranks {
	countdowns := s.Root.countdowns()
	ranks := Ranks{Ties: ties(countdowns), Fractions: map[*Countdown]float64{}, Plays: map[*Record]uint64{}, Starts: map[*Start]uint64{}}
	if needFractions(countdowns) {
		for _, c := range countdowns {
			if fraction := c.standing().Fraction; fraction != 0 {
				ranks.Fractions[c] = fraction
			}
		}
	}
	for i, r := range s.Root.clipsByLastPlay() {
		ranks.Plays[r] = uint64(i + 1)
	}
	for i, start := range s.Root.startsThatMatter() {
		ranks.Starts[start] = uint64(i + 1)
	}
	return ranks
}

// countdowns returns the countdowns of r and of every record inside it.
func (r *Record) countdowns() (all []*Countdown) {
	for _, inner := range r.appendAll(nil) {
		for _, c := range inner.Countdowns {
			all = append(all, c)
		}
	}
	return all
}

// sortedByOrder returns the countdowns whose order is known, lowest first.
func sortedByOrder(all []*Countdown) []*Countdown {
	known := slices.DeleteFunc(slices.Clone(all), func(c *Countdown) bool { return c.standing().Order == 0 })
	slices.SortFunc(known, func(a, b *Countdown) int { return cmp.Compare(a.standing().Order, b.standing().Order) })
	return known
}

// ties ranks the countdowns that share a deadline with another, on their own clocks or in unscaled time.
func ties(all []*Countdown) map[*Countdown]uint64 {
	type deadline struct {
		left     time.Duration
		unscaled bool
		late     bool // a Timeout loses a tie with a Timer, whichever was set first, so the two need no ranks
	}
	deadlines := func(c *Countdown) [2]deadline {
		at := c.standing()
		return [2]deadline{{at.Left, false, at.Late}, {cmp.Or(at.UnscaledLeft, at.Left), true, at.Late}}
	}
	known, due := sortedByOrder(all), map[deadline]int{}
	for _, c := range known {
		for _, d := range deadlines(c) {
			due[d]++
		}
	}
	ranks := map[*Countdown]uint64{}
	for _, c := range known {
		if d := deadlines(c); c.tied || due[d[0]] > 1 || due[d[1]] > 1 {
			ranks[c] = uint64(len(ranks) + 1)
		}
	}
	return ranks
}

// needFractions reports whether two countdowns fall due together on clocks of different speeds.
// Rounding to a nanosecond would take more time from one than from the other, and so break their tie.
// The save then keeps the fraction of every countdown, so that ties on one clock hold too.
func needFractions(all []*Countdown) bool {
	leftAt := map[time.Duration]time.Duration{} // a countdown's own time left, by its unscaled time left
	for _, c := range all {
		at := c.standing()
		unscaled := cmp.Or(at.UnscaledLeft, at.Left)
		wasNeeded := c.restored && at.Fraction != 0 // only a save that needed fractions has any
		if other, found := leftAt[unscaled]; wasNeeded || found && other != at.Left {
			return true
		}
		leftAt[unscaled] = at.Left
	}
	return false
}

// reserveOrders gives the countdowns from earlier Runs lower orders than any timer that this Run sets.
// Among themselves they keep their sequence.
func (r *run) reserveOrders(root *Record, reserve func(n int) (first uint64)) {
	all := root.countdowns()
	if !needFractions(all) { // a Run that was stopped must go on exactly as a save of it would
		for _, c := range all {
			c.stored.Fraction = 0
		}
	}
	r.nextOrder = reserve(len(all))
	for _, c := range sortedByOrder(all) {
		c.stored.Order = r.takeOrder()
	}
}

func (r *run) takeOrder() uint64 {
	r.nextOrder++
	return r.nextOrder - 1
}
