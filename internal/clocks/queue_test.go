package clocks

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

// Each division of a queue looks at all its entries, and draws one sample. So the draws count the work.
func TestRowsOfTimersAreDividedOnlyAFewTimes(t *testing.T) {
	for _, rows := range []int{16, 32, 33, 64} {
		line := NewTimeline[int]()
		c := line.NewClock()
		for range rows {
			for column := range 160_000 / rows {
				new(Timer[int]).Set(c, time.Duration(column+1)*time.Millisecond, false)
			}
		}
		line.BeginTick(time.Hour)
		for due, _ := line.NextDue(); due != nil; due, _ = line.NextDue() {
			due.Cancel()
		}
		draws := 0
		for fresh := (rand.PCG{}); fresh != c.timers.dice; fresh.Uint64() {
			draws++
		}
		assert.Less(t, draws/32, 100, rows)
	}
}
