package co

// These are the parts that kinds of wait have in common.

// inNoList is the waker of a wait that no tick looks at: its timer, or another strand, ends it.
type inNoList struct{}

func (*inNoList) waitList(*Scheduler, *strand) *waitList { return nil }
func (*inNoList) need(*strand) tickNeed                  { return needsNothing }
func (*inNoList) check(*Scheduler, *strand)              {}

// inFrameList is for a wait that stage 3 checks in each tick. The kind adds check.
type inFrameList struct{}

func (*inFrameList) waitList(s *Scheduler, st *strand) *waitList { return &s.agendaOf(st.task).frames }
func (*inFrameList) need(*strand) tickNeed                       { return needsItsStage }

// noWait is the kind of a strand that a pause holds before its next step, or that has been awakened.
type noWait struct{ inNoList }

func (*noWait) begin(*Scheduler, *strand) { panic("co: an operation has no kind") }
func (*noWait) onlyParks(*strand) bool    { return false }
func (*noWait) need(*strand) tickNeed     { return needsStageTwo }
func (*noWait) leave(*strand)             {}
