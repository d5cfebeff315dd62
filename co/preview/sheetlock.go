package preview

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"time"
)

const (
	// lockWait is how long a save waits for another to finish.
	lockWait = 10 * time.Second
	// lockAbandoned is the age at which a lock is taken to have been left by a process that was killed.
	lockAbandoned = 30 * time.Second
)

// lockSheet keeps other Editors from saving a file, until unlock is called. Without
// it two could read the same file, and the later write would lose the earlier's values.
//
// The lock is a hidden file beside the sheet, which only one can create. That works across processes,
// users and shared drives, and leaves nothing behind in a folder that is under version control.
func lockSheet(path string) (unlock func(), err error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return nil, err
	}
	name := filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".lock")
	for began := time.Now(); ; time.Sleep(time.Millisecond + rand.N(10*time.Millisecond)) {
		lock, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			_ = lock.Close()                           // nothing has been written to it
			return func() { _ = os.Remove(name) }, nil // a lock that stays is soon taken as abandoned
		}
		// Windows denies access to a file while it is being removed.
		isHeld := errors.Is(err, fs.ErrExist) || runtime.GOOS == "windows" && errors.Is(err, fs.ErrPermission)
		if !isHeld {
			return nil, err
		}
		if time.Since(began) > lockWait {
			return nil, fmt.Errorf("another Editor seems to be saving %s, so try again: %w", filepath.Base(path), err)
		}
		if info, err := os.Stat(name); err == nil && time.Since(info.ModTime()).Abs() > lockAbandoned && time.Since(began) > time.Second {
			_ = os.Remove(name) // if that fails, the wait runs out
		}
	}
}
