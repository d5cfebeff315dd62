// Package instr holds what package wait describes and package co reads.
package instr

// An Instruction is an operation and its count or duration. It fits in three
// registers, and most are made with no allocation. The zero value waits a frame.
type Instruction struct {
	_  [0]func() // not comparable
	n  int64
	op Op
}

// Public matches wait.Instruction, which this package cannot import.
type Public interface {
	~struct {
		_  [0]func()
		n  int64
		op Op
	}
}

// An Op is a kind of instruction, with its arguments. It never changes.
type Op interface {
	Kind() Kind
	// Describe prints the call that made the instruction whose number is n.
	Describe(n int64) string
}

// New returns the instruction made of op and n.
func New(op Op, n int64) Instruction { return Instruction{n: n, op: op} }

// Op returns the operation, which is nil for a wait of one frame.
func (in Instruction) Op() Op { return in.op }

// N returns the count or the duration.
func (in Instruction) N() int64 { return in.n }

// Kind returns the kind of the operation.
func (in Instruction) Kind() Kind {
	if in.op == nil {
		return KindFrame
	}
	return in.op.Kind()
}
