package covet

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"
)

// A cursor is a node that knows its place in the syntax tree.
type cursor = inspector.Cursor

// An index says where a package declares and uses each thing.
type index struct {
	info         *types.Info
	declarations map[types.Object]cursor
	uses         map[types.Object][]cursor // a use of a field or a method is the whole selector
}

func newIndex(root cursor, info *types.Info) index {
	x := index{info, map[types.Object]cursor{}, map[types.Object][]cursor{}}
	for at := range root.Preorder((*ast.Ident)(nil)) {
		name := at.Node().(*ast.Ident)
		if object := info.Defs[name]; object != nil {
			x.declarations[object] = at
		} else if object := x.objectOf(name); object != nil {
			if placeOf(at) == edge.SelectorExpr_Sel {
				at = at.Parent()
			}
			x.uses[object] = append(x.uses[object], at)
		}
	}
	return x
}

// objectOf returns what a name or a selector stands for, or nil. All instances of a generic thing are one.
func (x index) objectOf(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		return x.objectOf(e.Sel)
	case *ast.Ident:
		switch object := x.info.ObjectOf(e).(type) {
		case *types.Var:
			return object.Origin()
		case *types.Func:
			return object.Origin()
		default:
			return object
		}
	}
	return nil
}

// isWritten reports whether the package may change a variable or a field after it is declared.
func (x index) isWritten(object types.Object) bool {
	for _, use := range x.uses[object] {
		if isWrite(use) {
			return true
		}
	}
	return false
}

func isWrite(use cursor) bool {
	place := placeOf(use)
	return place == edge.AssignStmt_Lhs || place == edge.IncDecStmt_X || isAddressed(use)
}

func isAddressed(use cursor) bool {
	operation, ok := use.Parent().Node().(*ast.UnaryExpr)
	return ok && operation.Op == token.AND
}

// onlyValue returns the expression that a variable is given, if there is just one.
func (x index) onlyValue(object types.Object) (value cursor, ok bool) {
	declaration, declared := x.declarations[object]
	if !declared {
		return value, false
	}
	value, ok = assignedTo(declaration)
	for _, use := range x.uses[object] {
		if !isWrite(use) {
			continue
		}
		if ok || placeOf(declaration) != edge.ValueSpec_Names {
			return value, false
		}
		if value, ok = assignedTo(use); !ok {
			return value, false
		}
	}
	return value, ok
}

// assignedTo returns the right side that goes with a name on the left.
func assignedTo(name cursor) (value cursor, ok bool) {
	place, i := name.ParentEdge()
	switch parent := name.Parent().Node().(type) {
	case *ast.AssignStmt:
		if place == edge.AssignStmt_Lhs && len(parent.Lhs) == len(parent.Rhs) {
			return name.Parent().ChildAt(edge.AssignStmt_Rhs, i), true
		}
	case *ast.ValueSpec:
		if place == edge.ValueSpec_Names && len(parent.Names) == len(parent.Values) {
			return name.Parent().ChildAt(edge.ValueSpec_Values, i), true
		}
	}
	return value, false
}

// variableOf returns the variable of the same function that holds value and nothing else, or nil.
func (x index) variableOf(value cursor) types.Object {
	var name ast.Expr
	switch place, i := value.ParentEdge(); place {
	case edge.AssignStmt_Rhs:
		name = value.Parent().Node().(*ast.AssignStmt).Lhs[i]
	case edge.ValueSpec_Values:
		name = value.Parent().Node().(*ast.ValueSpec).Names[i]
	}
	object := x.objectOf(name)
	if only, ok := x.onlyValue(object); !ok || only != value || functionAround(x.declarations[object]) != functionAround(value) {
		return nil
	}
	return object
}

// functionNamedBy returns the function of this package that an expression stands for: a literal,
// a declared function or method, or the only value of a variable.
func (x index) functionNamedBy(e cursor) (function cursor, ok bool) {
	object := x.objectOf(e.Node().(ast.Expr))
	if declaration, declared := x.declarations[object]; declared && placeOf(declaration) == edge.FuncDecl_Name {
		return declaration.Parent(), bodyOf(declaration.Parent()) != nil
	}
	if value, ok := x.onlyValue(object); ok {
		e = value
	}
	_, ok = e.Node().(*ast.FuncLit)
	return e, ok
}

// sourceOf returns the expression that gives e its value, if e is a variable with one value, or a call of a function with one return.
func (x index) sourceOf(e cursor) (source cursor, ok bool) {
	if _, isCall := e.Node().(*ast.CallExpr); !isCall {
		return x.onlyValue(x.objectOf(e.Node().(ast.Expr)))
	}
	if function, ok := x.functionNamedBy(e.ChildAt(edge.CallExpr_Fun, -1)); ok {
		return onlyResult(function)
	}
	return source, false
}

// onlyResult returns the expression that a function returns, if it has one return, of one value.
func onlyResult(function cursor) (result cursor, ok bool) {
	for at := range function.Preorder((*ast.ReturnStmt)(nil)) {
		if functionAround(at) != function {
			continue
		}
		if ok || len(at.Node().(*ast.ReturnStmt).Results) != 1 {
			return result, false
		}
		result, ok = at.FirstChild()
	}
	return result, ok
}

// visitReached calls visit for each node of some code, as Inspect does. It goes on into the package's functions that
// the code names, and into the only values of its variables that hold an instruction or a function.
func (x index) visitReached(code cursor, visit func(cursor) (lookInside bool)) {
	seen := map[types.Object]bool{}
	for queue := []cursor{code}; len(queue) > 0; queue = queue[1:] {
		queue[0].Inspect(nil, func(at cursor) bool {
			name, isName := at.Node().(*ast.Ident)
			if !isName {
				return visit(at)
			}
			object := x.objectOf(name)
			if declaration, declared := x.declarations[object]; declared && !seen[object] && mayHoldCode(object.Type()) {
				seen[object] = true
				if placeOf(declaration) == edge.FuncDecl_Name {
					queue = append(queue, declaration.Parent())
				} else if value, ok := x.onlyValue(object); ok {
					queue = append(queue, value)
				}
			}
			return visit(at)
		})
	}
}

func mayHoldCode(t types.Type) bool { return isInstruction(t) || hasUnderlying[*types.Signature](t) }

func placeOf(at cursor) edge.Kind {
	place, _ := at.ParentEdge()
	return place
}

// functionAround returns the nearest function that holds at. Outside any, that is the file.
func functionAround(at cursor) cursor {
	for function := range at.Parent().Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil), (*ast.File)(nil)) {
		return function
	}
	return at
}

// outermost returns the declaration of the file that holds at.
func outermost(at cursor) cursor {
	for placeOf(at) != edge.File_Decls {
		at = at.Parent()
	}
	return at
}
