package covet

import (
	"go/types"
	"slices"
	"strings"
)

// This file is what covet knows of the library: its import paths, and a few types.

const (
	module   = "github.com/coframe/coframe/"
	coPath   = module + "co"
	waitPath = module + "wait"
	savePath = module + "wait/save"
	animPath = module + "co/anim"
	tapePath = module + "co/tape"
)

func pathOf(object types.Object) string {
	if object == nil || object.Pkg() == nil {
		return ""
	}
	return object.Pkg().Path()
}

// inLibrary reports whether one of the library's public packages declares object. The examples share its module, and do not count.
func inLibrary(object types.Object) bool {
	path := pathOf(object) + "/"
	return !strings.HasSuffix(path, "_test/") && (strings.HasPrefix(path, coPath+"/") || strings.HasPrefix(path, waitPath+"/"))
}

// isFunction reports whether object is one of these functions of a package, and no method.
func isFunction(object types.Object, path string, names ...string) bool {
	f, ok := object.(*types.Func)
	return ok && f.Signature().Recv() == nil && pathOf(f) == path && slices.Contains(names, f.Name())
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Name() == name && pathOf(named.Obj()) == path
}

func isInstruction(t types.Type) bool { return isNamed(t, waitPath, "Instruction") }
func isAwait(t types.Type) bool       { return isNamed(t, coPath, "Await") }
func isDuration(t types.Type) bool    { return isNamed(t, "time", "Duration") }
func isContext(t types.Type) bool     { return isNamed(t, "context", "Context") }
func isBool(t types.Type) bool        { return types.Identical(t, types.Typ[types.Bool]) }
func isError(t types.Type) bool       { return isNamed(t, "", "error") }

func isYield(t types.Type) bool {
	f, ok := underlying[*types.Signature](t)
	return ok && matches(f.Params(), isInstruction) && matches(f.Results(), isBool)
}

func isRoutine(t types.Type) bool {
	f, ok := underlying[*types.Signature](t)
	return ok && matches(f.Params(), isYield) && matches(f.Results())
}

func isScriptBody(t types.Type) bool {
	f, ok := underlying[*types.Signature](t)
	return ok && matches(f.Params(), isAwait) && matches(f.Results())
}

func isMachineNext(f *types.Func) bool {
	signature := f.Signature()
	return f.Name() == "Next" && signature.Recv() != nil && matches(signature.Params()) && matches(signature.Results(), isInstruction, isBool)
}

// isSaveStep reports whether object is Step, Value, Timer, or any other instruction of package save but Run.
// The first argument of each is its name.
func isSaveStep(object types.Object) bool {
	f, ok := object.(*types.Func)
	return ok && pathOf(f) == savePath && f.Name() != "Run" && matches(f.Signature().Results(), isInstruction)
}

// matches reports whether a list of parameters or results has one for each test, which it passes.
func matches(list *types.Tuple, tests ...func(types.Type) bool) bool {
	if list.Len() != len(tests) {
		return false
	}
	for i, test := range tests {
		if !test(list.At(i).Type()) {
			return false
		}
	}
	return true
}

func underlying[T types.Type](t types.Type) (found T, ok bool) {
	if t != nil {
		found, ok = t.Underlying().(T)
	}
	return found, ok
}

func hasUnderlying[T types.Type](t types.Type) bool {
	_, ok := underlying[T](t)
	return ok
}
