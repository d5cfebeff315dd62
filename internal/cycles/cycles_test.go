package cycles_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/cycles"
)

func TestFindLeavesOutThoseThatOnlyWaitForACycle(t *testing.T) {
	graph := map[rune]string{'a': "b", 'b': "c", 'c': "de", 'd': "b", 'e': "f", 'f': "", 'g': "ga"}
	var found []string
	for _, cycle := range cycles.Find([]rune("aeg"), func(n rune) []rune { return []rune(graph[n]) }) {
		found = append(found, string(cycle))
	}
	assert.Equal(t, []string{"bcd", "g"}, found)
}
