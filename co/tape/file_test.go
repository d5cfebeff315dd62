package tape_test

import (
	"context"
	_ "embed"
	"errors"
	"image"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tween"
)

// storedTape is a recording of storedGame in format 1. Neither may ever change: every release must replay it.
//
//go:embed testdata/format-1.tape
var storedTape string

var sample = strings.ReplaceAll(storedTape, "\r\n", "\n")

// storedGame has each sort of line, and each thing that a fingerprint takes in.
func storedGame(s *co.Scheduler, tp *tape.Tape) (click func(image.Point), clicks *[]image.Point) {
	type state struct {
		seed   uint64
		clicks []image.Point
	}
	game := &state{seed: tape.Value(tp, "seed", func() uint64 { return 1<<63 + 21 })}
	var bell co.Signal
	click = tape.Input(tp, "click", func(at image.Point) {
		game.clicks = append(game.clicks, at)
		tape.Check(tp, "état", game)
		bell.Fire()
	})
	x, short, reads := 0.0, 20*time.Millisecond, 0
	g := s.NewGroup()
	main := g.Play(wait.Sequence(
		wait.Frame(), wait.Frames(2), wait.FrameDelta(nil), wait.EndOfTick(), wait.Budget(time.Hour), wait.Budget(0),
		wait.Duration(short), tween.To(&x, 1, short, nil), wait.Timeout(nil, short, wait.Until(func() bool { return false })),
		tween.NewClip(tween.Keys("x", &x).At(0, 0, nil).At(short, 2, nil)).FromStart(),
		wait.Race(wait.Recv(nil, nil, make(chan int)), wait.Context(context.Background()), bell.UntilFired()),
		wait.Go(func(context.Context) error { return nil }),
		wait.Repeat(3, wait.Do(func() { tape.Check(tp, "read", tape.Value(tp, "half", func() int { reads++; return reads / 3 })) })),
		wait.Do(func() { click(image.Pt(3, 4)) }),
	))
	idle := s.Play(wait.Forever())
	s.Play(wait.Sequence(wait.All(main.UntilDone(), g.UntilIdle()), wait.Do(idle.Stop), wait.Fail(errors.New("planned"))))
	return click, &game.clicks
}

// playStored returns the clicks, and the error that stopped it short of the end.
func playStored(file string) ([]image.Point, error) {
	s := co.New(co.OnError(func(*co.Task, error) {}))
	defer func() { _ = s.Close() }()
	tp, err := tape.Play(s, strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	tp.SetPatience(time.Second)
	_, clicks := storedGame(s, tp)
	for err == nil {
		if s.Frame() == 13 { // as the recording's host did
			tape.Value(tp, "mouse", func() image.Point { return image.Point{} })
		}
		err = tp.Step()
	}
	if errors.Is(err, tape.ErrEnd) {
		err = tp.Err()
	}
	return *clicks, err
}

func TestTheStoredTapePlaysHoweverItWasPassedOn(t *testing.T) {
	for name, file := range map[string]string{
		"as it is":            sample,
		"CRLF":                strings.ReplaceAll(sample, "\n", "\r\n"),
		"a byte order mark":   "\ufeff" + sample,
		"blank lines":         "\n" + strings.ReplaceAll(sample, "\n", " \n\t\n"),
		"no last line end":    strings.TrimSpace(sample),
		"zeros at the end":    sample + "\x00\x00\x00",
		"a last line in part": sample + "{\"input\":\"cl\r\n\r\n",
	} {
		clicks, err := playStored(file)
		assert.NoError(t, err, name)
		assert.Equal(t, []image.Point{{1, 2}, {3, 4}}, clicks, name)
	}
}

func TestATapeThatIsCutAnywherePlaysUpToTheCut(t *testing.T) {
	for end := strings.Index(sample, "\n"); end < len(sample); end++ {
		_, err := playStored(sample[:end])
		require.NoError(t, err, "%s", sample[:end])
	}
}

func TestDamageIsAnErrorThatNamesItsLine(t *testing.T) {
	lines := strings.SplitAfter(sample, "\n")
	instead := func(n int, text string) string {
		return strings.Join(lines[:n-1], "") + text + "\n" + strings.Join(lines[n:], "")
	}
	for says, file := range map[string]string{
		"the file is empty":                 "\n",
		"line 1: its format is 2":           instead(1, `{"tape":"coframe","format":2,"more":[]}`),
		"line 1: == Build == is not how":    instead(1, "== Build =="),
		"line 1: its lines end in CR":       strings.ReplaceAll(sample, "\n", "\r"),
		"line 1: it is not UTF-8":           "\xff\xfe{\x00\"\x00",
		"line 5: [166 is damaged":           instead(5, "[166"),
		"line 5: [-1] is damaged":           instead(5, "[-1]"),
		`line 5: {"inpvt":"click","is":1} `: instead(5, `{"inpvt":"click","is":1}`),
		"line 4: [1] is damaged: it is out": instead(4, "[1]"),
		"line 5: it is over 16 MB":          instead(5, strings.Repeat("x", 16<<20+1)),
	} {
		_, err := playStored(file)
		assert.ErrorContains(t, err, says)
		assert.NotErrorIs(t, err, tape.ErrDiverged, says)
	}
}

func FuzzPlay(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, file string) {
		_, err := playStored(file)
		if err != nil && !strings.HasPrefix(err.Error(), "tape: ") {
			t.Fatal(err)
		}
	})
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func TestAMinuteOfAnOrdinaryGameIsUnder200KB(t *testing.T) {
	for _, rate := range []int{60, 120} {
		var size counter
		r, random := testkit.New(t), rand.New(rand.NewPCG(1, 1))
		tp := tape.Record(r.Scheduler, &size)
		click := tape.Input(tp, "click", func(at image.Point) { tape.Check(tp, "health", at.X) })
		r.Start(testkit.EveryFrame)
		for frame := range 60 * rate {
			tape.Value(tp, "mouse", func() image.Point { return image.Pt(frame*10/rate, 200) }) // it moves 10 times a second
			if frame%(rate/3) == 0 {
				click(image.Pt(random.IntN(1920), random.IntN(1080)))
			}
			r.Pass(time.Second/time.Duration(rate) + time.Duration(random.IntN(1e6)))
		}
		t.Log(rate, "ticks a second:", size, "bytes")
		assert.Less(t, int(size), 200_000)
	}
}

// An endless reader gives its text again and again.
type endless struct {
	text string
	at   int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.text[e.at:])
	e.at = (e.at + n) % len(e.text)
	return n, nil
}

func TestPlayingNeedsNoMoreMemoryForALongerTape(t *testing.T) {
	header, _, _ := strings.Cut(sample, "\n")
	r := testkit.New(t)
	tp, err := tape.Play(r.Scheduler, io.MultiReader(
		strings.NewReader(header+"\n"), &endless{text: "{\"value\":\"v\",\"is\":1}\n{\"check\":\"c\",\"is\":1}\n[1]\n\"000000\"\n"},
	))
	require.NoError(t, err)
	before := testkit.LiveHeap()
	for range 10_000 {
		tape.Value(tp, "v", func() int { return 0 })
		require.NoError(t, tp.Step())
	}
	assert.Less(t, testkit.LiveHeap()-before, int64(50_000))
	assert.NoError(t, tp.Err())
}

func TestATickOfCenturiesPlaysUnlessItWouldNeverEnd(t *testing.T) {
	const centuries = 9_000_000_000_000_000_000
	replaysAlike(t, func(r *testkit.Rig, _ *tape.Tape) func() {
		r.Play(wait.Repeat(5, wait.Sequence(wait.Duration(centuries/7), wait.Do(func() { r.Note(r.Now()) }))))
		return func() { r.Pass(centuries) }
	})

	game := func(r *testkit.Rig, _ *tape.Tape) func() {
		r.Play(wait.Loop(wait.Seconds(1)))
		return frames(r, 2)
	}
	file, _ := record(t, game)
	r, tp := open(t, strings.Replace(file, "[16666666]", "[9000000000000000000]", 1))
	tp.SetPatience(100 * time.Millisecond)
	game(r, tp)
	for range 2 {
		err := tp.Step()
		assert.ErrorContains(t, err, "line 2: a tick of 2500000h0m0s would take")
		assert.NotErrorIs(t, err, tape.ErrDiverged)
	}
}

func TestErrorsStayShortWhateverTheTapeHolds(t *testing.T) {
	header, _, _ := strings.Cut(sample, "\n")
	long := strings.Repeat("\U000e0001", 1<<16) // which is ten bytes when quoted
	for _, file := range []string{
		`{"tape":"coframe","format":1,"build":"LONG"}` + "\n[1]\n\"123456\"",
		header + "\n" + `{"input":"LONG","is":1}` + "\n\"000000\"",
		header + "\n" + `{"input":"in","is":{"LONG":1}}` + "\n\"000000\"",
		header + "\n" + `{"value":"LONG","is":1}` + "\n[1]\n\"000000\"",
		header + "\n[1]\n" + `{"check":"LONG","is":"LONG"}` + "\n\"000000\"",
		header + "\n" + `{"LONG":1}` + "\n[1]",
		header + "\n" + `{"input":"in","is":1,"after":{"LONG":"x"}}` + "\n[1]",
	} {
		_, tp := open(t, strings.ReplaceAll(file, "LONG", long))
		tape.Input(tp, "in", func(map[int]int) {})
		err := tp.Step()
		require.NotErrorIs(t, err, tape.ErrEnd, file)
		assert.Less(t, len(err.Error()), 1000, file)
	}

	r := testkit.New(t)
	tape.Input(tape.Record(r.Scheduler, nil), long, func(int) { panic("") })(1)
	first, _, _ := strings.Cut(r.Tick(0).Error(), "\n")
	assert.Less(t, len(first), 1000)
}
