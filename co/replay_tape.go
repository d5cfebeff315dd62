package co

import (
	"fmt"
	"time"

	"github.com/coframe/coframe/internal/clocks"
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A tapePort is the scheduler's side of a tape: see package tape. A scheduler with no tape has none.
type tapePort struct {
	scheduler   *Scheduler
	tape        hook.Tape
	fingerprint fingerprint
	applying    bool      // the function of an input is running
	jobs        uint64    // how many Go and Async waits have begun
	held        *heldJobs // nil unless the tape is playing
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

func (p *tapePort) Fingerprint() uint32 { return p.fingerprint.sum() }
func (p *tapePort) Busy() bool          { return p.scheduler.inside() }
func (p *tapePort) Closing() bool       { return p.scheduler.life != open }
func (p *tapePort) HasHadTask() bool    { return p.scheduler.started > 0 }
func (p *tapePort) MaxSteps() int       { return p.scheduler.maxSteps }

func (p *tapePort) Repeatable() bool {
	s := p.scheduler
	return !s.replayGuard.on || s.running != nil || s.replayGuard.callbacks > 0 || p.applying || s.life != open
}

func (p *tapePort) SetUp(f func()) error { return p.scheduler.callRepeatable(f) }

func (p *tapePort) WatchStalls(d time.Duration, f func(string)) { p.scheduler.watchStalls(d, f) }

// TickOrGiveUp asks from an alarm, which no task and no fingerprint can see.
func (p *tapePort) TickOrGiveUp(dt time.Duration, giveUp func(passed time.Duration) bool) error {
	timeline := p.scheduler.ordinary.timeline
	sinceTickBegan := timeline.NewClock()
	defer sinceTickBegan.ClearAlarm()
	var alarm clocks.Alarm
	alarm.Ring = func() {
		switch passed := sinceTickBegan.Now(); {
		case giveUp(passed):
			timeline.BeginTickTo(int64(timeline.Now())+1, int64(time.Second), instr.Never) // the next whole nanosecond
		case passed < dt/2:
			sinceTickBegan.SetAlarm(&alarm, 2*passed)
		}
	}
	sinceTickBegan.SetAlarm(&alarm, time.Second)
	return p.scheduler.Tick(dt)
}

// tickOnTape has the watchdog count the tape's writes as part of the tick, since a write may block too.
func (s *Scheduler) tickOnTape(dt time.Duration) error {
	if s.watchdog != nil {
		s.watchdog.enter(time.Since(processBegan))
		defer s.watchdog.leave()
	}
	s.tapePort.tape.BeginTick(dt)
	err := s.outermost(func() error { return s.runTick(dt) })
	s.tapePort.tape.EndTick()
	if held := s.tapePort.held; held != nil {
		held.keepOwnPosts()
	}
	s.emit(hook.TickEnded, nil) // only now, since the inputs that the tick deferred are part of it
	return err
}

func (p *tapePort) Watch(name string, f func()) { p.scheduler.watchInput(name, f) }

func (s *Scheduler) watchInput(name string, f func()) {
	if s.watchdog == nil {
		f()
		return
	}
	s.watchdog.enterInput(name)
	defer func() { s.watchdog.leaveInput() }() // the closure keeps s alive, so that a stall's report finds it on this stack
	f()
}

// Apply opens no call, so that apply does what it would if the host had called it: a Skip in it runs at once.
func (p *tapePort) Apply(name string, argument []byte, apply func()) {
	s := p.scheduler
	p.applying = true
	defer func() { p.applying = false }()
	if s.hub.Wants(hook.CallerBegan) {
		s.emitEvent(event{Kind: hook.CallerBegan, Input: &hook.Input{Name: name, Argument: argument}})
	}
	if err := guard(apply); err != nil {
		p.Fail(name, err)
	}
	s.emit(hook.CallerEnded, nil)
}

func (p *tapePort) Fail(name string, err error) {
	p.scheduler.failWithoutTask(fmt.Sprintf("input %.60q", name), err)
}
