package co

import (
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/motions"
)

// Moving a tween takes less time than reading the wall clock. So a recorder times a whole run of tweens at once,
// if they call none of the user's code but their eases. BenchmarkWatching/Recorder shows the gain.

// longestRun is the most slots that are timed at once. So few stay in the cache from when moveTimed reads them until they move.
const longestRun = 256

// moveTimed is moveUpTo while a recorder runs. It moves one run of tweens, or else one motion that calls the user's code.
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

// moveUnseen moves a run of tweens with one event for all of them, in place of two switches for each.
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
