package tape

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"strconv"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/build"
	"github.com/coframe/coframe/internal/tapefile"
)

// A recorder orders a game's inputs, and writes the lines that package tapefile describes.
type recorder struct {
	*Tape
	w    io.Writer // nil if nothing is to be written, or recording has stopped
	err  error     // why recording has stopped
	line []byte    // an empty buffer, in which the next line is made

	deferred []deferredInput   // the inputs that wait for the outermost call to end
	draining bool              // Idle is applying those
	values   map[string][]byte // the JSON that was last written for each Value

	// These count within the segment that is being written.
	reads   map[string]int // how often each Value has been read
	budgets int            // how many Budgets have been asked
	spent   bool           // the answer to the last of those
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
	r.write(fmt.Appendf(nil, `{"tape":"coframe","format":%d,"build":%s}`, tapefile.Format, quoted(build.Describe())))
}

// write takes a line without its newline. It keeps the slice, to make the next line in.
func (r *recorder) write(line []byte) {
	if !r.writing() {
		return
	}
	if len(line) > tapefile.LongestLine {
		r.stop(fmt.Errorf("a line would be over 16 MB: %s", tapefile.Excerpt(line, 0)))
		return
	}
	line = append(line, '\n')
	n, err := r.w.Write(line)
	if err == nil && n < len(line) {
		err = io.ErrShortWrite
	}
	if err != nil {
		r.stop(err)
	}
	if cap(line) <= 4096 { // a longer line, such as a saved game, is rare, so its buffer is not kept
		r.line = line[:0]
	}
}

// stop logs the reason, since few hosts ask Err before the tape is needed. A session's Tick tells of it instead.
func (r *recorder) stop(reason error) {
	r.w, r.err = nil, tapefile.Errorf("tape: recording has stopped: %w", reason)
	if r.chapter == nil {
		log.Print(r.err)
	}
}

func (r *recorder) BeginTick(dt time.Duration) {
	r.endSegment()
	r.write(append(strconv.AppendInt(append(r.line, '['), int64(dt), 10), ']'))
}

func (r *recorder) EndTick() { r.writeFingerprint() }

func (r *recorder) writeFingerprint() {
	r.endSegment()
	f := r.port.Fingerprint()
	r.write(append(hex.AppendEncode(append(r.line, '"'), []byte{byte(f >> 16), byte(f >> 8), byte(f)}), '"'))
}

// endSegment is called before each line that begins or ends a tick or an input.
func (r *recorder) endSegment() {
	if r.budgets > 0 && !r.spent { // the line tells a replay how many Budgets were asked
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
	if tapefile.IsPlain(name) { // this spares each input a json.Marshal
		line = append(append(append(line, '"'), name...), '"')
	} else {
		line = append(line, quoted(name)...)
	}
	return append(append(line, `,"is":`...), is...)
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

// Idle applies the deferred inputs, and those that they call in turn.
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
	r.endSegment()
	line := r.named("input", name, argument)
	if after != nil {
		line = append(append(line, `,"after":`...), after...)
	}
	r.write(append(line, '}'))
	if err := r.apply(name, argument); err != nil {
		r.port.Fail(name, tapefile.Errorf("%w", err))
	}
	r.writeFingerprint()
}
