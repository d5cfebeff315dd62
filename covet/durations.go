package covet

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"time"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"
)

// checkDurationArguments reports the bare numbers that a function of the library takes as durations.
func (c *checker) checkDurationArguments(call *ast.CallExpr) {
	callee, ok := typeutil.Callee(c.info, call).(*types.Func)
	if !ok || !inLibrary(callee) {
		return
	}
	// In the declared signature, the target of a tween of a Duration is a T, and no length of time.
	parameters := callee.Origin().Signature().Params()
	if selector, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && c.info.Types[selector.X].IsType() {
		parameters = c.info.TypeOf(call.Fun).(*types.Signature).Params() // the receiver is the first argument
	}
	for i, argument := range call.Args {
		t := parameters.At(min(i, parameters.Len()-1)).Type()
		if variadic, ok := t.(*types.Slice); ok {
			t = variadic.Elem()
		}
		if isDuration(t) {
			c.checkBareNumber(argument)
		}
	}
}

// checkDurationFields does the same for a struct of the library's, such as a Spring with its Period.
func (c *checker) checkDurationFields(literal *ast.CompositeLit) {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if field, ok := c.objectOf(pair.Key).(*types.Var); ok && field.IsField() && inLibrary(field) && isDuration(field.Type()) {
				c.checkBareNumber(pair.Value)
			}
		}
	}
}

func (c *checker) checkBareNumber(e ast.Expr) {
	value, ok := c.constantOf(e)
	bare, named := c.isBare(e)
	limit := 365 * 24 * time.Hour // beyond that it is a way to say for ever, such as 1<<62
	if named {
		limit = time.Millisecond // beyond that the name may well stand for nanoseconds
	}
	if !ok || !bare || value == 0 || math.Abs(value) >= float64(limit) {
		return
	}
	remedy := "give it a unit, such as time.Second or time.Millisecond"
	c.report(e, fmt.Sprintf("%s as a duration is %v: %s", types.ExprString(e), time.Duration(value), remedy))
}

func (c *checker) constantOf(e ast.Expr) (value float64, ok bool) {
	if exact := c.info.Types[e].Value; exact != nil {
		value, _ = constant.Float64Val(constant.ToFloat(exact))
		return value, true
	}
	return 0, false
}

// isBare reports whether an expression has only numbers and constants of no type, and whether it has any of the latter.
func (c *checker) isBare(e ast.Expr) (bare, named bool) {
	for part := range ast.Preorder(e) {
		name, ok := part.(*ast.Ident)
		if !ok {
			continue
		}
		switch object := c.objectOf(name).(type) {
		case *types.PkgName:
		case *types.Const:
			if basic, ok := object.Type().(*types.Basic); !ok || basic.Info()&types.IsUntyped == 0 {
				return false, false
			}
			named = true
		default:
			return false, false
		}
	}
	return true, named
}

// checkSeconds reports wait.Seconds(float64(d)), which waits a second for each nanosecond of d.
func (c *checker) checkSeconds(call *ast.CallExpr) {
	callee := typeutil.Callee(c.info, call)
	if !isFunction(callee, waitPath, "Seconds") || !c.isNanoseconds(call.Args[0]) {
		return
	}
	var fixes []analysis.SuggestedFix
	selector, qualified := call.Fun.(*ast.SelectorExpr)
	if d, ok := c.converted(call.Args[0]); ok && qualified && isDuration(c.info.TypeOf(d)) {
		fixes = oneFix("Use Duration", replace(selector.Sel.Pos(), d.Pos(), "Duration("), replace(d.End(), call.End(), ")"))
	}
	c.report(call, "a Duration converts to nanoseconds, so this waits a billion times too long: pass it to wait.Duration", fixes...)
}

// isNanoseconds reports whether a number is a Duration that has at most been scaled a little, and not to another unit.
func (c *checker) isNanoseconds(e ast.Expr) bool {
	if inner, ok := c.converted(e); ok {
		return c.isNanoseconds(inner)
	}
	if operation, ok := ast.Unparen(e).(*ast.BinaryExpr); ok {
		x, y := operation.X, operation.Y
		switch operation.Op {
		case token.MUL:
			return c.isNanoseconds(x) && c.keepsUnit(y) || c.keepsUnit(x) && c.isNanoseconds(y)
		case token.QUO:
			return c.isNanoseconds(x) && c.keepsUnit(y)
		}
		return c.isNanoseconds(x) || c.isNanoseconds(y)
	}
	// A variable is followed only backward, so this ends.
	if value, ok := c.onlyValue(c.objectOf(e)); ok && value.Node().End() <= e.Pos() && !isDuration(c.info.TypeOf(e)) {
		return c.isNanoseconds(value.Node().(ast.Expr))
	}
	bare, _ := c.isBare(e)
	return !bare && isDuration(c.info.TypeOf(e))
}

// keepsUnit reports whether a factor is a constant too near 1 to change the unit, or a count such as time.Duration(n).
func (c *checker) keepsUnit(factor ast.Expr) bool {
	if value, ok := c.constantOf(factor); ok {
		return value > 1e-3 && value < 1e3
	}
	count, ok := c.converted(factor)
	return ok && isDuration(c.info.TypeOf(factor)) && !c.isNanoseconds(count)
}

// converted returns the operand of a conversion.
func (c *checker) converted(e ast.Expr) (operand ast.Expr, ok bool) {
	if call, ok := ast.Unparen(e).(*ast.CallExpr); ok && c.info.Types[call.Fun].IsType() {
		return call.Args[0], true
	}
	return nil, false
}
