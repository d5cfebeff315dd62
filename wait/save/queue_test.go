package save_test

import (
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

type army struct {
	co.Queue[string]
	Values  int
	Skipped co.Queue[func()] `json:"-"`
}

func TestAQueueIsSavedWithItsValues(t *testing.T) {
	var before, after army
	for _, order := range []string{"wake", "march", "camp"} {
		before.Push(order)
	}
	before.Values = 7
	before.Skipped.Push(func() {})
	newGame(t).Play(before.Pop(nil))
	saved, err := json.Marshal(&before)
	require.NoError(t, err)
	assert.JSONEq(t, string(sample(t, "queue")), string(saved))

	after.Push("stale")
	require.NoError(t, json.Unmarshal(sample(t, "queue"), &after))
	assert.Equal(t, []string{"march", "camp"}, slices.Collect(after.All()))
	assert.Equal(t, 7, after.Values)

	assert.Error(t, json.Unmarshal([]byte(`{"QueuedValues": ["flee", 3]}`), &after))
	assert.Equal(t, 2, after.Len(), "a bad save changes nothing")

	empty, err := json.Marshal(new(army))
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(empty, &after))
	assert.Zero(t, after.Len())
}

func TestAQueueFromAnOlderSaveIsEmpty(t *testing.T) {
	var game struct{ Orders co.Queue[string] }
	require.NoError(t, json.Unmarshal([]byte(`{"Orders": {}}`), &game))
	assert.Zero(t, game.Orders.Len())
}

func TestATaskThatWaitsOnAQueueTakesLoadedValuesInTheNextTick(t *testing.T) {
	var orders army
	var order string
	g := newGame(t)
	g.Play(wait.Loop(wait.Sequence(orders.Pop(&order), wait.Do(func() { g.Note(order) }))))
	g.Play(g.After(orders.Pop(nil), "the second waiter"))
	require.NoError(t, json.Unmarshal(sample(t, "queue"), &orders))
	g.Expect()
	_, needed := g.NextTick()
	assert.True(t, needed)
	g.Frames(1)
	g.Expect("march", "camp")
	orders.Push("rest")
	g.Expect("the second waiter")
}
