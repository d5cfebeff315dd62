// Package workers runs Seqs on pooled iter.Pull goroutines.
// It also hands calls over to a goroutine that is not locked to a thread, as iter.Pull requires: see [Driver].
package workers

import (
	"errors"
	"fmt"
	"iter"
	"reflect"
	"runtime"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/labels"
)

// A yield that is misused panics with one of these errors.
var (
	ErrYieldAfterStop = errors.New("co: yield called again after it returned false: " +
		"a routine must return once yield is false, so check its result or use co.Script")
	ErrForeignYield = errors.New("co: yield called from outside its own routine: " +
		"every task and branch must use the yield or await that it was given, and a callback cannot wait")
)

// A Client is what a worker runs Seqs for. Its methods are called on the worker's goroutine.
type Client interface {
	// Descend reports whether a yielded For may be called directly from the yield, with no switch of goroutine.
	// If not, the For is passed to the scheduler like any other instruction.
	Descend() bool
	// Ascend ends a Descend, and reports whether the outer Seq may go on. If not, the worker yields Ascended.
	Ascend() bool
	// Panicked is given the panic of a Seq while its stack is still there. The Seq then counts as returned.
	Panicked(value any)
}

// Returned is what a worker yields when a Seq that was begun by Call has returned.
type Returned struct{}

func (Returned) Kind() instr.Kind      { return instr.NoKind }
func (Returned) Describe(int64) string { return "returned" }

// Ascended is what a worker yields when a Seq that it called directly has returned, and the outer one may not go on.
type Ascended struct{}

func (Ascended) Kind() instr.Kind      { return instr.KindAscended }
func (Ascended) Describe(int64) string { return "the return from a nested coroutine" }

// A Mode is what a worker is doing or, as it is switched to, what it is asked to do.
type Mode uint8

const (
	parked      Mode = iota // None of the worker's Seqs is running.
	open                    // The innermost Seq is running, and may yield.
	refused                 // A yield of the innermost Seq has returned false, so that Seq must return.
	exiting                 // runtime.Goexit is unwinding the worker's stack.
	calling                 // The worker is asked to begin a Seq.
	tracing                 // The worker is asked for the callers of its waiting yield.
	relabelling             // The worker is asked to take new pprof labels, and then to go on as open.
)

// A Worker is one goroutine that runs a stack of nested Seqs.
// Call, Resume, Refuse and Trace switch to it, so they need [Pool.MaySwitch]. The struct fits in one cache line.
type Worker[I instr.Public] struct {
	next     func() (I, bool) // next switches to the worker, and returns what it yields.
	mode     Mode
	resumeAs Mode         // resumeAs is the mode that Resume sets: open, or relabelling.
	calls    int32        // calls counts the Seqs that Call has begun and that have not returned.
	pause    func(I) bool // pause is the yield of iter.Pull, which switches back to the caller of next.
	yield    func(I) bool // yield is the function that the user's Seqs are given.
	client   Client
	seq      iter.Seq[I] // seq is the Seq to begin in the mode calling.
	requests *requests
}

// requests holds the arguments and results of Trace and SetLabels. Few workers need them, so they are kept out of Worker.
type requests struct {
	trace  []uintptr
	labels labels.Set
}

func newWorker[I instr.Public]() *Worker[I] {
	w := &Worker[I]{resumeAs: open}
	// This closure is the whole of a yield: each further call frame around the switch would show in a profile.
	w.yield = func(in I) bool {
		if w.mode != open {
			return w.misused()
		}
		if op := instr.Instruction(in).Op(); op != nil {
			if seq, ok := op.(instr.For[I]); ok && w.client.Descend() {
				w.run(iter.Seq[I](seq))
				if w.client.Ascend() {
					return true
				}
				in = I(instr.New(Ascended{}, 0))
			}
		}
		w.mode = parked
		w.pause(in)
		return w.mode == open || w.serveRequests()
	}
	w.next, _ = iter.Pull(func(pause func(I) bool) {
		w.pause = pause
		marked(&w.mode, func() { w.serveRequests() })
	})
	return w
}

// marked is the outermost call on each worker's stack. A traceback prints its argument mark, which identifies the worker.
// A method of Worker would not do, since the runtime does not print the receiver of a generic method.
//
//go:noinline
func marked(mark *Mode, f func()) {
	// The padding shifts the later stack frames against cache lines. That saves a tenth of a resume in BenchmarkGenerators.
	var padding [4]uintptr
	f()
	runtime.KeepAlive(&padding)
	runtime.KeepAlive(mark)
}

// Mark returns the argument of marked as a traceback prints it, which no other worker's stack has. Any goroutine may call it.
func (w *Worker[I]) Mark() string { return fmt.Sprintf("%p", &w.mode) }

// serveRequests does what the worker's mode asks, until it is asked to resume or refuse the Seq that yielded.
// It returns the result of that Seq's yield.
func (w *Worker[I]) serveRequests() bool {
	for {
		if w.resumeAs == relabelling {
			w.requests.labels.Apply()
			w.resumeAs = open
		}
		switch w.mode {
		case relabelling:
			w.mode = open
			return true
		case calling:
			seq := w.seq
			w.seq, w.mode = nil, open
			w.calls++
			w.run(seq)
			w.calls--
		case tracing:
			callers := w.requests.trace
			w.requests.trace = callers[:runtime.Callers(3, callers)] // 3 leaves out Callers, serveRequests and yield.
		default:
			return w.mode == open
		}
		w.mode = parked
		w.pause(I(instr.New(Returned{}, 0)))
	}
}

// run calls seq. It recovers a panic, so that the outer Seqs on this worker are not unwound by it.
func (w *Worker[I]) run(seq iter.Seq[I]) {
	returned := false
	defer func() {
		if returned {
			return
		}
		if value := recover(); value != nil {
			w.client.Panicked(value)
		} else {
			w.mode = exiting
		}
	}()
	seq(w.yield)
	returned = true
}

// misused handles a yield at a time when the worker may not yield. It panics, unless runtime.Goexit is running the defers.
func (w *Worker[I]) misused() bool {
	switch w.mode {
	case exiting:
		w.mode = refused
		return false
	case refused:
		panic(ErrYieldAfterStop)
	default:
		panic(ErrForeignYield)
	}
}

// Call begins seq inside the Seq that last yielded, if any, and returns the next yield.
// Like Resume and Refuse, it returns false if runtime.Goexit has ended the worker before.
func (w *Worker[I]) Call(seq iter.Seq[I]) (I, bool) {
	w.seq, w.mode = seq, calling
	return w.next()
}

// Resume makes the waiting yield return true.
func (w *Worker[I]) Resume() (I, bool) {
	w.mode = w.resumeAs
	return w.next()
}

// Refuse makes the waiting yield return false.
func (w *Worker[I]) Refuse() (I, bool) {
	w.mode = refused
	return w.next()
}

// end makes the goroutine of an idle worker return.
func (w *Worker[I]) end() { w.Refuse() }

// Touch reads the worker, which may be nil, so that the processor loads it into its cache. The result has no meaning.
func (w *Worker[I]) Touch() int {
	if w == nil {
		return 0
	}
	return int(w.calls)
}

// TouchSwitch is Touch for the closures that switch to the worker and back. It reads the worker to find them, so call Touch first.
func (w *Worker[I]) TouchSwitch() int {
	if w == nil {
		return 0
	}
	return int(reflect.ValueOf(w.next).Pointer() + reflect.ValueOf(w.yield).Pointer())
}

// Idle reports whether every Seq has returned.
func (w *Worker[I]) Idle() bool { return w.calls == 0 }

// Trace returns up to n of the innermost callers of the waiting yield, as runtime.Callers does.
func (w *Worker[I]) Trace(n int) []uintptr {
	r := w.ownRequests()
	r.trace, w.mode = make([]uintptr, n), tracing
	w.next()
	callers := r.trace
	r.trace = nil
	return callers
}

// SetLabels has the goroutine take these pprof labels when it is next switched to.
func (w *Worker[I]) SetLabels(set labels.Set) { w.ownRequests().labels, w.resumeAs = set, relabelling }

func (w *Worker[I]) labels() labels.Set {
	if w.requests == nil {
		return labels.Set{}
	}
	return w.requests.labels
}

func (w *Worker[I]) ownRequests() *requests {
	if w.requests == nil {
		w.requests = new(requests)
	}
	return w.requests
}

// Suspend makes the worker's yield panic with ErrForeignYield until Restore. It is called when the worker's Seq
// calls into the scheduler, which may run other tasks, and those must not use this yield.
func (w *Worker[I]) Suspend() Mode {
	was := w.mode
	w.mode = parked
	return was
}

// Restore ends a Suspend, and is given its result.
func (w *Worker[I]) Restore(was Mode) { w.mode = was }
