package instr

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
)

// A Wrapper is an Op around one step. Its Describe gives what stands before that step, as in "Repeat(3, ".
type Wrapper interface {
	Op
	Inner() Instruction
}

// deepestShown is how many wrappers String prints. With no limit, a dump of nested ones would be cubic.
const deepestShown = 4

func (in Instruction) String() string {
	text, open := "", 0
	for ; open < deepestShown; open++ {
		w, ok := in.op.(Wrapper)
		if !ok {
			break
		}
		text += w.Describe(in.n)
		in = w.Inner()
	}
	switch in.op.(type) {
	case nil:
		text += "Frame()"
	case Wrapper:
		text += "…"
	default:
		text += in.op.Describe(in.n)
	}
	return text + strings.Repeat(")", open)
}

// FuncName returns the name of the function f, as in "main.countdown".
func FuncName[F any](f F) string { return ShortName(fullName(f)) }

func fullName[F any](f F) string { return runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name() }

// ShortName drops the import path, and the mark of a method value, from the name of a function.
func ShortName(name string) string {
	return strings.TrimSuffix(name[strings.LastIndexByte(name, '/')+1:], "-fm")
}

// modulePath begins the full name of every function of the library.
var modulePath = strings.TrimSuffix(reflect.TypeFor[Kind]().PkgPath(), "internal/instr")

// InLibrary reports whether a function's full name, or a package's path, is the library's own, and not a test's or an example's.
func InLibrary(name string) bool {
	within, isOurs := strings.CutPrefix(name, modulePath)
	path, _, _ := strings.Cut(within, ".")
	top, _, _ := strings.Cut(path, "/")
	return isOurs && (top == "co" || top == "wait" || top == "internal") && !strings.HasSuffix(path, "_test")
}

// InScript reports whether a function's full name is that of one of co.Script's closures.
func InScript(name string) bool { return strings.HasPrefix(name, modulePath+"co.Script.") }

// InWorkers reports whether a function's full name is that of one of package workers.
func InWorkers(name string) bool { return strings.HasPrefix(name, modulePath+"internal/workers.") }

// A BodyName is what a Script panics with when it is given a nil yield, which is how SeqName asks it for the name of
// the user's function. There is no better way: a Routine is a func type, so it can have no field or method, Go cannot
// look into a closure, and a table of closures would be global state that keeps them all alive.
type BodyName string

// SeqName returns the name of a Seq's function, or of its body if it is a Script.
func SeqName[I Public](seq For[I]) (name string) {
	if !InScript(fullName(seq)) {
		return FuncName(seq)
	}
	defer func() { name = string(recover().(BodyName)) }()
	seq(nil)
	return ""
}

// Count prints n with the noun that agrees with it.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}
