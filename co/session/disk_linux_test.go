package session_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// playOn returns the text of the errors.
func (h *host) playOn(frames int) (told string) {
	for range frames {
		if err := h.Tick(dt); err != nil {
			told += err.Error() + "\n"
		}
	}
	return told
}

func TestWritesThatFailLoseNothingOnceTheyWorkAgain(t *testing.T) {
	h := asGame(t)
	if h == nil {
		output, err := gameCommand(t, t.TempDir()).CombinedOutput()
		require.NoError(t, err, "%s", output)
		return
	}
	var unlimited syscall.Rlimit
	require.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &unlimited))
	limit := func(to syscall.Rlimit) { require.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &to)) }

	h.open().press("exit").play(1)
	limit(syscall.Rlimit{Cur: 2003, Max: unlimited.Max}) // which is in the middle of a line
	assert.Equal(t, 1, strings.Count(h.playOn(300), "cannot be stored"))
	limit(unlimited)
	assert.Equal(t, h.play(60).look(), h.relaunch().catchUp().look())

	checkpoint := h.read("save.json")
	limit(syscall.Rlimit{Cur: 5, Max: unlimited.Max})
	assert.Equal(t, 1, strings.Count(h.press("exit").playOn(300), "cannot be stored"))
	assert.Equal(t, checkpoint, h.read("save.json"))
	limit(unlimited)
	assert.Equal(t, h.look(), h.relaunch().catchUp().look(), "Close tries again")
	assert.Equal(t, 3, h.game.Level)
}

// The game's process mounts a file system of 64 KB, which only it can see.
func TestATapeThatFillsTheDiskLosesNoCheckpoint(t *testing.T) {
	const refused = "no file system can be mounted here"
	h := asGame(t)
	if h == nil {
		cmd := gameCommand(t, t.TempDir())
		cmd.SysProcAttr = &syscall.SysProcAttr{
			Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
			UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
			GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
		}
		output, err := cmd.CombinedOutput()
		if cmd.Process == nil || strings.Contains(string(output), refused) {
			t.Skip(refused, err)
		}
		require.NoError(t, err, "%s", output)
		return
	}
	if err := syscall.Mount("tmpfs", h.options.Dir, "tmpfs", 0, "size=64k"); err != nil {
		fmt.Println(refused)
		return
	}
	h.open().press("exit").play(1)
	checkpoint := h.read("save.json")
	assert.Equal(t, 1, strings.Count(h.playOn(4000), "no space left"))
	assert.ErrorContains(t, h.Close(), "has not been stored")
	assert.Equal(t, checkpoint, h.read("save.json"))

	h.open()
	assert.Greater(t, h.Behind(), int64(2000))
	for h.Behind() > 0 {
		assert.NotContains(t, h.playOn(1), "checkpoint")
	}
	h.press("exit").playOn(100)
	assert.Contains(t, h.read("save.json"), `"Level":3`, "the old tape has made room")
	assert.Equal(t, h.look(), h.relaunch().catchUp().look())
}
