package covet

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"math"
	"time"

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
	c.checkLostFraction(e, "divide a unit, as in time.Second / 60")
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

// checkLostFraction reports a constant that is 0 because it divides whole numbers, such as 1 / 60.
func (c *checker) checkLostFraction(e ast.Expr, remedy string) {
	if value, ok := c.constantOf(e); !ok || value != 0 {
		return
	}
	for part := range ast.Preorder(e) {
		division, ok := part.(*ast.BinaryExpr)
		if !ok || division.Op != token.QUO {
			continue
		}
		// A named dividend may be a setting, which just now is small.
		_, isNumber := division.X.(*ast.BasicLit)
		dividend, _ := c.constantOf(division.X)
		if quotient, _ := c.constantOf(division); isNumber && dividend != 0 && quotient == 0 {
			c.report(division, types.ExprString(division)+" divides whole numbers, so it is 0: "+remedy)
			return
		}
	}
}
