package cards

import (
	"errors"
	"image"
	"log"
	"math/rand/v2"
	"os"
	"time"

	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
)

// Options say where a session's files are.
type Options struct {
	// Dir is the folder for the saved game and for reports.
	Dir string
	// Sheet is a file to watch. With "", the embedded sheet is used.
	Sheet string
	// Replay is a tape to play, in place of the saved game and the player.
	Replay  string
	Speaker Speaker
}

// A Session is one run of the game, from loading it to saving it. It is all that a host needs.
type Session struct {
	session    *session.Session
	game       *game
	press      func(key string)
	point      func(at image.Point)
	sounds     map[string]func()
	isWatched  bool // it is a replay, which is played aloud
	reportedAt time.Time
}

// Open resumes the saved game, begins a new one if there is none, or plays a tape.
func Open(options Options) (s *Session, err error) {
	s = &Session{sounds: loadSounds(options.Speaker), isWatched: options.Replay != ""}
	if !s.isWatched {
		s.session, err = session.Open(session.Options{Dir: options.Dir, Sheet: embeddedSheet, SheetPath: options.Sheet}, s.begin)
		return s, err
	}
	saved, err := os.ReadFile(options.Replay)
	if err == nil {
		s.session, err = session.Replay(saved, s.begin)
	}
	return s, err
}

// Watch returns what preview.Stage.Replay needs to show a player's tape: the game's begin, and a function that paints it.
func Watch(speaker Speaker) (begin func(*session.Chapter) error, draw func(*image.RGBA)) {
	s := &Session{sounds: loadSounds(speaker), isWatched: true}
	return s.begin, s.Draw
}

// begin makes the game of each chapter.
func (s *Session) begin(c *session.Chapter) error {
	g := newGame(c, uint64(tape.Value(c.Tape, "seed", rand.Uint32)), s.sounds)
	if err := c.Keep(&g.state); err != nil {
		return err
	}
	g.catchesUp = !s.isWatched
	s.game, s.press, s.point = g, tape.Input(c.Tape, "press", g.Press), tape.Input(c.Tape, "point", g.point)
	g.begin()
	return nil
}

// Tick plays a sixtieth of a second. The session goes on after any error. At the end of a replay it returns tape.ErrEnd.
func (s *Session) Tick() error { return s.session.Tick(time.Second / 60) }

// Press takes a key, as a [Game] does. R writes a report.
func (s *Session) Press(key string) {
	if key != "R" {
		s.press(key)
	} else if path, err := s.session.Report(); err != nil {
		log.Print(err)
	} else {
		s.reportedAt = time.Now()
		log.Print("Wrote ", path)
	}
}

// Point takes the place of the pointer, in every frame.
func (s *Session) Point(at image.Point) {
	if at != s.game.pointer {
		s.point(at)
	}
}

// Draw paints the game.
func (s *Session) Draw(dst *image.RGBA) {
	s.game.Draw(dst)
	if time.Since(s.reportedAt) < 3*time.Second {
		label(dst, "Report written", point{X: Width / 2, Y: 18}, 9, gold)
	}
}

// Close checkpoints first. The script is made of steps, so that can be done at any moment, and outlives a patch.
func (s *Session) Close() error { return errors.Join(s.session.Checkpoint(), s.session.Close()) }
