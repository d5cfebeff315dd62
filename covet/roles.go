package covet

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// A role is what becomes of a function value at one place in the code.
type role int

const (
	unknown     role = iota // it is stored, or passed to code that may call it at once
	called                  // there and then
	inStep                  // the scheduler calls it as part of a task, as with wait.Do
	inCallback              // the library calls it at some other time
	inGoroutine             // it runs on a goroutine of its own
	asCoroutine             // it is the body of a script or a generator
)

// runsElsewhere reports whether the function is sure not to run as part of the code that hands it over.
func (r role) runsElsewhere() bool { return r != unknown && r != called }

// goroutineStarters run their argument on a new goroutine.
var goroutineStarters = []string{
	"time.AfterFunc", "context.AfterFunc", "(*sync.WaitGroup).Go",
	"(*golang.org/x/sync/errgroup.Group).Go", "(*golang.org/x/sync/errgroup.Group).TryGo",
}

// sitesOf returns where a function is put to use: wherever its name or its variable is read, or else where it stands.
func (c *checker) sitesOf(function cursor) []cursor {
	if declaration, ok := function.Node().(*ast.FuncDecl); ok {
		return slices.Clone(c.uses[c.objectOf(declaration.Name)])
	}
	if variable := c.variableOf(function); variable != nil {
		return slices.DeleteFunc(slices.Clone(c.uses[variable]), isWrite)
	}
	return []cursor{function}
}

// calleeGiven returns the function that is called with the value at this place, or nil.
func (c *checker) calleeGiven(site cursor) types.Object {
	if placeOf(site) != edge.CallExpr_Args {
		return nil
	}
	return typeutil.Callee(c.info, site.Parent().Node().(*ast.CallExpr))
}

func (c *checker) roleAt(site cursor) role { return c.roleWithin(site, map[*types.Var]bool{}) }

// roleWithin follows the value into the package's own functions, but not twice through one parameter.
func (c *checker) roleWithin(site cursor, followed map[*types.Var]bool) role {
	t := c.info.TypeOf(site.Node().(ast.Expr))
	isCoroutine := isRoutine(t) || isScriptBody(t)
	place, i := site.ParentEdge()
	switch {
	case place == edge.ParenExpr_X:
		return c.roleWithin(site.Parent(), followed)
	case place == edge.ReturnStmt_Results && isCoroutine:
		return asCoroutine
	case place != edge.CallExpr_Fun && place != edge.CallExpr_Args:
		return unknown
	case placeOf(site.Parent()) == edge.GoStmt_Call:
		return inGoroutine
	case place == edge.CallExpr_Fun:
		return called
	}

	call := site.Parent().Node().(*ast.CallExpr)
	if c.info.Types[call.Fun].IsType() {
		return c.roleWithin(site.Parent(), followed)
	}
	callee := typeutil.StaticCallee(c.info, call)
	switch {
	case callee == nil:
		return unknown
	case slices.Contains(goroutineStarters, callee.FullName()):
		return inGoroutine
	case !inLibrary(callee):
		return c.roleOfParameter(callee, call, i, followed)
	case isCoroutine:
		return asCoroutine
	case takesContext(t):
		return inGoroutine
	case matches(callee.Signature().Results(), isInstruction):
		return inStep
	}
	return inCallback
}

func takesContext(t types.Type) bool {
	f, ok := underlying[*types.Signature](t)
	return ok && matches(f.Params(), isContext)
}

// roleOfParameter sees through a function that only hands its argument on, such as a wrapper of wait.Do.
func (c *checker) roleOfParameter(callee *types.Func, call *ast.CallExpr, i int, followed map[*types.Var]bool) role {
	parameters := callee.Origin().Signature().Params()
	if parameters.Len() != len(call.Args) || followed[parameters.At(i)] {
		return unknown
	}
	followed[parameters.At(i)] = true
	found := unknown
	for _, use := range c.uses[parameters.At(i)] {
		switch r := c.roleWithin(use, followed); {
		case r == called:
			return unknown
		case r.runsElsewhere():
			found = r
		}
	}
	return found
}

func (c *checker) signatureOf(function cursor) *types.Signature {
	var t types.Type
	switch node := function.Node().(type) {
	case *ast.FuncDecl:
		t = c.info.TypeOf(node.Name)
	case *ast.FuncLit:
		t = c.info.TypeOf(node)
	}
	if signature, ok := underlying[*types.Signature](t); ok {
		return signature
	}
	return new(types.Signature)
}

// waiterOf returns the parameter through which a function waits, which is its await or its yield, or nil.
func (c *checker) waiterOf(function cursor) *types.Var {
	signature := c.signatureOf(function)
	// A function with other results more likely takes a test of instructions than a yield, unless it ignores the answer.
	results := signature.Results()
	mayYield := matches(results) || matches(results, isBool) || matches(results, isError)
	for parameter := range signature.Params().Variables() {
		if isAwait(parameter.Type()) || isYield(parameter.Type()) && (mayYield || slices.ContainsFunc(c.uses[parameter], isCallStatement)) {
			return parameter
		}
	}
	return nil
}

// inTask reports whether the scheduler waits for the code at this place.
func (c *checker) inTask(at cursor) bool { return c.runsInTask(functionAround(at), map[cursor]bool{}) }

func (c *checker) runsInTask(function cursor, seen map[cursor]bool) bool {
	if seen[function] {
		return false
	}
	seen[function] = true
	if c.waiterOf(function) != nil {
		return true
	}
	switch node := function.Node().(type) {
	case *ast.FuncDecl:
		f, ok := c.info.Defs[node.Name].(*types.Func)
		return ok && isMachineNext(f)
	case *ast.FuncLit:
		return slices.ContainsFunc(c.sitesOf(function), func(site cursor) bool {
			r := c.roleAt(site)
			return r == inStep || r == called && c.runsInTask(functionAround(site), seen)
		})
	}
	return false
}
