package atomicfile

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"syscall"
	"time"
)

// patience is how long a file that is in use is waited for. The go command waits as long.
const patience = 2 * time.Second

// retryWhileInUse is for Windows. Go opens files there without FILE_SHARE_DELETE, as
// most programs do, so a file cannot be replaced while a watcher or a virus scanner reads it.
func retryWhileInUse(try func() error) error {
	for began := time.Now(); ; {
		err := try()
		if !mayBeInUse(err) {
			return err
		}
		if time.Since(began) > patience {
			return fmt.Errorf("%w (if another program has the file open, close it there)", err)
		}
		time.Sleep(time.Millisecond + rand.N(10*time.Millisecond)) // at random, so as not to keep step with a reader that polls
	}
}

func mayBeInUse(err error) bool {
	const accessDenied, sharingViolation syscall.Errno = 5, 32
	return runtime.GOOS == "windows" && (errors.Is(err, accessDenied) || errors.Is(err, sharingViolation))
}
