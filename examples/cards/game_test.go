package cards

import (
	"encoding/json"
	"fmt"
	"image"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/cotest"
	"github.com/coframe/coframe/wait"
	"github.com/coframe/coframe/wait/tune"
)

const strikeInHand = `{"Turn": 1, "Energy": 3, "Hand": ["Strike", "Guard"]}`

// ears count the sounds that are played.
type ears map[string]int

func (e ears) speaker(name string, _ []byte) func() { return func() { e[name]++ } }

func parse[Text string | []byte](t testing.TB, text Text) *tune.Sheet {
	sheet, err := tune.Parse([]byte(text))
	require.NoError(t, err)
	return sheet
}

func start(t testing.TB, group *co.Group, sheet *tune.Sheet, heard ears, saved string) *game {
	g, err := New(group, sheet, heard.speaker, []byte(saved))
	require.NoError(t, err)
	return g.(*game)
}

// move is the key of a player who plays from the left.
func move(g *game) string {
	return fmt.Sprint(1 + slices.IndexFunc(g.held(), func(slot int) bool { return g.affordable(g.Hand[slot]) }))
}

func autoplay(group *co.Group, g *game) {
	group.Play(wait.Race(g.script.UntilDone(), wait.Loop(wait.Sequence(wait.Seconds(0.25), wait.Do(func() { g.Press(move(g)) })))))
}

func outcome(g *game) string {
	return fmt.Sprint(g.Banner.Text, " in turn ", g.Turn, ": ", g.Hero.Health, " ", g.Slime.Health, " ", g.Bat.Health)
}

// Between them these play every card, and beat every fighter.
var battles = map[string]struct{ saved, outcome string }{
	"won":  {`{"Seed": 6, "Slime": {"Health": 7}, "Bat": {"Health": 10}, "Fast": true}`, "victory in turn 2: 24 0 0"},
	"lost": {`{"Turn": 1, "Energy": 3, "Hand": ["Drain", "Flurry"], "Hero": {"Health": 3}, "Fast": true}`, "defeat in turn 1: 0 10 16"},
}

func TestItEndsTheSameWhereverItIsSaved(t *testing.T) {
	sheet := parse(t, embeddedSheet)
	for name, battle := range battles {
		t.Run(name, func(t *testing.T) {
			var g *game
			var heard, inPlay ears
			cotest.SaveEverywhere(t, time.Minute, func(group *co.Group, saved []byte) func() []byte {
				if saved == nil {
					saved, heard = []byte(battle.saved), ears{}
				}
				g = start(t, group, sheet, heard, string(saved))
				autoplay(group, g)
				return func() []byte {
					data, err := json.Marshal(&g.state)
					require.NoError(t, err)
					return data
				}
			}, func() {
				if inPlay == nil {
					inPlay = heard
				}
				assert.Equal(t, battle.outcome, outcome(g))
				assert.Equal(t, inPlay, heard, "no blow or cue is lost or repeated")
			})
		})
	}
}

func TestItEndsTheSameWhereverItIsSkipped(t *testing.T) {
	sheet := parse(t, embeddedSheet)
	for name, battle := range battles {
		t.Run(name, func(t *testing.T) {
			var g *game
			cotest.SkipEverywhere(t, time.Minute, func(group *co.Group) {
				g = start(t, group, sheet, ears{}, battle.saved)
				autoplay(group, g)
			}, func() { assert.Equal(t, battle.outcome, outcome(g)) })
		})
	}
}

func TestOneKeySkipsTheIntroInSilenceAndNoFurther(t *testing.T) {
	watched, h := ears{}, cotest.New(t)
	g := start(t, h.NewGroup(), parse(t, embeddedSheet), watched, "{}")
	h.Advance(10 * time.Second)
	assert.Equal(t, ears{"horn": 1, "clang": 1, "thud": 1, "growl": 1, "deal": 5}, watched)

	heard := ears{}
	skipped := start(t, h.NewGroup(), g.sheet, heard, "{}")
	h.Advance(500 * time.Millisecond)
	skipped.Press("Space")
	assert.Equal(t, []string{g.Hand[0], ""}, skipped.Hand[:2], "the deal has only begun")
	assert.Zero(t, heard["clang"]+heard["thud"]+heard["growl"])
	h.Advance(time.Second)
	assert.Equal(t, 5, heard["deal"])
	assert.Equal(t, []any{g.Hand, g.Bat.Pose, g.Banner, g.dark}, []any{skipped.Hand, skipped.Bat.Pose, skipped.Banner, skipped.dark})
}

func TestTheMenuPausesAndFastModeTriplesEverything(t *testing.T) {
	length := func(keys ...string) (frames int) {
		h := cotest.New(t)
		g := start(t, h.NewGroup(), nil, ears{}, strikeInHand)
		for _, key := range append([]string{"1"}, keys...) {
			g.Press(key)
		}
		for ; g.Hand[0] != "" && frames < 100; frames++ {
			h.Frames(1)
		}
		return frames
	}
	assert.Equal(t, 18, length(), "with no sheet, the hit is at 300 ms, and is the clip's end")
	assert.Equal(t, 6, length("F"))
	assert.Equal(t, 100, length("Escape"))
	assert.Equal(t, 18, length("Escape", "E", "Escape"))
}

func TestAHitStopsTheWorldForLessInFastMode(t *testing.T) {
	for _, key := range []string{"", "F"} {
		h := cotest.New(t)
		g := start(t, h.NewGroup(), parse(t, embeddedSheet), ears{}, strikeInHand)
		g.Press(key)
		g.Press("1")
		h.Advance(time.Second)
		assert.InDelta(t, 80*time.Millisecond, g.pace.Now()-g.world.Now(), 10, "on the clock that fast mode scales")
	}
}

func TestNoEditOfTheHitChangesTheDamage(t *testing.T) {
	for _, keys := range []string{``, `{"at": "0s"}`, `{"at": "100ms"}, {"at": "200ms"}`, `{"at": "2s"}`} {
		h := cotest.New(t)
		g := start(t, h.NewGroup(), parse(t, `{"clips": {"hero/attack": {"hit": [`+keys+`]}}}`), ears{}, strikeInHand)
		g.Press("1")
		h.Advance(3 * time.Second)
		assert.Equal(t, 20, g.Slime.Health, keys)
	}
}

func TestThePointerAimsPlaysAndEndsTheTurn(t *testing.T) {
	h := cotest.New(t)
	g := start(t, h.NewGroup(), nil, ears{}, strikeInHand)
	for _, at := range []image.Point{{530, 150}, {282, 300}, {580, 320}} {
		g.point(at)
		g.Press("Click")
		h.Advance(2 * time.Second)
	}
	assert.Equal(t, []int{2, 15, 26, 10}, []int{g.Turn, g.Hero.Health, g.Slime.Health, g.Bat.Health})
}

func TestSpaceBeginsANewBattleOnceOneIsOver(t *testing.T) {
	h := cotest.New(t)
	g := start(t, h.NewGroup(), parse(t, embeddedSheet), ears{}, battles["lost"].saved)
	autoplay(g.ui, g)
	h.Finish(time.Minute)
	g.Press("Space")
	assert.Equal(t, "Moon Keep in turn 0: 24 26 16", outcome(g))
	assert.Empty(t, g.Hand[0], "that press does not skip the new intro")
}
