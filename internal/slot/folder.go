// Package slot keeps the folder of one saved game. docs/tapes.md lists its files.
//
// Each change is written at once, so it outlives a process that is killed. It is synced on another goroutine, so that the
// game never waits for the disk. Until a new save.json has been synced, a power cut may leave it empty. So the old chapter's
// tape, which holds the old checkpoint, is kept until then.
//
// If a write fails, the Folder remembers what the files should hold, and writes that when it next can.
package slot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/coframe/coframe/internal/atomicfile"
	"github.com/coframe/coframe/internal/chapter"
	"github.com/coframe/coframe/internal/tapefile"
)

const (
	checkpointName = "save.json"
	tapeName       = "session.tape"
	previousName   = "previous.tape"
	lockName       = "session.lock"
)

var (
	// ErrInUse is session.ErrInUse.
	ErrInUse = errors.New("session: the folder is in use: close the other copy of the game")
	// ErrFailing is wrapped by the error that tells of a spell of failing writes.
	ErrFailing = errors.New("session: the game cannot be stored just now, and play goes on")
)

// A Folder is open and locked, or will be locked before anything is written to it.
//
// A nil Folder is that of a session with no files. Replace, Store, AfterTick, SetShortLaunches and Close may be called on it.
// Those that return an error return each spell of failing writes only once, but for Close.
type Folder struct {
	dir  string
	lock *os.File // nil until the folder could be locked
	reports

	// What the files should hold.
	checkpoint string // "" for no save.json
	tape       *Tape

	// What they hold.
	storedCheckpoint string
	storedTape       *Tape // the one that session.tape belongs to
	keepStoredTape   bool  // it becomes a fall-back tape when it is replaced
	foundTapeSize    int64 // the length of session.tape at Open
	madeRoom         bool  // the end of storedTape has been given up for a checkpoint

	syncs
	failing bool // a failure has been returned, and the files have not been whole and synced since
}

// Open locks and reads the folder. One that cannot be made or locked is no error, unless it is in use.
func Open(dir string) (*Folder, error) {
	dir, err := filepath.Abs(dir) // the game may change its working folder
	if err != nil {
		return nil, err
	}
	f := &Folder{dir: dir}
	if f.lock, err = f.takeLock(); errors.Is(err, ErrInUse) {
		return nil, err
	}
	if f.checkpoint, f.tape, err = f.read(); err != nil && f.lock != nil && f.undoCutCheckpoint() {
		f.checkpoint, f.tape, err = f.read()
	}
	if err != nil {
		f.Release()
		return nil, err
	}
	f.storedCheckpoint, f.storedTape, f.foundTapeSize = f.checkpoint, f.tape, f.tape.stored
	f.changedNames() // the last launch may have ended before its sync
	return f, nil
}

// Checkpoint returns the text of save.json without its spaces, or "" if there is none.
func (f *Folder) Checkpoint() string { return f.checkpoint }

// Tape returns the tape of the chapter. If the folder had none, it is empty.
func (f *Folder) Tape() *Tape { return f.tape }

func (f *Folder) path(name string) string { return filepath.Join(f.dir, name) }

func (f *Folder) read() (checkpoint string, tape *Tape, err error) {
	if checkpoint, err = f.readCheckpoint(); err == nil {
		tape, err = f.openTape(tapeName)
	}
	return checkpoint, tape, err
}

func (f *Folder) readCheckpoint() (string, error) {
	path := f.path(checkpointName)
	data, err := os.ReadFile(path)
	if isMissing(err) {
		return "", nil
	}
	if err != nil {
		return "", err
	}
	var compact bytes.Buffer
	if err = json.Compact(&compact, bytes.TrimPrefix(data, []byte("\ufeff"))); err == nil {
		return chapter.Text(compact.Bytes()), nil
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		err = errors.New("it is UTF-16, and must be saved as UTF-8")
	}
	return "", tapefile.Errorf("%s is damaged: %w: mend it, or delete it to begin a new game", path, err)
}

// openTape returns an error for a file that cannot be read, which would otherwise look like a damaged tape.
func (f *Folder) openTape(name string) (*Tape, error) {
	file, err := atomicfile.Open(f.path(name))
	if isMissing(err) {
		return new(Tape), nil
	}
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err = errors.Join(err, file.Close()); err != nil || !info.Mode().IsRegular() {
		return new(Tape), err
	}
	return &Tape{path: file.Name(), stored: info.Size()}, nil
}

// undoCutCheckpoint is for a save.json that a power cut has left empty or in part. It reports whether it has brought back the chapter before.
func (f *Folder) undoCutCheckpoint() bool {
	previous, err := f.openTape(previousName)
	if err != nil {
		return false
	}
	data, err := os.ReadFile(f.path(checkpointName))
	if err != nil || !isCutShort(data) {
		return false
	}
	found := previous.Scan(0)
	return found.Opened() && f.writeCheckpoint(found.Checkpoint, atomicfile.Write) == nil &&
		atomicfile.Rename(f.path(previousName), f.path(tapeName)) == nil
}

// isCutShort reports whether data is the start of some JSON, perhaps with zeros for the rest. A mistake made by hand is not.
func isCutShort(data []byte) bool {
	data, _, _ = bytes.Cut(data, []byte{0})
	err := json.NewDecoder(bytes.NewReader(data)).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

func (f *Folder) writeCheckpoint(text string, write func(path string, data []byte) error) error {
	if text == "" {
		return atomicfile.Remove(f.path(checkpointName))
	}
	return write(f.path(checkpointName), []byte(text))
}

// Replace stores a new chapter. With keepOld, the tape that it replaces becomes a fall-back tape.
func (f *Folder) Replace(checkpoint string, tape *Tape, keepOld bool) error {
	if f == nil {
		return nil
	}
	if keepOld && f.tape == f.storedTape {
		f.keepStoredTape = true
	}
	f.checkpoint, f.tape = checkpoint, tape
	return f.Store()
}

// Store writes all that the files lack, and begins to sync them.
func (f *Folder) Store() error { return f.AfterTick(true, nil) }

// write brings the files up to date. It writes save.json first, so a tape is never newer than its checkpoint.
func (f *Folder) write() error {
	if err := f.lockLate(); err != nil {
		return err
	}
	if f.checkpoint != f.storedCheckpoint {
		err := f.writeCheckpoint(f.checkpoint, atomicfile.WriteUnsynced)
		if isFull(err) && f.makeRoom() {
			err = f.writeCheckpoint(f.checkpoint, atomicfile.WriteUnsynced)
		}
		if err != nil {
			return err
		}
		f.storedCheckpoint = f.checkpoint
		f.changedNames()
	}
	if f.tape != f.storedTape {
		if err := f.retireTape(); err != nil {
			return err
		}
		f.storedTape, f.keepStoredTape, f.madeRoom = f.tape, false, false
		f.changedNames()
	}
	return f.tape.store(f.path(tapeName))
}

// makeRoom gives up the end of the old chapter's tape, once, so that a tape which has filled the disk does not keep
// the next checkpoint from being stored. That checkpoint would make the whole tape needless.
func (f *Folder) makeRoom() bool {
	const blocks = 16 << 10 // for the rounding of both files to the disk's blocks
	old := f.storedTape
	keep := old.stored - int64(len(f.checkpoint)) - blocks
	if f.madeRoom || keep <= 0 {
		return false
	}
	f.madeRoom = true
	_ = old.close() // the file is about to be replaced
	return os.Truncate(old.path, keep) == nil
}

// retireTape takes session.tape out of the way. It only renames or removes, which need no room on the disk.
func (f *Folder) retireTape() error {
	old, path := f.storedTape, f.path(tapeName)
	_ = old.close() // nothing more is written to it
	if old.stored == 0 {
		return atomicfile.Remove(path)
	}
	var err error
	if f.keepStoredTape {
		err = f.keepAsFallBack(path)
	} else if _, err = os.Stat(f.path(previousName)); err == nil { // it has the last checkpoint that is known to be synced
		err = atomicfile.Remove(path)
	} else {
		err = atomicfile.Rename(path, f.path(previousName))
	}
	if errors.Is(err, fs.ErrNotExist) { // someone has deleted the tape
		return nil
	}
	return err
}

// Failed returns err, in words for the host, unless the host knows already that writing fails. err may be nil.
func (f *Folder) Failed(err error) error {
	if err == nil || f.failing {
		return nil
	}
	f.failing = true
	return fmt.Errorf("%w: %w", ErrFailing, err)
}

// Close writes and syncs all that is left, and frees the folder.
func (f *Folder) Close() error {
	if f == nil {
		return nil
	}
	defer f.Release()
	_ = f.awaitSync() // the sync below covers the same files
	err := f.write()
	if err == nil {
		f.beginSync()
		err = f.awaitSync()
	}
	if err = errors.Join(err, f.storedTape.close()); err != nil {
		return fmt.Errorf("session: some of the game has not been stored: %w", err)
	}
	return nil
}
