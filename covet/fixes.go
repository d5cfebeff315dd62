package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
)

func replace(from, to token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: from, End: to, NewText: []byte(text)}
}

func oneFix(message string, edits ...analysis.TextEdit) []analysis.SuggestedFix {
	return []analysis.SuggestedFix{{Message: message, TextEdits: edits}}
}

// waitFix makes a statement into a wait for step, which is a part of it. If constructor is not "",
// step is first passed to that function of package wait. It gives no fix where the result might not compile.
func (c *checker) waitFix(statement cursor, step ast.Expr, constructor string) []analysis.SuggestedFix {
	waiter := c.waiterOf(functionAround(statement))
	if _, ok := statement.Node().(*ast.ExprStmt); !ok || waiter == nil || !c.isInScope(waiter, step.Pos()) {
		return nil
	}
	before, after := waiter.Name()+"(", ")"
	if constructor != "" {
		name, ok := c.waitPackageName(statement)
		if !ok {
			return nil
		}
		before, after = before+name+"."+constructor+"(", "))"
	}
	if !isAwait(waiter.Type()) {
		body, ok := c.returnBlock(statement)
		if !ok {
			return nil
		}
		before, after = "if !"+before, after+body
	}
	whole := statement.Node()
	return oneFix("Wait with "+waiter.Name(), replace(whole.Pos(), step.Pos(), before), replace(step.End(), whole.End(), after))
}

// returnBlock returns the body of an if that takes the place of statement, and leaves the coroutine.
// There is none where that might skip a clean-up.
func (c *checker) returnBlock(statement cursor) (text string, ok bool) {
	place := placeOf(statement)
	standsAlone := place == edge.BlockStmt_List || place == edge.CaseClause_Body || place == edge.CommClause_Body
	indent := strings.Repeat("\t", c.Fset.PositionFor(statement.Node().Pos(), false).Column-1)
	ok = standsAlone && isRoutine(c.signatureOf(functionAround(statement))) && !c.mayCleanUpAfter(statement)
	return " {\n" + indent + "\treturn\n" + indent + "}", ok
}

// waitPackageName returns the name that package wait has at this place, if it has one.
func (c *checker) waitPackageName(at cursor) (name string, ok bool) {
	for _, spec := range outermost(at).Parent().Node().(*ast.File).Imports {
		if imported := c.info.PkgNameOf(spec); imported != nil && imported.Imported().Path() == waitPath {
			return imported.Name(), c.isInScope(imported, at.Node().Pos())
		}
	}
	return "", false
}

func (c *checker) isInScope(object types.Object, pos token.Pos) bool {
	_, found := c.Pkg.Scope().Innermost(pos).LookupParent(object.Name(), pos)
	return found == object
}
