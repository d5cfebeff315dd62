package covet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// A loaded script counts its way back through a loop, so the loop must take the same turns as it did before the save.

func (c *checker) checkMapRange(at cursor, loop *ast.RangeStmt) {
	if loop.Key != nil && c.isInMapOrder(loop.X) && c.hasSaveStep(at) {
		c.report(header(loop, loop.Body), "a save step is in a range over a map, whose order is different after a load, "+
			"so turns are repeated or lost: range over slices.Sorted(maps.Keys(m))")
	}
}

func (c *checker) isInMapOrder(e ast.Expr) bool {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok {
		switch callee := typeutil.Callee(c.info, call); {
		case isFunction(callee, "maps", "All", "Keys", "Values"):
			return true
		case isFunction(callee, "slices", "Collect"):
			return c.isInMapOrder(call.Args[0])
		}
	}
	return hasUnderlying[*types.Map](c.info.TypeOf(e))
}

func (c *checker) checkLoopCondition(at cursor, loop *ast.ForStmt) {
	if loop.Cond == nil || !c.hasSaveStep(at) {
		return
	}
	if state := (condition{c, at}).stateIn(loop.Cond); state != nil {
		c.report(header(loop, loop.Body), fmt.Sprintf("a save step is in a for whose condition reads %s, which a load finds "+
			"as it was at the save, so turns are repeated or lost: use save.While", types.ExprString(state)))
	}
}

// hasSaveStep reports whether a loop waits for a save step, or adds one to a list.
// A step that the loop starts as a task, or stores for later, is no part of the loop.
func (c *checker) hasSaveStep(loop cursor) (found bool) {
	search := stepSearch{c, map[types.Object]bool{}}
	loop.Inspect(nil, func(at cursor) bool {
		switch node := at.Node().(type) {
		case *ast.FuncLit:
			return slices.ContainsFunc(c.sitesOf(at), func(site cursor) bool { return c.roleAt(site) == called })
		case *ast.CallExpr:
			found = found || (c.waits(node) || c.addsToOuterList(node, loop) || c.callsLocalHelper(node)) && search.finds(at)
		}
		return !found
	})
	return found
}

// waits reports whether a call is of an await or a yield, or is handed one.
func (c *checker) waits(call *ast.CallExpr) bool {
	return slices.ContainsFunc(append([]ast.Expr{call.Fun}, call.Args...), func(e ast.Expr) bool {
		return isAwait(c.info.TypeOf(e)) || isYield(c.info.TypeOf(e))
	})
}

func (c *checker) addsToOuterList(call *ast.CallExpr, loop cursor) bool {
	if !isBuiltin(typeutil.Callee(c.info, call), "append") {
		return false
	}
	list, ok := ast.Unparen(call.Args[0]).(*ast.Ident)
	slice, isSlice := underlying[*types.Slice](c.info.TypeOf(call))
	return ok && isSlice && isInstruction(slice.Elem()) && c.objectOf(list).Pos() < loop.Node().Pos()
}

// callsLocalHelper reports whether a call is of a function literal that waits.
func (c *checker) callsLocalHelper(call *ast.CallExpr) bool {
	if literal, ok := c.onlyValue(c.objectOf(call.Fun)); ok && !isInstruction(c.info.TypeOf(call)) {
		for inner := range literal.Preorder((*ast.CallExpr)(nil)) {
			if functionAround(inner) == literal && c.waits(inner.Node().(*ast.CallExpr)) {
				return true
			}
		}
	}
	return false
}

// A stepSearch looks for a save step in some code, and in the package's functions and variables that it names.
type stepSearch struct {
	*checker
	seen map[types.Object]bool
}

func (s stepSearch) finds(code cursor) (found bool) {
	code.Inspect(nil, func(at cursor) bool {
		switch node := at.Node().(type) {
		case *ast.CallExpr:
			if s.beginsAnotherScript(node) {
				return false
			}
		case *ast.Ident:
			found = found || s.findsIn(s.objectOf(node))
		}
		return !found
	})
	return found
}

func (s stepSearch) findsIn(object types.Object) bool {
	if isSaveStep(object) {
		return true
	}
	declaration, declared := s.declarations[object]
	if !declared || s.seen[object] || !mayHoldSteps(object.Type()) {
		return false
	}
	s.seen[object] = true
	if _, ok := declaration.Parent().Node().(*ast.FuncDecl); ok {
		return s.finds(declaration.Parent())
	}
	value, ok := s.onlyValue(object)
	return ok && s.finds(value)
}

func mayHoldSteps(t types.Type) bool { return isInstruction(t) || hasUnderlying[*types.Signature](t) }

// beginsAnotherScript reports whether the steps in a call have a Progress or a task of their own.
func (s stepSearch) beginsAnotherScript(call *ast.CallExpr) bool {
	callee := typeutil.Callee(s.info, call)
	task, ok := underlying[*types.Pointer](s.info.TypeOf(call))
	return isFunction(callee, savePath, "Run") || ok && isNamed(task.Elem(), coPath, "Task")
}
