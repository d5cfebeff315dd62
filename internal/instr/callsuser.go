package instr

// CallsUser marks a Motion whose Move calls a function of the user's other than an ease.
// That may take any time, so a recorder times each move by itself.
type CallsUser interface{ CallsUser() }

func (Over) CallsUser() {}
