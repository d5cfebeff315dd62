package waitlist_test

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/waitlist"
)

type waiter struct{ waitlist.Link[*waiter] }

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

func claimed(handles []waitlist.Handle[*waiter]) (waiters []*waiter) {
	for _, c := range handles {
		waiters = append(waiters, c.Waiter())
	}
	return waiters
}

func TestALineKeepsTheOrderOfTicketsWhoeverLeavesAndComesBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var list waitlist.List[*waiter]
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
			list.PutBack(&move(&out, &in).Link)
		case choice == 6:
			require.Equal(t, tickets(in), tickets(claimed(list.AppendHandles(nil))))
		default:
			in = append(in, newWaiter(ticket))
			list.Join(&in[len(in)-1].Link)
		}
		slices.SortFunc(in, func(a, b *waiter) int { return cmp.Compare(a.Ticket, b.Ticket) })
		require.Equal(t, len(in), list.Len())
		require.Equal(t, tickets(in), slices.Sorted(slices.Values(tickets(slices.Collect(list.All())))))
		if len(in) > 0 {
			require.Same(t, in[0], list.First())
		}
	}
}

func TestAWalkSurvivesWaitersThatLeaveOrGoToTheBack(t *testing.T) {
	var list waitlist.List[*waiter]
	all := []*waiter{newWaiter(1), newWaiter(2), newWaiter(3), newWaiter(4)}
	for _, w := range all {
		list.Join(&w.Link)
	}
	var seen []uint64
	list.BeginWalk()
	for w := list.Reached(); w != nil && w.Ticket <= 4; w = list.Reached() {
		seen = append(seen, w.Ticket)
		list.Pass()
		all[1].Unlink()
		if w != all[0] {
			w.Ticket += 10
			list.SendToBack(&w.Link)
		}
	}
	assert.Equal(t, []uint64{1, 3, 4}, seen)
	assert.Equal(t, []uint64{1, 13, 14}, tickets(claimed(list.AppendHandles(nil))))
	assert.Equal(t, 3, list.Len())
}

func TestAClaimLapsesWithItsTicket(t *testing.T) {
	var ring waitlist.Ring[*waiter]
	late, early := newWaiter(2), newWaiter(1)
	ring.PushBack(&late.Link)
	ring.PushBack(&early.Link)
	handles := ring.TakeAll(nil)
	waitlist.SortByTicket(handles)
	late.Ticket = 3
	assert.Equal(t, []*waiter{early, nil}, claimed(handles))
	assert.Nil(t, ring.First())
	assert.Nil(t, early.Ring())
}
