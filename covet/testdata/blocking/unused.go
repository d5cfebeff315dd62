package blocking

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait"
)

// The fix takes away this file's only use of package time.
func nap(await co.Await) {
	time.Sleep(pause) // want "time.Sleep"
	await(wait.Frame())
}
