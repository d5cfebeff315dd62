package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/workers"
	"github.com/coframe/coframe/wait"
)

// A level is an instruction that is under way, and gives its strand further instructions.
// The Seqs that a worker nests on the spot are part of the level of the outermost one.
type level struct {
	op instr.Op
	n  int64 // how often it has been asked; for a Repeat, the turns left
}

// pushLevel reports whether there was room for l. If not, st has failed.
func (s *Scheduler) pushLevel(st *strand, l level) bool {
	if !s.roomBelow(st) {
		s.fail(st, ErrTooDeep)
		return false
	}
	if st.top.op != nil {
		st.outer = append(st.outer, st.top)
	}
	st.top = l
	st.depth++
	return true
}

func (s *Scheduler) roomBelow(st *strand) bool { return s.call.depth+int(st.depth) < s.maxDepth }

func (st *strand) popLevel() {
	if _, ok := st.top.op.(*instr.Unscaled); ok && st.top.n == turnedScaleOff {
		st.unscaled = false
	}
	st.top = level{}
	if last := len(st.outer) - 1; last >= 0 {
		st.top, st.outer[last] = st.outer[last], level{}
		st.outer = st.outer[:last]
	}
	st.depth--
}

// turnedScaleOff is the n of the outermost Unscaled level.
const turnedScaleOff = -1

// askLevel takes the next instruction from the top level, or leaves that level.
// It returns false if it must switch to a worker, and may not.
func (s *Scheduler) askLevel(st *strand) bool {
	top := &st.top
	switch op := top.op.(type) {
	case nil:
		s.end(st)
	case forOp:
		switch {
		case st.task.held():
			s.hold(st)
		case !s.pool.MaySwitch():
			return false
		case top.n > 0:
			if next := s.tick.nextTimer; next != nil {
				s.prefetch(next.Owner)
			}
			in, alive := st.worker.Resume()
			s.takeYield(st, in, alive)
		default:
			if top.n++; st.worker == nil {
				st.worker = s.pool.Get(st)
			}
			in, alive := st.worker.Call(Routine(op))
			s.takeYield(st, in, alive)
		}
	case machineOp:
		if st.task.held() {
			s.hold(st)
			break
		}
		in, more := op.Stepper.Next()
		st.takeStep(in, more)
	case *instr.Sequence:
		if top.n == int64(len(op.Steps)) {
			st.popLevel()
			break
		}
		st.offer(op.Steps[top.n])
		top.n++
	case *instr.Repeat:
		if top.n <= 0 && !op.Endless {
			st.popLevel()
			break
		}
		st.offer(op.Step)
		top.n--
	case *instr.Try:
		if top.n != 0 {
			instr.Store(op.Err, nil)
			st.popLevel()
			break
		}
		st.offer(op.Step)
		top.n++
	case *instr.Unscaled:
		if top.n != 0 {
			st.popLevel()
			break
		}
		st.offer(op.Step)
		if top.n++; !st.unscaled {
			top.n, st.unscaled = turnedScaleOff, true
		}
	}
	return true
}

// takeStep takes what the machine of the top level has returned.
func (st *strand) takeStep(in wait.Instruction, more bool) {
	if more {
		st.offer(instr.Instruction(in))
	} else {
		st.popLevel()
	}
}

// takeYield takes what the worker has yielded for the top level.
func (s *Scheduler) takeYield(st *strand, in wait.Instruction, alive bool) {
	if !alive {
		s.pool.Forget()
		st.worker = nil
		st.popLevel()
		return
	}
	if _, returned := instr.Instruction(in).Op().(workers.Returned); !returned {
		st.offer(instr.Instruction(in))
		return
	}
	st.popLevel()
	if st.worker.Idle() {
		s.pool.Put(st.worker)
		st.worker = nil
	}
}

// Descend lets the worker call a nested Seq on the spot, whenever begin would have done no more than that.
func (st *strand) Descend() bool {
	t := st.task
	s := t.group.scheduler
	if st.fate != live || t.held() || !s.roomBelow(st) || !s.countStep(t) {
		return false
	}
	st.depth++
	return true
}

// Ascend ends a Descend.
func (st *strand) Ascend() bool {
	st.depth--
	return st.fate == live && !st.task.held()
}
