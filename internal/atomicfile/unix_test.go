//go:build unix

package atomicfile_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/atomicfile"
)

func modeOf(t *testing.T, path string) fs.FileMode {
	info, err := os.Stat(path)
	require.NoError(t, err)
	return info.Mode().Perm()
}

func TestTheUmaskDecidesOnlyTheModeOfANewFile(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0))
	for umask, want := range map[int]fs.FileMode{0o077: 0o600, 0o022: 0o644, 0o002: 0o664} {
		syscall.Umask(umask)
		path := saved(t, "old")
		assert.Equal(t, want, modeOf(t, path))

		require.NoError(t, os.Chmod(path, 0o660))
		require.NoError(t, atomicfile.Write(path, []byte("new")))
		assert.EqualValues(t, 0o660, modeOf(t, path))
	}
}

func TestASaveGoesThroughASymbolicLink(t *testing.T) {
	target, link := saved(t, "old"), filepath.Join(t.TempDir(), "link.json")
	require.NoError(t, os.Symlink(target, link))
	require.NoError(t, atomicfile.Write(link, []byte("new")))
	assert.Equal(t, "new", read(t, target))
}
