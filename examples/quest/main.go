// Quest is a small game for the terminal: a cutscene, a choice, timed waves and a reward. Type a letter and press Enter.
// Quit at any moment, with q or Ctrl+C, and it goes on from there the next time. The game itself is in quest.go.
package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/coframe/coframe/co"
)

func main() {
	path := flag.String("save", "quest.json", "the saved game")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err := play(ctx, *path, os.Stdin, os.Stdout)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

// play returns when the game is over, the player has quit, or the input has ended.
func play(ctx context.Context, path string, in io.Reader, out io.Writer) error {
	q := &quest{say: func(text string) { _, _ = fmt.Fprintln(out, text) }}
	if err := q.load(path); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	s := co.New()
	q.begin(s.NewGroup())

	ctx, quit := context.WithCancel(ctx)
	defer quit()
	go func() {
		defer s.Post(quit) // after the keys that were posted before it
		for lines := bufio.NewScanner(in); lines.Scan(); {
			key := strings.ToLower(strings.TrimSpace(lines.Text()))
			if key == "q" || !s.Post(func() { q.press(key) }) {
				return
			}
		}
	}()
	if err := s.Run(ctx, time.Second/60); err != nil && ctx.Err() == nil {
		return errors.Join(err, s.Close())
	}
	if q.task.Done() {
		q.say(fmt.Sprintf("The end. To play again, delete %s.", path))
	}
	return errors.Join(q.save(path), s.Close())
}

func (q *quest) load(path string) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return json.Unmarshal(data, q)
}

// save writes beside the old file first, so that a crash leaves one or the other whole.
func (q *quest) save(path string) error {
	data, err := json.Marshal(q)
	if err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", data, 0o666); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
