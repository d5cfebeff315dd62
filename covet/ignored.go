package covet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/cfg"
)

// checkIgnoredYields reports the calls of a function's yield after which a stopped task would run on.
func (c *checker) checkIgnoredYields(function cursor) {
	yield := c.waiterOf(function)
	if yield == nil || isAwait(yield.Type()) {
		return
	}
	uses := slices.Clone(c.uses[yield])
	for i := 0; i < len(uses); i++ {
		use := uses[i]
		// A local helper that returns what yield does is a yield too.
		if helper := functionAround(use); helper != function && isReturnedCall(use) {
			uses = append(uses, slices.DeleteFunc(c.sitesOf(helper), func(site cursor) bool { return slices.Contains(uses, site) })...)
		}
		c.checkPassedYield(use, function)
		statement, ok := callStatement(use)
		if !ok || !c.goesOnAfter(statement, function, map[cursor]bool{}) {
			continue
		}
		call := use.Parent().Node()
		var fixes []analysis.SuggestedFix
		if body, ok := c.returnBlock(statement); ok && functionAround(statement) == function {
			fixes = oneFix("Return when stopped", replace(call.Pos(), call.Pos(), "if !"), replace(call.End(), call.End(), body))
		}
		c.report(call, fmt.Sprintf("the result of %s is ignored, so the code after it runs in a stopped task: "+
			"return when it is false and defer any clean-up, or use co.Script; if that is meant, write _ = before it", types.ExprString(use.Node().(ast.Expr))), fixes...)
	}
}

// checkPassedYield reports a statement such as sub(yield) that has more code after it. When the task is stopped
// inside sub, sub returns as if it had finished, and the generator does not learn of the stop.
func (c *checker) checkPassedYield(use, generator cursor) {
	statement := use.Parent().Parent()
	if placeOf(use) != edge.CallExpr_Args || placeOf(use.Parent()) != edge.ExprStmt_X || !c.returnsWhenStopped(use) ||
		!c.goesOnAfter(statement, generator, map[cursor]bool{}) {
		return
	}
	call := use.Parent().Node().(*ast.CallExpr)
	remedy := "yield wait.For of it and return when that is false, or use co.Script"
	var fixes []analysis.SuggestedFix
	if t := c.info.TypeOf(call.Fun); isRoutine(t) && (t == t.Underlying() || isNamed(t, "iter", "Seq")) {
		fixes = c.waitFix(statement, call.Fun, "For")
	} else if isBool(c.info.TypeOf(call)) {
		remedy = "return when its result is false, or use co.Script"
	}
	c.report(call, fmt.Sprintf("%s returns when the task is stopped too, so the code after it runs in a stopped task: %s",
		types.ExprString(call.Fun), remedy), fixes...)
}

// returnsWhenStopped reports whether the function that is given a yield at this place seems to call it, and to return when it is false.
// A function of this package is exempt if it only stores the yield, or if it has a panic, which may be its way to stop.
func (c *checker) returnsWhenStopped(argument cursor) bool {
	call := argument.Parent().Node().(*ast.CallExpr)
	signature, ok := underlying[*types.Signature](c.info.TypeOf(call.Fun))
	_, i := argument.ParentEdge()
	if !ok || i >= signature.Params().Len() || !isYield(signature.Params().At(i).Type()) {
		return false
	}
	callee, ok := c.functionNamedBy(argument.Parent().ChildAt(edge.CallExpr_Fun, -1))
	if !ok {
		return true
	}
	for name := range callee.Preorder((*ast.Ident)(nil)) {
		if object := c.objectOf(name.Node().(*ast.Ident)); isBuiltin(object, "panic") || isFunction(object, "runtime", "Goexit") {
			return false
		}
	}
	return slices.ContainsFunc(c.uses[c.waiterOf(callee)], func(use cursor) bool {
		return placeOf(use) == edge.CallExpr_Fun || placeOf(use) == edge.CallExpr_Args
	})
}

func isReturnedCall(function cursor) bool {
	if placeOf(function) != edge.CallExpr_Fun {
		return false
	}
	statement, ok := function.Parent().Parent().Node().(*ast.ReturnStmt)
	return ok && len(statement.Results) == 1
}

// callStatement returns the statement that calls a function and ignores its results.
func callStatement(function cursor) (statement cursor, ok bool) {
	if placeOf(function) != edge.CallExpr_Fun || placeOf(function.Parent()) != edge.ExprStmt_X {
		return statement, false
	}
	return function.Parent().Parent(), true
}

func isCallStatement(function cursor) bool {
	_, ok := callStatement(function)
	return ok
}

// goesOnAfter reports whether code can run after a statement, in its own function or in one up to generator that calls that.
func (c *checker) goesOnAfter(statement, generator cursor, seen map[cursor]bool) bool {
	function := functionAround(statement)
	if codeFollows(statement.Node(), bodyOf(function)) {
		return true
	}
	if function == generator || seen[function] {
		return false
	}
	seen[function] = true
	return slices.ContainsFunc(c.sitesOf(function), func(site cursor) bool {
		caller, ok := callStatement(site)
		return ok && c.goesOnAfter(caller, generator, seen)
	})
}

func bodyOf(function cursor) *ast.BlockStmt {
	if literal, ok := function.Node().(*ast.FuncLit); ok {
		return literal.Body
	}
	return function.Node().(*ast.FuncDecl).Body
}

func codeFollows(statement ast.Node, body *ast.BlockStmt) bool {
	home, rest := blockOf(statement, body)
	return home != nil && (slices.ContainsFunc(rest, doesSomething) ||
		slices.ContainsFunc(blocksAfter(home), func(block *cfg.Block) bool { return slices.ContainsFunc(block.Nodes, doesSomething) }))
}

// doesSomething is false only for a return that calls nothing.
func doesSomething(node ast.Node) bool {
	if _, ok := node.(*ast.ReturnStmt); !ok {
		return true
	}
	for part := range ast.Preorder(node) {
		if _, ok := part.(*ast.CallExpr); ok {
			return true
		}
	}
	return false
}
