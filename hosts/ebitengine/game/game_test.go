package game

import (
	"bytes"
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/anim"
)

// A player is a game, and the hands on its keys.
type player struct {
	*Game
	t     *testing.T
	hands func() Keys
}

// launch opens a game. Its player is the bot.
func launch(t *testing.T, dir, sheetPath string) *player {
	p := &player{t: t}
	p.hands = p.bot
	var err error
	p.Game, err = Open(dir, sheetPath, func() Keys { return p.hands() })
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, p.Close()) })
	return p
}

func (p *player) bot() Keys {
	switch {
	case p.Game == nil: // it is being opened
		return Keys{}
	case p.playing:
		return p.world.Autoplay()
	}
	return Keys{Confirm: p.session.Behind() == 0}
}

func (p *player) tick() {
	p.t.Helper()
	require.NoError(p.t, p.Tick(time.Second/60))
}

func (p *player) playUntil(done func() bool) {
	p.t.Helper()
	for frames := 0; !done(); frames++ {
		require.Less(p.t, frames, 10_000, "it never happened")
		p.tick()
	}
}

func (p *player) press(keys Keys) {
	p.t.Helper()
	defer func(before func() Keys) { p.hands = before }(p.hands)
	p.hands = func() Keys { return keys }
	p.tick()
}

// A moment is a frame of a chapter.
type moment struct {
	wave  int
	frame int64
}

func (p *player) now() moment { return moment{p.world.Wave, p.session.Frame()} }

func (p *player) playTo(m moment) {
	p.t.Helper()
	p.playUntil(func() bool { return p.now() == m && p.session.Behind() == 0 })
}

// A snapshot is all that the world shows and knows.
type snapshot struct {
	State
	Health []int
	Parts  []anim.Placed
}

func (p *player) snapshot() snapshot {
	w := p.world
	s := snapshot{State: w.State}
	for _, a := range w.actors {
		s.Health = append(s.Health, a.health)
		s.Parts = slices.AppendSeq(s.Parts, a.Anim.Parts(anim.At(a.at.X, a.at.Y).Scale(a.facing, 1)))
	}
	for _, f := range slices.Concat([]*Figure{w.court, w.banner, w.popup.Figure}, w.popup.buttons[:], w.hearts) {
		s.Parts = slices.AppendSeq(s.Parts, f.Anim.Parts(Middle))
	}
	return s
}

// playStraight has the bot win two waves with no break, and returns each moment with its snapshot.
func playStraight(t *testing.T) ([]moment, map[moment]snapshot) {
	p, moments, snapshots := launch(t, "", ""), []moment{}, map[moment]snapshot{}
	p.playUntil(func() bool {
		if p.playing {
			require.NotContains(t, snapshots, p.now(), "the bot has lost a wave")
			moments, snapshots[p.now()] = append(moments, p.now()), p.snapshot()
		}
		return p.world.Wave == 3
	})
	require.Equal(t, 2, p.world.Hearts, "the bot takes the first reward")
	return moments, snapshots
}

func TestAGameThatIsQuitOrKilledAtAnyMomentGoesOnAsStraightPlayDoes(t *testing.T) {
	moments, want := playStraight(t)
	for _, c := range []struct {
		name          string
		shortest, gap int // how many frames each launch plays: shortest, and up to gap more
		end           func(p *player, dir string) (nextDir string)
	}{
		{"quit", 1, 30, func(p *player, dir string) string {
			require.NoError(p.t, p.Close())
			return dir
		}},
		// A session takes two deaths in a row, each within a second, for a game that crashes on its tape.
		{"killed", 61, 30, func(p *player, dir string) string {
			copied := p.t.TempDir()
			require.NoError(p.t, os.CopyFS(copied, os.DirFS(dir)))
			return copied
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			dice, dir, launches := rand.New(rand.NewPCG(1, 1)), t.TempDir(), 0
			for at := 0; at < len(moments)-1; launches++ {
				p := launch(t, dir, "")
				if at > 0 {
					p.playUntil(func() bool { return p.session.Behind() == 0 })
					require.Equal(t, moments[at], p.now())
					require.Equal(t, want[p.now()], p.snapshot(), "loaded at %v", p.now())
				}
				at = min(at+c.shortest+dice.IntN(c.gap), len(moments)-1)
				p.playTo(moments[at])
				require.Equal(t, want[p.now()], p.snapshot(), "played on to %v", p.now())
				dir = c.end(p, dir)
			}
			t.Log(launches, "launches in", len(moments), "frames")
		})
	}
}

func TestRewindGoesBackFiveSecondsButNotPastTheCheckpoint(t *testing.T) {
	moments, want := playStraight(t)
	p := launch(t, t.TempDir(), "")
	for from, to := range map[int64]int64{100: 0, 420: 120} {
		p.playTo(moment{2, from})
		p.press(Keys{Rewind: true})
		p.playTo(moment{2, max(to, 1)})
		require.Equal(t, want[p.now()], p.snapshot())
		require.True(t, p.rewinding.Anim.Playing("flash"), "it got there at once")
		require.NoError(t, p.session.Rewind(0))
	}
	p.playTo(moments[len(moments)-1])
	require.Equal(t, want[p.now()], p.snapshot())
}

func TestASkipAtAnyMomentOfTheOpeningLeadsToTheSameWave(t *testing.T) {
	moments, want := playStraight(t)
	length := int64(slices.IndexFunc(moments, func(m moment) bool { return m.wave == 1 }))
	for frame := int64(1); frame < length-1; frame += 7 {
		p := launch(t, "", "")
		p.playTo(moment{0, frame})
		p.press(Keys{Confirm: true})
		require.Equal(t, moment{1, 0}, p.now(), "skipped at %d", frame)
		require.Equal(t, want[p.now()], p.snapshot())
	}
}

func TestThePauseMenuFreezesTheWorldAndCanRestartTheWave(t *testing.T) {
	_, want := playStraight(t)
	p := launch(t, "", "")
	p.playTo(moment{1, 200})
	p.press(Keys{Pause: true})
	for range 60 {
		p.press(Keys{Left: true, Swing: true, Rewind: true})
	}
	require.Equal(t, want[moment{1, 200}], p.snapshot())

	p.press(Keys{Next: true})
	p.playUntil(func() bool { return p.playing })
	require.Less(t, p.now().frame, int64(2))
}

func TestAHeroWhoStandsStillFallsAndTriesTheWaveAgain(t *testing.T) {
	p := launch(t, "", "")
	p.playTo(moment{1, 0})
	start := p.snapshot()
	p.hands = func() Keys { return Keys{} }
	p.playUntil(func() bool { return p.world.popup.Anim.State() == "open" })
	require.Zero(t, p.world.hero.health)

	p.hands = p.bot
	p.playTo(moment{1, 0})
	require.Equal(t, start.Health, p.snapshot().Health)
	require.Zero(t, p.world.Hearts)
}

func TestTheTitlesButtonsTakeTheMouse(t *testing.T) {
	click := func(p *player, row int) {
		for range 60 {
			p.press(Keys{})
		}
		p.press(Keys{Click: true, Pointer: image.Pt(10, 10)}) // beside the buttons
		p.press(Keys{Click: true, Pointer: image.Pt(Width/2, 184+44*row)})
		p.playUntil(func() bool { return p.playing || p.Over })
	}
	dir := t.TempDir()
	for row, want := range []int{1, 0, 0} { // Play goes on, New game begins again, and Quit ends
		p := launch(t, dir, "")
		click(p, row)
		require.Equal(t, row == 2, p.Over)
		if row == 0 {
			p.playTo(moment{1, 10})
		}
		require.Equal(t, want, p.world.Wave)
		require.NoError(t, p.Close())
	}
}

func TestTheHeroRunsAtTheSpeedThatTheArtistHasJustSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sheet.json")
	p := launch(t, "", path)
	p.playTo(moment{1, 0})
	speed := func() string {
		before := p.world.hero.at
		p.press(Keys{Down: true})
		return fmt.Sprintf("%.0f", 60*before.distance(p.world.hero.at))
	}
	for range 10 {
		speed()
	}
	require.Equal(t, "72", speed())

	require.NoError(t, os.WriteFile(path, bytes.Replace(embeddedSheet, []byte(`"value": 72`), []byte(`"value": 6`), 1), 0o666))
	p.hands = func() Keys { return Keys{Down: true} }
	p.playUntil(func() bool { return p.world.hero.Anim.Number("speed") == 6 })
}
