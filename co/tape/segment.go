package tape

import "github.com/coframe/coframe/internal/tapefile"

// A segment is the notes between two boundaries of a tape that is playing, and how far the replay has come in them.
// They are found by name, so a replay that has diverged still gets the values and checks that it asks for.
type segment struct {
	notes  []*tapefile.Line           // the values and checks, in the file's order
	unused map[noteKey]*tapefile.Line // the values and checks that the replay has not asked for
	jobs   []int                      // the numbers of the jobs that ended here, and that the replay has not been given
	flips  []int                      // the numbers of the Budgets at which the answer changes, first to "spent" and then back
	end    *tapefile.Line             // the boundary, or nil where the tape ends

	reads, checks map[string]int // how many of each name the replay has made
	budgets       int            // how many Budgets the replay has asked
	spent         bool           // the answer to the last of those
}

// A noteKey is the nth read of a value, or the nth check of a name.
type noteKey struct {
	kind tapefile.Kind
	name string
	nth  int
}

func newSegment() segment {
	return segment{unused: map[noteKey]*tapefile.Line{}, reads: map[string]int{}, checks: map[string]int{}}
}

// load reads the next segment in place of this one.
func (s *segment) load(f *tapefile.Reader) {
	clear(s.unused)
	clear(s.reads)
	clear(s.checks)
	*s = segment{unused: s.unused, reads: s.reads, checks: s.checks}
	for s.end = f.Next(); s.end != nil && !s.end.IsBoundary(); s.end = f.Next() {
		switch l := s.end; l.Kind {
		case tapefile.Job:
			s.jobs = append(s.jobs, l.Number)
		case tapefile.Budget:
			s.flips = append(s.flips, l.Number)
		default:
			if l.Kind == tapefile.Check {
				l.Number = s.checks[l.Name]
				s.checks[l.Name]++
			}
			s.notes, s.unused[keyOf(l)] = append(s.notes, l), l
		}
	}
	clear(s.checks)
}

func keyOf(l *tapefile.Line) noteKey { return noteKey{l.Kind, l.Name, l.Number} }

func (s *segment) endsIn(kind tapefile.Kind) bool { return s.end != nil && s.end.Kind == kind }

// nextValue counts a read, and returns its line if the value changed at it.
func (s *segment) nextValue(name string) *tapefile.Line { return s.take(tapefile.Value, name, s.reads) }

// nextCheck counts a check, and returns its line if there is one.
func (s *segment) nextCheck(name string) *tapefile.Line {
	return s.take(tapefile.Check, name, s.checks)
}

func (s *segment) hasCheck(name string) bool {
	return s.unused[noteKey{tapefile.Check, name, s.checks[name]}] != nil
}

func (s *segment) take(kind tapefile.Kind, name string, counts map[string]int) *tapefile.Line {
	key := noteKey{kind, name, counts[name]}
	counts[name]++
	l := s.unused[key]
	delete(s.unused, key)
	return l
}

// nextBudget counts a Budget, and returns its recorded answer. A recording ends each segment on the answer "spent".
// So if the answer is "time left" and no change is to come, the recording had no such Budget, and known is false.
func (s *segment) nextBudget() (spent, known bool) {
	if len(s.flips) > 0 && s.flips[0] <= s.budgets {
		s.flips, s.spent = s.flips[1:], !s.spent
	}
	s.budgets++
	return s.spent, s.spent || len(s.flips) > 0
}
