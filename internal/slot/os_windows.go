package slot

import (
	"errors"
	"os"
	"syscall"
)

const (
	notReady         syscall.Errno = 21 // a drive with no disk in it
	sharingViolation syscall.Errno = 32
	handleDiskFull   syscall.Errno = 39
	diskFull         syscall.Errno = 112
)

// openLocked shares the file with nobody, which is all the lock that is needed.
func openLocked(path string) (*os.File, error) {
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const access, noSharing = syscall.GENERIC_READ | syscall.GENERIC_WRITE, 0
	handle, err := syscall.CreateFile(name, access, noSharing, nil, syscall.OPEN_ALWAYS, syscall.FILE_ATTRIBUTE_NORMAL, 0)
	switch {
	case errors.Is(err, sharingViolation):
		return nil, ErrInUse
	case err != nil:
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}

func unlock(file *os.File) error { return file.Close() }

func isMissing(err error) bool { return errors.Is(err, os.ErrNotExist) || errors.Is(err, notReady) }
func isFull(err error) bool    { return errors.Is(err, diskFull) || errors.Is(err, handleDiskFull) }
