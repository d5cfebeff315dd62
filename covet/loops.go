package covet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// A loaded script counts its way back through a loop, so the loop must take the same turns as it did before the save.

const turnsGoWrong = "which a load finds as it was at the save, so turns are repeated or lost: use save.While"

// checkMapRange reports a range over a map with a save step that has one name for different keys.
// Steps that are named by the key are found again in any order.
func (c *checker) checkMapRange(at cursor, loop *ast.RangeStmt) {
	if loop.Key == nil || !c.isInMapOrder(loop.X) {
		return
	}
	if slices.ContainsFunc(c.saveStepsOf(at), func(step cursor) bool { return !c.mayNameTheKey(step.ChildAt(edge.CallExpr_Args, 0), at) }) {
		c.report(header(loop, loop.Body), "a save step is in a range over a map, whose order is different after a load, "+
			"so turns are repeated or lost: name the step by the key, or range over slices.Sorted(maps.Keys(m))")
	}
}

// mayNameTheKey reports whether a step's name may be made from the key or the value of a range.
// Outside the loop, in a helper, any name but a constant may be.
func (c *checker) mayNameTheKey(name, loop cursor) bool {
	if !loop.Contains(name) {
		return c.info.Types[name.Node().(ast.Expr)].Value == nil
	}
	statement := loop.Node().(*ast.RangeStmt)
	for part := range name.Preorder((*ast.Ident)(nil)) {
		object := c.objectOf(part.Node().(*ast.Ident))
		if object != nil && (object == c.objectOf(statement.Key) || object == c.objectOf(statement.Value)) {
			return true
		}
		if value, ok := c.onlyValue(object); ok && loop.Contains(value) && value.Node().End() <= name.Node().Pos() && c.mayNameTheKey(value, loop) {
			return true
		}
	}
	return false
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

// checkLoopCondition reports a for with a save step whose condition reads the game's state.
func (c *checker) checkLoopCondition(at cursor, loop *ast.ForStmt) {
	if loop.Cond == nil || c.saveStepsOf(at) == nil {
		return
	}
	if state := (condition{checker: c, loop: at}).stateIn(loop.Cond); state != nil {
		c.report(header(loop, loop.Body), fmt.Sprintf("a save step is in a for whose condition reads %s, %s", types.ExprString(state), turnsGoWrong))
	}
}

// checkLoopExits reports each break or return that leaves a loop with a save step, when the game's state decides on it.
func (c *checker) checkLoopExits(loop cursor) {
	if c.saveStepsOf(loop) == nil {
		return
	}
	statement, isFor := loop.Node().(*ast.ForStmt)
	goesOn := condition{checker: c, loop: loop, isOptional: !isFor || statement.Cond != nil}
	for exit := range loop.Preorder((*ast.BranchStmt)(nil), (*ast.ReturnStmt)(nil)) {
		if !c.leaves(exit, loop) {
			continue
		}
		for _, guard := range guardsOf(exit, loop) {
			if state := goesOn.stateIn(guard); state != nil {
				c.report(state, fmt.Sprintf("a save step is in a loop that ends on %s, %s", types.ExprString(state), turnsGoWrong))
				break
			}
		}
	}
}

// leaves reports whether a return or a branch statement ends the loop. Of the loops with a save step
// that one statement ends, only the innermost counts, so that the statement is reported once.
func (c *checker) leaves(exit, loop cursor) bool {
	branch, isBranch := exit.Node().(*ast.BranchStmt)
	if functionAround(exit) != functionAround(loop) || isBranch && branch.Tok != token.BREAK {
		return false
	}
	for outer := range exit.Enclosing((*ast.ForStmt)(nil), (*ast.RangeStmt)(nil), (*ast.SwitchStmt)(nil), (*ast.TypeSwitchStmt)(nil), (*ast.SelectStmt)(nil)) {
		if outer == loop {
			return true
		}
		if isLoop(outer.Node()) && c.saveStepsOf(outer) != nil || isBranch && c.isTargetOf(branch, outer) {
			break
		}
	}
	return false
}

// isTargetOf reports whether a break that has come as far as this enclosing statement ends there.
func (c *checker) isTargetOf(branch *ast.BranchStmt, statement cursor) bool {
	labeled, ok := statement.Parent().Node().(*ast.LabeledStmt)
	return branch.Label == nil || ok && c.objectOf(labeled.Label) == c.objectOf(branch.Label)
}

func isLoop(node ast.Node) bool {
	_, isFor := node.(*ast.ForStmt)
	_, isRange := node.(*ast.RangeStmt)
	return isFor || isRange
}

// guardsOf returns what is tested by the innermost if or switch that a statement is in, within the loop.
// An outer one is left out, since it does not decide alone: it may only enclose the test of a yield.
func guardsOf(statement, loop cursor) (guards []ast.Expr) {
	for at := statement; at != loop; at = at.Parent() {
		switch node := at.Node().(type) {
		case *ast.IfStmt:
			return append(guards, node.Cond)
		case *ast.CaseClause:
			guards = append(guards, node.List...)
		case *ast.SwitchStmt:
			if node.Tag != nil {
				guards = append(guards, node.Tag)
			}
			return guards
		}
	}
	return nil
}

// saveStepsOf returns the outermost save steps that a loop waits for, or adds to a list.
// A step that the loop starts as a task, or stores for later, is no part of the loop.
func (c *checker) saveStepsOf(loop cursor) (steps []cursor) {
	loop.Inspect(nil, func(at cursor) bool {
		switch node := at.Node().(type) {
		case *ast.FuncLit:
			return slices.ContainsFunc(c.sitesOf(at), func(site cursor) bool { return c.roleAt(site) == called })
		case *ast.CallExpr:
			if c.waits(node) || c.addsToOuterList(node, loop) || c.callsLocalHelper(node) {
				steps = append(steps, c.saveStepsReached(at)...)
				return false
			}
		}
		return true
	})
	return steps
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

// saveStepsReached returns the outermost save steps in some code, and in the package's functions and variables that it names.
func (c *checker) saveStepsReached(code cursor) (steps []cursor) {
	c.visitReached(code, func(at cursor) bool {
		call, ok := at.Node().(*ast.CallExpr)
		if ok && isSaveStep(typeutil.Callee(c.info, call)) {
			steps = append(steps, at)
			return false
		}
		return !ok || !c.beginsAnotherScript(call)
	})
	return steps
}

// beginsAnotherScript reports whether the steps in a call have a Progress or a task of their own.
func (c *checker) beginsAnotherScript(call *ast.CallExpr) bool {
	callee := typeutil.Callee(c.info, call)
	task, ok := underlying[*types.Pointer](c.info.TypeOf(call))
	return isFunction(callee, savePath, "Run") || ok && isNamed(task.Elem(), coPath, "Task")
}
