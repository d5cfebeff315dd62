package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"
)

// This file is what covet knows of Ebitengine: which conditions are true in just the frame of a press.

const inpututilPath = "github.com/hajimehoshi/ebiten/v2/inpututil"

// pressesOfFunction is pressesOf for the result of a func() bool.
func (c *checker) pressesOfFunction(e cursor, wanted bool) []string {
	if function, ok := c.functionNamedBy(e); ok {
		if result, ok := onlyResult(function); ok {
			return c.pressesOf(result, wanted)
		}
	}
	return nil
}

// pressesOf returns the calls of "just pressed" functions, as text, of which any one is enough to give a condition the wanted value.
func (c *checker) pressesOf(condition cursor, wanted bool) []string {
	seen := map[cursor]bool{} // A helper may call itself.
	var find func(e cursor, wanted bool) []string
	find = func(e cursor, wanted bool) []string {
		if seen[e] {
			return nil
		}
		seen[e] = true
		first, _ := e.FirstChild()
		last, _ := e.LastChild()
		switch node := e.Node().(type) {
		case *ast.ParenExpr:
			return find(first, wanted)
		case *ast.UnaryExpr:
			if node.Op == token.NOT {
				return find(first, !wanted)
			}
		case *ast.BinaryExpr:
			switch {
			case node.Op == token.LOR && wanted, node.Op == token.LAND && !wanted:
				return slices.Concat(find(first, wanted), find(last, wanted))
			case types.ExprString(node.Y) != "0":
			case node.Op == token.GTR, node.Op == token.NEQ: // as in len(inpututil.AppendJustPressedKeys(nil)) > 0
				return find(first, wanted)
			case node.Op == token.EQL:
				return find(first, !wanted)
			}
		case *ast.CallExpr:
			switch callee := typeutil.Callee(c.info, node); {
			case isBuiltin(callee, "len"):
				return find(last, wanted)
			case isJustPressed(callee) && wanted && !c.readsLocal(e):
				return []string{types.ExprString(node)}
			}
			if result, ok := c.sourceOf(e); ok {
				return find(result, wanted)
			}
		}
		return nil
	}
	return find(condition, wanted)
}

func isJustPressed(callee types.Object) bool {
	return pathOf(callee) == inpututilPath && (strings.Contains(callee.Name(), "JustPressed") || strings.Contains(callee.Name(), "JustReleased"))
}

// readsLocal reports whether an expression reads a function's variable, and so may ask for another key each time.
// A receiver does not count, so a key that is kept in a field is taken to be one key.
func (c *checker) readsLocal(e cursor) bool {
	for name := range e.Preorder((*ast.Ident)(nil)) {
		if variable, ok := c.objectOf(name.Node().(*ast.Ident)).(*types.Var); ok && (variable.Kind() == types.LocalVar || variable.Kind() == types.ParamVar) {
			return true
		}
	}
	return false
}
