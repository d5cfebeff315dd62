package circles_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/coframe/coframe/internal/circles"
)

func TestFindLeavesOutThoseThatOnlyWaitForACircle(t *testing.T) {
	graph := map[rune]string{'a': "b", 'b': "c", 'c': "de", 'd': "b", 'e': "f", 'f': "", 'g': "ga"}
	var found []string
	for _, circle := range circles.Find([]rune("aeg"), func(n rune) []rune { return []rune(graph[n]) }) {
		found = append(found, string(circle))
	}
	assert.Equal(t, []string{"bcd", "g"}, found)
}
