package main

import (
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func Example() {
	main()
	// Output:
	// 0.00s  alarm: ringing
	// 0.00s  parent: begins
	// 0.00s  countdown: 3
	// 0.80s  counter: 1
	// 1.00s  countdown: 2
	// 1.60s  counter: 2
	// 1.60s  alarm: cleaned up
	// 2.00s  countdown: 1
	// 2.40s  counter: 3
	// 3.00s  parent: lift-off
	// 3.20s  counter: 4
}
