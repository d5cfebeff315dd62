package tape

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/build"
)

// A recorder orders a game's inputs, and writes the lines that file.go describes.
type recorder struct {
	*Tape
	w    io.Writer // nil once there is nothing to write
	err  error
	line []byte // the one being made

	deferred []deferredInput
	draining bool
	values   map[string][]byte // the last of each name

	// Of the stretch that is being written.
	reads   map[string]int
	budgets int // how many have been asked
	spent   bool
}

type deferredInput struct {
	name     string
	argument []byte
}

func newRecorder(t *Tape, w io.Writer) *recorder {
	return &recorder{Tape: t, w: w, values: map[string][]byte{}, reads: map[string]int{}}
}

func (r *recorder) writing() bool { return r.w != nil && !r.port.Closing() }

func (r *recorder) writeHeader() {
	r.write(fmt.Appendf(nil, `{"tape":"coframe","format":%d,"build":%s}`, format, quoted(build.Describe())))
}

// write takes a line with no end. It keeps the slice, to make the next line in.
func (r *recorder) write(line []byte) {
	if !r.writing() {
		return
	}
	if len(line) > longestLine {
		r.w, r.err = nil, fmt.Errorf("tape: recording has stopped, since a line would be over 16 MB: %s", excerpt(line, 0))
		return
	}
	line = append(line, '\n')
	n, err := r.w.Write(line)
	if err == nil && n < len(line) {
		err = io.ErrShortWrite
	}
	if err != nil {
		r.w, r.err = nil, fmt.Errorf("tape: recording has stopped: %w", err)
	}
	if cap(line) <= 4096 { // a saved game is read once, and its room need not be kept
		r.line = line[:0]
	}
}

func (r *recorder) BeginTick(dt time.Duration) {
	r.endStretch()
	r.write(append(strconv.AppendInt(append(r.line, '['), int64(dt), 10), ']'))
}

func (r *recorder) EndTick() { r.writeFingerprint() }

func (r *recorder) writeFingerprint() {
	r.endStretch()
	r.write(appendFingerprint(r.line, r.port.Fingerprint()))
}

// endStretch is called before each line that begins or ends a tick or an input.
func (r *recorder) endStretch() {
	if r.budgets > 0 && !r.spent { // so that a replay knows how many were asked
		r.writeNumber("budget", uint64(r.budgets))
	}
	r.budgets, r.spent = 0, false
	clear(r.reads)
}

func (r *recorder) BudgetSpent(byClock bool) bool {
	if byClock != r.spent {
		r.writeNumber("budget", uint64(r.budgets))
	}
	r.budgets, r.spent = r.budgets+1, byClock
	return byClock
}

func (r *recorder) JobEnded(job uint64) { r.writeNumber("job", job) }

func (r *recorder) writeNumber(key string, n uint64) {
	r.write(fmt.Appendf(r.line, `{"%s":%d}`, key, n))
}

// named begins the line of an input, a value or a check.
func (r *recorder) named(key, name string, is []byte) []byte {
	line := append(append(append(r.line, `{"`...), key...), `":`...)
	return append(append(append(line, quoted(name)...), `,"is":`...), is...)
}

func (r *recorder) value(name string, is []byte) {
	if !r.writing() {
		return
	}
	read := r.reads[name]
	r.reads[name]++
	if bytes.Equal(is, r.values[name]) {
		return
	}
	r.values[name] = is
	line := r.named("value", name, is)
	if read > 0 {
		line = fmt.Appendf(line, `,"read":%d`, read)
	}
	r.write(append(line, '}'))
}

func (r *recorder) check(name string, is []byte) { r.write(append(r.named("check", name, is), '}')) }

// submit applies an input now, or as soon as no call and no other input is under way.
func (r *recorder) submit(name string, argument []byte) {
	r.deferred = append(r.deferred, deferredInput{name, argument})
	if !r.port.Busy() {
		r.Idle()
	}
}

func (r *recorder) Idle() {
	if r.draining || len(r.deferred) == 0 {
		return
	}
	r.draining = true
	defer func() { r.draining, r.deferred = false, nil }()
	most := len(r.deferred) + r.port.MaxSteps()
	for applied := 0; len(r.deferred) > 0; applied++ {
		next := r.deferred[0]
		if applied == most {
			r.port.Fail(next.name, fmt.Errorf("inputs call each other without end: %w", co.ErrRunaway))
			return
		}
		r.deferred = r.deferred[1:]
		r.port.Watch(next.name, func() { r.applyNow(next.name, next.argument) })
	}
}

func (r *recorder) applyNow(name string, argument []byte) {
	var after []byte
	if len(r.reads) > 0 {
		after, _ = json.Marshal(r.reads) // a map of numbers cannot fail
	}
	r.endStretch()
	line := r.named("input", name, argument)
	if after != nil {
		line = append(append(line, `,"after":`...), after...)
	}
	r.write(append(line, '}'))
	if err := r.apply(name, argument); err != nil {
		r.port.Fail(name, err)
	}
	r.writeFingerprint()
}
