package co

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// This file remembers each Signal's, Event's and Queue's last Fire or Push, for dumps and recorders.
// That is easy when someone hears it. When nobody does, the signal has no waiter to lead it to a scheduler.

// A history is what a waiterSet knows of its own past.
type history struct {
	link  *signalLink // leads to the scheduler whose task last waited on the signal; nil until one has
	when  int64       // the frame of the last firing or, with no link, its number in earlyFirings
	early int32       // how many firings there have been with no link
	last  outcome
	vague bool // the firing may have been in an earlier frame than when says
	named *signalName
}

type outcome uint8

const (
	neverFired outcome = iota
	heard
	unheard
)

type signalName struct {
	name    string
	callers [1]uintptr // the caller of the last firing that had no link
}

// A signalLink is all that a signal keeps of a scheduler. It is safe from any goroutine,
// since a signal with no waiters may have passed to another owner.
type signalLink struct {
	frame    atomic.Int64 // -1 once the scheduler is closed
	recorded atomic.Bool
	hasNews  atomic.Bool
	mu       sync.Mutex
	unheard  []*hook.Firing // the firings that nobody heard, and that the recorders have not been told of
}

// keptUnheard bounds the firings that wait for a scheduler's next event.
const keptUnheard = 1 << 16

// earlyFirings numbers the firings of signals that have no link. Each scheduler notes how far the count has come in
// each of its frames, so it can tell in which frame a signal fired too early, once a task waits on that.
// All schedulers share it, but nothing that a task does depends on it.
var earlyFirings atomic.Int64

// earlyMarks are a scheduler's notes of how far earlyFirings had come at the end
// of each frame. The oldest notes are merged, to bound their memory.
type earlyMarks struct {
	seen   int64
	marks  []earlyMark
	merged bool // the first mark stands for earlier frames too
}

type earlyMark struct{ upTo, frame int64 }

const keptMarks = 1024

// endFrame notes that the last frame is over. It is called as a tick begins, before that tick is counted.
func (s *Scheduler) endFrame() {
	if n := earlyFirings.Load(); n != s.early.seen {
		s.early.add(earlyMark{n, s.frame})
	}
	if s.signals != nil {
		s.signals.frame.Store(s.frame + 1)
	}
}

func (m *earlyMarks) add(mark earlyMark) {
	if len(m.marks) == keptMarks {
		m.marks, m.merged = slices.Delete(m.marks, 0, keptMarks/4), true
	}
	m.seen, m.marks = mark.upTo, append(m.marks, mark)
}

func (m *earlyMarks) frameOf(firing, now int64) (frame int64, vague bool) {
	i, _ := slices.BinarySearchFunc(m.marks, firing, func(mark earlyMark, n int64) int { return cmp.Compare(mark.upTo, n) })
	if i == len(m.marks) {
		return now, false
	}
	return m.marks[i].frame, i == 0 && m.merged
}

// join is called as a task of s begins to wait on the waiterSet of op, or takes a value from it.
func (h *history) join(s *Scheduler, op firedOp) {
	if h.link != s.signals || h.link == nil {
		h.moveTo(s, op)
	}
}

func (h *history) moveTo(s *Scheduler, op firedOp) {
	if s.signals == nil {
		s.signals = new(signalLink)
		s.signals.frame.Store(s.frame)
		s.signals.recorded.Store(s.hub.Wants(hook.Fired))
	}
	early := int(h.early)
	h.link, h.early = s.signals, 0
	if early == 0 {
		h.last = neverFired // another scheduler's frames mean nothing here
		return
	}
	h.when, h.vague = s.early.frameOf(h.when, s.frame)
	if s.hub.Wants(hook.Fired) {
		f := h.firing(op.sort(), 0)
		f.Early, f.Place = early, h.earlyPlace()
		s.emitFiring(f)
	}
}

func (h *history) noteHeard(frame int64) { h.when, h.last, h.vague = frame, heard, false }

// noteUnheard notes a firing that had no waiter. depth is the number of calls between it and the user's code.
func (h *history) noteUnheard(sort signalSort, depth int) {
	h.last, h.vague = unheard, false
	if h.link != nil {
		h.when = h.link.frame.Load()
	}
	if h.link == nil || h.when < 0 {
		h.link, h.when, h.early = nil, earlyFirings.Add(1), max(h.early, h.early+1)
		if h.named != nil {
			runtime.Callers(depth+2, h.named.callers[:]) // and past Callers and noteUnheard
		}
		return
	}
	if h.named != nil {
		h.named.callers[0] = 0
	}
	if l := h.link; l.recorded.Load() {
		f := h.firing(sort, 0)
		f.Time = time.Now()
		l.mu.Lock()
		defer l.mu.Unlock()
		if len(l.unheard) == keptUnheard {
			l.unheard = slices.Delete(l.unheard, 0, keptUnheard/2)
		}
		l.unheard = append(l.unheard, f)
		l.hasNews.Store(true)
	}
}

func (h *history) firing(sort signalSort, listeners int) *hook.Firing {
	return &hook.Firing{Sort: string(sort), Name: h.name(), Listeners: listeners, Frame: h.when, Vague: h.vague}
}

func (s *Scheduler) emitFiring(f *hook.Firing) { s.emitEvent(event{Kind: hook.Fired, Firing: f}) }

// tellOfUnheard emits the firings that nobody heard. It is called before each other event, so that a recorder has all in order.
func (s *Scheduler) tellOfUnheard() {
	l := s.signals
	l.mu.Lock()
	firings := l.unheard
	l.unheard = nil
	l.hasNews.Store(false)
	l.mu.Unlock()
	for _, f := range firings {
		s.emitFiring(f)
	}
}

func (c controls) CatchUpOnFirings() {
	if l := c.s.signals; l != nil {
		c.s.tellOfUnheard()
		l.recorded.Store(c.s.hub.Wants(hook.Fired))
	}
}

// A signalSort is the name of a type that has a waiterSet.
type signalSort string

const (
	aSignal signalSort = "Signal"
	anEvent signalSort = "Event"
	aQueue  signalSort = "Queue"
)

func (h *history) setName(name string) {
	if h.named == nil {
		h.named = new(signalName)
	}
	h.named.name = name
}

func (h *history) name() string {
	if h.named == nil {
		return ""
	}
	return h.named.name
}

func (h *history) label(sort signalSort) string { return hook.SignalLabel(string(sort), h.name()) }

func (h *history) earlyPlace() string {
	if h.named == nil || h.named.callers[0] == 0 {
		return ""
	}
	if caller, _ := runtime.CallersFrames(h.named.callers[:]).Next(); instr.InLibrary(caller.Function) { // as in wait.Do(door.Fire)
		return ""
	}
	return append(usersFrames(h.named.callers[:]), "")[0]
}

// describe returns what a dump adds to a wait on the waiterSet.
func (h *history) describe(sort signalSort) string {
	verb := "fired"
	if sort == aQueue {
		verb = "pushed"
	}
	frame := fmt.Sprintf(", last %s in frame %d", verb, h.when) + mark(h.vague, "or earlier")
	switch place := h.earlyPlace(); {
	case h.last == heard:
		return frame + " and heard"
	case h.last == unheard && place != "":
		return frame + " by " + place + " and heard by nobody"
	case h.last == unheard:
		return frame + " and heard by nobody"
	case h.name() != "":
		return ", never " + verb
	}
	return ""
}
