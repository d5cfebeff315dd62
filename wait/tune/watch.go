package tune

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait"
)

// pollInterval is how often the file is read. Its bytes are compared, since its time of modification can be too coarse to show a change.
const pollInterval = 200 * time.Millisecond

// Watch keeps the sheet up to date with a file, and never ends. It loads the file before it first waits,
// and again within a real second of each change to its bytes. The host may sleep meanwhile, and a skip does not wait for it.
//
// New values arrive whole, in a tick, and then loaded(nil) is called, unless loaded is nil. A file that is missing, empty,
// half written or wrong changes nothing, and its error goes to loaded once.
//
// On a preview's sheet it loads nothing, since the page decides the values there. It panics on a nil sheet.
func (s *Sheet) Watch(path string, loaded func(error)) wait.Instruction {
	if s == nil {
		panic("tune.Sheet.Watch: the sheet is nil: make one with Parse or new(tune.Sheet)")
	}
	if loaded == nil {
		loaded = func(error) {}
	}
	return wait.Instruction(instr.New(&watch{s.inside(), path, loaded}, 0))
}

type watch struct {
	sheet  *sheet.Sheet
	path   string
	loaded func(error)
}

func (*watch) Kind() instr.Kind        { return instr.KindLazy }
func (w *watch) Describe(int64) string { return fmt.Sprintf("Sheet.Watch(%q)", w.path) }

func (w *watch) Build(int64) instr.Instruction {
	if w.sheet.Listener() != nil {
		return instr.Instruction(wait.Lazy(func() wait.Instruction { // a saved script would refuse a Do before the wait
			w.loaded(nil)
			return wait.Forever()
		}))
	}
	return instr.New(&watchRun{watch: w, seen: w.read().parsed()}, 0)
}

// A version is the content of the file at one time, or the error in reading or parsing it.
type version struct {
	data      []byte
	readError string // the text of the error in reading it, so that the same error is reported once
	values    *sheet.Values
	err       error
}

func (w *watch) read() version {
	data, err := sheet.ReadFile(w.path)
	if err != nil {
		return version{readError: err.Error(), err: err}
	}
	return version{data: data}
}

func (v version) parsed() version {
	if v.err == nil {
		v.values, v.err = sheet.Parse(v.data)
	}
	return v
}

// A watchRun is one run of a Watch. It alternates between applying the version that it has read, and waiting for the next.
type watchRun struct {
	*watch
	seen    version
	applied bool
}

func (*watchRun) Kind() instr.Kind { return instr.KindProgram }
func (*watchRun) Release()         {}

func (w *watchRun) Next() (instr.Instruction, bool) {
	if !w.applied {
		return instr.New(instr.Do(w.apply), 0), true
	}
	return instr.New(&instr.Job{Run: w.awaitChange, Name: func() string { return w.Describe(0) }, Background: true}, 0), true
}

func (w *watchRun) apply() {
	w.applied = true
	if w.seen.err != nil {
		w.loaded(fmt.Errorf("tune.Sheet.Watch: %s: %w", w.path, w.seen.err))
		return
	}
	w.sheet.Replace(w.seen.values)
	w.loaded(nil)
}

// awaitChange runs on a goroutine of its own. It may read w, since nothing writes w until it has returned.
func (w *watchRun) awaitChange(ctx context.Context) (store func(), err error) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-ticker.C:
		}
		if now := w.read(); now.readError != w.seen.readError || !bytes.Equal(now.data, w.seen.data) {
			now = now.parsed()
			return func() { w.seen, w.applied = now, false }, nil
		}
	}
}
