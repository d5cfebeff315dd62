package main

import (
	"context"
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
)

// newQuest comes with a player, who says yes once a second until the quest is over.
func newQuest(t *testing.T, g *co.Group, saved []byte) *quest {
	q := &quest{say: func(string) {}}
	if saved != nil {
		require.NoError(t, json.Unmarshal(saved, q))
	}
	q.begin(g)
	g.Play(wait.Race(q.task.UntilDone(), wait.Loop(wait.Sequence(wait.Seconds(1), wait.Do(func() { q.press("y") })))))
	return q
}

func TestItEndsTheSameWhereverItIsSkipped(t *testing.T) {
	var q *quest
	cotest.SkipEverywhere(t, time.Minute, func(g *co.Group) { q = newQuest(t, g, nil) }, func() {
		assert.Equal(t, []int{3, 75}, []int{q.Waves, q.Gold})
	})
}

func TestItEndsTheSameWhereverItIsSaved(t *testing.T) {
	var q *quest
	cotest.SaveEverywhere(t, time.Minute, func(g *co.Group, saved []byte) func() []byte {
		q = newQuest(t, g, saved)
		return func() []byte {
			data, err := json.Marshal(q)
			require.NoError(t, err)
			return data
		}
	}, func() {
		assert.Equal(t, []int{3, 75}, []int{q.Waves, q.Gold})
	})
}

func TestQuitAndRunAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "quest.json")
	run := func(keys string) string {
		var out strings.Builder
		require.NoError(t, play(context.Background(), path, strings.NewReader(keys), &out))
		return out.String()
	}
	assert.Regexp(t, `^Night falls.*\nTake the dangerous road.*\n$`, run("s\nq\n"))
	assert.Regexp(t, `^Take the dangerous road.*\nWave 1 .*\n$`, run("Y\r\nq\n"))
	assert.Empty(t, run("q\n"), "it is in the middle of that wave")
}
