// Package cotest tests coroutines on virtual time, so that an hour of play takes a moment.
//
//	func TestDoorCloses(t *testing.T) {
//		h := cotest.New(t)
//		h.Start(door.OpenBriefly)
//		h.Advance(3 * time.Second)
//		if door.IsOpen() {
//			t.Error("the door is still open")
//		}
//	}
//
// # What to use
//
//   - To play a scene: [New].
//   - To check that a routine cleans up wherever it is stopped: [StopEverywhere].
//   - To check that a cutscene ends the same wherever it is skipped: [SkipEverywhere].
//   - To check that a game ends the same wherever it is saved and loaded: [SaveEverywhere].
package cotest

import (
	"strings"
	"testing"
	"time"

	"github.com/coframe/coframe/co"
)

const (
	rate  = 60
	frame = time.Second / rate
	// patience is how much real time a goroutine gets, when virtual time alone would change nothing.
	patience = 2 * time.Second
)

// A Harness is a scheduler for one test, ticked 60 times a virtual second. A failure that a tick reports ends the
// test, as by t.Fatal, so call its methods from the test's goroutine. To expect a failure, pass co.OnError to [New].
type Harness struct {
	*co.Scheduler
	t       testing.TB
	prompts *prompts // it is a pointer so that a Harness stays comparable
	// private says that only this package calls the scheduler, as in the Everywhere functions. Its ticks may then be batched.
	private bool
}

// New returns a harness whose scheduler is made with opts, and is closed when the test ends.
// A failure that no tick has reported by then fails the test.
func New(t testing.TB, opts ...co.Option) *Harness {
	t.Helper()
	h := &Harness{Scheduler: co.New(opts...), t: t, prompts: new(prompts)}
	t.Cleanup(h.close)
	return h
}

// newHarness returns a private harness, and leaves the closing to its caller.
func newHarness(t testing.TB) *Harness {
	return &Harness{Scheduler: co.New(), t: t, prompts: new(prompts), private: true}
}

func (h *Harness) close() {
	h.t.Helper()
	if err := h.Close(); err != nil {
		h.t.Errorf("cotest: %v", err)
	}
}

func (h *Harness) mustClose() {
	h.t.Helper()
	if err := h.Close(); err != nil {
		h.t.Fatalf("cotest: %v", err)
	}
}

// mustHaveTicked ends the test if a tick has returned an error.
// It calls t.Helper only then, since that call costs more than most ticks.
func (h *Harness) mustHaveTicked(err error) {
	if err != nil {
		h.t.Helper()
		h.t.Fatalf("cotest: in frame %d: %v", h.Frame(), err)
	}
}

// Frames runs n ticks.
func (h *Harness) Frames(n int) {
	h.t.Helper()
	if n < 0 {
		h.t.Fatalf("cotest.Harness.Frames: n is %d: pass 0 or more", n)
	}
	for range n {
		h.mustHaveTicked(h.Tick(frame))
	}
}

// Advance moves time on by d, whatever the scale. If d is not a whole number of frames, the last tick is short.
func (h *Harness) Advance(d time.Duration) {
	h.t.Helper()
	if d < 0 {
		h.t.Fatalf("cotest.Harness.Advance: d is %v: pass 0 or more", d)
	}
	frames, rest := split(d)
	h.Frames(frames)
	if rest > 0 {
		h.mustHaveTicked(h.Tick(rest))
	}
}

// split returns d as whole frames and a remainder. time.Second/60 is a little shorter than a true frame,
// but a multiple of it counts as that many frames, with no remainder.
func split(d time.Duration) (frames int, rest time.Duration) {
	if d%time.Second == 0 {
		return int(d / time.Second * rate), 0
	}
	if d%frame == 0 {
		return int(d / frame), 0
	}
	seconds, part := d/time.Second, d%time.Second
	more := (part*rate + rate - 1) / time.Second
	return int(seconds*rate + more), part - more*time.Second/rate
}

// Finish ticks until no task is left. If that takes more than limit, it fails the test with a dump of what is stuck.
//
// When only another goroutine can move things on, it waits for that in real time, for up to two seconds. A wait.Recv
// is polled meanwhile with ticks of no length.
// While a timer or a frame wait is pending, virtual time does not wait for goroutines.
func (h *Harness) Finish(limit time.Duration) {
	h.t.Helper()
	if !h.tickWhile(limit, func() bool { return h.Len() > 0 }) {
		h.t.Fatalf("cotest.Harness.Finish: tasks are left, and the limit is %v:\n%s", limit, h.dump())
	}
}

func (h *Harness) dump() string {
	var text strings.Builder
	_ = h.Dump(&text) // writing to a Builder cannot fail
	return text.String()
}
