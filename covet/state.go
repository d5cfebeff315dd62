package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// A condition decides whether a loop with a save step in it goes on.
//
// A script's own variables are worked out again after a load, so they are safe to read. The game's state is what
// lives outside the script: a variable that is declared there, or what a receiver or a parameter points to.
type condition struct {
	*checker
	loop cursor
	// isOptional is true for an early exit from a loop that has an end of its own.
	// Such an exit may read a setting that never changes, whereas a loop's only condition must change.
	isOptional bool
}

// stateIn returns the part of e that reads the game's state, or nil.
func (c condition) stateIn(e ast.Expr) (state ast.Expr) {
	if both, ok := ast.Unparen(e).(*ast.BinaryExpr); ok && (both.Op == token.LAND || both.Op == token.LOR) {
		if state = c.stateIn(both.X); state != nil {
			return state
		}
		return c.stateIn(both.Y)
	}
	// What a counter is compared with is often fixed, such as the length of a table.
	mayBeFixed := c.isOptional || c.hasCounter(e)
	ast.Inspect(e, func(node ast.Node) bool {
		part, ok := node.(ast.Expr)
		if !ok || state != nil {
			return false
		}
		reads, lookInside := c.readsState(part, mayBeFixed)
		if reads {
			state = part
		}
		return lookInside
	})
	return state
}

// readsState judges e itself, and says whether its parts have still to be judged.
func (c condition) readsState(e ast.Expr, mayBeFixed bool) (reads, lookInside bool) {
	if c.info.Types[e].Value != nil || isError(c.info.TypeOf(e)) { // A loop that ends on an error is not expected to resume.
		return false, false
	}
	switch e := e.(type) {
	case *ast.FuncLit:
		return false, false
	case *ast.CallExpr:
		if c.waits(e) {
			return false, false
		}
		return !mayBeFixed && (c.asksTheGame(e) || c.countsItsMap(e)), true
	case *ast.StarExpr, *ast.IndexExpr:
		return !mayBeFixed && c.isOutside(e) && !c.isRestored(e), true
	case *ast.Ident, *ast.SelectorExpr:
		variable, ok := c.objectOf(e).(*types.Var)
		if !ok || isContext(variable.Type()) || hasUnderlying[*types.Signature](variable.Type()) {
			return false, false
		}
		if value, ok := c.valueInLoop(variable, e); ok {
			return c.stateIn(value) != nil, false
		}
		if !c.isOutside(e) || c.isRestored(e) || c.isSetByLoop(variable) {
			return false, false
		}
		return !mayBeFixed || c.changesInPlay(variable) || c.isSavedField(e), false
	}
	return false, true
}

// valueInLoop returns the only value of a variable that is set in the loop, before the given use of it.
func (c condition) valueInLoop(variable *types.Var, use ast.Expr) (value ast.Expr, ok bool) {
	only, ok := c.onlyValue(variable)
	if !ok || variable.IsField() || isReference(variable.Type()) || !c.loop.Contains(only) || only.Node().End() > use.Pos() {
		return nil, false
	}
	return only.Node().(ast.Expr), true
}

// changesInPlay reports whether the package may change a variable or a field, other than in making its struct.
func (c condition) changesInPlay(variable *types.Var) bool {
	return slices.ContainsFunc(c.uses[variable], func(use cursor) bool { return isWrite(use) && !c.setsUp(use) })
}

// setsUp reports whether a write is to a field of a struct that the same function has made, and that function is no script.
func (c *checker) setsUp(write cursor) bool {
	field, ok := write.Node().(*ast.SelectorExpr)
	if !ok || isAddressed(write) || c.waiterOf(functionAround(write)) != nil {
		return false
	}
	value, ok := c.onlyValue(c.objectOf(field.X))
	if !ok || functionAround(value) != functionAround(write) {
		return false
	}
	switch made := value.Node().(type) {
	case *ast.UnaryExpr:
		_, ok = made.X.(*ast.CompositeLit)
	case *ast.CallExpr:
		ok = isBuiltin(typeutil.Callee(c.info, made), "new")
	default:
		_, ok = made.(*ast.CompositeLit)
	}
	return ok
}

// asksTheGame reports whether a call has only the game's state to go by, or is handed it.
func (c condition) asksTheGame(call *ast.CallExpr) bool {
	callee, ok := typeutil.Callee(c.info, call).(*types.Func)
	switch {
	case !ok:
		result, ok := c.resultOfLocalHelper(call)
		return ok && c.stateIn(result) != nil
	case pathOf(callee) == "context":
		return false
	case callee.Signature().Recv() != nil:
		method, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr)
		return ok && c.leadsOutside(method.X) && !c.isRestored(method.X)
	}
	return len(call.Args) == 0 || slices.ContainsFunc(call.Args, c.leadsOutside)
}

// countsItsMap reports whether a call is the len of a parameter or a variable that stands for a map of the game's.
func (c condition) countsItsMap(call *ast.CallExpr) bool {
	if !isBuiltin(typeutil.Callee(c.info, call), "len") {
		return false
	}
	m := call.Args[0]
	return hasUnderlying[*types.Map](c.info.TypeOf(m)) && !c.isOutside(m) && c.leadsOutside(m) && !c.isRestored(m)
}

// resultOfLocalHelper returns what is returned by a function literal of one line, which stands before the call.
func (c condition) resultOfLocalHelper(call *ast.CallExpr) (result ast.Expr, ok bool) {
	value, ok := c.onlyValue(c.objectOf(call.Fun))
	if !ok || value.Node().End() > call.Pos() {
		return nil, false
	}
	if helper, ok := value.Node().(*ast.FuncLit); ok && len(helper.Body.List) == 1 {
		if statement, ok := helper.Body.List[0].(*ast.ReturnStmt); ok && len(statement.Results) == 1 {
			return statement.Results[0], true
		}
	}
	return nil, false
}

// hasCounter reports whether e has a variable of the script's own that may change.
func (c condition) hasCounter(e ast.Expr) bool {
	for part := range ast.Preorder(e) {
		name, ok := part.(*ast.Ident)
		if !ok || !c.isLocal(c.objectOf(name)) || c.leadsOutside(name) {
			continue
		}
		// The fields of a struct change with no write to its variable.
		if c.isWritten(c.objectOf(name)) || hasUnderlying[*types.Struct](elementOf(c.info.TypeOf(name))) {
			return true
		}
	}
	return false
}

// isLocal reports whether object is a variable that is made afresh when the script runs again.
func (c condition) isLocal(object types.Object) bool {
	variable, ok := object.(*types.Var)
	script := c.script().Node()
	return ok && !variable.IsField() && script.Pos() <= variable.Pos() && variable.Pos() < script.End()
}

// script returns the outermost function that waits and holds the loop, or else the outermost of any kind.
func (c condition) script() cursor {
	script := outermost(c.loop)
	for function := range c.loop.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
		if c.waiterOf(function) != nil {
			script = function
		}
	}
	return script
}

// isOutside reports whether the value of e is kept outside the script.
func (c condition) isOutside(e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		_, isVariable := c.objectOf(e).(*types.Var)
		return isVariable && !c.isLocal(c.objectOf(e))
	case *ast.SelectorExpr:
		if c.info.Selections[e] == nil { // a name from another package
			return c.isOutside(e.Sel)
		}
		return c.leadsOutside(e.X)
	case *ast.IndexExpr:
		return c.leadsOutside(e.X)
	case *ast.StarExpr:
		return c.leadsOutside(e.X)
	case *ast.UnaryExpr:
		return c.isOutside(e.X)
	}
	return false
}

// leadsOutside reports whether e is kept outside the script, or points to something that is.
func (c condition) leadsOutside(e ast.Expr) bool {
	if c.isOutside(e) {
		return true
	}
	_, isName := ast.Unparen(e).(*ast.Ident)
	object := c.objectOf(e)
	declaration, declared := c.declarations[object]
	if !isName || !isReference(c.info.TypeOf(e)) || !declared || c.isWritten(object) {
		return false
	}
	if value, ok := assignedTo(declaration); ok {
		return c.leadsOutside(value.Node().(ast.Expr))
	}
	if placeOf(declaration) == edge.RangeStmt_Value {
		return c.leadsOutside(declaration.Parent().Node().(*ast.RangeStmt).X)
	}
	return placeOf(declaration) == edge.Field_Names // a receiver or a parameter
}

func isReference(t types.Type) bool {
	return hasUnderlying[*types.Pointer](t) || hasUnderlying[*types.Map](t) || hasUnderlying[*types.Slice](t) ||
		hasUnderlying[*types.Interface](t) && !isContext(t)
}

// isRestored reports whether e, or something that it is a part of, is the variable of a save.Value.
func (c condition) isRestored(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.StarExpr:
		return c.isRestored(e.X)
	case *ast.IndexExpr:
		return c.isRestored(e.X)
	case *ast.SelectorExpr:
		if c.isRestored(e.X) {
			return true
		}
	}
	return slices.ContainsFunc(c.uses[c.objectOf(e)], func(use cursor) bool {
		if isAddressed(use) {
			use = use.Parent()
		}
		call, ok := use.Parent().Node().(*ast.CallExpr)
		return ok && c.restoredBy(call) == use.Node()
	})
}

// isSetByLoop reports whether the loop begins by setting a variable, so that its saved value plays no part.
func (c condition) isSetByLoop(variable *types.Var) bool {
	loop, ok := c.loop.Node().(*ast.ForStmt)
	return ok && slices.ContainsFunc(c.uses[variable], func(use cursor) bool { return isWrite(use) && use.Parent().Node() == loop.Init })
}
