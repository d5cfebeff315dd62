package co

import (
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/motions"
)

// A tween takes less time than a reading of the clock. So for a recorder, a run of tweens that call none
// of the user's code, but for their eases, is timed as one. BenchmarkWatching/Recorder shows the gain.

// longestRun keeps the slots in the cache between the look at them and their move.
const longestRun = 256

// moveTimed is moveUpTo while a recorder runs. It moves one such run, or else one motion.
func (s *Scheduler) moveTimed(store *motions.Store[strand], ticket uint64) {
	if s.moves == nil {
		s.moves = new(hook.Moves[*Task])
	}
	owners, last := s.moves.Owners[:0], store.ReachedTicket()
	slots := store.Slots()[store.Reached():]
	var read *clock
	var now int64
	for i := range min(len(slots), longestRun) {
		m := &slots[i]
		if m.Ticket > ticket || m.Owner != nil && m.Run.Float == nil && callsUsersCode(m.Op) {
			break
		}
		last = m.Ticket
		if m.Owner == nil {
			continue
		}
		if m.Clock != read {
			read, now = m.Clock, int64(m.Clock.Now())
		}
		if now != m.MovedAt {
			owners = append(owners, m.Owner)
		}
	}
	if len(owners) == 0 {
		s.moveUpTo(store, last)
		return
	}
	s.moves.Owners = owners
	s.moveUnseen(store, last)
}

func (s *Scheduler) moveUnseen(store *motions.Store[strand], ticket uint64) {
	s.hub.Mute(hook.Switched)
	began := time.Since(processBegan)
	defer func() { // an ease may panic
		s.moves.Took = time.Since(processBegan) - began
		s.hub.Unmute()
		s.emitEvent(event{Kind: hook.Moved, Moves: s.moves})
	}()
	s.moveUpTo(store, ticket)
}

func callsUsersCode(op instr.Motion) bool {
	_, calls := op.(instr.CallsUser)
	return calls
}
