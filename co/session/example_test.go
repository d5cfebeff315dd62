package session_test

import (
	"context"
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

// A Dungeon has levels of three rooms. Only the level is kept, and the room is a local variable of the script.
type Dungeon struct {
	Level int
	where string
}

func (d *Dungeon) begin(c *session.Chapter) error {
	*d = Dungeon{Level: 1}
	if err := c.Keep(&d.Level); err != nil {
		return err
	}
	c.Start(co.Script(func(await co.Await) {
		for room := 1; room <= 3; room++ {
			d.where = fmt.Sprint("level ", d.Level, ", room ", room)
			await(wait.Seconds(1))
		}
		d.Level++
		await(c.Checkpoint())
	}))
	return nil
}

func check(err error) {
	if err != nil {
		fmt.Println(err)
	}
}

func Example() {
	var before, after Dungeon
	s, err := session.Open(session.Options{}, before.begin) // with a Dir, the next Open would resume by itself
	check(err)
	defer s.Close()
	for range 4 {
		check(s.Tick(time.Second))
	}

	other, err := session.Open(session.Options{}, after.begin)
	check(err)
	defer other.Close()
	check(other.Load(s.Save()))
	for other.Behind() > 0 {
		check(other.Tick(0))
	}
	fmt.Println(after.where)
	// Output: level 2, room 2
}

func ExampleSession_Rewind() {
	var d Dungeon
	s, err := session.Open(session.Options{}, d.begin)
	check(err)
	defer s.Close()
	check(s.Tick(time.Second))
	check(s.Tick(time.Second))
	fmt.Println(d.where)

	check(s.Rewind(s.Frame() - 1))
	for s.Behind() > 0 {
		check(s.Tick(0))
	}
	fmt.Println(d.where)
	// Output:
	// level 1, room 3
	// level 1, room 2
}

func ExampleReplay() {
	var played, replayed Dungeon
	s, err := session.Open(session.Options{}, played.begin)
	check(err)
	defer s.Close()
	check(s.Tick(time.Second))
	check(s.Tick(time.Second))

	replay, err := session.Replay(s.Save(), replayed.begin)
	check(err)
	defer replay.Close()
	for replay.Tick(0) == nil {
		fmt.Println(replayed.where)
	}
	// Output:
	// level 1, room 2
	// level 1, room 3
}

func Example_once() {
	var receipt string
	s, err := session.Open(session.Options{}, func(c *session.Chapter) error {
		receipt = ""
		c.Play(tape.Once(c.Tape, "buy", &receipt, func(context.Context) (string, error) {
			fmt.Println("the card is charged")
			return "paid", nil
		}))
		return nil
	})
	check(err)
	defer s.Close()
	for receipt == "" {
		check(s.Tick(time.Second / 60))
		time.Sleep(time.Millisecond)
	}

	check(s.Load(s.Save()))
	for s.Behind() > 0 {
		check(s.Tick(0))
	}
	fmt.Println(receipt)
	// Output:
	// the card is charged
	// paid
}
