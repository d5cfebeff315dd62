package tape

// A stretch is the notes between two boundaries of a tape that is playing, and how far the replay has come in them.
// They are found by name, so a replay that has diverged still gets the values and checks that it asks for.
type stretch struct {
	notes  []*line
	unused map[noteKey]*line // the values and checks that the replay has not asked for
	jobs   []int
	flips  []int // the budgets from which on the answer is the other, first spent and then not
	end    *line // the boundary, or nil where the tape ends

	reads, checks map[string]int
	budgets       int
	spent         bool
}

// A noteKey is the nth read of a value, or the nth check of a name.
type noteKey struct {
	kind lineKind
	name string
	nth  int
}

func newStretch() stretch {
	return stretch{unused: map[noteKey]*line{}, reads: map[string]int{}, checks: map[string]int{}}
}

// load reads the next stretch in place of this one.
func (s *stretch) load(f *file) {
	clear(s.unused)
	clear(s.reads)
	clear(s.checks)
	*s = stretch{unused: s.unused, reads: s.reads, checks: s.checks}
	for s.end = f.next(); s.end != nil && !s.end.isBoundary(); s.end = f.next() {
		switch l := s.end; l.kind {
		case jobLine:
			s.jobs = append(s.jobs, l.number)
		case budgetLine:
			s.flips = append(s.flips, l.number)
		default:
			if l.kind == checkLine {
				l.number = s.checks[l.name]
				s.checks[l.name]++
			}
			s.notes, s.unused[l.key()] = append(s.notes, l), l
		}
	}
	clear(s.checks)
}

func (l *line) key() noteKey { return noteKey{l.kind, l.name, l.number} }

func (s *stretch) endsIn(kind lineKind) bool { return s.end != nil && s.end.kind == kind }

// nextValue counts a read, and returns its line if the value changed at it.
func (s *stretch) nextValue(name string) *line { return s.take(valueLine, name, s.reads) }

// nextCheck counts a check, and returns its line if there is one.
func (s *stretch) nextCheck(name string) *line { return s.take(checkLine, name, s.checks) }

func (s *stretch) hasCheck(name string) bool {
	return s.unused[noteKey{checkLine, name, s.checks[name]}] != nil
}

func (s *stretch) take(kind lineKind, name string, counts map[string]int) *line {
	key := noteKey{kind, name, counts[name]}
	counts[name]++
	l := s.unused[key]
	delete(s.unused, key)
	return l
}

// nextBudget counts a budget, and returns its recorded answer. A recording ends each stretch
// on the answer "spent", so the stretch does not know of a budget that is unspent with no flip left.
func (s *stretch) nextBudget() (spent, known bool) {
	if len(s.flips) > 0 && s.flips[0] <= s.budgets {
		s.flips, s.spent = s.flips[1:], !s.spent
	}
	s.budgets++
	return s.spent, s.spent || len(s.flips) > 0
}
