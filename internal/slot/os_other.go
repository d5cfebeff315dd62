//go:build !(darwin || dragonfly || freebsd || linux || netbsd || openbsd || windows)

package slot

import (
	"errors"
	"os"
)

// openLocked takes no lock, since Go has none for these systems, of which WebAssembly is one.
func openLocked(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
}

func unlock(file *os.File) error { return file.Close() }

// isMissing is also true in a browser, which has no files. The game then plays, and is told that it cannot be stored.
func isMissing(err error) bool {
	return errors.Is(err, os.ErrNotExist) || errors.Is(err, errors.ErrUnsupported)
}
func isFull(error) bool { return false }
