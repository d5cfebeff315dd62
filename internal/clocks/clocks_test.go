package clocks_test

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/clocks"
)

// tick returns the owners of the timers that fire.
func tick(l *clocks.Timeline[int], dt time.Duration) (fired []int) {
	l.BeginTick(dt)
	for t, _ := l.NextDue(); t != nil; t, _ = l.NextDue() {
		t.Cancel()
		fired = append(fired, t.Owner)
	}
	return fired
}

func TestTimersFireInOrderWhateverIsCancelled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for round := range 60 {
		size, deadlines := []int{300, 5000}[round%2], []int{1, 40, 9000}[round%3]
		l := clocks.NewTimeline[int]()
		plain, fast := l.NewClock(), l.NewClock().NewChild()
		fast.SetScale(3)
		twin := plain.NewTwin()

		type plan struct{ id, at, late, order int }
		plans, timers := map[int]plan{}, make([]clocks.Timer[int], size)
		for order := range 3 * size {
			p := plan{random.IntN(len(timers)), 1 + random.IntN(deadlines), random.IntN(2), order}
			timer := &timers[p.id]
			timer.Cancel()
			timer.Owner, plans[p.id] = p.id, p
			switch random.IntN(4) {
			case 0:
				delete(plans, p.id)
			case 1:
				timer.Set(fast, time.Duration(3*p.at), p.late == 1)
			default:
				timer.Set(plain, time.Duration(p.at), p.late == 1)
				if p.id%3 == 0 {
					timer.MoveTo(twin)
				}
			}
		}
		var want []int
		for id := range plans {
			want = append(want, id)
		}
		slices.SortFunc(want, func(i, j int) int {
			a, b := plans[i], plans[j]
			return cmp.Or(a.at-b.at, a.late-b.late, a.order-b.order)
		})
		require.Equal(t, want, tick(l, time.Duration(deadlines)))
	}
}

func TestAnyScaleReachesItsDeadlineExactly(t *testing.T) {
	for _, scale := range []float64{1e-6, 0.1, 1 - 0.9, 0.3, 1.0 / 3, 1, math.Pi, 7, 1e9, 1e30, math.MaxFloat64} {
		l := clocks.NewTimeline[int]()
		c := l.NewClock()
		c.SetScale(scale)
		var timer clocks.Timer[int]
		timer.Set(c, 3*time.Second, false)

		in, ok := l.UntilNext()
		require.True(t, ok)
		assert.InDelta(t, 3e9/scale, float64(in), 1, scale)
		if in > 1 {
			require.Empty(t, tick(l, in-1), scale)
			require.Less(t, c.Now(), 3*time.Second, scale)
		}
		l.BeginTick(1)
		due, _ := l.NextDue()
		require.Same(t, &timer, due, scale)
		assert.Equal(t, 3*time.Second, c.Now(), scale)
		assert.True(t, timer.Due())
	}
}

func TestAStoppedClockHidesTheTimersBelowIt(t *testing.T) {
	l := clocks.NewTimeline[int]()
	parent := l.NewClock()
	child := parent.NewChild()
	var timer clocks.Timer[int]
	timer.Set(child, 10, false)
	tick(l, 4)
	parent.SetPaused(true)
	assert.False(t, child.Running())
	assert.Empty(t, tick(l, 100))
	assert.EqualValues(t, 6, timer.Left())
	parent.SetPaused(false)
	assert.Len(t, tick(l, 6), 1)
	assert.EqualValues(t, 110, l.Now())
}

func TestACrowdOfTimersThatAreSetAgainFiresInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	l := clocks.NewTimeline[int]()
	c := l.NewClock()
	timers := make([]clocks.Timer[int], 5000)
	set := func(timer *clocks.Timer[int]) {
		d := 1 + random.IntN(100_000)
		timer.Cancel()
		timer.Owner = int(c.Now()) + d
		timer.Set(c, time.Duration(d), false)
	}
	for i := range timers {
		set(&timers[i])
	}
	l.BeginTick(900_000)
	for due, _ := l.NextDue(); due != nil; due, _ = l.NextDue() {
		require.EqualValues(t, due.Owner, c.Now())
		set(due)
		set(&timers[random.IntN(len(timers))])
	}
	for i := range timers {
		require.Positive(t, timers[i].Left())
	}
}
