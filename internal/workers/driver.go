package workers

import (
	"runtime"

	"github.com/coframe/coframe/internal/labels"
)

// A Driver is a goroutine that holds no thread lock, from which workers are switched to.
//
// Go ends the process when an iter.Pull iterator is resumed under another thread lock than it was made with
// (coroswitch_m in runtime/coro.go), and a program cannot ask what lock it holds. So the caller hands its work
// over to the driver, and waits for it. The driver's goroutine starts when it is first needed.
type Driver struct {
	direct bool // direct is true while the running code may switch to a worker without a hand-over.
	work   chan func()
	labels labels.Set // labels has the caller's pprof labels, which the driver takes while it does the work.
	done   chan bool  // done gives true after each piece of work, and is closed when the driver's goroutine ends.
}

// TrustCaller skips every hand-over. The caller must then make all its calls under the same thread lock.
func (d *Driver) TrustCaller() { d.direct = true }

// MaySwitch reports whether the code now running may switch to a worker.
func (d *Driver) MaySwitch() bool { return d.direct }

// Do calls f where MaySwitch is true. If f calls runtime.Goexit, so does Do. f must not panic.
func (d *Driver) Do(f func()) {
	if d.direct {
		f()
		return
	}
	if d.work == nil {
		d.work, d.done = make(chan func()), make(chan bool)
		go d.serve(d.work, d.done)
	}
	d.direct, d.labels = true, labels.Current()
	d.work <- f
	returned := <-d.done
	d.direct = false
	if !returned {
		d.work = nil
		runtime.Goexit()
	}
}

func (d *Driver) serve(work <-chan func(), done chan<- bool) {
	defer close(done)
	for f := range work {
		d.labels.Apply()
		f()
		done <- true
	}
}

// dismiss ends the goroutine, if there is one. It must not be called from within Do.
func (d *Driver) dismiss() {
	if d.work != nil {
		close(d.work)
		<-d.done
		d.work = nil
	}
}
