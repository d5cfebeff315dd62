package slot

import (
	"errors"
	"fmt"
	"os"
)

// takeLock makes the folder if need be. The system frees the lock when the process dies.
func (f *Folder) takeLock() (*os.File, error) {
	if err := os.MkdirAll(f.dir, 0o777); err != nil {
		return nil, err
	}
	lock, err := openLocked(f.path(lockName))
	if errors.Is(err, ErrInUse) {
		return nil, fmt.Errorf("%s: %w", f.dir, err)
	}
	return lock, err
}

// lockLate is for a folder that Open could not lock. A drive that was missing may have come back with a saved game on it,
// or another session may have used the folder meanwhile. This session has not loaded that game, and must not write over it.
func (f *Folder) lockLate() error {
	if f.lock != nil {
		return nil
	}
	lock, err := f.takeLock()
	if err != nil {
		return err
	}
	checkpoint, tape, err := f.read()
	if err == nil && (checkpoint != f.storedCheckpoint || tape.stored != f.foundTapeSize) {
		err = fmt.Errorf("%s now holds a game that this session did not load: restart to play that one", f.dir)
	}
	if err != nil {
		return errors.Join(err, unlock(lock))
	}
	f.lock = lock
	return nil
}

// Release frees the folder, and writes nothing.
func (f *Folder) Release() {
	if f.lock != nil {
		_ = unlock(f.lock) // closing the file frees the lock even if it fails
		f.lock = nil
	}
}

// ShortLaunches returns how many launches in a row have ended too soon.
// The count is the length of the lock's file, which can be changed on a full disk.
func (f *Folder) ShortLaunches() int {
	if f.lock == nil {
		return 0
	}
	info, err := f.lock.Stat()
	if err != nil {
		return 0
	}
	return int(info.Size())
}

// SetShortLaunches ignores a failure, which only leaves a tape that crashes untreated.
func (f *Folder) SetShortLaunches(n int) {
	if f != nil && f.lock != nil {
		_ = f.lock.Truncate(int64(n))
	}
}
