package tape_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

// A Duel is a game in which each attack takes a second, and does random damage.
type Duel struct {
	Attack func(strength int) // the host's one call
	Health int
}

func NewDuel(g *co.Group, t *tape.Tape) *Duel {
	duel, dice := &Duel{Health: 1000}, rand.New(rand.NewPCG(tape.Value(t, "seed", rand.Uint64), 0))
	duel.Attack = tape.Input(t, "attack", func(strength int) {
		g.Play(wait.Sequence(wait.Seconds(1), wait.Do(func() { duel.Health -= 1 + dice.IntN(strength) })))
	})
	return duel
}

func Example() {
	var file bytes.Buffer
	s := co.New()
	defer s.Close()
	played := NewDuel(s.NewGroup(), tape.Record(s, &file))
	for range 10 {
		played.Attack(50)
		_ = s.Tick(time.Second)
	}

	again := co.New()
	defer again.Close()
	t, err := tape.Play(again, &file)
	replayed := NewDuel(again.NewGroup(), t)
	for err == nil {
		err = t.Step()
	}
	fmt.Println(err, again.Frame(), replayed.Health == played.Health)
	// Output: tape: the end 10 true
}

func ExampleInput() {
	s := co.New()
	defer s.Close()
	say := tape.Input(tape.Record(s, nil), "say", func(text string) { fmt.Println("applied:", text) })

	say("at once")
	s.Post(func() {
		say("as the tick ends")
		fmt.Println("the post is over")
	})
	fmt.Println(s.Tick(0))
	// Output:
	// applied: at once
	// the post is over
	// applied: as the tick ends
	// <nil>
}

func ExampleValue() {
	var file bytes.Buffer
	s := co.New()
	defer s.Close()
	fmt.Println(tape.Value(tape.Record(s, &file), "language", func() string { return "Welsh" }))

	again := co.New()
	defer again.Close()
	t, _ := tape.Play(again, &file)
	fmt.Println(tape.Value(t, "language", func() string { return "English" }), t.Playing())
	// Output:
	// Welsh
	// Welsh true
}

func ExampleCheck() {
	game := func(s *co.Scheduler, t *tape.Tape, reward int) {
		s.Play(wait.Sequence(wait.Frames(2), wait.Do(func() { tape.Check(t, "gold", 100+reward) })))
	}
	var file bytes.Buffer
	s := co.New()
	defer s.Close()
	game(s, tape.Record(s, &file), 20)
	for range 3 {
		_ = s.Tick(time.Second / 60)
	}

	patched := co.New()
	defer patched.Close()
	t, _ := tape.Play(patched, &file)
	game(patched, t, 25)
	for !errors.Is(t.Step(), tape.ErrEnd) {
	}
	fmt.Println(t.Err())
	// Output: tape: the replay has diverged in frame 2: the Check "gold" is 125, and was 120 in the recording
}
