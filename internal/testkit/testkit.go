// Package testkit holds what the library's own tests share. Only tests import it.
package testkit

import (
	"flag"
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/goleak"
	_ "pgregory.net/rapid" // for its flags

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// Main runs the tests, with the property tests seeded, and fails them if a goroutine is left.
func Main(m *testing.M, checks int) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": fmt.Sprint(checks), "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil { // the command line is parsed later, and wins
			panic(err)
		}
	}
	goleak.VerifyTestMain(m, WasmEvents)
}

// WasmEvents excuses the goroutine that the runtime keeps under node.
var WasmEvents = goleak.IgnoreAnyFunction("runtime.handleEvent")

// A Rig is a scheduler and a log. It fails the test if a failure is left to report.
type Rig struct {
	*co.Scheduler
	t   *testing.T
	Log []string
}

// New returns a rig that is closed when the test ends.
func New(t *testing.T, opts ...co.Option) *Rig {
	r := &Rig{Scheduler: co.New(opts...), t: t}
	t.Cleanup(func() { assert.NoError(t, r.Close()) })
	return r
}

// Note adds a line to the log.
func (r *Rig) Note(words ...any) { r.Log = append(r.Log, strings.TrimSpace(fmt.Sprintln(words...))) }

// Say is a step that leaves a note.
func (r *Rig) Say(word string) wait.Instruction { return wait.Do(func() { r.Note(word) }) }

// After is step, and then a note.
func (r *Rig) After(step wait.Instruction, word string) wait.Instruction {
	return wait.Sequence(step, r.Say(word))
}

// Guarded is step inside a Seq whose defer leaves a note.
func (r *Rig) Guarded(word string, step wait.Instruction) wait.Instruction {
	return Deferring(func() { r.Note(word) }, step)
}

// Deferring is step inside a Seq that defers cleanup.
func Deferring(cleanup func(), step wait.Instruction) wait.Instruction {
	return wait.For(func(yield func(wait.Instruction) bool) {
		defer cleanup()
		yield(step)
	})
}

// Pass is one tick, which must not fail.
func (r *Rig) Pass(dt time.Duration) {
	r.t.Helper()
	require.NoError(r.t, r.Tick(dt))
}

// Frames is n ticks at 60 a second.
func (r *Rig) Frames(n int) {
	r.t.Helper()
	for range n {
		r.Pass(time.Second / 60)
	}
}

// TicksUntilDone returns how many ticks of dt the task takes.
func (r *Rig) TicksUntilDone(task *co.Task, dt time.Duration) (n int) {
	r.t.Helper()
	for ; !task.Done(); n++ {
		require.Less(r.t, n, 1_000_000)
		r.Pass(dt)
	}
	return n
}

// Expect checks the notes since it was last called.
func (r *Rig) Expect(notes ...string) {
	r.t.Helper()
	require.Equal(r.t, notes, r.Log)
	r.Log = nil
}

// Goroutines counts those that run coroutines, so that the test runner's own do not matter.
func Goroutines() (n int) {
	stacks := make([]byte, 1<<24)
	for _, g := range strings.Split(string(stacks[:runtime.Stack(stacks, true)]), "\n\n") {
		if strings.Contains(g, "internal/workers") && strings.Contains(g, "[coroutine") {
			n++
		}
	}
	return n
}

// LiveHeap returns the bytes that are in use after a collection.
func LiveHeap() int64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&m)
	return int64(m.HeapAlloc)
}

// Allocated returns the bytes that f allocates.
func Allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

// Allocations returns how often each call of f allocates. It is the mean of many, rounded down, because the runtime
// allocates too: it caches the result of a type assertion at a random one of its first thousand or so uses.
func Allocations(f func()) int { return int(testing.AllocsPerRun(30, f)) }

// EveryFrame waits for frame after frame.
func EveryFrame(yield func(wait.Instruction) bool) {
	for yield(wait.Frame()) {
	}
}

// OneFrame waits for one.
func OneFrame(yield func(wait.Instruction) bool) { yield(wait.Frame()) }

// NoFrame returns at once.
func NoFrame(func(wait.Instruction) bool) {}

// A FrameMachine is EveryFrame as a state machine.
type FrameMachine struct{ frames int }

func (m *FrameMachine) Next() (wait.Instruction, bool) {
	m.frames++
	return wait.Frame(), true
}

// A Recorder is a Waiter and a Machine that notes its calls.
type Recorder struct {
	*Rig
	Turns int
}

func (w *Recorder) KeepWaiting(dt time.Duration) bool {
	w.Note(dt)
	w.Turns--
	return w.Turns > 0
}

func (w *Recorder) Next() (wait.Instruction, bool) {
	w.Turns--
	return wait.Frame(), w.Turns > 0
}

func (w *Recorder) Stop() { w.Note("Stop") }
