// Package progress is the record of a saved script, and the checks that it would load as it played.
// Package save stores the record, and package co walks it with a Cursor for each strand.
package progress

import (
	"maps"
	"slices"

	"github.com/coframe/coframe/internal/clip"
)

// A Script is how far one Run has got.
type Script struct {
	Root Record
	Over bool // the Run has ended
	// Busy is set while a Run is under way, and reports whether its code is running.
	Busy func() bool
}

// Clone returns a copy that a Run can change without changing s. No Run of s may be under way.
func (s *Script) Clone() *Script { return &Script{Root: *s.Root.clone(), Over: s.Over} }

// MostEnded is where the count of a record stops. It is more than any game reaches, and far from overflow.
const MostEnded = 1 << 50

// A Record is what is known of the steps of one name, or of the Run itself.
type Record struct {
	Ended  int64    // how many steps of this name have ended in a row
	Values [][]byte // if the steps are Values, the JSON that each one stored as it ended
	Played uint64   // for a Clip, a number that is higher if its last play began later; else 0
	UnderWay

	// These fields describe the present play, and are not stored.
	reachedIn *scope // the scope that last came to a step of this name
	reached   int64  // how many steps of this name that scope has come to
	isValue   bool   // those steps are Values
}

// UnderWay describes the step that has begun and not ended.
type UnderWay struct {
	Steps      map[string]*Record    // the steps inside it, by name
	Countdowns map[string]*Countdown // by a key that holds the path of their branch
	Motions    map[string]Motion     // by the same keys as their countdowns
	Starts     map[string]*Start     // when its Loops and motions began, by a key that holds their path
	Admitted   bool                  // the step is an If or a turn, and its condition was true
	Clip       *clip.Bookmark        // the position of its play, if the step is a Clip
}

func (r *Record) clone() *Record {
	// Values only grows, so with no spare capacity it can be shared.
	twin := &Record{Ended: r.Ended, Values: slices.Clip(r.Values), Played: r.Played}
	twin.UnderWay = UnderWay{
		Steps: cloneAll(r.Steps, (*Record).clone), Countdowns: cloneAll(r.Countdowns, shallowCopy),
		Motions: maps.Clone(r.Motions), Starts: cloneAll(r.Starts, shallowCopy),
		Admitted: r.Admitted, Clip: shallowCopy(r.Clip),
	}
	return twin
}

func cloneAll[T any](all map[string]*T, clone func(*T) *T) map[string]*T {
	if len(all) == 0 {
		return nil
	}
	twins := make(map[string]*T, len(all))
	for key, one := range all {
		twins[key] = clone(one)
	}
	return twins
}

func shallowCopy[T any](p *T) *T {
	if p == nil {
		return nil
	}
	twin := *p
	return &twin
}

// LeaveOut skips up to n more steps that had ended, and returns how many that was.
func (r *Record) LeaveOut(n int64) int64 {
	n = max(min(n, r.Ended-r.reached), 0)
	r.reached += n
	return n
}

// Reached returns how many steps of this name the play has come to, those left out included.
func (r *Record) Reached() int64 { return r.reached }

// HadEnded reports whether the step that was last reached is to be left out.
func (r *Record) HadEnded() bool { return r.reached <= r.Ended }

// Value returns what the step that was last reached had stored, or nil.
func (r *Record) Value() []byte {
	if r.reached > int64(len(r.Values)) {
		return nil
	}
	return r.Values[r.reached-1]
}

// Admit reports whether an If or a turn is to run. It does not ask cond if the step is under way.
// A step with something recorded inside it is under way too, since a patch may have turned a Step into this If.
// Outside any Run, r is nil.
func (r *Record) Admit(cond func() bool) bool {
	if r == nil {
		return cond()
	}
	r.Admitted = r.Admitted || len(r.Steps) > 0 || len(r.Countdowns) > 0 || len(r.Motions) > 0 || cond()
	return r.Admitted
}

// End notes that the step under way has ended, with its value if it has one.
func (r *Record) End(value []byte) {
	if value != nil {
		r.Values = append(r.Values, value)
	}
	r.Ended = min(r.Ended+1, MostEnded)
	r.UnderWay = UnderWay{}
}

func (r *Record) step(name string) *Record {
	if r.Steps == nil {
		r.Steps = map[string]*Record{}
	}
	if r.Steps[name] == nil {
		r.Steps[name] = new(Record)
	}
	return r.Steps[name]
}

// appendAll appends r and every record inside it.
func (r *Record) appendAll(list []*Record) []*Record {
	list = append(list, r)
	for _, step := range r.Steps {
		list = step.appendAll(list)
	}
	return list
}
