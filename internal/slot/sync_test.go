package slot

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Package session tests the rest. These tests need a disk that is slow, or that fails to sync.

func openWithSync(t *testing.T, sync func(path string) error) *Folder {
	usual := syncFile
	syncFile = sync
	t.Cleanup(func() { syncFile = usual })
	f, err := Open(t.TempDir())
	require.NoError(t, err)
	return f
}

func (f *Folder) text(name string) string {
	data, _ := os.ReadFile(filepath.Join(f.dir, name))
	return string(data)
}

func TestNothingButCloseWaitsForASync(t *testing.T) {
	disk := make(chan struct{})
	f := openWithSync(t, func(string) error { <-disk; return nil })
	for _, chapter := range []string{"1", "2", "3"} {
		tape := NewTape([]byte("opening " + chapter))
		require.NoError(t, f.Replace(chapter, tape, false))
		_, _ = tape.Write([]byte(", a tick"))
		require.NoError(t, f.AfterTick(true, nil))
		assert.Equal(t, []string{chapter, "opening " + chapter + ", a tick"}, []string{f.text(checkpointName), f.text(tapeName)})
	}
	assert.Equal(t, "opening 1, a tick", f.text(previousName), "it is kept until a later checkpoint has been synced")

	permit := make(chan error, 1)
	require.NoError(t, f.AfterTick(false, []chan<- error{permit}))
	assert.Empty(t, permit)
	close(disk)
	require.NoError(t, f.Close())
	assert.NoError(t, <-permit)
	assert.NoFileExists(t, f.path(previousName))
}

func TestASyncThatFailsRefusesAOnceAndIsToldOnce(t *testing.T) {
	errDisk := errors.New("bad sector")
	f := openWithSync(t, func(string) error { return errDisk })
	require.NoError(t, f.Replace("1", NewTape(nil), false))
	told := 0
	for range 3 {
		permit := make(chan error, 1)
		for permits := []chan<- error{permit}; len(permit) == 0; permits = nil {
			if f.AfterTick(false, permits) != nil {
				told++
			}
			time.Sleep(time.Millisecond)
		}
		assert.ErrorIs(t, <-permit, errDisk)
	}
	assert.Equal(t, 1, told)
	assert.ErrorIs(t, f.Close(), errDisk)
}

func TestACrowdOfInputsIsWrittenByTheNextTick(t *testing.T) {
	f, tape := openWithSync(t, syncFile), NewTape(nil)
	require.NoError(t, f.Replace("", tape, false))
	const input = `{"input"}`
	write := func(lines ...string) string {
		for _, line := range lines {
			_, _ = tape.Write([]byte(line))
		}
		return f.text(tapeName)
	}
	assert.Equal(t, input+"a"+input+"b", write(input, "a", input, "b", input, "c"))
	assert.Equal(t, input+"a"+input+"b"+input+"c[1]", write("[1]"))
	write(input, input, input, "end")
	require.NoError(t, f.AfterTick(false, nil))
	assert.Len(t, f.text(tapeName), int(tape.Size()))
	require.NoError(t, f.Close())
}
