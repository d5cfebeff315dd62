package main

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

var dialogue = []string{
	"The lighthouse has been dark for three nights.",
	"Someone has to climb up there. Let me fetch the map.",
}

const letterTime = 40 * time.Millisecond

type story struct {
	scheduler *co.Scheduler
	key       co.Signal
	text      []rune
	typed     int
	prompt    string
	bar       *co.Group // owns progress
	progress  float64
}

func newStory(s *co.Scheduler) *story {
	st := &story{scheduler: s, bar: s.NewGroup()}
	s.Start(co.Script(st.play))
	return st
}

func (st *story) press(key string) {
	if key == "ctrl+c" || key == "q" {
		st.scheduler.StopAll()
	}
	st.key.Fire()
}

func (st *story) play(await co.Await) {
	for _, line := range dialogue {
		st.text, st.prompt = []rune(line), "any key skips"
		letters := len(st.text)
		await(wait.Race(tween.FromTo(&st.typed, 0, letters, time.Duration(letters)*letterTime, nil), st.key.UntilFired()))
		st.typed, st.prompt = letters, "any key goes on"
		await(st.key.UntilFired())
	}
	st.prompt = "fetching"
	await(wait.Go(st.fetch))
	await(st.bar.UntilIdle())
	st.prompt = "done"
}

// fetch runs on its own goroutine, so it reaches the story only through Post.
func (st *story) fetch(ctx context.Context) error {
	const chunks = 8
	for chunk := 1.0; chunk <= chunks; chunk++ {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(150 * time.Millisecond): // stands in for the network
		}
		st.scheduler.Post(func() {
			st.bar.StopAll()
			st.bar.Play(tween.To(&st.progress, chunk/chunks, 200*time.Millisecond, tween.OutQuad))
		})
	}
	return nil
}

func (st *story) view() string {
	const width = 40
	full := int(st.progress * width)
	return fmt.Sprintf("\n  %s\n\n  %s%s %3.0f%%\n\n  %s · q quits\n", string(st.text[:st.typed]),
		strings.Repeat("█", full), strings.Repeat("░", width-full), 100*st.progress, st.prompt)
}
