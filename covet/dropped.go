package covet

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

const (
	droppedInstruction = "this instruction is built and dropped, so it never runs: await it, yield it or Play it"
	droppedRoutine     = "this routine is built and dropped, so it never runs: Start it, or await or yield wait.For of it"
	droppedPlay        = "an Animator's Play only builds an instruction, and this one is dropped: await it, yield it or pass it to a Group's Play"
	ifMeant            = "; to drop it on purpose, assign it to _"
)

// checkDropped reports an instruction or a routine that is built by a statement of its own.
func (c *checker) checkDropped(at cursor, call *ast.CallExpr) {
	if place := placeOf(at); place != edge.ExprStmt_X && place != edge.GoStmt_Call && place != edge.DeferStmt_Call {
		return
	}
	// A generic function that returns a T, such as a stack's Pop, builds nothing.
	callee, isDeclared := typeutil.Callee(c.info, call).(*types.Func)
	if isDeclared && matches(callee.Origin().Signature().Results(), isTypeParameter) {
		return
	}
	switch t := c.info.TypeOf(call); {
	case isDeclared && pathOf(callee) == animPath && callee.Name() == "Play":
		c.report(call, droppedPlay+ifMeant) // No fix waits for it, since a caller who wrote this most likely wants to go on.
	case isInstruction(t):
		c.report(call, droppedInstruction+ifMeant, c.droppedFix(at, call, "")...)
	case isInstructionAndError(t):
		c.report(call, droppedInstruction+ifMeant)
	case isRoutine(t):
		c.report(call, droppedRoutine+ifMeant, c.droppedFix(at, call, "For")...)
	}
}

// droppedFix waits for what a call builds, if the statement is sure to do nothing as it stands.
// A user's function may act at once, as Play(step).UntilDone() does, and then a wait would change the timing.
func (c *checker) droppedFix(at cursor, call *ast.CallExpr, constructor string) []analysis.SuggestedFix {
	if callee := typeutil.StaticCallee(c.info, call); callee == nil || !inLibrary(callee) {
		return nil
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		if _, isCall := ast.Unparen(method.X).(*ast.CallExpr); isCall && pathOf(c.objectOf(method)) == coPath {
			return nil
		}
	}
	return c.waitFix(at.Parent(), call, constructor)
}

func isInstructionAndError(t types.Type) bool {
	results, ok := t.(*types.Tuple)
	return ok && matches(results, isInstruction, isError)
}

func isTypeParameter(t types.Type) bool {
	_, ok := types.Unalias(t).(*types.TypeParam)
	return ok
}
