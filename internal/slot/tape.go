package slot

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/coframe/coframe/internal/atomicfile"
	"github.com/coframe/coframe/internal/chapter"
)

// blockSize is how much of a tape is read at a time.
const blockSize = 64 << 10

// A Tape is the bytes of one chapter's tape. The first of them are in a file, and the rest wait in memory: all
// of them if there is no folder, and otherwise those since a write failed. So no write to a Tape fails.
type Tape struct {
	mu       sync.Mutex // a stall's report reads the tape from another goroutine
	path     string     // "" until the tape has a file
	file     *os.File   // open for writing at the end of stored; nil after a failure, a cut or close
	stored   int64      // how many of the file's bytes belong to the tape
	unstored []byte     // the bytes that follow those
	failure  error      // of a write that endTick has not returned yet
	inputs   int        // how many have been written since a tick last began or ended
}

// NewTape returns a tape in memory, which keeps data.
func NewTape(data []byte) *Tape { return &Tape{unstored: data} }

// Size is in bytes.
func (t *Tape) Size() int64 {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.stored + int64(len(t.unstored))
}

// Write takes one line. It has the line in the file before it returns, if it can, so that the line outlives a process that is killed.
//
// The exception is a crowd of inputs, since a system call for each line would double what a session costs. From the third
// input on, lines wait until a tick begins or ends. Play would not go on from them before that anyway: see chapter.Contents.
func (t *Tape) Write(line []byte) (int, error) {
	const inputsWrittenAtOnce = 2
	t.mu.Lock()
	defer t.mu.Unlock()
	t.unstored = append(t.unstored, line...)
	if bytes.HasPrefix(line, []byte(`{"input"`)) {
		t.inputs++
	} else if bytes.HasPrefix(line, []byte("[")) {
		t.inputs = 0
	}
	if t.inputs <= inputsWrittenAtOnce && t.file != nil {
		t.failure = t.writeUnstored()
	}
	return len(line), nil
}

// endTick writes the lines that wait, and returns the failure of a write since it was last called.
func (t *Tape) endTick() (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	err, t.failure, t.inputs = t.failure, nil, 0
	if t.file != nil {
		err = errors.Join(err, t.writeUnstored())
	}
	return err
}

// writeUnstored closes the file if it fails.
func (t *Tape) writeUnstored() error {
	if len(t.unstored) == 0 {
		return nil
	}
	n, err := t.file.Write(t.unstored)
	t.stored += int64(n)
	switch {
	case err != nil:
		t.unstored = t.unstored[n:]
		_ = t.closeFile() // the write's error says more
	case cap(t.unstored) > blockSize: // it has held an opening or a loaded tape, which are rare
		t.unstored = nil
	default:
		t.unstored = t.unstored[:0]
	}
	return err
}

// ReadAt opens the file for each call, so that it works after close too.
func (t *Tape) ReadAt(p []byte, offset int64) (n int, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if offset < t.stored {
		if n, err = readFileAt(t.path, p[:min(int64(len(p)), t.stored-offset)], offset); err != nil {
			return n, err
		}
	}
	if from := offset + int64(n) - t.stored; from >= 0 && from < int64(len(t.unstored)) {
		n += copy(p[n:], t.unstored[from:])
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func readFileAt(path string, p []byte, offset int64) (int, error) {
	f, err := atomicfile.Open(path)
	if err != nil {
		return 0, err
	}
	n, err := f.ReadAt(p, offset)
	if errors.Is(err, io.EOF) {
		err = errors.New(path + " has been shortened by another program")
	}
	return n, errors.Join(err, f.Close())
}

// Reader reads the first size bytes, in large blocks.
func (t *Tape) Reader(size int64) io.Reader {
	return bufio.NewReaderSize(io.NewSectionReader(t, 0, size), blockSize)
}

// Scan reads the tape up to the end of a frame.
func (t *Tape) Scan(frame int64) chapter.Contents { return chapter.Scan(t.Reader(t.Size()), frame) }

// CutAfter keeps the first size bytes, which end with a line, and adds that line's newline. The file is cut by the next store.
func (t *Tape) CutAfter(size int64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	_ = t.closeFile() // store opens the file again, and reports what is wrong with it
	t.stored = min(t.stored, size)
	t.unstored = append(t.unstored[:size-t.stored], '\n')
}

// store makes the file at path hold just the tape. Later writes then go straight to the file.
func (t *Tape) store(path string) (err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.file != nil {
		return t.writeUnstored()
	}
	flags := os.O_WRONLY
	if t.stored == 0 {
		flags |= os.O_CREATE
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	t.path, t.file = path, file
	if _, err = file.Seek(t.stored, io.SeekStart); err == nil {
		err = file.Truncate(t.stored)
	}
	if err != nil {
		return errors.Join(err, t.closeFile())
	}
	return t.writeUnstored()
}

// isStored reports whether writes go to the file.
func (t *Tape) isStored() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.file != nil
}

func (t *Tape) close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.closeFile()
}

func (t *Tape) closeFile() (err error) {
	if t.file != nil {
		err, t.file = t.file.Close(), nil
	}
	return err
}
