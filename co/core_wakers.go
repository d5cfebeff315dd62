package co

// These are the parts that kinds of wait have in common.

// inNoLine is the waker of a wait that no tick looks at: its timer, or another strand, ends it.
type inNoLine struct{}

func (*inNoLine) line(*Scheduler, *strand) *line { return nil }
func (*inNoLine) need(*strand) tickNeed          { return needsNothing }
func (*inNoLine) check(*Scheduler, *strand)      {}

// inFrameLine is for a wait that stage 3 checks in each tick. The kind adds check.
type inFrameLine struct{}

func (*inFrameLine) line(s *Scheduler, st *strand) *line { return &s.agendaOf(st.task).frames }
func (*inFrameLine) need(*strand) tickNeed               { return needsItsStage }

// noWait is the kind of a strand that a pause holds before its next step, or that has been awakened.
type noWait struct{ inNoLine }

func (*noWait) begin(*Scheduler, *strand) { panic("co: an operation has no kind") }
func (*noWait) onlyParks(*strand) bool    { return false }
func (*noWait) need(*strand) tickNeed     { return needsStageTwo }
func (*noWait) leave(*strand)             {}
