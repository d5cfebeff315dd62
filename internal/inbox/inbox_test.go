package inbox_test

import (
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/inbox"
)

func TestAMessageIsVisibleBeforeTheWake(t *testing.T) {
	var b *inbox.Inbox[int]
	var seen []int
	b = inbox.New[int](func() { b.Drain(func(m int) { seen = append(seen, m) }) })
	b.SendQuietly(1)
	assert.Empty(t, seen)
	assert.Len(t, b.Ready(), 1)
	b.Send(2)
	assert.Equal(t, []int{1, 2}, seen)
	assert.Empty(t, b.Ready())
}

func TestWhatIsAcceptedIsTakenOnce(t *testing.T) {
	b := inbox.New[int](func() {})
	var senders sync.WaitGroup
	accepted, taken := make([]int, 4), make([]int, 4)
	for id := range accepted {
		senders.Add(1)
		go func() {
			defer senders.Done()
			for accepted[id] < 10_000 && b.Send(id) {
				accepted[id]++
			}
		}()
	}
	take := func() {
		b.Drain(func(id int) { taken[id]++ })
	}
	<-b.Ready()
	take()
	b.Close()
	take()
	senders.Wait()
	assert.Equal(t, accepted, taken)
	assert.False(t, b.Send(0))
}
