package covet

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// checkValue reports a save.Value on a field that the game saves too, if later code changes that field.
// A load first gives the field its saved value. The Value then puts back the older one that it stored.
func (c *checker) checkValue(at cursor, call *ast.CallExpr) {
	target := c.fieldRestoredBy(call)
	if target == nil || !c.isSavedField(target) {
		return
	}
	v := savedValue{c, at, c.objectOf(target)}
	for _, use := range c.uses[v.field] {
		if write, ok := c.writeThrough(use); ok && v.undoes(write) {
			place := c.Fset.Position(write.Node().Pos())
			c.report(call.Args[1], fmt.Sprintf("%s is saved by itself and changes later, at %s:%d, so after a load this Value puts an old value back: "+
				"use save.Step, or a Value on a variable of the script's own", types.ExprString(target), filepath.Base(place.Filename), place.Line))
			return
		}
	}
}

// restoredBy returns the pointer that a call of save.Value is given, or nil for any other call.
func (c *checker) restoredBy(call *ast.CallExpr) ast.Expr {
	if !isFunction(typeutil.Callee(c.info, call), savePath, "Value") || len(call.Args) < 2 {
		return nil
	}
	return call.Args[1]
}

// fieldRestoredBy returns the x.f of a call of save.Value on &x.f, or nil.
func (c *checker) fieldRestoredBy(call *ast.CallExpr) ast.Expr {
	if address, ok := ast.Unparen(c.restoredBy(call)).(*ast.UnaryExpr); ok && address.Op == token.AND {
		return address.X
	}
	return nil
}

// writeThrough returns the expression that is written, if a use of a field writes the field or a part of it.
func (c *checker) writeThrough(use cursor) (write cursor, ok bool) {
	for placeOf(use) == edge.SelectorExpr_X || placeOf(use) == edge.IndexExpr_X {
		use = use.Parent()
	}
	// An address that is handed to other code is often only read. The library's instructions write through theirs.
	return use, isWrite(use) && (!isAddressed(use) || inLibrary(c.calleeGiven(use.Parent())) && isInstruction(c.info.TypeOf(use.Parent().Parent().Node().(ast.Expr))))
}

// A savedValue is one call of save.Value on a saved field.
type savedValue struct {
	*checker
	call  cursor
	field types.Object
}

// undoes reports whether a load would undo a write to the field. The write must come after the Value,
// and the loaded script must not make it again, as it does with code that is outside any step.
func (v savedValue) undoes(write cursor) bool {
	if v.inValueOfTheField(write) {
		return false
	}
	scope := v.stepAround(v.call) // The record of a Value is dropped when the step around it ends.
	for step := range scope.Preorder((*ast.CallExpr)(nil)) {
		if step.Node().Pos() > v.call.Node().End() && slices.ContainsFunc(v.saveStepsReached(step), func(later cursor) bool { return v.reaches(later, write) }) {
			return true
		}
	}
	// Elsewhere the order is unknown, and a plain assignment may well be the answer that the Value waits for.
	// But code that adds to the field is meant to run at any time.
	isRepeated := v.waiterOf(functionAround(write)) != nil && v.stepAround(write) == outermost(write)
	return v.accumulates(write) && !v.reaches(outermost(v.call), write) && !v.setsUp(write) && !isRepeated
}

// inValueOfTheField reports whether a write is part of a Value on this same field, which stores what the write leaves.
func (v savedValue) inValueOfTheField(write cursor) bool {
	return slices.ContainsFunc(v.uses[v.field], func(use cursor) bool {
		value := use.Parent().Parent()
		call, ok := value.Node().(*ast.CallExpr)
		return ok && v.fieldRestoredBy(call) == use.Node() && v.reaches(value, write)
	})
}

// accumulates reports whether a write makes the field's new value from its old one.
func (v savedValue) accumulates(write cursor) bool {
	switch statement := write.Parent().Node().(type) {
	case *ast.IncDecStmt:
		return true
	case *ast.AssignStmt:
		value, ok := assignedTo(write)
		return statement.Tok != token.ASSIGN || ok && slices.ContainsFunc(v.uses[v.field], value.Contains)
	}
	return false
}

// stepAround returns the innermost call of a save step around this place, or else the file's declaration that holds it.
func (c *checker) stepAround(at cursor) cursor {
	for call := range at.Parent().Enclosing((*ast.CallExpr)(nil)) {
		if isSaveStep(typeutil.Callee(c.info, call.Node().(*ast.CallExpr))) {
			return call
		}
	}
	return outermost(at)
}

// reaches reports whether a node is in some code, or in the package's functions that the code names.
func (c *checker) reaches(code, node cursor) (found bool) {
	c.visitReached(code, func(at cursor) bool {
		found = found || at == node
		return !found
	})
	return found
}
