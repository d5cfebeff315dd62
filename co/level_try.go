package co

import "github.com/coframe/coframe/internal/instr"

type tryLevel struct{ holds[*instr.Try] }

func (k *tryLevel) begin(s *Scheduler, st *strand) {
	if s.pushLevel(st) {
		st.offer(k.top(st).Step)
	}
}

func (k *tryLevel) next(s *Scheduler, st *strand) bool {
	instr.Store(k.top(st).Err, nil)
	s.popLevel(st)
	return true
}

func (k *tryLevel) unwind(s *Scheduler, st *strand) bool {
	if st.catchesAtTop() {
		instr.Store(k.top(st).Err, st.extra.raised)
		st.extra.raised = nil
		st.revive()
	}
	s.popLevel(st)
	return true
}

func (*tryLevel) exit(*Scheduler, *strand) {}

// raise unwinds the live strand st with an expected error, up to the nearest Try. A nil error does nothing.
func (s *Scheduler) raise(st *strand, err error) {
	if err == nil {
		return
	}
	for catcher := st; catcher != nil; catcher = catcher.parent {
		for i, l := range catcher.levelsOutward() {
			if l.op.Kind() == instr.KindTry {
				catcher.extras().raised = err
				s.catchAt(catcher, i)
				st.unwindOutTo(catcher)
				return
			}
		}
	}
	s.fail(st, err)
}
