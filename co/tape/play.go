package tape

import (
	"bytes"
	"errors"
	"fmt"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/build"
)

// patience is how long a replay waits for a job.
const patience = 10 * time.Second

// A player takes a scheduler through a tape, one stretch at a time.
type player struct {
	*Tape
	scheduler *co.Scheduler
	file      *file
	stretch   stretch
	loaded    bool // a stretch is read only when it is needed, so that a step waits for no more than its own lines
	values    map[string]*playedValue
	patience  time.Duration

	stepping   bool
	catchingUp bool // on inputs, between steps
	ticking    bool // Tick is being called for the tape
	owed       int  // inputs that a call of the host's own has deferred
	pastEnd    bool
	divergence error
	unreturned error // the divergence, until a step has returned it

	overruled      int // how many Budgets, in the last stretch
	firstOverruled time.Time
}

// A playedValue is what a replay knows of one name.
type playedValue struct {
	last           []byte
	changes, reads int
}

func newPlayer(t *Tape, s *co.Scheduler, f *file) *player {
	return &player{Tape: t, scheduler: s, file: f, stretch: newStretch(), values: map[string]*playedValue{}, patience: patience}
}

// here returns the stretch that the replay is in.
func (p *player) here() *stretch {
	if !p.loaded {
		p.loaded = true
		p.stretch.load(p.file)
	}
	return &p.stretch
}

func (p *player) step() error {
	if p.port.Busy() {
		return fmt.Errorf("tape.Tape.Step: %w", co.ErrReentrant)
	}
	p.stepping = true
	defer func() { p.stepping, p.ticking = false, false }()
	p.applyInputs()
	switch next := p.here().end; {
	case next != nil && p.port.Closing():
		return p.withDivergence(fmt.Errorf("tape.Tape.Step: %w: play the tape on a new scheduler", co.ErrClosed))
	case next != nil:
		p.leaveStretch()
		p.deliverJobs(p.scheduler.Frame() + 1)
		if p.file.damage == nil {
			p.ticking = true
			return p.withDivergence(p.scheduler.Tick(next.dt))
		}
	}
	switch {
	case p.file.damage != nil:
		return p.withDivergence(p.file.damage)
	case p.unreturned != nil: // alone, since a loop that sees ErrEnd looks no further
		return p.withDivergence(nil)
	}
	p.pastEnd = true
	return ErrEnd
}

func (p *player) withDivergence(err error) error {
	if p.unreturned != nil {
		err, p.unreturned = errors.Join(p.unreturned, err), nil
	}
	return err
}

func (p *player) diverge(format string, arguments ...any) {
	p.divergeIn(p.scheduler.Frame(), fmt.Sprintf(format, arguments...))
}

func (p *player) divergeIn(frame int64, how string) {
	if p.divergence != nil {
		return
	}
	if now := build.Describe(); now != p.file.build {
		how += fmt.Sprintf(" (it was recorded by %q, and this is %q)", p.file.build, now)
	}
	p.divergence = fmt.Errorf("%w in frame %d: %s", ErrDiverged, frame, how)
	p.unreturned = p.divergence
	p.port.FreeJobs() // or one that the tape does not know would never end
}

func (p *player) BeginTick(time.Duration) {
	if !p.ticking {
		panic("co.Scheduler.Tick: the scheduler is playing a tape: call the tape's Step in place of Tick or Run")
	}
	p.ticking = false
}

func (p *player) EndTick() {
	p.expectAllUsed()
	p.applyInputs()
	p.end("the tick")
}

func (p *player) JobEnded(uint64) {}

// inputCalled is for a task or an input that calls an input while the host sets the game up, outside any step. The recording
// applied it as the host's call ended, so the replay must too, before the host's next.
func (p *player) inputCalled() {
	if p.port.Busy() && !p.stepping {
		p.owed++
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

func (p *player) inputIsNext() bool { return p.here().endsIn(inputLine) && !p.port.Closing() }

func (p *player) applyInputs() {
	for p.inputIsNext() {
		p.applyNext()
	}
}

func (p *player) applyNext() {
	input := p.here().end
	p.leaveStretch()
	if p.here(); p.file.damage != nil {
		return
	}
	p.port.Watch(input.name, func() {
		if err := p.apply(input.name, input.is); err != nil {
			p.diverge("the input %q cannot be applied: %v", input.name, err)
		}
	})
	p.expectAllUsed()
	p.end(fmt.Sprintf("the input %q", input.name))
}

// end takes the line that ends a tick or an input, unless the tape ends first.
func (p *player) end(what string) {
	if !p.here().endsIn(endLine) {
		return
	}
	if p.stretch.end.fingerprint != p.port.Fingerprint() {
		p.diverge("by the end of %s, the tasks had not waited and ended as they did in the recording "+
			"(look for unseeded chance, a range over a map, a wait.Recv, or a post or a call of the host's that is no Input)", what)
	}
	p.leaveStretch()
}

// expectAllUsed is for the stretch of a tick or an input. Between steps a replay may leave things out, as a test does
// that draws nothing.
func (p *player) expectAllUsed() {
	for _, l := range p.here().notes {
		switch {
		case p.stretch.unused[l.key()] == nil:
		case l.kind == checkLine:
			p.diverge("the Check %q was %s in the recording, and was not made now", l.name, excerpt(l.is, 0))
		default:
			p.diverge("the Value %q was read in the recording, and not now", l.name)
		}
	}
}

// leaveStretch brings about all that the stretch still holds, and passes its boundary.
func (p *player) leaveStretch() {
	p.deliverJobs(p.scheduler.Frame() + 1)
	for _, l := range p.stretch.notes {
		if l.kind == valueLine {
			p.played(l.name).last = l.is
		}
	}
	p.loaded = false
}

func (p *player) deliverJobs(frame int64) {
	for s := p.here(); len(s.jobs) > 0; s.jobs = s.jobs[1:] {
		began := time.Now()
		if err := p.port.Deliver(uint64(s.jobs[0]), p.patience); err != nil {
			p.divergeIn(frame, err.Error())
			p.patience = max(p.patience-time.Since(began), 0) // or each later job might take as long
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
	case p.stretch.end != nil:
		p.diverge("a task has yielded a Budget, and none did here in the recording")
	case byClock && !p.pastEnd && (p.file.inTick || p.file.inInput):
		return !p.overrulesClock()
	}
	return byClock
}

// overrulesClock is for the tick or input that the tape ends in. There, each Budget that has no line had time left,
// and a slower replay must go as far to reach the hang. But the tape may only be cut short in an endless job, so this has bounds.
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
	p.catchUp(func() bool { return p.stretch.reads[name] >= p.stretch.end.after[name] })
	v := p.played(name)
	// In the stretch that the tape ends in, a read with no line was either unchanged, or never made.
	// The value that a game hung on must be repeated. So it is taken for never made
	// only if no line is left, and the value has changed at each read so far.
	restless := v.changes > 1 && v.changes == v.reads && len(p.here().unused) == 0
	switch l := p.here().nextValue(name); {
	case l != nil:
		v.last = l.is
		v.changes++
	case p.pastEnd, (v.last == nil || restless) && (p.stretch.end == nil || p.port.Closing()):
		return nil, true
	case v.last == nil:
		p.diverge("the Value %q is read, and had not been in the recording", name)
		return []byte("null"), false
	}
	v.reads++
	return v.last, false
}

func (p *player) catchUpToCheck(name string) {
	p.catchUp(func() bool { return !p.stretch.hasCheck(name) })
}

func (p *player) check(name string, is []byte) {
	switch l := p.here().nextCheck(name); {
	case l == nil && p.stretch.end != nil:
		p.diverge("the Check %q is %s, and was not made here in the recording", name, excerpt(is, 0))
	case l != nil && !bytes.Equal(l.is, is):
		at := 0
		for at < min(len(is), len(l.is)) && is[at] == l.is[at] {
			at++
		}
		p.diverge("the Check %q is %s, and was %s in the recording", name, excerpt(is, at), excerpt(l.is, at))
	}
}
