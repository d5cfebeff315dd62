package progress

import (
	"cmp"
	"slices"
	"time"
)

// An Order is what a load needs to do things in the order that the play would. Without it, that would be the
// order of their branches.
type Order struct {
	Ties      map[*Countdown]uint64  // the rank, from 1, of each countdown that falls due together with another
	Fractions map[*Countdown]float64 // of a nanosecond, which each has left beyond Left
	Plays     map[*Record]uint64     // the rank, from 1, of each Clip step
}

// Order is for a save at this instant.
func (s *Script) Order() Order {
	countdowns := s.Root.countdowns()
	o := Order{Ties: ties(countdowns), Fractions: map[*Countdown]float64{}, Plays: map[*Record]uint64{}}
	if needFractions(countdowns) {
		for _, c := range countdowns {
			if fraction := c.standing().Fraction; fraction != 0 {
				o.Fractions[c] = fraction
			}
		}
	}
	for i, r := range s.Root.clipsInOrder() {
		o.Plays[r] = uint64(i + 1)
	}
	return o
}

func (r *Record) countdowns() (all []*Countdown) {
	for _, inner := range r.appendAll(nil) {
		for _, c := range inner.Countdowns {
			all = append(all, c)
		}
	}
	return all
}

// inOrder returns the countdowns whose order is known, in that order.
func inOrder(all []*Countdown) []*Countdown {
	known := slices.DeleteFunc(slices.Clone(all), func(c *Countdown) bool { return c.standing().Order == 0 })
	slices.SortFunc(known, func(a, b *Countdown) int { return cmp.Compare(a.standing().Order, b.standing().Order) })
	return known
}

func ties(all []*Countdown) map[*Countdown]uint64 {
	type deadline struct {
		left     time.Duration
		unscaled bool
		late     bool // a Timeout loses a tie with a Timer, whichever was set first
	}
	deadlines := func(c *Countdown) [2]deadline {
		at := c.standing()
		return [2]deadline{{at.Left, false, at.Late}, {cmp.Or(at.UnscaledLeft, at.Left), true, at.Late}}
	}
	known, due := inOrder(all), map[deadline]int{}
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

// needFractions reports whether two countdowns fall due together on clocks of different speeds. Rounding would
// take more from one than from the other. Then none is rounded, so that those of one speed stay in step too.
func needFractions(all []*Countdown) bool {
	leftAt := map[time.Duration]time.Duration{} // by the unscaled time left
	for _, c := range all {
		at := c.standing()
		unscaled := cmp.Or(at.UnscaledLeft, at.Left)
		wasNeeded := c.restored && at.Fraction != 0 // or it would not have been restored with one
		if other, found := leftAt[unscaled]; wasNeeded || found && other != at.Left {
			return true
		}
		leftAt[unscaled] = at.Left
	}
	return false
}

// reserveOrders puts the countdowns from earlier Runs before any timer that this one sets, and keeps their order.
func (r *run) reserveOrders(root *Record, reserve func(n int) (first uint64)) {
	all := root.countdowns()
	if !needFractions(all) { // a Run that was stopped goes on as its save would
		for _, c := range all {
			c.stored.Fraction = 0
		}
	}
	r.nextOrder = reserve(len(all))
	for _, c := range inOrder(all) {
		c.stored.Order = r.takeOrder()
	}
}

func (r *run) takeOrder() uint64 {
	r.nextOrder++
	return r.nextOrder - 1
}
