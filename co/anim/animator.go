package anim

import (
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tune"
)

// An Animator is one object of a rig: the state that is set, and the plays over that.
// Make one with [New], or keep one as a field and call [Animator.Bind]. Only the scheduler's owner may use it.
//
// A copy of a bound animator is the same animator, and not a snapshot of it.
// Do not embed one in a struct that is saved: its JSON methods would become the struct's.
type Animator struct{ header *header }

// A header has all that Set and Parts read in a frame in which nothing changes. It is apart from the rest of
// its animator so that a crowd takes one cache line for each member, which BenchmarkAnimators shows to matter.
type header struct {
	asked      stringID      // the name that the game last gave to Set
	group      *co.Group     // nil until the animator is bound
	model      *model        // that of the animator's route
	still      *still        // what it shows before stillUntil, or nil
	stillUntil time.Duration // on the group's clock
	animator   *animator
}

// An animator keeps no pose. That is a function of these fields and the time, and is worked out when it is read.
type animator struct {
	*header
	loaded *savedAnimator // what UnmarshalJSON has read; an animator that has this has nothing else

	keeper  *timekeeper
	route   *route        // that of the set state
	setAt   time.Duration // when the state was set, on the group's clock
	phase   time.Duration // the position on the route at that time
	offsets []offset      // with which the set state began
	initial bool          // no other state has been set yet, so the first counts as ended
	tally   *tally

	cueing
	alarm
	extra *extra // nil until it first has a play or a waiter
}

// extra has the fields that an animator in a crowd does not need.
type extra struct {
	plays    []*play // the oldest first
	releases []release
	waiters  []*waiter
	loadedAt time.Duration // when it was bound, if it was loaded
	// shortcutAt is when the animator must next look for a jump that a play would show: see shortcuts.go.
	shortcutAt time.Duration
}

func (a *animator) extras() *extra {
	if a.extra == nil {
		a.extra = &extra{shortcutAt: never}
	}
	return a.extra
}

// New returns an animator that follows the clock of g. It shows the rig's first state, as already ended.
// The sheet may be nil, which gives the rig's defaults. New panics if the rig has a mistake, and names it.
//
// An animator is no task, and needs no closing. But a loop goes on until another state is set or the group is closed,
// so it keeps the host awake and calls its cues. Give an object that ends in a loop a group of its own.
func New(g *co.Group, r *Rig, s *tune.Sheet) *Animator {
	both := new(struct { // one allocation puts them in one cache line
		public Animator
		header header
	})
	both.header.bind("anim.New", g, r, s, nil)
	both.public.header = &both.header
	return &both.public
}

// Bind is [New], for a zero Animator or one that JSON has been unmarshalled into. It panics if a is bound already.
// A loaded animator goes on from where it was saved, with its blends and its plays.
func (a *Animator) Bind(g *co.Group, r *Rig, s *tune.Sheet) {
	if a == nil {
		panic("anim.Animator.Bind: the animator is nil: use anim.New, or make the field an Animator and not a pointer")
	}
	if a.isBound() {
		panic("anim.Animator.Bind: the animator is bound already: bind a zero Animator")
	}
	var saved *savedAnimator
	if a.header != nil {
		saved = a.header.animator.loaded
	}
	h := new(header)
	h.bind("anim.Animator.Bind", g, r, s, saved)
	a.header = h
}

func (a *Animator) isBound() bool { return a != nil && a.header != nil && a.header.group != nil }

func (h *header) bind(call string, g *co.Group, r *Rig, s *tune.Sheet, saved *savedAnimator) {
	if g == nil {
		panic(call + ": the group is nil: pass one, such as Scheduler.NewGroup()")
	}
	if r == nil {
		panic(call + ": the rig is nil: pass a pointer to an anim.Rig")
	}
	a := &animator{header: h, setAt: g.Now(), initial: true}
	h.animator, h.group, a.startedAt = a, g, a.setAt
	a.keeper = timekeeperOf(g)
	a.keeper.port.MustBeRepeatable(call)
	m := a.keeper.library.sourceOf(call, r, (*sheet.Sheet)(s)).current()
	a.alarm = a.keeper.newAlarm()
	a.follow(m.all[0])
	if saved != nil {
		a.load(saved)
	}
	a.ask(a.route.first.name)
	a.changed()
	if m.listener != nil {
		m.listener.Bound(editorHandle{a})
	}
}

// inside returns the animator, up to date with its sheet. It panics if there is none.
func (a *Animator) inside(call string) *animator {
	if !a.isBound() {
		panic(call + ": the animator is not bound: make it with anim.New, or call Bind first")
	}
	a.header.animator.refresh()
	return a.header.animator
}

// refresh takes up the sheet's values, if they have been replaced, and hides the shortcuts of this instant. It runs no
// cue handler and wakes no task. So it changes no result whether a read does this, or the scheduler a moment later.
func (a *animator) refresh() {
	if !a.model.isCurrent() {
		a.muted = a.muted || a.handlers != nil && !a.watched
		a.follow(a.model.current().counterpart(a.route.first))
		a.changed()
	}
	if a.extra != nil && a.extra.shortcutAt == a.group.Now() { // a blend may call an ease of the user's
		a.keeper.port.Call(func() string { return a.describe("Set", a.route.first.name) }, a.hideShortcuts)
	}
}

// follow puts the animator on the route of a state, with the cues up to this instant behind it.
func (a *animator) follow(s *state) {
	a.route, a.model = routeFrom(s), s.model
	if a.initial {
		a.phase = a.route.ends
	}
	a.nextCue = a.route.cuesUpTo(a.position(a.group.Now()))
}

// changed must be called after any change to the route, or to the position on it.
func (a *animator) changed() {
	a.still = nil
	a.keeper.count(a)
	a.schedule()
}

// sinceSet returns how long the state has been set, at a time of the group's. After a load, setAt is negative.
func (a *animator) sinceSet(now time.Duration) time.Duration {
	if a.setAt < 0 {
		return later(now, -a.setAt)
	}
	return now - a.setAt
}

// position returns where the animator is on its route, at a time of the group's.
func (a *animator) position(now time.Duration) time.Duration { return later(a.sinceSet(now), a.phase) }
