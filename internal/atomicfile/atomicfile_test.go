package atomicfile_test

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/atomicfile"
)

func saved(t *testing.T, text string) (path string) {
	path = filepath.Join(t.TempDir(), "new folder", "sheet [1].json")
	require.NoError(t, atomicfile.Write(path, []byte(text)))
	return path
}

func read(t *testing.T, path string) string {
	f, err := atomicfile.Open(path)
	require.NoError(t, err)
	data, err := io.ReadAll(f)
	require.NoError(t, err)
	require.NoError(t, f.Close())
	return string(data)
}

func namesBeside(t *testing.T, path string) (names []string) {
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func TestASaveWaitsForAReaderToClose(t *testing.T) {
	path := saved(t, "old")
	reader, err := os.Open(path)
	require.NoError(t, err)
	closed := make(chan error)
	time.AfterFunc(100*time.Millisecond, func() { closed <- reader.Close() })
	assert.NoError(t, atomicfile.Write(path, []byte("new")))
	require.NoError(t, <-closed)
	assert.Equal(t, "new", read(t, path))
}

func TestAReaderThatNeverClosesGetsTheSaveRefusedOnWindows(t *testing.T) {
	if runtime.GOOS != "windows" {
		t.Skip("elsewhere an open file can be replaced")
	}
	path := saved(t, "old")
	reader, err := os.Open(path)
	require.NoError(t, err)
	assert.ErrorContains(t, atomicfile.Write(path, []byte("new")), "another program has the file open")
	require.NoError(t, reader.Close())
	assert.Equal(t, "old", read(t, path))
	assert.Equal(t, []string{filepath.Base(path)}, namesBeside(t, path))
}

func TestAReaderFindsEveryVersionWhole(t *testing.T) {
	const size = 100_000
	version := func(n byte) []byte { return bytes.Repeat([]byte{n}, size) }
	path := saved(t, string(version(0)))
	done := make(chan struct{})
	go func() {
		defer close(done)
		for n := range byte(20) {
			assert.NoError(t, atomicfile.Write(path, version(n+1)))
		}
	}()
	for {
		text := read(t, path)
		require.True(t, text == string(version(text[0])), "a version is mixed or cut short")
		select {
		case <-done:
			assert.EqualValues(t, 20, read(t, path)[0])
			return
		case <-time.After(2 * time.Millisecond):
		}
	}
}

func TestASaveClearsAwayOnlyTheDraftsOfKilledSaves(t *testing.T) {
	path := saved(t, "old")
	leave := func(name string, age time.Duration) string {
		file, then := filepath.Join(filepath.Dir(path), name), time.Now().Add(-age)
		require.NoError(t, os.WriteFile(file, nil, 0o600))
		require.NoError(t, os.Chtimes(file, then, then))
		return name
	}
	leave(".sheet [1].json.2596996162.tmp", 2*time.Minute)
	kept := []string{
		filepath.Base(path),
		leave(".sheet [1].json.7.tmp", time.Second), // another process is writing this one
		leave(".sheet [1].json.mine.tmp", time.Hour),
		leave(".sheet [1].json.old.7.tmp", time.Hour),
		leave("sheet [1].json.7.tmp", time.Hour),
		leave(".other.json.7.tmp", time.Hour),
	}
	require.NoError(t, atomicfile.Write(path, []byte("new")))
	assert.ElementsMatch(t, kept, namesBeside(t, path))
}

func TestAReadOnlyFileIsRefused(t *testing.T) {
	path := saved(t, "old")
	require.NoError(t, os.Chmod(path, 0o444))
	assert.ErrorContains(t, atomicfile.Write(path, []byte("new")), "read-only")
	assert.Equal(t, "old", read(t, path))
	require.NoError(t, os.Chmod(path, 0o644))
}
