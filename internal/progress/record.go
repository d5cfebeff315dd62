// Package progress is the record of a saved script, and the checks that it would load as it played.
// Package save stores the record, and package co walks it with a Cursor for each strand.
package progress

import "github.com/coframe/coframe/internal/clip"

// A Script is how far one Run has got.
type Script struct {
	Root Record
	Over bool
	// Busy is set while a Run is under way, and reports whether its code is running.
	Busy func() bool
}

// MostEnded is where the count of a record stops. It is more than any game reaches, and far from overflow.
const MostEnded = 1 << 50

// A Record is what is known of the steps of one name, or of the Run itself.
type Record struct {
	Ended  int64    // how many have
	Values [][]byte // one for each, as JSON, if they are Values
	Played uint64   // of a Clip: higher for one whose last play began later
	UnderWay

	// These describe this play, and are not stored.
	reachedIn *scope
	reached   int64
	isValue   bool
}

// UnderWay describes the step that has begun and not ended.
type UnderWay struct {
	Steps      map[string]*Record
	Countdowns map[string]*Countdown // by the path of their branch
	Admitted   bool                  // it is an If or a turn, whose condition was true
	Clip       *clip.Bookmark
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

// Admit reports whether an If or a turn is to run. It asks cond unless that one is under way, which it
// also is if a patch has made it out of a step with something recorded inside. Outside any Run, r is nil.
func (r *Record) Admit(cond func() bool) bool {
	if r == nil {
		return cond()
	}
	r.Admitted = r.Admitted || len(r.Steps) > 0 || len(r.Countdowns) > 0 || cond()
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
