package covet

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// checkDropped reports an instruction or a routine that is built by a statement of its own.
func (c *checker) checkDropped(at cursor, call *ast.CallExpr) {
	if place := placeOf(at); place != edge.ExprStmt_X && place != edge.GoStmt_Call && place != edge.DeferStmt_Call {
		return
	}
	// A generic function that returns a T, such as a stack's Pop, builds nothing.
	if callee, ok := typeutil.Callee(c.info, call).(*types.Func); ok && matches(callee.Origin().Signature().Results(), isTypeParameter) {
		return
	}
	const ifMeant = "; to drop it on purpose, assign it to _"
	switch t := c.info.TypeOf(call); {
	case isInstruction(t):
		c.report(call, "this instruction is built and dropped, so it never runs: await it, yield it or Play it"+ifMeant,
			c.waitFix(at.Parent(), call, "")...)
	case isRoutine(t):
		c.report(call, "this routine is built and dropped, so it never runs: Start it, or await or yield wait.For of it"+ifMeant,
			c.waitFix(at.Parent(), call, "For")...)
	}
}

func isTypeParameter(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}
