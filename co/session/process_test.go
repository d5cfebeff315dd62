//go:build !wasm

package session_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/co/session"
	"github.com/coframe/coframe/co/tape"
	"github.com/coframe/coframe/wait"
)

// Each test of this file launches itself. The new process finds its folder in this variable, and plays the game's part.
const folderVariable = "SESSION_TEST_FOLDER"

// asGame returns a host if this process is one that a test has launched, and else nil.
func asGame(t *testing.T) *host {
	if dir := os.Getenv(folderVariable); dir != "" {
		return newHost(t, dir)
	}
	return nil
}

func gameCommand(t *testing.T, dir string) *exec.Cmd {
	program, err := os.Executable()
	require.NoError(t, err)
	cmd := exec.Command(program, "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), folderVariable+"="+dir)
	return cmd
}

type process struct {
	t      *testing.T
	cmd    *exec.Cmd
	output *bufio.Reader
}

func launch(t *testing.T, dir string) *process {
	cmd := gameCommand(t, dir)
	output, err := cmd.StdoutPipe()
	require.NoError(t, errors.Join(err, cmd.Start()))
	t.Cleanup(func() { _, _ = cmd.Process.Kill(), cmd.Wait() }) // it has usually ended
	return &process{t, cmd, bufio.NewReader(output)}
}

func (p *process) line() string {
	line, err := p.output.ReadString('\n')
	require.NoError(p.t, err, line)
	return strings.TrimSpace(line)
}

// kill is kill -9. It returns the whole lines that had not been read.
func (p *process) kill() []string {
	_ = p.cmd.Process.Kill() // it may have ended by itself
	rest, err := io.ReadAll(p.output)
	require.NoError(p.t, err)
	require.Error(p.t, p.cmd.Wait())
	lines := strings.Split(string(rest), "\n")
	return lines[:len(lines)-1]
}

// place grows as the game goes on.
func (h *host) place() string { return fmt.Sprintf("%06d/%06d", h.game.openingLevel, h.Frame()) }

func TestAGameThatIsKilledAtAnyMomentLosesNoFrameAndNoCheckpoint(t *testing.T) {
	if h := asGame(t); h != nil {
		keys := strings.Fields("coin coin coin coin buy exit" + strings.Repeat(" none", 10))
		for h.open().catchUp(); ; {
			fmt.Println(h.place(), h.look())
			for range rand.IntN(5) {
				if key := keys[rand.IntN(len(keys))]; key != "exit" || h.game.Len() == 1 {
					h.press(key)
				}
			}
			h.play(1)
		}
	}
	h, kills := newHost(t, t.TempDir()), 12
	if *long {
		kills = 400
	}
	for range kills {
		game := launch(t, h.options.Dir)
		said := []string{game.line(), game.line()}
		for range rand.IntN(40) {
			said = append(said, game.line())
		}
		time.Sleep(rand.N(2 * time.Millisecond))
		said = append(said, game.kill()...)

		place, look, _ := strings.Cut(said[len(said)-1], " ")
		h.open().catchUp()
		require.GreaterOrEqual(t, h.place(), place)
		if h.place() == place && h.Frame() > 0 {
			require.Equal(t, look, h.look())
		}
		h.close()
	}
	assert.Zero(t, h.purchases.Load())
}

func TestASecondInstanceIsRefusedUntilTheFirstDies(t *testing.T) {
	if h := asGame(t); h != nil {
		fmt.Println(h.open().press("exit").play(100).look())
		time.Sleep(time.Hour)
	}
	h := newHost(t, t.TempDir())
	first := launch(t, h.options.Dir)
	want := first.line()
	_, err := session.Open(h.options, h.begin)
	require.ErrorIs(t, err, session.ErrInUse)
	first.kill()
	assert.Equal(t, want, h.open().catchUp().look())
	assert.Empty(t, h.files("report*"), "it died between ticks")
}

func TestAPatchedBuildGoesOnFromTheCheckpointOfOneThatWasKilled(t *testing.T) {
	if h := asGame(t); h != nil {
		h.open().press("coin").press("exit").play(1).press("coin").play(100)
		fmt.Println("played")
		time.Sleep(time.Hour)
	}
	h := newHost(t, t.TempDir())
	old := launch(t, h.options.Dir)
	old.line()
	old.kill()
	h.patch = func(g *game) error {
		g.press = tape.Input(g.Tape, "press", func(string) { g.Gold += 5 }) // coins are worth less now
		return nil
	}
	err := h.open().tryCatchUp()
	assert.ErrorIs(t, err, session.ErrFellBack)
	assert.ErrorIs(t, err, tape.ErrDiverged)
	assert.Equal(t, state{Level: 2, Gold: 1000}, h.game.state)
}

// testATapeThatLeadsInto has the game call disaster in frame 100 of level 2, once it has a coin.
func testATapeThatLeadsInto(t *testing.T, disaster func()) {
	arm := func(h *host, disaster func()) *host {
		h.patch = func(g *game) error {
			g.Play(wait.Sequence(wait.Frames(100), wait.Do(func() {
				if g.Gold >= 1000 {
					disaster()
				}
			})))
			return nil
		}
		return h
	}
	if h := asGame(t); h != nil {
		arm(h, func() { fmt.Println("disaster"); disaster() }).open()
		if h.game.Level == 1 {
			h.press("exit").play(1).press("coin")
		}
		h.catchUp().play(1000)
	}
	reached := 0
	h := arm(newHost(t, t.TempDir()), func() { reached++ })
	for range 3 {
		game := launch(t, h.options.Dir)
		require.Equal(t, "disaster", game.line())
		game.kill()
	}
	assert.ErrorIs(t, h.open().Tick(dt), session.ErrFellBack)
	assert.Equal(t, 2, h.play(200).game.Level)
	require.Zero(t, reached)

	for _, name := range []string{"report-1.tape", "fallback-1.tape"} {
		_, err := h.replayOf(name)
		assert.ErrorIs(t, err, tape.ErrEnd)
	}
	assert.Equal(t, 2, reached, "both tapes play into it")
}

func TestATapeThatLeadsIntoACrashIsGivenUp(t *testing.T) {
	testATapeThatLeadsInto(t, func() { os.Exit(2) })
}

func TestATapeThatLeadsIntoAHangIsGivenUp(t *testing.T) {
	testATapeThatLeadsInto(t, func() { time.Sleep(time.Hour) })
}
