package co_test

import (
	"runtime"
	"syscall"
	"testing"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/testkit"
	"github.com/coframe/coframe/wait"
)

func TestWhatRunsOnTheCallersThread(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	caller := syscall.Gettid()
	for want, opt := range map[string]co.Option{"seq false": {}, "seq true": co.SameThread()} {
		var r *testkit.Rig
		where := func(what string) { r.Note(what, syscall.Gettid() == caller) }
		r = testkit.New(t, opt, co.OnError(func(*co.Task, error) { where("error") }))
		r.Start(func(yield yielder) {
			yield(wait.Duration(1))
			where("seq")
			yield(wait.Fail(errBoom))
		})
		r.Post(func() { where("post") })
		r.Frames(1)
		r.Post(func() { where("last post") })
		if err := r.Close(); err != nil {
			t.Error(err)
		}
		r.Expect(want, "post true", "error true", "last post true")
	}
}
