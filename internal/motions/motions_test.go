package motions_test

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/motions"
)

type motion = motions.Motion[uint64]

func add(store *motions.Store[uint64], ticket uint64) {
	store.Add(motion{Ticket: ticket, Owner: &ticket})
}

func live(store *motions.Store[uint64]) (tickets []uint64) {
	for _, m := range store.Slots() {
		if m.Owner != nil {
			tickets = append(tickets, *m.Owner)
		}
	}
	return tickets
}

func TestAStoreKeepsTheOrderOfTicketsWhateverIsTakenAndMerged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var store motions.Store[uint64]
	in, out := map[uint64]bool{}, map[uint64]*motion{}
	for ticket := range uint64(1000) {
		switch choice := random.IntN(10); {
		case choice < 4 && len(in) > 0:
			chosen := slices.Sorted(maps.Keys(in))[random.IntN(len(in))]
			taken := store.Take(chosen)
			require.Equal(t, chosen, *taken.Owner)
			delete(in, chosen)
			out[chosen] = &taken
		case choice == 4:
			var back []*motion
			for _, returning := range slices.Sorted(maps.Keys(out)) {
				if random.IntN(2) == 0 {
					back, in[returning] = append(back, out[returning]), true
				}
			}
			store.Merge(back)
			clear(out)
		case choice == 5:
			store.Tidy(16)
		case choice == 6:
			require.Equal(t, len(in) > 0, store.Any(func(*motion) bool { return true }))
		default:
			add(&store, ticket)
			in[ticket] = true
		}
		require.Equal(t, slices.Sorted(maps.Keys(in)), live(&store))
		require.Equal(t, len(in), store.Len())
	}
}

func TestAWalkKnowsTheTicketThatItHasComeTo(t *testing.T) {
	var store motions.Store[uint64]
	add(&store, 7)
	add(&store, 9)
	store.GoTo(1)
	assert.Equal(t, uint64(9), store.ReachedTicket())
	store.Pass(1)
	store.GoTo(store.Reached())
	assert.Equal(t, uint64(math.MaxUint64), store.ReachedTicket())
}

func TestTrimsGiveBackTheMemoryOfABurst(t *testing.T) {
	var store motions.Store[uint64]
	for ticket := range uint64(5000) {
		add(&store, ticket)
	}
	for ticket := range uint64(4999) {
		store.Take(ticket)
	}
	store.Trim()
	require.True(t, store.Oversized(), "the first trim keeps what the burst needed")
	store.Trim()
	assert.False(t, store.Oversized())
	assert.Equal(t, []uint64{4999}, live(&store))
}
