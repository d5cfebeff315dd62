package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/motions"
)

// A motion, such as a tween, is a timer that is also moved in stage 3. It is kept in its agenda's store. A pause or a
// skip moves it to its strand's extras, and the strand then stands in a wait list until stage 3 merges it into a store again.
type motion = motions.Motion[strand]

type motionWait struct{}

func (motionWait) op(st *strand) instr.Motion { return st.wait.Op().(instr.Motion) }

func (k *motionWait) begin(s *Scheduler, st *strand) {
	if st.saving && st.bookmark().resumeMotion(st) {
		return
	}
	op := k.op(st)
	m := motion{Op: op}
	if tween, ok := op.(instr.Tween); ok && (st.inIdleLoop || st.saving || !s.tweens.MayBeLone(tween)) {
		s.tweens.Begin(&m, tween, st.wait.N(), s.rankOf(st))
	} else {
		m.Run, m.Length = op.Begin(st.wait.N())
	}
	switch {
	case m.Length <= 0:
		s.tweens.End(&m)
	case st.fate == live:
		s.waitOnMotion(st, &m, op, 0)
	default:
		s.tweens.Abandon(&m)
	}
}

// continueMotion has st wait on a motion that was under way in a saved game. It writes nothing.
func (s *Scheduler) continueMotion(st *strand, saved motions.State) {
	m := motion{Op: saved.Op, Run: saved.Run, Length: saved.Length, MovedAt: saved.MovedAt}
	if tween, ok := saved.Op.(instr.Tween); ok {
		s.tweens.Continue(&m, tween, saved.Lost, s.rankOf(st))
	}
	s.waitOnMotion(st, &m, saved.Op, saved.Elapsed)
}

// waitOnMotion parks st on m, which is a run of op. It is given m with a MovedAt that counts from the motion's start.
func (s *Scheduler) waitOnMotion(st *strand, m *motion, op instr.Motion, elapsed int64) {
	st.setTimer(m.Length-elapsed, false)
	s.parkIn(st, instr.KindMotion, nil)
	if !m.Tween.LostAll() {
		st.introduce(op)
	}
	m.Start = int64(st.since) - elapsed
	m.MovedAt += m.Start
	m.Owner, m.Ticket, m.Clock = st, st.link.Ticket, st.timer.Clock()
	s.tweens.Attach(m)
	s.agendaOf(st.task).motions.Add(*m)
}

func (*motionWait) onlyParks(*strand) bool    { return false }
func (*motionWait) check(*Scheduler, *strand) {} // stage 3 moves motions in moveUpTo, and checks none

func (*motionWait) waitList(s *Scheduler, st *strand) *waitList {
	if !st.holdsItsMotion() {
		return nil
	}
	return &s.agendaOf(st.task).returningMotions
}

func (*motionWait) need(st *strand) tickNeed {
	if st.clock().Running() {
		return needsItsStage
	}
	return needsNothing
}

// leave is only called for a motion that is cut short: see endMotion.
func (*motionWait) leave(st *strand) {
	if st.saving {
		st.bookmark().noteMotion(st)
	}
	s := st.scheduler()
	m := s.takeMotion(st)
	s.tweens.Stop(&m)
}

// endMotion wakes st at the deadline of its motion, and makes the last write.
func (s *Scheduler) endMotion(st *strand) {
	m := s.takeMotion(st)
	st.restOnTimerAlone()
	s.wakeOnTime(st)
	if s.tweens.End(&m) {
		s.endOvertaken(st)
	}
}

func (st *strand) holdsItsMotion() bool { return st.extra != nil && st.extra.motion != nil }

// motionOf returns the motion of a strand that waits on one.
func (s *Scheduler) motionOf(st *strand) *motion {
	if st.holdsItsMotion() {
		return st.extra.motion
	}
	return s.agendaOf(st.task).motions.Find(st.link.Ticket)
}

// takeMotion removes the motion of st from wherever it is kept.
func (s *Scheduler) takeMotion(st *strand) motion {
	if !st.holdsItsMotion() {
		return s.agendaOf(st.task).motions.Take(st.link.Ticket)
	}
	m := *st.extra.motion
	st.extra.motion = nil
	return m
}

// stepOut takes st from its place, for a pause or a skip.
func (s *Scheduler) stepOut(st *strand) {
	if st.waitKind == instr.KindMotion && !st.holdsItsMotion() {
		m := s.takeMotion(st)
		st.extras().motion = &m
	}
	st.link.Unlink()
}

// followClock is called when the timer of st has moved to another clock.
func (s *Scheduler) followClock(st *strand) {
	if st.waitKind == instr.KindMotion {
		s.motionOf(st).Clock = st.timer.Clock()
	}
}

// behind appends a copy of each motion at or below st whose clock has moved since its last move.
// An instr.Trailer is brought up to date on the spot, since that runs none of the user's code.
func (s *Scheduler) behind(st *strand, list []motion) []motion {
	st.walk(func(st *strand) {
		if trailer, ok := st.top.op.(instr.Trailer); ok {
			trailer.CatchUp()
		}
		if st.waitKind != instr.KindMotion {
			return
		}
		m := s.motionOf(st)
		now := int64(m.Clock.Now())
		if _, transient := m.Op.(instr.Transient); now != m.MovedAt && !transient {
			s.tweens.Enter(m)
			list = append(list, *m)
			list[len(list)-1].MovedAt = now
		}
	})
	return list
}

// beginMotions puts the motions in order for stage 3. No motion changes its slot at any other time in a tick.
func (a *agenda) beginMotions() {
	a.motions.Tidy(16)
	if a.returningMotions.Len() > 0 {
		var returned []*motion
		for _, c := range a.returningMotions.AppendHandles(nil) {
			st := c.Waiter()
			st.link.Unlink()
			returned, st.extra.motion = append(returned, st.extra.motion), nil
		}
		a.motions.Merge(returned)
	}
	a.motions.GoTo(0)
}

// moveUpTo is stage 3 for the motions up to the given ticket. It returns early if one of them disturbs the scheduler.
func (s *Scheduler) moveUpTo(store *motions.Store[strand], ticket uint64) {
	var read *clock // each clock is read once for a run of slots
	var now int64
	s.disturbed = false
	slots, i := store.Slots(), store.Reached()
	for ; i < len(slots) && slots[i].Ticket <= ticket && !s.disturbed; i++ {
		m := &slots[i]
		if m.Owner == nil {
			continue
		}
		if m.Clock != read {
			if m.Clock.Paused() && m.Owner.task.frozen() {
				s.setAside(m.Owner)
				continue
			}
			read, now = m.Clock, int64(m.Clock.Now())
		}
		if now == m.MovedAt {
			continue
		}
		if m.Run.Float != nil && !s.hub.Wants(hook.Switched) {
			i = s.moveGlides(store, i, ticket, now)
			continue
		}
		m.MovedAt = now
		store.Pass(i) // first, so that a panic does not bring the stage back to this slot
		s.visit(m.Owner)
		m.Op.Move(&m.Run, now-m.Start, m.Length)
	}
	store.GoTo(i)
	if s.running != nil && (!s.disturbed || s.running.fate == live) {
		s.endVisit()
	}
}

// moveGlides moves the glide in slot i, and the glides on its clock that come straight after it. It returns the last slot
// that it has moved. This loop has few variables to keep across an ease, which saves BenchmarkGame 6% of its instructions.
func (s *Scheduler) moveGlides(store *motions.Store[strand], i int, ticket uint64, now int64) int {
	slots := store.Slots()
	for m := &slots[i]; ; {
		m.MovedAt = now
		store.Pass(i)
		s.visitUnwatched(m.Owner)
		p, clock := m.Run.Float, m.Clock
		eased := m.Run.Ease(instr.Progress(now-m.Start, m.Length))
		*p = m.Run.At(eased)
		if s.disturbed {
			return i
		}
		for first := m; ; {
			if i+1 >= len(slots) {
				return i
			}
			if m = &slots[i+1]; m.Clock != clock || m.Run.Float == nil || m.Ticket > ticket || m.MovedAt == now {
				return i
			}
			i++
			if !m.KeepsPaceWith(first) {
				break
			}
			m.MovedAt, *m.Run.Float = now, m.Run.At(eased)
		}
	}
}

func (s *Scheduler) motionsNeedTick(a *agenda) bool {
	return a.motions.Any(func(m *motion) bool {
		if m.Owner.task.frozen() {
			s.setAsideEarly(m.Owner)
			return false
		}
		return m.Clock.Running()
	}) || s.listNeedsTick(&a.returningMotions)
}
