package tape

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/tapefile"
)

const (
	// patience is how long a replay waits for a job.
	patience = 10 * time.Second
	// A tick longer than longTick is given up once its pace shows that it would take more real time than hopeless.
	longTick, hopeless = time.Hour, 10 * time.Minute
)

// A player takes a scheduler through a tape, one segment at a time.
type player struct {
	*Tape
	scheduler *co.Scheduler
	file      *tapefile.Reader
	segment   segment
	loaded    bool // segment is the current one; it is read only when needed, so that a step waits for no later line
	values    map[string]*playedValue
	patience  time.Duration

	setUpOver  bool // the game has been set up, so the host's calls of inputs are now the viewer's, and do nothing
	stepping   bool // Step is running
	catchingUp bool // inputs are being applied between steps
	ticking    bool // Step is calling Tick, which panics for any other caller
	owed       int  // how many inputs the set-up has called that have not been applied yet
	pastEnd    bool // Step has returned ErrEnd
	divergences

	overruled      int // how many Budgets overrulesClock has answered
	firstOverruled time.Time
}

// A playedValue is what a replay knows of one name.
type playedValue struct {
	last           []byte // the JSON of the latest value on the tape
	changes, reads int    // how often the replay has read the value, and how often it had changed
}

func newPlayer(t *Tape, s *co.Scheduler, f *tapefile.Reader) *player {
	return &player{Tape: t, scheduler: s, file: f, segment: newSegment(), values: map[string]*playedValue{}, patience: patience}
}

// here returns the segment that the replay is in.
func (p *player) here() *segment {
	if !p.loaded {
		p.loaded = true
		p.segment.load(p.file)
	}
	return &p.segment
}

func (p *player) step() error {
	if p.port.Busy() {
		return fmt.Errorf("tape.Tape.Step: %w", co.ErrReentrant)
	}
	p.stepping, p.setUpOver = true, true
	defer func() { p.stepping, p.ticking = false, false }()
	p.applyInputs()
	switch next := p.here().end; {
	case next != nil && p.port.Closing():
		return p.withDivergence(fmt.Errorf("tape.Tape.Step: %w: play the tape on a new scheduler", co.ErrClosed))
	case next != nil:
		p.leaveSegment()
		p.deliverJobs(p.scheduler.Frame() + 1)
		if p.file.Damage == nil {
			p.ticking = true
			return p.withDivergence(p.tick(next))
		}
	}
	if p.file.Damage == nil && !p.file.InTick && !p.file.InInput && !p.pastEnd {
		p.expectUsed(tapefile.Value)
	}
	switch {
	case p.file.Damage != nil:
		return p.withDivergence(p.file.Damage)
	case p.unreturned != nil: // without ErrEnd, since a loop that sees that looks no further
		return p.withDivergence(nil)
	}
	p.pastEnd = true
	return ErrEnd
}

// tick gives up a tick that would take for ever, as one with a damaged dt of centuries does if a task loops.
// No limit on dt could decide that, since an idle server's tick may really be months long.
func (p *player) tick(l *tapefile.Line) error {
	if l.Dt <= longTick {
		return p.scheduler.Tick(l.Dt)
	}
	began := time.Now()
	err := p.port.TickOrGiveUp(l.Dt, func(passed time.Duration) bool {
		took := time.Since(began)
		if took < p.patience/10 || took.Seconds()*l.Dt.Seconds()/passed.Seconds() < hopeless.Seconds() {
			return false
		}
		p.file.FailAt(l.Place, fmt.Errorf("a tick of %v would take over %v to play, so its dt must be damaged", l.Dt, hopeless))
		p.segment.load(p.file) // which leaves it empty, so that the rest of the tick is not compared
		return true
	})
	if p.file.Damage != nil && p.segment.end == nil {
		return errors.Join(p.file.Damage, err)
	}
	return err
}

func (p *player) BeginTick(time.Duration) {
	if !p.ticking {
		panic("co.Scheduler.Tick: the scheduler is playing a tape: call the tape's Step in place of Tick or Run")
	}
	p.ticking = false
}

func (p *player) EndTick() {
	p.expectUsed(tapefile.Check)
	p.applyInputs()
	p.end(nil)
}

func (p *player) JobEnded(uint64) {}

// inputCalled has an input that the game's set-up calls applied just when the recording applied it.
// That was at the call, or, if a task or another input made the call, as the outermost call ended.
func (p *player) inputCalled(name string) {
	switch {
	case p.stepping:
	case p.port.Busy():
		p.owed++
	case !p.setUpOver && p.inputIsNext() && p.segment.end.Name == name:
		p.owed++
		p.Idle()
	}
}

func (p *player) Idle() {
	if p.owed > 0 {
		p.catchUp(func() bool { return false })
	}
}

// catchUp applies the inputs that come next, for as long as they are owed or due, if the host is calling between steps.
func (p *player) catchUp(due func() bool) {
	if p.stepping || p.catchingUp || p.port.Busy() {
		return
	}
	p.catchingUp = true
	defer func() { p.catchingUp, p.owed = false, 0 }()
	for p.inputIsNext() && (p.owed > 0 || due()) {
		p.owed = max(p.owed-1, 0)
		p.applyNext()
	}
}

func (p *player) inputIsNext() bool { return p.here().endsIn(tapefile.Input) && !p.port.Closing() }

func (p *player) applyInputs() {
	for p.inputIsNext() {
		p.applyNext()
	}
}

func (p *player) applyNext() {
	input := p.here().end
	p.leaveSegment()
	if p.here(); p.file.Damage != nil {
		return
	}
	p.port.Watch(input.Name, func() {
		if err := p.apply(input.Name, input.Is); err != nil {
			p.diverge("the input %.60q cannot be applied: %v", input.Name, err)
		}
	})
	p.expectUsed(tapefile.Check)
	p.end(input)
}

// end takes the line that ends an input or, if that is nil, a tick. It does nothing if the tape ends first.
func (p *player) end(input *tapefile.Line) {
	if !p.here().endsIn(tapefile.End) {
		return
	}
	p.expectUsed(tapefile.Value) // first, since it is the likelier cause
	if p.segment.end.Fingerprint != p.port.Fingerprint() {
		p.diverge("%s", p.describeMismatch(input))
	}
	p.leaveSegment()
}

// leaveSegment passes the boundary. It first delivers the segment's jobs, and takes in its values, read or not.
func (p *player) leaveSegment() {
	p.expectUsed(tapefile.Value)
	p.deliverJobs(p.scheduler.Frame() + 1)
	for _, l := range p.segment.notes {
		if l.Kind == tapefile.Value {
			p.played(l.Name).last = l.Is
		}
	}
	p.loaded = false
}

func (p *player) deliverJobs(frame int64) {
	for s := p.here(); len(s.jobs) > 0; s.jobs = s.jobs[1:] {
		began := time.Now()
		if err := p.port.Deliver(uint64(s.jobs[0]), p.patience); err != nil {
			p.divergeIn(frame, "%v", err)
			p.patience = max(p.patience-time.Since(began), 0) // or else each later job might take as long
		}
	}
}

func (p *player) BudgetSpent(byClock bool) bool {
	spent, known := p.here().nextBudget()
	if known {
		return spent
	}
	switch {
	case p.port.Closing():
	case p.segment.end != nil:
		p.diverge("a task has yielded a Budget, and none did here in the recording")
	case byClock && !p.pastEnd && (p.file.InTick || p.file.InInput):
		return !p.overrulesClock()
	}
	return byClock
}

// overrulesClock reports whether a Budget has time left although the clock says that it is spent.
// It is for the tick or input that the tape ends in, as that of a hung game does. There, each Budget without a line had
// time left, and a slower replay must go just as far to reach the hang. The tape may instead have been cut
// short in a loop of Budgets that never ends, so the count and the real time are limited.
func (p *player) overrulesClock() bool {
	if p.overruled == 0 {
		p.firstOverruled = time.Now()
	}
	p.overruled++
	return p.overruled <= p.port.MaxSteps()/100 && time.Since(p.firstOverruled) < p.patience/10
}

func (p *player) played(name string) *playedValue {
	if p.values[name] == nil {
		p.values[name] = new(playedValue)
	}
	return p.values[name]
}

// value returns the JSON of a value, unless it must be read live.
func (p *player) value(name string) (recorded []byte, isLive bool) {
	p.catchUp(func() bool { return p.segment.reads[name] >= p.segment.end.After[name] })
	v := p.played(name)
	// In the segment that the tape ends in, a read with no line was either unchanged, or never made.
	// The value that a game hung on must be repeated. So it is taken for never made
	// only if no line is left, and the value has changed at each read so far.
	alwaysChanged := v.changes > 1 && v.changes == v.reads && len(p.here().unused) == 0
	switch l := p.here().nextValue(name); {
	case l != nil:
		v.last = l.Is
		v.changes++
		if p.hub.Wants(hook.ValueChanged) {
			e := p.hub.New(hook.ValueChanged)
			e.Input = &hook.Input{Name: name, Argument: l.Is}
			p.hub.Emit(e)
		}
	case p.pastEnd, (v.last == nil || alwaysChanged) && (p.segment.end == nil || p.port.Closing()):
		return nil, true
	case v.last == nil:
		p.diverge("the Value %.60q is read, and had not been in the recording", name)
		return []byte("null"), false
	}
	v.reads++
	return v.last, false
}

func (p *player) catchUpToCheck(name string) {
	p.catchUp(func() bool { return !p.segment.hasCheck(name) })
}

// toRecorder returns a recorder that goes on from the end of the tape.
func (p *player) toRecorder(w io.Writer) *recorder {
	r := newRecorder(p.Tape, w)
	for name, v := range p.values {
		r.values[name] = v.last
	}
	return r
}
