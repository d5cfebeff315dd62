package modeltest_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// group is what a Scheduler and a Group share.
type group interface {
	Play(wait.Instruction) *co.Task
	NewGroup() *co.Group
	StopAll()
	Pause()
	Resume()
	SetScale(float64)
	ScaleDuring(float64, wait.Instruction) wait.Instruction
	Now() time.Duration
	Len() int
	UntilIdle() wait.Instruction
}

// library runs a program on the real scheduler.
type library struct {
	*run
	scheduler *co.Scheduler
	groups    []group
	handles   map[int]*co.Task
	signals   [2]co.Signal
	event     co.Event[int]
	queue     co.Queue[int]
	channel   chan int
	jobs      []job // that have begun since the last "finish"
	woken     chan struct{}
}

func runLibrary(p program, opts ...co.Option) []string {
	l := &library{run: &run{program: p}, handles: map[int]*co.Task{}, channel: make(chan int, 200), woken: make(chan struct{}, 1)}
	wake := co.OnWake(func() {
		select {
		case l.woken <- struct{}{}:
		default:
		}
	})
	l.scheduler = co.New(append(opts, wake, co.MaxDepth(p.MaxDepth), co.MaxSteps(p.MaxSteps), co.OnError(func(t *co.Task, err error) {
		l.logf("report %v: %s", t != nil, brief(err))
	}))...)
	l.groups = []group{l.scheduler}
	for _, parent := range groupParents[1:] {
		l.groups = append(l.groups, l.groups[parent].NewGroup())
	}
	return l.execute(l)
}

// brief prints an error with no stack.
func brief(err error) string {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var parts []string
		for _, part := range joined.Unwrap() {
			parts = append(parts, brief(part))
		}
		return strings.Join(parts, "+")
	}
	if p := (*co.PanicError)(nil); errors.As(err, &p) {
		return fmt.Sprint(p.Value)
	}
	if strings.Contains(fmt.Sprint(err), pausesItself) {
		return pausesItself
	}
	return fmt.Sprint(err)
}

const pausesItself = "would pause its own task"

// subgroup is for what only a Group can do.
func (l *library) subgroup(n int) *co.Group { return l.groups[max(n, 1)].(*co.Group) }

// A job is a goroutine that waits to be told to return.
type job struct {
	context chan context.Context
	release chan struct{}
}

// job returns a step that runs the function which it gives to begin.
func (l *library) job(n *node, begin func(func(context.Context) error) wait.Instruction) wait.Instruction {
	return wait.Lazy(func() wait.Instruction {
		j := job{make(chan context.Context, 1), make(chan struct{})}
		l.jobs = append(l.jobs, j)
		return begin(func(ctx context.Context) error {
			j.context <- ctx
			select {
			case <-ctx.Done():
			case <-j.release:
			}
			return n.jobError()
		})
	})
}

// finishJobs returns when all that have not been cancelled are back.
func (l *library) finishJobs() {
	for _, j := range l.jobs {
		cancelled := (<-j.context).Err() != nil
		l.logf("cancelled %v", cancelled)
		if cancelled {
			continue
		}
		select {
		case <-l.woken:
		default:
		}
		close(j.release)
		<-l.woken
	}
	l.jobs = nil
}

func (l *library) start(task, group int, n *node) {
	l.handles[task] = l.groups[group].Play(l.build(task, n))
}

func (l *library) post(f func()) { l.logf("posted %v", l.scheduler.Post(f)) }

func (l *library) look(task, group int) string {
	t, g := l.handles[task], l.groups[group]
	return fmt.Sprint(l.scheduler.Frame(), " ", l.time(g.Now()), " ", l.tweened(), g.Len(), l.queue.Len(), t.Done(), t.Paused(), " ", brief(t.Err()))
}

func (l *library) call(kind string, task, group, n int) {
	t, g := l.handles[task], l.groups[group]
	switch kind {
	case "tick":
		l.logf("ticked %v", l.scheduler.Tick(time.Duration(n)*unit) == nil)
	case "stop":
		t.Stop()
	case "pause":
		t.Pause()
	case "resume":
		t.Resume()
	case "pauseGroup":
		g.Pause()
	case "resumeGroup":
		g.Resume()
	case "scale":
		g.SetScale(scales[n%4])
	case "stopAll":
		g.StopAll()
	case "closeGroup":
		l.subgroup(group).Close()
	case "skip":
		t.Skip(skipLimit(n))
	case "skipGroup":
		l.subgroup(group).Skip(skipLimit(n))
	case "finish":
		l.finishJobs()
	case "close":
		if err := l.scheduler.Close(); err != nil {
			l.logf("Close returned %v", err)
		}
	case "fire":
		l.signals[n%2].Fire()
	case "emit":
		l.event.Fire(n)
	case "push":
		l.queue.Push(n)
	case "clear":
		l.queue.Clear()
	case "send":
		l.channel <- n
	}
}

func (l *library) build(task int, n *node) wait.Instruction {
	if !n.hasResult() {
		return l.bare(task, n, nil)
	}
	// Runs of one node never overlap within a task, so they can share a result.
	r := new(result)
	return wait.Sequence(l.bare(task, n, r), wait.Do(func() {
		l.callback(task, n, l.resultText(*r), nil)
		*r = result{}
	}))
}

type result struct {
	Number int
	Flag   bool
	Time   time.Duration
	Err    error
}

func (l *library) bare(task int, n *node, r *result) wait.Instruction {
	var kids []wait.Instruction
	for i := range n.Kids {
		kids = append(kids, l.build(task, &n.Kids[i]))
	}
	stop := func() { l.callback(task, n, "stop", n.Cleanup) }
	switch n.Kind {
	case "frame":
		return wait.Frame()
	case "frames":
		return wait.Frames(n.N)
	case "delta":
		return wait.FrameDelta(&r.Time)
	case "end":
		return wait.EndOfTick()
	case "timer":
		return wait.Duration(n.duration())
	case "forever":
		return wait.Context(context.Background())
	case "over":
		return wait.Over(n.duration(), func(p float64) { l.callback(task, n, l.progress(p), n.Code) })
	case "tween":
		return tween.To(&l.value, n.target(), n.duration(), nil)
	case "yoyo":
		return tween.Yoyo(&l.value, n.target(), n.duration(), nil)
	case "loop":
		return wait.Loop(kids[0])
	case "go":
		return l.job(n, wait.Go)
	case "async":
		return l.job(n, func(f func(context.Context) error) wait.Instruction {
			return wait.Async(&r.Number, func(ctx context.Context) (int, error) { return n.ID, f(ctx) })
		})
	case "unlessSkipped":
		return wait.UnlessSkipped(kids[0])
	case "skippable":
		return wait.Skippable(skipLimit(n.N), l.build(task, n.trigger()), kids[0])
	case "pauseDuring":
		return l.subgroup(n.N).PauseDuring(kids[0])
	case "scaleDuring":
		return l.groups[n.N].ScaleDuring(scales[n.ID%4], kids[0])
	case "until":
		return wait.Lazy(func() wait.Instruction {
			ask := l.asker(task, n)
			return wait.Until(func() bool { return !ask(0) })
		})
	case "custom":
		return wait.Lazy(func() wait.Instruction { return wait.Custom(waiter{l.asker(task, n), stop}) })
	case "do":
		return wait.Do(func() { l.callback(task, n, "run", n.Code) })
	case "fail":
		return wait.Fail(fmt.Errorf("error %d", n.ID))
	case "signal":
		return l.signals[n.N%2].UntilFired()
	case "event":
		return l.event.UntilFired(&r.Number)
	case "pop":
		return l.queue.Pop(&r.Number)
	case "recv":
		return wait.Recv(&r.Number, nil, l.channel)
	case "done":
		return wait.Lazy(func() wait.Instruction { return l.handles[n.N].UntilDone() })
	case "idle":
		return l.groups[n.N].UntilIdle()
	case "lazy":
		return wait.Lazy(func() wait.Instruction {
			l.callback(task, n, "build", n.Code)
			return kids[0]
		})
	case "repeat":
		return wait.Repeat(n.N, kids[0])
	case "timeout":
		return wait.Timeout(&r.Flag, n.duration(), kids[0])
	case "try":
		return wait.Try(&r.Err, kids[0])
	case "unscaled":
		return wait.Unscaled(kids[0])
	case "seq":
		return wait.For(func(yield func(wait.Instruction) bool) {
			l.routine(task, n, func(i int) bool { return yield(kids[i]) })
		})
	case "script":
		return wait.For(co.Script(func(await co.Await) {
			l.routine(task, n, func(i int) bool { await(kids[i]); return true })
		}))
	case "machine":
		return wait.Lazy(func() wait.Instruction {
			return wait.ForMachine(&machine{kids, func() { l.callback(task, n, "next", n.Code) }, stop})
		})
	case "sequence":
		return wait.Sequence(kids...)
	case "all":
		return wait.All(kids...)
	case "select":
		return wait.Select(&r.Number, kids...)
	}
	panic("unknown node " + n.Kind)
}

type waiter struct {
	ask  func(time.Duration) bool
	stop func()
}

func (w waiter) KeepWaiting(dt time.Duration) bool { return w.ask(dt) }
func (w waiter) Stop()                             { w.stop() }

type machine struct {
	steps      []wait.Instruction
	next, stop func()
}

func (m *machine) Stop() { m.stop() }

func (m *machine) Next() (step wait.Instruction, more bool) {
	m.next()
	if len(m.steps) == 0 {
		return step, false
	}
	step, m.steps = m.steps[0], m.steps[1:]
	return step, true
}
