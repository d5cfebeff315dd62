package co

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A state machine is the user's Machine, or a Program of the library's own.

type machineOp = instr.Machine[wait.Instruction]

func init() {
	kinds[instr.KindMachine] = kind{begin: (*Scheduler).beginLevel, next: stepMachine, unwind: stopMachine}
	kinds[instr.KindProgram] = kind{
		begin: (*Scheduler).beginLevel,
		next: func(s *Scheduler, st *strand) bool {
			in, more := st.top.op.(instr.Program).Next()
			s.takeStep(st, in, more)
			return true
		},
		exit:       func(_ *Scheduler, st *strand) { st.top.op.(instr.Program).Release() },
		seeThrough: true,
	}
}

func stepMachine(s *Scheduler, st *strand) bool {
	if st.task.held() {
		s.hold(st)
		return true
	}
	in, more := st.top.op.(machineOp).Stepper.Next()
	s.takeStep(st, instr.Instruction(in), more)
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

func stopMachine(s *Scheduler, st *strand) bool {
	machine := st.top.op.(machineOp).Stepper
	s.popLevel(st)
	stopIfStopper(machine)
	return true
}
