package co

import (
	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// serveFrames is stage 3. It goes through the wait list of frames and the motions together, in the order of their
// tickets. It returns true when the interpreter has something to do first, and false at the end.
func (s *Scheduler) serveFrames(a *agenda) bool {
	for {
		st, upTo := a.frames.Reached(), a.lastFrame
		if st != nil && st.link.Ticket <= upTo {
			upTo = st.link.Ticket
		} else {
			st = nil
		}
		switch {
		case a.motions.ReachedTicket() <= upTo:
			if s.hub.Wants(hook.Moved) {
				s.moveTimed(&a.motions, upTo)
			} else {
				s.moveUpTo(&a.motions, upTo)
			}
		case st == nil:
			s.tweens.ForgetStopped()
			return false
		default:
			a.frames.Pass()
			switch {
			case st.task.frozen():
				s.setAside(st)
			case st.link.Ticket > a.began: // it began in this tick, so it is first checked in the next
			case st.waitKind != instr.KindFrame || s.watches(hook.Woken|hook.Waiting|hook.Switched, st):
				s.tryWake(st)
			default:
				// A coroutine that only yields another Frame stays in the wait list, and is not seen by the interpreter.
				// This is written out here because each call frame around a switch shows in the benchmarks.
				s.visit(st)
				var in wait.Instruction
				var more bool
				switch {
				case st.topKind == instr.KindMachine:
					in, more = machineLevel{}.top(st).Stepper.Next()
				case st.topKind == instr.KindFor && s.pool.MaySwitch():
					in, more = st.worker.Resume()
				default:
					s.leaveWait(st)
					return true
				}
				if instr.Instruction(in).Op() != nil || !more || st.fate != live || a.stage != frameStage {
					s.leaveWait(st)
					s.take(st, in, more)
					if st.topKind != instr.NoKind || st.fate != live {
						return true
					}
					s.end(st) // it has returned, and the interpreter would do only this
					break
				}
				s.takeTicket(st)
				a.frames.SendToBack(&st.link)
				if s.tapePort != nil {
					s.tapePort.fingerprint.addWait(st)
				}
				s.endVisit()
			}
		}
		if s.running != nil || s.awakened.Len() > 0 || s.toUnwind.Len() > 0 || a.stage != frameStage {
			return true
		}
	}
}

// take takes what the machine or the Seq of the top level has given.
func (s *Scheduler) take(st *strand, in wait.Instruction, more bool) {
	if st.topKind == instr.KindMachine {
		s.takeStep(st, instr.Instruction(in), more)
	} else {
		s.takeYield(st, in, more)
	}
}
