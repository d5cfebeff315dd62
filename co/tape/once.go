package tape

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime/debug"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/tapefile"
	"github.com/coframe/coframe/wait"
)

// ErrInterrupted is raised by a [Once] that was under way where its tape ends. Its function may or may not have done its work.
var ErrInterrupted = errors.New("tape: the game ended while a Once was under way, so its result is unknown")

// Once is [wait.Async] for work that a replay must not repeat, such as a purchase. Its result is
// on the tape, and no replay calls f. Of an error, only the text is kept, in live play too.
//
// In a session, f starts only after the tick has ended and the tape is safe on the disk. If that cannot be done, Once raises the
// reason. One that was under way when the game ended raises [ErrInterrupted] in the first live tick, so the game can ask its server
// what happened. A rewind, a load or a fall back to before the Once can call f again.
//
// The result goes through JSON, and Once panics if T holds data that JSON drops. With a nil tape it is wait.Async.
func Once[T any](t *Tape, name string, out *T, f func(context.Context) (T, error)) wait.Instruction {
	if f == nil {
		panic(fmt.Sprintf("tape.Once(%.60q): f is nil: pass the function that does the work", name))
	}
	if t.isNone() {
		return wait.Async(out, f)
	}
	mustCarry[T](t, "Once", name)
	return wait.Instruction(instr.New(&once[T]{t, name, out, f}, 0))
}

type once[T any] struct {
	tape *Tape
	name string
	out  *T
	f    func(context.Context) (T, error)
}

func (*once[T]) Kind() instr.Kind        { return instr.KindLazy }
func (o *once[T]) Describe(int64) string { return fmt.Sprintf("Once(%.60q)", o.name) }

func (o *once[T]) Build(int64) instr.Instruction { return instr.New(&onceRun[T]{once: o}, 0) }

// An outcome is how the function of a Once ended. Tapes store it. One with no field set is that of an interrupted Once.
type outcome struct {
	Result json.RawMessage `json:"result,omitempty"`
	Error  *string         `json:"error,omitempty"`
	Panic  string          `json:"panic,omitempty"`
}

func failedWith(err error) outcome {
	text := fmt.Sprintf("%.100000s", err) // a longer one might not fit on a line
	return outcome{Error: &text}
}

// A onceRun is one run of a Once. It waits for a job, and then reads the job's outcome as a Value.
// In a replay the job has no function, and leaves an empty outcome. So if the tape ends first, the Once reads as interrupted.
type onceRun[T any] struct {
	*once[T]
	began, ended bool
	outcome      outcome
}

func (*onceRun[T]) Kind() instr.Kind { return instr.KindProgram }

func (r *onceRun[T]) Next() (instr.Instruction, bool) {
	switch {
	case !r.began:
		r.began = true
		return r.job(), true
	case !r.ended:
		r.ended = true
		if err := r.deliver(); err != nil {
			return instr.Instruction(wait.Fail(err)), true
		}
	}
	return instr.Instruction{}, false
}

func (r *onceRun[T]) Release() {
	if r.began && r.tape.chapter != nil {
		r.tape.chapter.EndOnce()
	}
}

func (r *onceRun[T]) job() instr.Instruction {
	var permit <-chan error
	if r.tape.chapter != nil {
		permit = r.tape.chapter.BeginOnce()
	}
	job := &instr.Job{Name: func() string { return r.Describe(0) }}
	if !r.tape.Playing() {
		job.Run = func(ctx context.Context) (store func(), err error) {
			o := r.call(ctx, permit)
			return func() { r.outcome = o }, nil
		}
	}
	return instr.New(job, 0)
}

// call runs on the job's goroutine. If there is a permit, it waits for that first.
func (r *onceRun[T]) call(ctx context.Context, permit <-chan error) (o outcome) {
	if permit != nil {
		select {
		case <-ctx.Done():
		case err := <-permit:
			if err != nil {
				return failedWith(fmt.Errorf("tape.%s was not begun, since the tape cannot be stored: %w", r.Describe(0), err))
			}
		}
		if ctx.Err() != nil {
			return o
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		if value := recover(); value != nil {
			o = outcome{Panic: fmt.Sprintf("%.1000s\n\n%s", fmt.Sprint(value), debug.Stack())}
		}
		if o.Result == nil { // as for an Async, the context ends if no value is delivered
			cancel()
		}
	}()
	v, err := r.f(ctx)
	if err != nil {
		return failedWith(err)
	}
	result, err := json.Marshal(&v)
	if err == nil && len(result) > tapefile.LongestLine/2 {
		err = errors.New("its JSON is over 8 MB")
	}
	if err != nil {
		return failedWith(fmt.Errorf("tape.%s: the result cannot go on the tape: %w", r.Describe(0), err))
	}
	return outcome{Result: result}
}

// deliver stores the result, or returns the error to raise.
func (r *onceRun[T]) deliver() error {
	o := Value(r.tape, "once "+r.name, func() outcome { return r.outcome })
	switch {
	case o.Panic != "":
		panic(fmt.Sprintf("tape.%s: %s", r.Describe(0), o.Panic))
	case o.Error != nil:
		return errors.New(*o.Error)
	case o.Result == nil:
		return ErrInterrupted
	}
	var v T
	if err := json.Unmarshal(o.Result, &v); err != nil {
		return tapefile.Errorf("tape.%s: the result does not fit: %w", r.Describe(0), err)
	}
	instr.Store(r.out, v)
	return nil
}
