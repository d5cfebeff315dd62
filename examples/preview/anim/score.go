package anim

import (
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
	"github.com/coframe/coframe/wait/tween"
)

// ScoreStyle is to a score what [MenuStyle] is to a menu.
type ScoreStyle struct {
	Roll  time.Duration
	Ease  tween.Ease
	Punch float64 // the counter's scale as points land
}

// A Score is a counter that rolls up to its total.
type Score struct {
	Shown  float64
	Scale  float64
	Bursts []*Burst

	style   ScoreStyle
	sheet   *tune.Sheet
	total   float64
	effects *co.Group
	counter *co.Group // owns Shown and Scale
}

// A Burst is the flash of some points.
type Burst struct {
	Points   int
	Progress float64
}

// NewScore returns a counter at 0 with no sheet, which animates in g.
func NewScore(g *co.Group, style ScoreStyle) *Score {
	return &Score{Scale: 1, style: style, effects: g, counter: g.NewGroup()}
}

// NewTunedScore returns a counter that moves as the artist's sheet says.
func NewTunedScore(g *co.Group, sheet *tune.Sheet) *Score {
	s := NewScore(g, ScoreStyle{Roll: 900 * time.Millisecond, Ease: tween.OutExpo, Punch: 1.25})
	s.sheet = sheet
	return s
}

// Add awards points. If the counter is still rolling, it goes on from where it is.
func (s *Score) Add(points int) {
	s.total += float64(points)
	s.counter.StopAll()
	length, ease := s.sheet.Duration("score/roll", s.style.Roll), s.sheet.Ease("score/roll", s.style.Ease)
	s.counter.Play(tween.To(&s.Shown, s.total, length, ease)).Named("roll")
	s.counter.Play(wait.Sequence(
		tween.To(&s.Scale, s.sheet.Number("score/punch", s.style.Punch, 1, 1.8), 80*time.Millisecond, tween.OutQuad),
		tween.To(&s.Scale, 1, 700*time.Millisecond, tween.OutElastic),
	)).Named("punch")

	s.effects.Start(co.Script(func(await co.Await) {
		burst := &Burst{Points: points}
		s.Bursts = append(s.Bursts, burst)
		defer func() { s.Bursts = slices.DeleteFunc(s.Bursts, func(b *Burst) bool { return b == burst }) }()
		await(tween.To(&burst.Progress, 1, 800*time.Millisecond, tween.OutCubic))
	})).Named("burst")
}
