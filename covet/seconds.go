package covet

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/types/typeutil"
)

// checkSeconds reports wait.Seconds(float64(d)), which waits a second for each nanosecond of d.
func (c *checker) checkSeconds(call *ast.CallExpr) {
	if !isFunction(typeutil.Callee(c.info, call), waitPath, "Seconds") {
		return
	}
	argument := call.Args[0]
	c.checkLostFraction(argument, "write a decimal, such as 0.5")
	if method, ok := c.smallerUnit(argument); ok {
		c.report(call, "this waits a second for each of a Duration's "+method+": pass the Duration itself to wait.Duration")
		return
	}
	u := &units{checker: c, known: map[types.Object]bool{}}
	if !u.isNanoseconds(argument) {
		return
	}
	var fixes []analysis.SuggestedFix
	selector, qualified := call.Fun.(*ast.SelectorExpr)
	if d, ok := c.converted(argument); ok && qualified && !u.guessed && isDuration(c.info.TypeOf(d)) {
		fixes = oneFix("Use Duration", replace(selector.Sel.Pos(), d.Pos(), "Duration("), replace(d.End(), call.End(), ")"))
	}
	c.report(call, "a Duration converts to nanoseconds, so this waits a billion times too long: pass it to wait.Duration", fixes...)
}

// smallerUnit returns the method's name if e is float64(d.Milliseconds()), or the like.
func (c *checker) smallerUnit(e ast.Expr) (method string, ok bool) {
	operand, _ := c.converted(e)
	if call, ok := ast.Unparen(operand).(*ast.CallExpr); ok {
		callee := typeutil.StaticCallee(c.info, call)
		if isDurationMethod(callee) && slices.Contains([]string{"Milliseconds", "Microseconds", "Nanoseconds"}, callee.Name()) {
			return callee.Name(), true
		}
	}
	return "", false
}

func isDurationMethod(f *types.Func) bool {
	return f != nil && f.Signature().Recv() != nil && isDuration(f.Signature().Recv().Type())
}

// units tells a length of time from a count. The type does not, since left / time.Second is a Duration too.
type units struct {
	*checker
	known   map[types.Object]bool // whether each thing so far holds nanoseconds
	guessed bool                  // some value comes from out of sight, and was taken at its type's word
}

// isNanoseconds reports whether a number is a Duration that has at most been scaled a little, and not to another unit.
func (u *units) isNanoseconds(e ast.Expr) bool {
	if inner, ok := u.converted(e); ok {
		return u.isNanoseconds(inner)
	}
	switch e := ast.Unparen(e).(type) {
	case *ast.BinaryExpr:
		switch e.Op {
		case token.MUL:
			return u.isNanoseconds(e.X) && u.keepsUnit(e.Y) || u.keepsUnit(e.X) && u.isNanoseconds(e.Y)
		case token.QUO, token.SHR:
			return u.isNanoseconds(e.X) && u.keepsUnit(e.Y)
		}
		return u.isNanoseconds(e.X) || u.isNanoseconds(e.Y)
	case *ast.CallExpr:
		return isDuration(u.info.TypeOf(e)) && u.returnsNanoseconds(e)
	}
	object := u.objectOf(e)
	if bare, _ := u.isBare(e); !bare && isDuration(u.info.TypeOf(e)) {
		return u.holdsNanoseconds(object)
	}
	// A plain number is followed only backward, so this ends.
	value, ok := u.onlyValue(object)
	return ok && value.Node().End() <= e.Pos() && u.isNanoseconds(value.Node().(ast.Expr))
}

// keepsUnit reports whether a factor is a constant too near 1 to change the unit, or a count such as time.Duration(n).
func (u *units) keepsUnit(factor ast.Expr) bool {
	if value, ok := u.constantOf(factor); ok {
		return value > 1e-3 && value < 1e3
	}
	count, ok := u.converted(factor)
	return ok && isDuration(u.info.TypeOf(factor)) && !u.isNanoseconds(count)
}

func (u *units) returnsNanoseconds(call *ast.CallExpr) bool {
	callee := typeutil.Callee(u.info, call)
	if isBuiltin(callee, "min") || isBuiltin(callee, "max") {
		return u.allNanoseconds(call.Args)
	}
	f, ok := callee.(*types.Func)
	if !ok {
		return u.holdsNanoseconds(nil)
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && isDurationMethod(f) {
		return u.isNanoseconds(method.X)
	}
	return u.holdsNanoseconds(f.Origin())
}

// holdsNanoseconds is false if the package ever gives a variable a count, or returns one from a function.
func (u *units) holdsNanoseconds(object types.Object) bool {
	declaration, ok := u.declarations[object]
	if !ok {
		u.guessed = u.guessed || pathOf(object) != "time"
		return true
	}
	if _, ok := u.known[object]; !ok {
		u.known[object] = true // for a value that is made from itself
		values, complete := u.valuesOf(object, declaration)
		u.guessed = u.guessed || !complete
		u.known[object] = u.allNanoseconds(values)
	}
	return u.known[object]
}

// allNanoseconds passes over 0, which is the same in any unit.
func (u *units) allNanoseconds(values []ast.Expr) bool {
	return !slices.ContainsFunc(values, func(e ast.Expr) bool {
		value, isConstant := u.constantOf(e)
		return (!isConstant || value != 0) && !u.isNanoseconds(e)
	})
}

// valuesOf returns what the package gives to a variable or returns from a function, and whether there can be no more.
func (c *checker) valuesOf(object types.Object, declaration cursor) (values []ast.Expr, complete bool) {
	if placeOf(declaration) == edge.FuncDecl_Name {
		return resultsOf(declaration.Parent())
	}
	if value, ok := assignedTo(declaration); ok {
		values, complete = []ast.Expr{value.Node().(ast.Expr)}, true
	} else if spec, ok := declaration.Parent().Node().(*ast.ValueSpec); ok {
		complete = len(spec.Values) == 0
	} else {
		values, complete = c.argumentsFor(object, functionAround(declaration))
	}
	for _, use := range c.uses[object] {
		if value, ok := writtenValue(use); ok {
			values = append(values, value)
		} else if isWrite(use) {
			complete = false
		}
	}
	_, isConstant := object.(*types.Const)
	return values, complete && (isConstant || !object.Exported())
}

// writtenValue returns what is put in a variable or a field at one use. For x /= y that is x / y.
func writtenValue(use cursor) (value ast.Expr, ok bool) {
	if placeOf(use) == edge.KeyValueExpr_Key {
		return use.Parent().Node().(*ast.KeyValueExpr).Value, true
	}
	right, ok := assignedTo(use)
	if !ok {
		return nil, false
	}
	value = right.Node().(ast.Expr)
	if assignment, ok := use.Parent().Node().(*ast.AssignStmt); ok && assignment.Tok == token.QUO_ASSIGN {
		value = &ast.BinaryExpr{X: use.Node().(ast.Expr), Op: token.QUO, Y: value}
	}
	return value, true
}

func resultsOf(function cursor) (values []ast.Expr, complete bool) {
	complete = true
	for at := range function.Preorder((*ast.ReturnStmt)(nil)) {
		if results := at.Node().(*ast.ReturnStmt).Results; functionAround(at) == function {
			values, complete = append(values, results...), complete && len(results) == 1
		}
	}
	return values, complete
}

// argumentsFor returns what the package passes for a parameter of a function, and whether nothing else can call that.
func (c *checker) argumentsFor(parameter types.Object, function cursor) (values []ast.Expr, complete bool) {
	signature := c.signatureOf(function)
	i := slices.IndexFunc(slices.Collect(signature.Params().Variables()), func(v *types.Var) bool { return v == parameter })
	if i < 0 {
		return nil, false
	}
	declaration, isDeclared := function.Node().(*ast.FuncDecl)
	complete = !isDeclared || declaration.Recv == nil && !declaration.Name.IsExported()
	for _, site := range c.sitesOf(function) {
		call, ok := site.Parent().Node().(*ast.CallExpr)
		if ok && placeOf(site) == edge.CallExpr_Fun && len(call.Args) == signature.Params().Len() {
			values = append(values, call.Args[i])
		} else {
			complete = false
		}
	}
	return values, complete
}

// converted returns the operand of a conversion.
func (c *checker) converted(e ast.Expr) (operand ast.Expr, ok bool) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && c.info.Types[call.Fun].IsType() {
		return call.Args[0], true
	}
	return nil, false
}
