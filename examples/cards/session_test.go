package cards

import (
	"errors"
	"flag"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

var record = flag.Bool("record", false, "record testdata/battle.tape anew, after a change to the script")

func folderWith(t *testing.T, saved string) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "save.json"), []byte(saved), 0o600))
	return dir
}

func open(t *testing.T, options Options) *Session {
	options.Speaker = ears{}.speaker
	s, err := Open(options)
	require.NoError(t, err)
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

// replay plays a tape to its end, and returns the last picture.
func replay(t *testing.T, path string) (*game, []byte) {
	s := open(t, Options{Dir: t.TempDir(), Replay: path})
	err := s.Tick()
	for err == nil {
		err = s.Tick()
	}
	require.ErrorIs(t, err, tape.ErrEnd)
	defer func() { require.NoError(t, s.Close()) }()
	return s.game, picture(s)
}

func picture(s *Session) []byte {
	dst := image.NewRGBA(image.Rect(0, 0, Width, Height))
	s.game.Draw(dst)
	return dst.Pix
}

// onlyReport returns the text of the folder's one report, and the path of its tape.
func onlyReport(t *testing.T, dir string) (text, tapePath string) {
	reports, err := filepath.Glob(filepath.Join(dir, "report-*.txt"))
	require.NoError(t, err)
	require.Len(t, reports, 1)
	data, err := os.ReadFile(reports[0])
	require.NoError(t, err)
	return string(data), strings.TrimSuffix(reports[0], ".txt") + ".tape"
}

func TestTheStoredBattleReplays(t *testing.T) {
	const path = "testdata/battle.tape"
	if *record {
		s := open(t, Options{Dir: folderWith(t, `{"Seed": 1}`)})
		play(t, s, 60)
		s.Point(image.Pt(530, 150))
		s.Press("Space")
		play(t, s, 300)
		for _, key := range []string{"Escape", "F", "Escape"} {
			s.Press(key)
			play(t, s, 20)
		}
		play(t, s, 10_000)
		require.NoError(t, s.Close())
		data, err := os.ReadFile(s.path("last.tape"))
		require.NoError(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
	}
	g, _ := replay(t, path)
	assert.Equal(t, "victory in turn 4: 10 0 0", outcome(g))
}

func TestAReportOfAResumedAndEditedGameReplaysToTheSamePicture(t *testing.T) {
	dir := folderWith(t, strikeInHand)
	s := open(t, Options{Dir: dir})
	play(t, s, 25) // into the strike's wind-up
	require.NoError(t, s.Close())

	sheet := filepath.Join(dir, "sheet.json")
	require.NoError(t, os.WriteFile(sheet, []byte(embeddedSheet), 0o600))
	s = open(t, Options{Dir: dir, Sheet: sheet})
	defer func() { require.NoError(t, s.Close()) }()
	assert.Equal(t, 26, s.game.Slime.Health)
	require.NoError(t, os.WriteFile(sheet, []byte(`{"numbers": {"hand/spread": 40}}`), 0o600))
	require.Eventually(t, func() bool {
		return s.Tick() == nil && s.game.Slime.Health == 20 && s.game.sheet.Number("hand/spread", 0, 0, 90) == 40
	}, time.Minute, time.Millisecond)
	play(t, s, 100)
	s.Press("R")

	text, tapePath := onlyReport(t, dir)
	assert.Contains(t, text, "battle")
	_, replayed := replay(t, tapePath)
	assert.True(t, string(picture(s)) == string(replayed))
}

func TestAFailureWritesAReport(t *testing.T) {
	s := open(t, Options{Dir: t.TempDir()})
	s.game.world.Play(wait.Fail(errors.New("out of ink")))
	require.ErrorContains(t, s.Tick(), "out of ink")
	require.NoError(t, s.Close())
	text, tapePath := onlyReport(t, s.options.Dir)
	assert.Contains(t, text, "out of ink")
	assert.FileExists(t, tapePath)
}

func TestAStallWritesAReport(t *testing.T) {
	if testing.Short() {
		t.Skip("a stall takes two real seconds")
	}
	t.Parallel()
	s := open(t, Options{Dir: t.TempDir()})
	s.game.world.Play(wait.Sequence(wait.Frame(), wait.Do(func() {
		assert.Eventually(t, func() bool { return s.reportedAt.Load() != nil }, time.Minute, 20*time.Millisecond)
	}))).Named("stuck")
	require.NoError(t, s.Tick())
	require.NoError(t, s.Close())
	text, tapePath := onlyReport(t, s.options.Dir)
	assert.Contains(t, text, "stuck")
	assert.FileExists(t, tapePath)
}

func TestADamagedSaveIsNamedAndKept(t *testing.T) {
	dir := folderWith(t, `{"Turn": 3`)
	_, err := Open(Options{Dir: dir, Speaker: ears{}.speaker})
	require.ErrorContains(t, err, "save.json")
	kept, err := os.ReadFile(filepath.Join(dir, "save.json"))
	require.NoError(t, err)
	assert.Equal(t, `{"Turn": 3`, string(kept))
}
