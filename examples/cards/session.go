package cards

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotrace"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait/tune"
)

// Options say where a session's files are.
type Options struct {
	// Dir is the folder for save.json, for last.tape, which is always recorded, and for reports.
	Dir string
	// Sheet is a file to watch. With "", the embedded sheet is used.
	Sheet string
	// Replay is a tape to play, in place of the saved game and the player.
	Replay  string
	Speaker Speaker
}

// A Session is one run of the game, from loading it to saving it. It is all that a host needs.
type Session struct {
	options   Options
	game      *game
	scheduler *co.Scheduler
	watcher   *co.Scheduler // of the sheet's file, whose timing must stay off the tape
	recorder  *cotrace.Recorder
	tape      *tape.Tape
	tapeFile  *os.File
	press     func(key string)
	point     func(at image.Point)
	edit      func(sheet string)

	reportedAt atomic.Pointer[time.Time]
}

// Open resumes the saved game, begins a new one if there is none, or plays a tape.
func Open(options Options) (*Session, error) {
	s := &Session{options: options, watcher: co.New()}
	s.scheduler = co.New(co.OnStall(2*time.Second, s.writeReport))
	s.recorder = cotrace.Start(s.scheduler, 2000)
	if err := s.begin(); err != nil {
		return nil, errors.Join(err, s.release())
	}
	return s, nil
}

// begin sends all that comes from outside through the tape: the save, with its seed, the sheet, and the player.
func (s *Session) begin() error {
	saved, err := s.openFiles()
	if err != nil {
		return err
	}
	sheetText := embeddedSheet
	s.edit = func(text string) { sheetText = text } // until there is a game to give it to
	s.watchSheet()
	saved = tape.Value(s.tape, "save", func() string { return saved })
	sheet, err := tune.Parse([]byte(tape.Value(s.tape, "sheet", func() string { return sheetText })))
	if err != nil {
		return fmt.Errorf("sheet.json: %w", err)
	}
	g, err := newGame(s.scheduler.NewGroup(), sheet, s.options.Speaker, []byte(saved))
	if err != nil {
		return fmt.Errorf("%s: %w: delete it to begin a new battle", s.path("save.json"), err)
	}
	s.game = g
	s.point = tape.Input(s.tape, "point", g.point)
	s.press = tape.Input(s.tape, "press", func(key string) {
		tape.Check(s.tape, "health", [...]int{g.Hero.Health, g.Slime.Health, g.Bat.Health})
		g.Press(key)
	})
	s.edit = tape.Input(s.tape, "edit", func(text string) {
		if edited, err := tune.Parse([]byte(text)); err == nil { // the watcher reports mistakes
			g.sheet = edited
		}
	})
	return nil
}

func (s *Session) openFiles() (saved string, err error) {
	if err := os.MkdirAll(s.options.Dir, 0o777); err != nil {
		return "", err
	}
	if s.options.Replay != "" {
		if s.tapeFile, err = os.Open(s.options.Replay); err == nil {
			s.tape, err = tape.Play(s.scheduler, s.tapeFile)
		}
		return "{}", err
	}
	data, err := os.ReadFile(s.path("save.json"))
	if errors.Is(err, fs.ErrNotExist) {
		data = fmt.Appendf(nil, `{"Seed": %d}`, rand.Uint32())
	} else if err != nil {
		return "", err
	}
	if s.tapeFile, err = os.Create(s.path("last.tape")); err == nil {
		s.tape = tape.Record(s.scheduler, s.tapeFile) // with no buffer, so that a crash loses none of it
	}
	return string(data), err
}

func (s *Session) watchSheet() {
	path := s.options.Sheet
	if path == "" {
		return
	}
	s.watcher.Play(new(tune.Sheet).Watch(path, func(mistake error) {
		text, err := os.ReadFile(path)
		if err := cmp.Or(mistake, err); err != nil {
			log.Print(err)
			return
		}
		s.edit(string(text))
	}))
}

// Tick plays a sixtieth of a second. If a task fails, it writes a report, and the session can go on. At the
// end of a replay it returns tape.ErrEnd.
func (s *Session) Tick() error {
	const dt = time.Second / 60
	if s.tape.Playing() {
		return s.tape.Step()
	}
	err := errors.Join(s.watcher.Tick(dt), s.scheduler.Tick(dt))
	if err != nil {
		s.report()
	}
	return err
}

// Press takes a key, as a [Game] does. R writes a report.
func (s *Session) Press(key string) {
	if key == "R" {
		s.report()
		return
	}
	s.press(key)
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
	if at := s.reportedAt.Load(); at != nil && time.Since(*at) < 3*time.Second {
		label(dst, "Report written", point{X: Width / 2, Y: 18}, 9, gold)
	}
}

// Close saves the game, unless it is a replay.
func (s *Session) Close() error {
	if s.tape.Playing() {
		return s.release()
	}
	return errors.Join(s.save(), s.tape.Err(), s.release())
}

// save writes beside the old file first, so that a crash leaves one or the other whole.
func (s *Session) save() error {
	data, err := json.Marshal(&s.game.state)
	if err != nil {
		return err
	}
	if err := os.WriteFile(s.path("save.new"), data, 0o666); err != nil {
		return err
	}
	return os.Rename(s.path("save.new"), s.path("save.json"))
}

func (s *Session) release() error {
	err := errors.Join(s.watcher.Close(), s.scheduler.Close())
	if s.tapeFile != nil {
		err = errors.Join(err, s.tapeFile.Close())
	}
	return err
}

func (s *Session) report() {
	var text bytes.Buffer
	_ = s.recorder.WriteReport(&text) // a buffer takes every write
	s.writeReport(text.String())
}

// writeReport puts a copy of the tape beside the report. A stall calls it on another goroutine, so it leaves the game alone.
func (s *Session) writeReport(text string) {
	now := time.Now()
	name := s.path(now.Format("report-20060102-150405.000"))
	played, err := os.ReadFile(s.tapeFile.Name())
	if err := errors.Join(err, os.WriteFile(name+".tape", played, 0o666), os.WriteFile(name+".txt", []byte(text), 0o666)); err != nil {
		log.Print(err)
		return
	}
	s.reportedAt.Store(&now)
	log.Printf("Wrote %s.txt and .tape", name)
}

func (s *Session) path(name string) string { return filepath.Join(s.options.Dir, name) }
