package anim

import (
	"slices"
	"sort"
	"time"

	"github.com/coframe/coframe/internal/instr"
)

// A route is a set state with its follow-ons, laid out in time. It either ends by holding, or leads into a loop
// of one state or more. A position is a time on a route, counted from the start of its first state.
type route struct {
	first *state
	steps []step
	// The steps from loopStep on are the loop, which begins at loopAt. turn is its length, or 0 if there is no loop.
	loopStep     int
	loopAt, turn time.Duration
	ends         time.Duration // the time after which the set state has ended
	stillFrom    time.Duration // the position after which nothing moves, or never

	// Each cue that an animator passes has a number, from 0: those of cues, and then those of loopCues in each turn.
	cues     []cue // those before the loop, at their positions
	loopCues []cue // at their times in a turn
}

// A step is one state of a route.
type step struct {
	state  *state
	begins time.Duration // its position, in the first turn if it is in the loop
}

// routeFrom returns the route of an animator that is set to s.
func routeFrom(s *state) *route {
	if s.route == nil {
		s.route = newRoute(s)
	}
	return s.route
}

func newRoute(first *state) *route {
	r := &route{first: first}
	stepOf := map[*state]int{}
	var end time.Duration
	for s := first; s != nil; s = s.next {
		if i, again := stepOf[s]; again {
			r.loopStep, r.loopAt = i, r.steps[i].begins
			r.turn = max(end-r.loopAt, instr.Short) // a shorter turn could call cues without end
			break
		}
		stepOf[s] = len(r.steps)
		r.steps = append(r.steps, step{s, end})
		end = min(end+s.length, longest)
	}
	switch {
	case r.turn == 0:
		r.loopStep, r.ends = len(r.steps), end
	case r.loopStep == 0:
		r.ends = r.turn
	default:
		r.ends = r.loopAt
	}
	r.cues, r.loopCues = cuesOf(r.steps[:r.loopStep], 0), cuesOf(r.steps[r.loopStep:], r.loopAt)
	r.findStillFrom()
	return r
}

func cuesOf(steps []step, origin time.Duration) (cues []cue) {
	for _, s := range steps {
		for _, c := range s.state.cues {
			cues = append(cues, cue{min(s.begins+c.at, longest) - origin, c.index})
		}
	}
	return cues
}

func (r *route) findStillFrom() {
	for i, s := range r.steps {
		var moves time.Duration
		if i > 0 && len(r.steps[i-1].state.offsetsOfNext()) > 0 {
			moves = s.state.blend
		}
		for _, c := range s.state.curves {
			moves = max(moves, c.end())
		}
		r.stillFrom = max(r.stillFrom, s.begins+moves)
	}
	loop := r.steps[r.loopStep:]
	movesInEachTurn := func(s step) bool {
		return slices.ContainsFunc(s.state.curves, func(c curve) bool { return c.varies() || len(loop) > 1 })
	}
	if slices.ContainsFunc(loop, movesInEachTurn) {
		r.stillFrom = never
	}
}

// A spot is where a position is on a route.
type spot struct {
	state    *state
	at       time.Duration // the time in the state, which passes its length if it holds
	left     time.Duration // until the next step or turn, or never
	previous *state        // the state that has just ended, or nil in the route's first
	turn     int64         // how many turns of the loop have ended
}

func (r *route) spotAt(position time.Duration) (s spot) {
	if r.turn > 0 && position >= r.loopAt {
		s.turn = int64((position - r.loopAt) / r.turn)
		position -= time.Duration(s.turn) * r.turn
	}
	i := sort.Search(len(r.steps)-1, func(i int) bool { return r.steps[i+1].begins > position })
	s.state, s.at, s.left = r.steps[i].state, position-r.steps[i].begins, never
	switch {
	case i+1 < len(r.steps):
		s.left = r.steps[i+1].begins - position
	case r.turn > 0:
		s.left = r.loopAt + r.turn - position
	}
	switch {
	case i == r.loopStep && s.turn > 0:
		s.previous = r.steps[len(r.steps)-1].state
	case i > 0:
		s.previous = r.steps[i-1].state
	}
	return s
}

// offsets returns those with which the state took over from the previous one.
func (s spot) offsets() []offset {
	if s.previous == nil {
		return nil
	}
	return s.previous.offsetsOfNext()
}

// cuesUpTo returns how many cues there are at or before a position. That is the number of the first one after it.
func (r *route) cuesUpTo(position time.Duration) int64 {
	n := int64(cuesUpTo(r.cues, position))
	if len(r.loopCues) > 0 && position >= r.loopAt {
		inLoop := position - r.loopAt
		n += int64(inLoop/r.turn)*int64(len(r.loopCues)) + int64(cuesUpTo(r.loopCues, inLoop%r.turn))
	}
	return n
}

// cue returns the cue of the given number, at its position. That is never if there is no such cue.
func (r *route) cue(number int64) cue {
	if number < int64(len(r.cues)) {
		return r.cues[number]
	}
	inLoop, perTurn := number-int64(len(r.cues)), int64(len(r.loopCues))
	if perTurn == 0 || inLoop/perTurn > int64(never/r.turn) {
		return cue{at: never}
	}
	c := r.loopCues[inLoop%perTurn]
	c.at = later(r.loopAt+c.at, time.Duration(inLoop/perTurn)*r.turn)
	return c
}
