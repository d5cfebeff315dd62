package blocking

import (
	"context"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

func script(ctx context.Context, await co.Await, moves chan int) {
	time.Sleep(time.Second) // want "time.Sleep holds up the frame.*wait.Duration"
	move := <-moves         // want "blocking receive.*wait.Recv"
	<-time.After(time.Hour) // want "blocking receive.*wait.Duration"
	<-ctx.Done()            // want "blocking receive.*wait.Context"
	for range moves {       // want "range over a channel"
	}
	select { // want "select with no default"
	case move = <-moves:
	case <-time.After(time.Second):
	}
	select {
	case <-moves:
		move = <-moves // want "blocking receive"
	default:
	}
	nap := func() { time.Sleep(time.Second) } // want "time.Sleep"
	nap()
	await(wait.Do(func() { time.Sleep(time.Duration(move)) })) // want "time.Sleep"

	done := make(chan struct{})
	go func() { close(done) }()
	<-done // want "blocking receive"
}

const pause = time.Second

func generator(yield func(wait.Instruction) bool) {
	time.Sleep(time.Second) // want "time.Sleep"
}

type machine struct{ moves chan int }

func (m *machine) Next() (wait.Instruction, bool) {
	return wait.Frames(<-m.moves), true // want "blocking receive"
}

func host(s *co.Scheduler, ticks <-chan time.Time) {
	s.Start(co.Script(func(await co.Await) { await(wait.Frame()) }))
	for range ticks {
		time.Sleep(time.Millisecond)
	}
}

type clock struct{}

func (clock) Sleep(time.Duration) {}

func elsewhere(await co.Await, moves chan int, fake clock) {
	work := func() { time.Sleep(time.Second) }
	await(wait.Go(func(ctx context.Context) error {
		work()
		<-ctx.Done()
		return nil
	}))
	var move int
	await(wait.Async(&move, func(context.Context) (int, error) { return <-moves, nil }))
	go work()
	go time.Sleep(time.Second)
	go func() { <-moves }()
	time.AfterFunc(time.Second, func() { <-moves })
	fake.Sleep(time.Second)
	select {
	case move = <-moves:
	case v, ok := <-moves:
		_, _ = v, ok
	default:
	}
}

func ready(ctx context.Context, await co.Await, m *machine, lock chan struct{}) {
	await(wait.Until(func() bool { return len(m.moves) > 0 }))
	<-m.moves
	select {
	case <-m.moves:
	case <-time.After(time.Second):
	}

	lock <- struct{}{}
	defer func() { <-lock }()

	await(wait.Context(ctx))
	<-ctx.Done()

	results := make(chan int, 1)
	await(wait.Go(func(context.Context) error { results <- 1; close(results); return nil }))
	for range results {
	}
}

func fill(results chan<- int) error { results <- 1; return nil }

type loader struct{ loaded, slots, foreign chan int }

func (l *loader) load(context.Context) error { return fill(l.loaded) }

func (l *loader) filled(await co.Await) {
	results := make(chan int, 1)
	await(wait.Go(func(context.Context) error { return fill(results) }))
	<-results
	await(wait.Go(l.load))
	<-l.loaded
	defer func() { <-l.slots }()

	go fill(l.foreign)
	await(wait.Recv(new(int), nil, l.foreign))
	<-l.foreign // want "blocking receive"
}

func posts(s *co.Scheduler) {
	s.Post(func() { time.Sleep(time.Second) }) // want "time.Sleep.*sleep before the Post"
	s.Post(func() { go func() { time.Sleep(time.Second) }() })
}

var atStart = <-make(chan int)

type room struct{}

func (room) click(int) { time.Sleep(time.Second) } // want "time.Sleep.*have the input start a task"

func inputs(t *tape.Tape, r room) {
	tape.Input(t, "click", r.click)
	tape.Input[int](t, "key", func(int) {
		time.Sleep(time.Second) // want "time.Sleep.*have the input start a task"
		go func() { time.Sleep(time.Second) }()
	})
}

func purchase(await co.Await, t *tape.Tape, receipts chan int) {
	await(tape.Once(t, "buy", new(int), func(context.Context) (int, error) {
		time.Sleep(time.Second)
		return <-receipts, nil
	}))
}
