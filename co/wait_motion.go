package co

import (
	"math"
	"slices"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/slack"
)

// A motion, such as a tween, is a timer that is also moved in stage 3. A game has thousands, so all that moving
// one needs lies in a slice, in the order of their tickets, and a tick touches none of their strands.

func init() {
	kinds[instr.KindMotion] = kind{
		begin: beginMotion, plain: always,
		line: motionsLine, stepOut: stepOutOfMotions,
		sleeps: func(st *strand) bool { return !st.clock().Running() },
		due:    endMotion, leave: leaveMotion,
	}
}

type motion struct {
	ticket              uint64
	strand              *strand // nil once the slot is dead
	clock               *clock
	start, length, last int64 // last is the clock at the latest move
	op                  instr.Motion
	run                 instr.Run
}

// motions are those of one agenda.
type motions struct {
	slots      slack.Buffer[motion]
	dead       int
	returning  line   // from a pause or a skip; each has its motion in its extras
	next       int    // the slot that stage 3 has come to
	nextTicket uint64 // its ticket
}

const noMotion = math.MaxUint64

func beginMotion(s *Scheduler, st *strand) {
	op := st.wait.Op().(instr.Motion)
	run, length := op.Begin(st.wait.N())
	switch {
	case length <= 0:
		op.End(run)
	case st.fate == live:
		st.setTimer(length, false)
		s.park(st, instr.KindMotion)
		now := int64(st.since)
		s.agendaOf(st.task).motions.slots.Add(motion{st.ticket, st, st.timer.Clock(), now, length, now, op, run})
	}
}

// motionOf returns the motion of a strand that waits on one.
func (s *Scheduler) motionOf(st *strand) *motion {
	if st.isOutOfMotions() {
		return st.extra.motion
	}
	slots := s.agendaOf(st.task).motions.slots.Items
	low, high := 0, len(slots) // slices.BinarySearchFunc would copy each slot that it looks at
	for low < high {
		middle := (low + high) / 2
		if slots[middle].ticket < st.ticket {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return &slots[low]
}

func (st *strand) isOutOfMotions() bool { return st.extra != nil && st.extra.motion != nil }

// takeMotion removes the motion of st from wherever it is kept.
func (s *Scheduler) takeMotion(st *strand) motion {
	kept := s.motionOf(st)
	m := *kept
	if st.isOutOfMotions() {
		st.extra.motion = nil
	} else {
		kept.strand, kept.clock, kept.op = nil, nil, nil
		s.agendaOf(st.task).motions.dead++
	}
	return m
}

func stepOutOfMotions(s *Scheduler, st *strand) {
	m := s.takeMotion(st)
	st.extras().motion = &m
}

func motionsLine(s *Scheduler, st *strand) *line {
	if !st.isOutOfMotions() {
		return nil
	}
	return &s.agendaOf(st.task).motions.returning
}

// followClock is called when the timer of st has moved to another clock.
func (s *Scheduler) followClock(st *strand) {
	if st.waitKind == instr.KindMotion {
		s.motionOf(st).clock = st.timer.Clock()
	}
}

func leaveMotion(s *Scheduler, st *strand) {
	m := s.takeMotion(st)
	s.endedRun, s.disturbed = m.run, true
	if st.fate == live {
		return
	}
	if transient, ok := m.op.(instr.Transient); ok {
		transient.Undo(m.run)
	}
}

func endMotion(s *Scheduler, st *strand) {
	s.wakeOnTime(st)
	if p := s.endedRun.Float; p != nil {
		_, *p = s.endedRun.Ends()
	} else {
		st.wait.Op().(instr.Motion).End(s.endedRun)
	}
}

// behind appends the motions at or below st whose clocks have moved since they did.
func (s *Scheduler) behind(st *strand, list []motion) []motion {
	st.walk(func(st *strand) {
		if st.waitKind != instr.KindMotion {
			return
		}
		m := *s.motionOf(st)
		now := int64(m.clock.Now())
		if _, transient := m.op.(instr.Transient); now != m.last && !transient {
			m.last = now
			list = append(list, m)
		}
	})
	return list
}

func (ms *motions) live() int { return len(ms.slots.Items) - ms.dead }

// beginStage puts the slots in order for stage 3. They move at no other time in a tick.
func (ms *motions) beginStage() {
	if returned := ms.returning.first() != nil; returned || ms.dead > len(ms.slots.Items)/16 {
		ms.compact()
		if returned {
			ms.mergeReturned()
		}
	}
	ms.goTo(0)
}

func (ms *motions) goTo(slot int) {
	ms.next, ms.nextTicket = slot, noMotion
	if slot < len(ms.slots.Items) {
		ms.nextTicket = ms.slots.Items[slot].ticket
	}
}

func (ms *motions) compact() {
	slots, kept := ms.slots.Items, 0
	for from := 0; from < len(slots); from++ {
		to := from
		for to < len(slots) && slots[to].strand != nil {
			to++
		}
		kept += copy(slots[kept:], slots[from:to])
		from = to
	}
	ms.slots.Truncate(kept)
	ms.dead = 0
}

func (ms *motions) mergeReturned() {
	ms.returning.inOrder()
	returned := ms.returning.waiting.takeAll(nil)
	staying := len(ms.slots.Items)
	slots := slices.Grow(ms.slots.Items, len(returned))[:staying+len(returned)]
	for i, c := range slices.Backward(returned) {
		for staying > 0 && slots[staying-1].ticket > c.ticket {
			staying--
			slots[staying+i+1] = slots[staying]
		}
		slots[staying+i], c.strand.extra.motion = *c.strand.extra.motion, nil
	}
	ms.slots.Items = slots
}

func (ms *motions) trim() {
	ms.compact()
	ms.slots.Trim()
}

// moveUpTo is stage 3 for the motions up to the given ticket. It returns early if one of them disturbs the scheduler.
func (s *Scheduler) moveUpTo(ms *motions, ticket uint64) {
	var read *clock // each clock is read once for a run of slots
	var now int64
	s.disturbed = false
	slots, i := ms.slots.Items, ms.next
	for ; i < len(slots) && slots[i].ticket <= ticket && !s.disturbed; i++ {
		m := &slots[i]
		if m.strand == nil {
			continue
		}
		if m.clock != read {
			if m.clock.Paused() && m.strand.task.frozen() {
				s.setAside(m.strand)
				continue
			}
			read, now = m.clock, int64(m.clock.Now())
		}
		if now == m.last {
			continue
		}
		m.last, ms.next = now, i+1 // a panic must not bring the stage back to this slot
		s.visit(m.strand)
		if p := m.run.Float; p != nil {
			from, to := m.run.Ends()
			*p = from + float64((to-from)*m.run.Ease(instr.Progress(now-m.start, m.length)))
		} else {
			m.op.Move(&m.run, now-m.start, m.length)
		}
	}
	ms.goTo(i)
	if s.running != nil && (!s.disturbed || s.running.fate == live) {
		s.endVisit()
	}
}

func (s *Scheduler) motionsNeedTick(ms *motions) bool {
	if ms.dead > len(ms.slots.Items)/2 { // or a host that pauses them one by one, and asks each time, would be quadratic
		ms.compact()
	}
	for i := len(ms.slots.Items) - 1; i >= 0; i-- {
		m := &ms.slots.Items[i]
		switch {
		case m.strand == nil && i == len(ms.slots.Items)-1:
			ms.slots.Truncate(i)
			ms.dead--
		case m.strand == nil:
		case m.strand.task.frozen():
			s.setAside(m.strand)
		case m.clock.Running():
			return true
		}
	}
	return s.lineNeedsTick(&ms.returning)
}
