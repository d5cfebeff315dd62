package co

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/hook"
)

// A tapePort is the scheduler's side of a tape: see package tape. A scheduler with no tape has none.
type tapePort struct {
	scheduler   *Scheduler
	tape        hook.Tape
	fingerprint fingerprint
	applying    bool   // an input
	jobs        uint64 // how many have begun
	held        *heldJobs
}

func (c controls) Load(tape hook.Tape) hook.TapePort {
	c.s.tapePort = &tapePort{scheduler: c.s, tape: tape}
	return c.s.tapePort
}

func (c controls) Used() string {
	switch s := c.s; {
	case s.life != open:
		return "is closed"
	case s.tapePort != nil:
		return "has a tape already"
	case s.frame > 0:
		return "has had a tick"
	case s.started > 0:
		return "has had a task"
	}
	return ""
}

// inside reports whether the caller is code that the scheduler is running.
func (s *Scheduler) inside() bool { return s.calls > 0 || s.tapePort != nil && s.tapePort.applying }

// applyDeferred applies the inputs that have waited for the outermost call to end.
func (s *Scheduler) applyDeferred() {
	if s.tapePort != nil && !s.inside() {
		s.tapePort.tape.Idle()
	}
}

func (d *tapePort) Fingerprint() uint32 { return d.fingerprint.sum() }
func (d *tapePort) Busy() bool          { return d.scheduler.inside() }
func (d *tapePort) Closing() bool       { return d.scheduler.life != open }
func (d *tapePort) MaxSteps() int       { return d.scheduler.maxSteps }

// tickOnTape is one call to the watchdog, since a write to the tape may block too.
func (s *Scheduler) tickOnTape(dt time.Duration) error {
	if s.watchdog != nil {
		s.watchdog.enter(time.Since(processBegan))
		defer s.watchdog.leave()
	}
	s.tapePort.tape.BeginTick(dt)
	err := s.outermost(func() error { return s.runTick(dt) })
	s.tapePort.tape.EndTick()
	s.emit(hook.TickEnded, nil) // only now, since the inputs that it deferred are part of it
	return err
}

func (d *tapePort) Watch(name string, f func()) { d.scheduler.watchInput(name, f) }

func (s *Scheduler) watchInput(name string, f func()) {
	if s.watchdog == nil {
		f()
		return
	}
	s.watchdog.enterInput(name)
	defer func() { s.watchdog.leaveInput() }() // s is kept for a stall's report: see runsUserCode
	f()
}

// Apply opens no call, so that apply does what it would if the host had called it: a Skip in it runs at once.
func (d *tapePort) Apply(name string, argument []byte, apply func()) {
	s := d.scheduler
	d.applying = true
	defer func() { d.applying = false }()
	if s.hub.Wants(hook.CallerBegan) {
		s.emitEvent(event{Kind: hook.CallerBegan, Input: &hook.Input{Name: name, Argument: argument}})
	}
	if err := guard(apply); err != nil {
		d.Fail(name, err)
	}
	s.emit(hook.CallerEnded, nil)
}

func (d *tapePort) Fail(name string, err error) {
	d.scheduler.failWithoutTask(fmt.Sprintf("input %q", name), err)
}
