package cards

import (
	"errors"
	"image"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/tape"
)

func folderWith(t *testing.T, saved string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "save.json"), []byte(saved), 0o600))
	return dir
}

func open(t *testing.T, options Options, heard ears) *Session {
	options.Speaker = heard.speaker
	s, err := Open(options)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, s.session.Close()) })
	return s
}

// play makes a move each quarter of a second, until the battle is over or the frames have passed.
func play(t *testing.T, s *Session, frames int) {
	for frame := 0; frame < frames && !s.game.script.Done(); frame++ {
		require.NoError(t, s.Tick())
		if frame%15 == 14 {
			s.Press(move(s.game))
		}
	}
}

func picture(s *Session) string {
	dst := image.NewRGBA(image.Rect(0, 0, Width, Height))
	s.game.Draw(dst)
	return string(dst.Pix)
}

// The stored tape is a plain one, with no session, so this sets the game up as its recording did.
func TestTheStoredBattleReplays(t *testing.T) {
	file, err := os.Open("testdata/battle.tape")
	require.NoError(t, err)
	s := co.New()
	defer func() { assert.NoError(t, errors.Join(s.Close(), file.Close())) }()
	played, err := tape.Play(s, file)
	require.NoError(t, err)
	text := func(name string) string { return tape.Value(played, name, func() string { return "" }) }
	saved := text("save")
	g := start(t, s.NewGroup(), parse(t, text("sheet")), ears{}, saved)
	tape.Input(played, "point", g.point)
	tape.Input(played, "press", func(key string) {
		tape.Check(played, "health", [...]int{g.Hero.Health, g.Slime.Health, g.Bat.Health})
		g.Press(key)
	})
	for err == nil {
		err = played.Step()
	}
	require.ErrorIs(t, err, tape.ErrEnd)
	assert.Equal(t, "victory in turn 4: 10 0 0", outcome(g))
}

func TestTheStoredSaveOpensInTheMiddleOfItsBlow(t *testing.T) {
	saved, err := os.ReadFile("testdata/save.json")
	require.NoError(t, err)
	heard := ears{}
	s := open(t, Options{Dir: folderWith(t, string(saved))}, heard)
	assert.Equal(t, 26, s.game.Slime.Health)
	for range 60 {
		require.NoError(t, s.Tick())
	}
	assert.Equal(t, []int{20, 2, 1}, []int{s.game.Slime.Health, s.game.Energy, heard["thud"]})
}

func TestQuittingCheckpoints(t *testing.T) {
	dir := folderWith(t, strikeInHand)
	s := open(t, Options{Dir: dir}, ears{})
	play(t, s, 25) // into the strike's wind-up
	require.NoError(t, s.Close())

	require.NoError(t, os.Remove(filepath.Join(dir, "session.tape"))) // which a patch would make useless
	s = open(t, Options{Dir: dir}, ears{})
	assert.Equal(t, []int{26, 2}, []int{s.game.Slime.Health, s.game.Energy})
	play(t, s, 40)
	assert.Equal(t, 20, s.game.Slime.Health)
}

func TestAGameThatEndsWithNoCheckpointResumesToTheSamePictureInSilence(t *testing.T) {
	dir := t.TempDir()
	s := open(t, Options{Dir: dir}, ears{})
	s.Press("Space")
	s.Point(image.Pt(530, 150))
	play(t, s, 200)
	want := picture(s)
	require.NoError(t, s.session.Close())

	heard := ears{}
	s = open(t, Options{Dir: dir}, heard)
	for s.session.Behind() > 0 {
		require.NoError(t, s.Tick())
	}
	assert.True(t, want == picture(s))
	assert.Empty(t, heard)
}

func TestANewBattleBeginsAChapter(t *testing.T) {
	heard := ears{}
	s := open(t, Options{Dir: folderWith(t, battles["lost"].saved)}, heard)
	play(t, s, 10_000)
	s.Press("Space")
	play(t, s, 61)
	assert.EqualValues(t, 60, s.session.Frame())
	assert.Equal(t, "Moon Keep in turn 0: 24 26 16", outcome(s.game))
	assert.Equal(t, 1, heard["horn"])
}

func TestAReportOfAnEditedGameReplaysToTheSamePictureAndSounds(t *testing.T) {
	dir, heard := folderWith(t, strikeInHand), ears{}
	sheet := filepath.Join(dir, "sheet.json")
	s := open(t, Options{Dir: dir, Sheet: sheet}, heard)
	play(t, s, 25)
	require.NoError(t, os.WriteFile(sheet, []byte(`{"numbers": {"hand/spread": 40}}`), 0o600))
	play(t, s, 100)
	assert.Equal(t, 40.0, s.game.sheet.Number("hand/spread", 0, 0, 90))
	s.Press("R")

	heardAgain := ears{}
	replay := open(t, Options{Replay: filepath.Join(dir, "report-1.tape")}, heardAgain)
	err := replay.Tick()
	for err == nil {
		err = replay.Tick()
	}
	require.ErrorIs(t, err, tape.ErrEnd)
	assert.True(t, picture(s) == picture(replay))
	assert.Equal(t, heard, heardAgain)
	assert.NoError(t, replay.Close())
}
