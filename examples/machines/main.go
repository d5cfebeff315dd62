// Machines runs three hand-written state machines on virtual time. None of them needs a goroutine.
package main

import (
	"fmt"
	"log"
	"runtime"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// delay is a custom wait.
type delay struct{ left time.Duration }

func (d *delay) KeepWaiting(dt time.Duration) bool {
	d.left -= dt
	return d.left > 0
}

// job is what a compiler would make of "begin, wait, end".
type job struct {
	id      int
	length  time.Duration
	now     func() time.Duration
	started bool
}

func (j *job) Next() (wait.Instruction, bool) {
	if j.started {
		fmt.Printf("%v: machine %d ends\n", j.now(), j.id)
		return wait.Instruction{}, false
	}
	j.started = true
	fmt.Printf("%v: machine %d starts\n", j.now(), j.id)
	return wait.Custom(&delay{left: j.length}), true
}

func main() {
	before := runtime.NumGoroutine()
	s := co.New()
	for i, length := range []time.Duration{1 * time.Second, 5 * time.Second, 3 * time.Second} {
		s.Play(wait.ForMachine(&job{id: i + 1, length: length, now: s.Now}))
	}
	fmt.Println("new goroutines:", runtime.NumGoroutine()-before)

	for s.Len() > 0 {
		if err := s.Tick(time.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	if err := s.Close(); err != nil {
		log.Fatal(err)
	}
}
