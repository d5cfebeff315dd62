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
	if err := c.Keep(d); err != nil {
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

func Example() {
	var before, after Dungeon
	s, _ := session.Open(session.Options{}, before.begin) // with a Dir, the next Open would resume by itself
	defer s.Close()
	for range 4 {
		s.Tick(time.Second)
	}

	other, _ := session.Open(session.Options{}, after.begin)
	defer other.Close()
	other.Load(s.Save())
	for other.Behind() > 0 {
		other.Tick(0)
	}
	fmt.Println(after.where)
	// Output: level 2, room 2
}

func ExampleSession_Rewind() {
	var d Dungeon
	s, _ := session.Open(session.Options{}, d.begin)
	defer s.Close()
	s.Tick(time.Second)
	s.Tick(time.Second)
	fmt.Println(d.where)

	s.Rewind(s.Frame() - 1)
	for s.Behind() > 0 {
		s.Tick(0)
	}
	fmt.Println(d.where)
	// Output:
	// level 1, room 3
	// level 1, room 2
}

func ExampleReplay() {
	var played, replayed Dungeon
	s, _ := session.Open(session.Options{}, played.begin)
	defer s.Close()
	s.Tick(time.Second)
	s.Tick(time.Second)

	replay, _ := session.Replay(s.Save(), replayed.begin)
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
	s, _ := session.Open(session.Options{}, func(c *session.Chapter) error {
		receipt = ""
		c.Play(tape.Once(c.Tape, "buy", &receipt, func(context.Context) (string, error) {
			fmt.Println("the card is charged")
			return "paid", nil
		}))
		return nil
	})
	defer s.Close()
	for receipt == "" {
		s.Tick(time.Second / 60)
		time.Sleep(time.Millisecond)
	}

	s.Load(s.Save())
	for s.Behind() > 0 {
		s.Tick(0)
	}
	fmt.Println(receipt)
	// Output:
	// the card is charged
	// paid
}
