// Package workers runs Seqs on pooled iter.Pull goroutines, and makes the hand-over that keeps Go's thread rule.
package workers

import (
	"errors"
	"fmt"
	"iter"
	"runtime"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/labels"
)

// The panics of a misused yield.
var (
	ErrYieldAfterStop = errors.New("co: yield called again after it returned false: " +
		"a routine must return once yield is false, so check its result or use co.Script")
	ErrForeignYield = errors.New("co: yield called from outside its own routine: " +
		"every task and branch must use the yield or await that it was given, and a callback cannot wait")
)

// A Client is what a worker runs Seqs for. Its methods are called on the worker's goroutine.
type Client interface {
	// Descend reports whether a yielded For may be called on the spot. If not, it is passed on like any other yield.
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

// Ascended is what a worker yields when a Seq that it called on the spot has returned, and the outer one may not go on.
type Ascended struct{}

func (Ascended) Kind() instr.Kind      { return instr.KindAscended }
func (Ascended) Describe(int64) string { return "the return from a nested coroutine" }

// A Mode is what a worker is doing or, as it is switched to, what it is asked to do.
type Mode uint8

const (
	parked      Mode = iota // its Seqs are not what is running
	open                    // the innermost Seq runs, and may yield
	refused                 // the innermost Seq has been given false, and must return
	exiting                 // runtime.Goexit is unwinding it
	calling                 // asked to begin a Seq
	tracing                 // asked where it is
	relabelling             // asked to take new pprof labels, and then go on as open
)

// A Worker is one goroutine that runs a stack of nested Seqs.
// Call, Resume, Refuse and Trace switch to it, so they need [Pool.MaySwitch].
type Worker[I instr.Public] struct { // one cache line
	next     func() (I, bool)
	mode     Mode
	resumeAs Mode  // open, or relabelling
	calls    int32 // Seqs begun by Call that have not returned
	pause    func(I) bool
	yield    func(I) bool
	client   Client
	seq      iter.Seq[I] // the argument of calling
	requests *requests
}

// requests hold the arguments and results of what a worker is seldom asked.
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
		return w.mode == open || w.obey()
	}
	w.next, _ = iter.Pull(func(pause func(I) bool) {
		w.pause = pause
		marked(&w.mode, func() { w.obey() })
	})
	return w
}

// marked lies at the bottom of each worker's stack, so that a traceback shows whose that is.
// The runtime does not print the receiver of a generic method.
//
//go:noinline
func marked(mark *Mode, f func()) {
	// How the frames above fall on cache lines is worth a tenth of a resume in BenchmarkGenerators.
	var padding [4]uintptr
	f()
	runtime.KeepAlive(&padding)
	runtime.KeepAlive(mark)
}

// Mark returns the argument that tells the worker's stack from all others. Any goroutine may call it.
func (w *Worker[I]) Mark() string { return fmt.Sprintf("%p", &w.mode) }

// obey serves requests until one is for the Seq that yielded, and returns the result of that yield.
func (w *Worker[I]) obey() bool {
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
			w.requests.trace = callers[:runtime.Callers(3, callers)] // past Callers, obey and yield
		default:
			return w.mode == open
		}
		w.mode = parked
		w.pause(I(instr.New(Returned{}, 0)))
	}
}

// run calls seq, and keeps its panic from the Seqs around it.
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

// Touch brings the worker, which may be nil, into the cache.
func (w *Worker[I]) Touch() int {
	if w == nil {
		return 0
	}
	return int(w.calls)
}

// Idle reports whether every Seq has returned.
func (w *Worker[I]) Idle() bool { return w.calls == 0 }

// Trace returns up to n of the innermost callers of the waiting yield, as runtime.Callers does.
func (w *Worker[I]) Trace(n int) []uintptr {
	r := w.asked()
	r.trace, w.mode = make([]uintptr, n), tracing
	w.next()
	callers := r.trace
	r.trace = nil
	return callers
}

// SetLabels has the goroutine take these pprof labels when it is next switched to.
func (w *Worker[I]) SetLabels(set labels.Set) { w.asked().labels, w.resumeAs = set, relabelling }

func (w *Worker[I]) labels() labels.Set {
	if w.requests == nil {
		return labels.Set{}
	}
	return w.requests.labels
}

func (w *Worker[I]) asked() *requests {
	if w.requests == nil {
		w.requests = new(requests)
	}
	return w.requests
}

// Suspend makes the worker's yield foreign, while its Seq calls something that runs other code.
// Restore undoes that.
func (w *Worker[I]) Suspend() Mode {
	was := w.mode
	w.mode = parked
	return was
}

// Restore takes the result of Suspend.
func (w *Worker[I]) Restore(was Mode) { w.mode = was }
