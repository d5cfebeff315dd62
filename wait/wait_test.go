package wait_test

import (
	"context"
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestMain(m *testing.M) { testkit.Main(m, 100) }

func TestSecondsRoundsDownPastFloatError(t *testing.T) {
	tenth := 0.1
	for s, want := range map[float64]time.Duration{
		1.0 / 60: 16_666_666, 2.0 / 3: 666_666_666, 1e-12: 0, 1.9e-9: 1, tenth + 0.7: 8e8, 10 + tenth - 10: 1e8,
		1e7 + 0.5: 1e16 + 5e8, math.Inf(-1): 0, 1e10: math.MaxInt64, math.MaxInt64 / 1e9: math.MaxInt64,
	} {
		assert.Equal(t, wait.Duration(want).String(), wait.Seconds(s).String(), s)
	}
	for n := 0; n < 100_000_000; n += 997 {
		require.Equal(t, wait.Duration(time.Duration(n)*time.Millisecond), wait.Seconds(float64(n)/1000))
	}
}

func ready() bool { return true }

func TestString(t *testing.T) {
	for want, in := range map[string]wait.Instruction{
		"Frame()":                       {},
		"Forever()":                     wait.Forever(),
		"Until(wait_test.ready)":        wait.Until(ready),
		"Timeout(1s, Loop(Frames(2)))":  wait.Timeout(nil, time.Second, wait.Loop(wait.Frames(2))),
		"Try(Unscaled(Race(1 branch)))": wait.Try(nil, wait.Unscaled(wait.Race(wait.Frame()))),
		"Recv(<-chan int)":              wait.Recv(nil, nil, make(chan int)),
		"Go(context.Cause)":             wait.Go(context.Cause),
	} {
		assert.Equal(t, want, in.String())
	}
}

var kept wait.Instruction

func TestInstructionsAreSmallOpaqueValues(t *testing.T) {
	assert.False(t, reflect.TypeFor[wait.Instruction]().Comparable())
	var dt time.Duration
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		for _, in := range []wait.Instruction{wait.Frames(999), wait.Seconds(1.5), wait.Until(ready), wait.FrameDelta(&dt), wait.EndOfTick()} {
			kept = in
		}
	}))
	assert.Equal(t, "EndOfTick()", kept.String())
}
