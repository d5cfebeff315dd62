package slot

import (
	"errors"

	"github.com/coframe/coframe/internal/atomicfile"
)

// syncs is the state of a folder's syncing. One sync runs at a time, on a goroutine that touches none of this.
type syncs struct {
	wanted  bool           // something has been written that no sync has begun for
	permits []chan<- error // the waits of tape.Once that the next sync lets begin
	running chan error     // the result of the sync under way, or nil if there is none

	// The count goes up whenever save.json or session.tape becomes another file.
	names, namesAtSync, namesSynced int
}

// syncFile is replaced by tests, to be slow or to fail.
var syncFile = atomicfile.Sync

func (s *syncs) changedNames() { s.names++ }

// AfterTick looks after the files, and never waits for a sync. It writes what they lack and
// syncs them if that is due, or if there are permits. It sends each permit the result.
func (f *Folder) AfterTick(isDue bool, permits []chan<- error) error {
	if f == nil {
		answer(permits, nil)
		return nil
	}
	err := f.tape.endTick()
	select {
	case result := <-f.running:
		err = errors.Join(err, f.finishSync(result))
	default:
	}
	if isDue || permits != nil {
		if failure := f.write(); failure != nil {
			answer(permits, failure)
			err = failure
		} else {
			f.wanted, f.permits = true, append(f.permits, permits...)
		}
	}
	if f.wanted && f.running == nil {
		f.beginSync()
	}
	return f.Failed(err)
}

func answer(permits []chan<- error, err error) {
	for _, permit := range permits {
		permit <- err
	}
}

func (f *Folder) beginSync() {
	paths, permits, result := []string{f.path(tapeName)}, f.permits, make(chan error, 1)
	namesAreNew := f.namesSynced != f.names
	if namesAreNew && f.storedCheckpoint != "" {
		paths = append(paths, f.path(checkpointName))
	}
	f.wanted, f.permits, f.running, f.namesAtSync = false, nil, result, f.names
	go func(dir string, sync func(string) error) {
		var err error
		for _, path := range paths {
			err = errors.Join(err, sync(path))
		}
		if namesAreNew {
			atomicfile.SyncFolder(dir)
		}
		answer(permits, err)
		result <- err
	}(f.dir, syncFile)
}

// awaitSync returns the result of the sync under way, if there is one.
func (f *Folder) awaitSync() error {
	if f.running == nil {
		return nil
	}
	return f.finishSync(<-f.running)
}

func (f *Folder) finishSync(result error) error {
	f.running = nil
	switch {
	case f.namesAtSync != f.names: // its files have been replaced meanwhile, and another sync follows
		return nil
	case result != nil:
		return result
	case f.namesSynced != f.names:
		f.namesSynced = f.names
		_ = atomicfile.Remove(f.path(previousName)) // one that stays does no harm
	}
	f.failing = f.failing && !f.tape.isStored()
	return nil
}
