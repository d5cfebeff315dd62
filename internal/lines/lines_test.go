package lines_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/lines"
)

type waiter struct{ lines.Link[*waiter] }

func newWaiter(ticket uint64) *waiter {
	w := new(waiter)
	w.Waiter, w.Ticket = w, ticket
	return w
}

func tickets(waiters []*waiter) (list []uint64) {
	for _, w := range waiters {
		list = append(list, w.Ticket)
	}
	return list
}

func claimed(claims []lines.Claim[*waiter]) (waiters []*waiter) {
	for _, c := range claims {
		waiters = append(waiters, c.Waiter())
	}
	return waiters
}

func TestALineKeepsTheOrderOfTicketsWhoeverLeavesAndComesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var line lines.Line[*waiter]
	var in, out []*waiter
	move := func(from, to *[]*waiter) *waiter {
		i := random.IntN(len(*from))
		w := (*from)[i]
		*from, *to = slices.Delete(*from, i, i+1), append(*to, w)
		return w
	}
	for ticket := range uint64(2000) {
		switch choice := random.IntN(8); {
		case choice < 3 && len(in) > 0:
			move(&in, &out).Unlink()
		case choice < 6 && len(out) > 0:
			line.PutBack(&move(&out, &in).Link)
		case choice == 6:
			require.Equal(t, tickets(in), tickets(claimed(line.ClaimAll(nil))))
		default:
			in = append(in, newWaiter(ticket))
			line.Join(&in[len(in)-1].Link)
		}
		slices.SortFunc(in, func(a, b *waiter) int { return cmp.Compare(a.Ticket, b.Ticket) })
		require.Equal(t, len(in), line.Len())
		require.Equal(t, tickets(in), slices.Sorted(slices.Values(tickets(slices.Collect(line.All())))))
		if len(in) > 0 {
			require.Same(t, in[0], line.First())
		}
	}
}

func TestAWalkSurvivesWaitersThatLeaveOrGoToTheBack(t *testing.T) {
	var line lines.Line[*waiter]
	all := []*waiter{newWaiter(1), newWaiter(2), newWaiter(3), newWaiter(4)}
	for _, w := range all {
		line.Join(&w.Link)
	}
	var seen []uint64
	line.BeginWalk()
	for w := line.Reached(); w != nil && w.Ticket <= 4; w = line.Reached() {
		seen = append(seen, w.Ticket)
		line.Pass()
		all[1].Unlink()
		if w != all[0] {
			w.Ticket += 10
			line.SendToBack(&w.Link)
		}
	}
	assert.Equal(t, []uint64{1, 3, 4}, seen)
	assert.Equal(t, []uint64{1, 13, 14}, tickets(claimed(line.ClaimAll(nil))))
	assert.Equal(t, 3, line.Len())
}

func TestAClaimLapsesWithItsTicket(t *testing.T) {
	var ring lines.Ring[*waiter]
	late, early := newWaiter(2), newWaiter(1)
	ring.PushBack(&late.Link)
	ring.PushBack(&early.Link)
	claims := ring.TakeAll(nil)
	lines.SortByTicket(claims)
	late.Ticket = 3
	assert.Equal(t, []*waiter{early, nil}, claimed(claims))
	assert.Nil(t, ring.First())
	assert.Nil(t, early.Ring())
}
