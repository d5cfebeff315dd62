// Package instr holds what package wait describes and package co reads.
package instr

import (
	"reflect"
	"runtime"
	"strings"
)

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
	// Describe prints the call that made the instruction whose number is n.
	Describe(n int64) string
}

// New returns the instruction made of op and n.
func New(op Op, n int64) Instruction { return Instruction{n: n, op: op} }

// Op returns the operation, which is nil for a wait of one frame.
func (in Instruction) Op() Op { return in.op }

// N returns the count or the duration.
func (in Instruction) N() int64 { return in.n }

func (in Instruction) String() string {
	if in.op == nil {
		return "Frame()"
	}
	return in.op.Describe(in.n)
}

// FuncName returns the name of the function f, as in "main.countdown".
func FuncName[F any](f F) string {
	return ShortName(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name())
}

// ShortName drops the import path, and the mark of a method value, from the name of a function.
func ShortName(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], "-fm")
}
