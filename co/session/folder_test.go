//go:build !wasm

package session_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

func inFolder(t *testing.T) *host { return newHost(t, filepath.Join(t.TempDir(), "slot")).open() }

func (h *host) close() *host {
	h.t.Helper()
	require.NoError(h.t, h.Close())
	return h
}

func (h *host) relaunch() *host { return h.close().open() }

func (h *host) path(name string) string { return filepath.Join(h.options.Dir, name) }

func (h *host) read(name string) string {
	h.t.Helper()
	data, err := os.ReadFile(h.path(name))
	require.NoError(h.t, err)
	return string(data)
}

func (h *host) write(name, text string) *host {
	h.t.Helper()
	require.NoError(h.t, os.WriteFile(h.path(name), []byte(text), 0o600))
	return h
}

// files returns the names that match a pattern.
func (h *host) files(pattern string) []string {
	paths, err := filepath.Glob(h.path(pattern))
	require.NoError(h.t, err)
	for i := range paths {
		paths[i] = filepath.Base(paths[i])
	}
	return paths
}

// replayOf plays a file of the folder until a tick has an error.
func (h *host) replayOf(name string) (*host, error) {
	r := newHost(h.t, "")
	r.patch = h.patch
	var err error
	r.Session, err = session.Replay([]byte(h.read(name)), r.begin)
	for err == nil {
		err = r.Tick(0)
	}
	return r, err
}

func TestAGameResumesFromItsFolder(t *testing.T) {
	h := inFolder(t)
	for _, key := range []string{"coin", "exit", "coin", "none"} {
		want := h.press(key).play(75).press("coin").look()
		h.relaunch()
		assert.Zero(t, h.Frame(), "Open plays no frame")
		assert.Equal(t, want, h.catchUp().look())
	}
	h.close()
	assert.Equal(t, []string{"save.json", "session.lock", "session.tape"}, h.files("*"))
	assert.Regexp(t, `^\{"Level":2,"Gold":20\d\d\}$`, h.read("save.json"))
	assert.Equal(t, h.read("session.tape"), string(h.Save()))
}

func TestLoadAndRewindChangeTheFiles(t *testing.T) {
	other := inMemory(t).press("exit").play(30)
	h := inFolder(t).play(100)
	require.NoError(t, h.Load(other.Save()))
	assert.Equal(t, other.look(), h.relaunch().catchUp().look())
	require.NoError(t, errors.Join(h.Rewind(10), other.Rewind(10)))
	assert.Equal(t, other.catchUp().look(), h.relaunch().catchUp().look())
	require.NoError(t, h.Load(nil))
	assert.NoFileExists(t, h.path("save.json"))
	assert.Equal(t, 1, h.relaunch().game.Level)
	require.NoError(t, h.Load([]byte(h.read("fallback-1.tape"))))
	assert.Equal(t, other.look(), h.catchUp().look(), "the game that Load(nil) replaced")
}

func TestASecondOpenIsRefusedUntilTheFirstCloses(t *testing.T) {
	h := inFolder(t).play(3)
	_, err := session.Open(h.options, newHost(t, "").begin)
	assert.ErrorIs(t, err, session.ErrInUse)
	assert.EqualValues(t, 3, h.relaunch().Behind())
}

func TestAnOpenThatFailsLosesNothing(t *testing.T) {
	h := inFolder(t).press("exit").play(30)
	want := h.look()
	checkpoint, tape := h.close().read("save.json"), h.read("session.tape")
	fails := func(says string) {
		before := h.read("save.json")
		for range 3 {
			_, err := session.Open(h.options, h.begin)
			assert.ErrorContains(t, err, says)
		}
		assert.Equal(t, []string{before, tape}, []string{h.read("save.json"), h.read("session.tape")})
	}
	for end := range checkpoint {
		h.write("save.json", checkpoint[:end])
		fails("save.json is damaged")
	}
	h.write("save.json", "\xff\xfe{\x00}\x00")
	fails("UTF-16")
	h.write("save.json", `{"Level": "two"}`)
	fails("does not fit")
	h.write("save.json", checkpoint)
	h.patch = func(*game) error { return errors.New("no art") }
	fails("no art")
	h.patch = nil
	assert.Equal(t, want, h.open().catchUp().look())
}

func TestFilesResumeHoweverAnEditorHasSavedThem(t *testing.T) {
	h := inFolder(t).press("exit").play(30).press("coin")
	want := h.look()
	h.close().write("save.json", "\ufeff"+strings.ReplaceAll(h.read("save.json"), ",", ",\r\n\t")+"\r\n")
	h.write("session.tape", "\ufeff"+strings.TrimSpace(strings.ReplaceAll(h.read("session.tape"), "\n", "\r\n")))
	assert.Equal(t, want, h.open().catchUp().look())
	assert.Equal(t, h.play(5).look(), h.relaunch().catchUp().look())
}

func TestACheckpointThatWasChangedByHandWinsOverTheTape(t *testing.T) {
	h := inFolder(t).play(30).close().write("save.json", `{"Level": 9}`).open().play(1)
	assert.Equal(t, 9, h.game.Level)
	assert.Equal(t, []string{"fallback-1.tape"}, h.files("fallback*"))
}

func TestATapeThatIsCutAtAnyByteResumesAtItsLastWholeFrame(t *testing.T) {
	h := inFolder(t).press("exit").play(1)
	looks := map[int64][]string{}
	note := func() { looks[h.Frame()] = append(looks[h.Frame()], h.look()) }
	for range 3 {
		h.play(1)
		note()
		h.press("coin")
		note()
	}
	whole := h.close().read("session.tape")
	step := 23
	if *long {
		step = 1
	}
	for end := 0; end <= len(whole); end += step {
		h.write("session.tape", whole[:end]+strings.Repeat("\x00", end%2*50)).open().catchUp()
		require.Equal(t, 2, h.game.Level)
		frames := max(strings.Count(whole[:end], "[16666666]\n\"")-1, 0)
		require.Contains(t, []int{frames, frames + 1}, int(h.Frame()))
		if h.Frame() > 0 {
			require.Contains(t, looks[h.Frame()], h.look())
		}
		require.Equal(t, h.play(1).look(), h.reload().catchUp().look())
		h.close()
	}
	assert.Empty(t, h.files("fallback*"))
	assert.Contains(t, h.read(h.files("report*.txt")[0]), "ended inside a tick or an input")
}

func TestADamagedTapeResumesUpToTheDamageAndIsKept(t *testing.T) {
	h := inFolder(t).play(3)
	want := h.look()
	require.NoError(t, h.Tick(12345))
	damaged := strings.Replace(h.play(3).close().read("session.tape"), "[12345]", "\x00\x00?", 1)
	assert.ErrorContains(t, h.write("session.tape", damaged).open().tryCatchUp(), "play goes on from frame 3")
	assert.Equal(t, want, h.look())
	assert.Equal(t, damaged, h.read("report-1.tape"))

	later := strings.Replace(h.close().read("session.tape"), `"format":1`, `"format":2`, 1)
	assert.ErrorIs(t, h.write("session.tape", later).open().Tick(dt), session.ErrFellBack)
	assert.Equal(t, later, h.read("fallback-1.tape"))
}

func TestAPatchKeepsTheNewestFiveTapesThatItCannotPlay(t *testing.T) {
	h := inFolder(t).press("exit").play(1)
	for n := range 7 {
		want := h.play(20).look()
		old := h.patch
		h.patch = func(g *game) error { g.Play(wait.Frames(n + 1)); return nil }
		require.ErrorIs(t, h.relaunch().tryCatchUp(), session.ErrFellBack)
		assert.Equal(t, 2, h.game.Level)

		newest := h.files("fallback*")
		old, h.patch = h.patch, old
		replay, _ := h.replayOf(newest[len(newest)-1])
		assert.Equal(t, want, replay.look(), "the old build still plays it")
		h.patch = old
	}
	assert.Equal(t, []string{"fallback-3.tape", "fallback-4.tape", "fallback-5.tape", "fallback-6.tape", "fallback-7.tape"}, h.files("fallback*"))
}

func TestATapeWithNoFramesIsDroppedInSilence(t *testing.T) {
	h := inFolder(t).press("coin")
	h.patch = func(g *game) error { g.Play(wait.Frame()); return nil }
	h.relaunch().play(1)
	assert.Empty(t, h.files("fallback*"))
}

func TestTwoShortLaunchesInARowFallBack(t *testing.T) {
	closeInAPanic := func(h *host) {
		assert.Panics(t, func() {
			defer h.close()
			assert.NotErrorIs(t, h.tryCatchUp(), session.ErrFellBack)
			h.play(59)
			panic("in the host")
		})
	}
	for name, c := range map[string]struct {
		launch    func(*host)
		fallsBack bool
	}{
		"Close during a panic":          {closeInAPanic, true},
		"Close on a replayed failure":   {func(h *host) { assert.ErrorContains(t, h.tryCatchUp(), "a trap"); h.close() }, true},
		"Close a frame after a failure": {func(h *host) { assert.ErrorContains(t, h.tryCatchUp(), "a trap"); h.play(1).close() }, false},
		"a panic after 60 frames":       {func(h *host) { assert.NotErrorIs(t, h.tryCatchUp(), session.ErrFellBack); closeInAPanic(h.play(1)) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			h := inFolder(t).press("trap").play(1)
			require.ErrorContains(t, h.Tick(dt), "a trap")
			h.close()
			c.launch(h.open())
			c.launch(h.open())
			assert.Equal(t, c.fallsBack, errors.Is(h.open().Tick(dt), session.ErrFellBack))
		})
	}
}

func TestReports(t *testing.T) {
	h := inFolder(t).play(5).press("coin")
	path, err := h.Report()
	require.NoError(t, err)
	assert.Equal(t, h.path("report-1.tape"), path)
	assert.Contains(t, h.read("report-1.txt"), `"walker"`)
	replay, _ := h.replayOf("report-1.tape")
	assert.Equal(t, h.look(), replay.look())

	for range 2 {
		assert.ErrorContains(t, h.press("trap").play(1).Tick(dt), "a trap")
	}
	assert.ErrorContains(t, h.relaunch().tryCatchUp(), "a trap")
	assert.Equal(t, []string{"report-1.txt", "report-2.txt"}, h.play(1).files("report*.txt"), "only the first failure has one")
	assert.Contains(t, h.read("report-2.txt"), "a trap")
	_, err = h.replayOf("report-2.tape")
	assert.ErrorContains(t, err, "a trap")

	for range 6 {
		_, err = h.Report()
		require.NoError(t, err)
	}
	assert.Equal(t, []string{"report-4.tape", "report-4.txt"}, h.files("report*")[:2])
	assert.Len(t, h.files("report*"), 10)

	_, err = inMemory(t).Report()
	assert.ErrorContains(t, err, "Options.Dir")
}

func TestAStallHasAReportBesideTheUsersOwn(t *testing.T) {
	if testing.Short() {
		t.Skip("a stall takes two real seconds")
	}
	t.Parallel()
	h, usersOwn := newHost(t, t.TempDir()), make(chan string, 1)
	h.options.Scheduler = []co.Option{co.OnStall(time.Second, func(report string) { usersOwn <- report })}
	h.patch = func(g *game) error {
		g.Play(wait.Sequence(wait.Frame(), wait.Do(func() {
			assert.Eventually(t, func() bool { return h.files("report-1.txt") != nil }, time.Minute, 20*time.Millisecond)
		}))).Named("stuck")
		return nil
	}
	h.open().play(1).close()
	assert.Contains(t, <-usersOwn, `"stuck"`)
	assert.Contains(t, h.read("report-1.txt"), `"stuck"`)
	assert.True(t, strings.HasSuffix(h.read("report-1.tape"), "[16666666]\n"))
}

func TestACatchUpUsesTheRecordedSheetAndThenTheCurrentOne(t *testing.T) {
	stride := func(d string) string { return `{"durations": {"stride": "` + d + `"}}` }
	h := newHost(t, t.TempDir())
	current := func() time.Duration { return h.game.Sheet.Duration("stride", 0) }
	h.options.Sheet, h.options.SheetPath = []byte(stride("100ms")), h.path("sheet.json")
	want := h.open().play(30).look()

	h.options.Sheet = []byte(stride("200ms"))
	h.relaunch()
	assert.Equal(t, 100*time.Millisecond, current())
	assert.Equal(t, want, h.catchUp().look())
	assert.Equal(t, 200*time.Millisecond, current())

	sheet := h.game.Sheet
	h.write("sheet.json", stride("50ms")).play(60)
	assert.Equal(t, 50*time.Millisecond, sheet.Duration("stride", 0), "in place")
	h.write("sheet.json", "{")
	told := ""
	for range 120 {
		told += fmt.Sprint(h.Tick(dt))
	}
	assert.Equal(t, 1, strings.Count(told, "sheet.json"))
	assert.Equal(t, 50*time.Millisecond, current())

	want = h.look()
	assert.Equal(t, want, h.write("sheet.json", stride("70ms")).relaunch().catchUp().look())
	require.NoError(t, h.Checkpoint())
	assert.Equal(t, 70*time.Millisecond, current())

	_, err := session.Open(session.Options{Sheet: []byte("{")}, h.begin)
	assert.ErrorContains(t, err, "Options.Sheet")
}

// blocked returns a host whose folder cannot be made until unblock is called.
func blocked(t *testing.T) (h *host, unblock func()) {
	obstacle := filepath.Join(t.TempDir(), "drive")
	require.NoError(t, os.WriteFile(obstacle, nil, 0o600))
	return newHost(t, filepath.Join(obstacle, "slot")).open(), func() { require.NoError(t, os.Remove(obstacle)) }
}

func TestPlayGoesOnWhileTheFolderCannotBeMade(t *testing.T) {
	h, unblock := blocked(t)
	assert.ErrorContains(t, h.Tick(dt), "cannot be stored")
	h.press("exit").play(130).press("buy").playUntil(func() bool { return h.game.Receipt != "" })
	assert.Contains(t, h.game.Receipt, "was not begun")
	assert.Zero(t, h.purchases.Load())
	unblock()
	assert.FileExists(t, h.play(60).path("save.json"))
	assert.Equal(t, h.look(), h.relaunch().catchUp().look())
}

func TestCloseSaysIfAnythingIsUnstored(t *testing.T) {
	h, _ := blocked(t)
	assert.ErrorContains(t, h.Tick(dt), "cannot be stored")
	assert.ErrorContains(t, h.Close(), "has not been stored")
}

func TestCloseSaysNothingOfAFailureThatItMends(t *testing.T) {
	h, unblock := blocked(t)
	require.NoError(t, h.Checkpoint())
	unblock()
	assert.FileExists(t, h.close().path("save.json"))
}

func TestAFolderThatComesBackWithAGameInItIsNotWrittenOver(t *testing.T) {
	h, unblock := blocked(t)
	assert.ErrorContains(t, h.Tick(dt), "cannot be stored")
	unblock()
	require.NoError(t, os.MkdirAll(h.options.Dir, 0o700))
	h.write("save.json", `{"Level": 40}`).press("exit").play(70)
	assert.ErrorContains(t, h.Close(), "did not load")
	assert.Equal(t, 40, h.open().game.Level)
}

func TestACheckpointThatAPowerCutHasEmptiedGivesWayToTheChapterBefore(t *testing.T) {
	h := inFolder(t).press("exit").play(30)
	want := h.look()
	h.close().write("previous.tape", h.read("session.tape")).write("session.tape", "").write("save.json", "\x00\x00\x00")
	assert.Equal(t, want, h.open().catchUp().look())
	assert.Contains(t, h.read("save.json"), `"Level":2`)
}

func TestTheStoredFolderResumes(t *testing.T) {
	stored := func() *host {
		h := newHost(t, t.TempDir())
		return h.write("save.json", string(sample(t, "save.json"))).write("session.tape", string(sample(t, "session.tape")))
	}
	h := stored().open().catchUp()
	assert.Equal(t, sampleLook, h.look())
	assert.Equal(t, tape.ErrInterrupted.Error(), h.play(1).game.Receipt)

	h = stored().write("session.lock", "\x00\x00").open()
	assert.ErrorIs(t, h.Tick(dt), session.ErrFellBack, "after two short launches")
}
