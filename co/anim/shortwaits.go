package anim

import "github.com/coframe/coframe/internal/instr"

// A Play or an UntilEnded may take no time, depending on the sheet. This file keeps that from changing what a script may do.

// needsFrame is asked as a wait of under a millisecond ends. It keeps any sheet from making a loop of those run away.
func needsFrame(r instr.Runner, tookFrame *bool) bool {
	record, now := r.ShortPlays()
	if !*tookFrame && record.TooMany(now) {
		*tookFrame = true
		return true
	}
	record.Add(now)
	return false
}

// declareWait returns a wait that takes no time, and is described as the given program is.
// A saved script must count the program as a wait in its first play, since it may be one after a load.
func declareWait(program instr.Op) instr.Instruction { return instr.New(emptyWait{program}, 0) }

type emptyWait struct{ instr.Op }

func (emptyWait) Kind() instr.Kind               { return instr.KindMotion }
func (emptyWait) Begin(int64) (instr.Run, int64) { return instr.Run{}, 0 }
func (emptyWait) Move(*instr.Run, int64, int64)  {}
func (emptyWait) End(instr.Run)                  {}
