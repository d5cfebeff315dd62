package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A machineLevel is the user's state machine.
type machineLevel struct{ holds[machineOp] }

type machineOp = instr.Machine[wait.Instruction]

func (*machineLevel) begin(s *Scheduler, st *strand) { s.pushLevel(st) }
func (*machineLevel) exit(*Scheduler, *strand)       {}

func (k *machineLevel) next(s *Scheduler, st *strand) bool {
	if st.task.held() {
		s.hold(st)
		return true
	}
	in, more := k.top(st).Stepper.Next()
	s.takeStep(st, instr.Instruction(in), more)
	return true
}

func (k *machineLevel) unwind(s *Scheduler, st *strand) bool {
	machine := k.top(st).Stepper
	s.popLevel(st)
	stopIfStopper(machine)
	return true
}

// takeStep takes what the machine of the top level has returned.
func (s *Scheduler) takeStep(st *strand, in instr.Instruction, more bool) {
	if more {
		st.offer(in)
	} else {
		s.popLevel(st)
	}
}

func stopIfStopper[T any](user T) {
	if stopper, ok := any(user).(instr.Stopper); ok {
		stopper.Stop()
	}
}
