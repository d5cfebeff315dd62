package covet

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// This file is what covet knows of encoding/json.

// isSavedField reports whether e is a field that JSON writes beside a save.Progress, or a field inside such a one.
func (c *checker) isSavedField(e ast.Expr) bool {
	selector, ok := ast.Unparen(e).(*ast.SelectorExpr)
	if !ok || c.info.Selections[selector] == nil {
		return false
	}
	field, isField := c.info.Selections[selector].Obj().(*types.Var)
	holder, isStruct := underlying[*types.Struct](elementOf(c.info.TypeOf(selector.X)))
	return isField && isStruct && slices.Contains(writtenFields(holder), field) && (holdsProgress(holder) || c.isSavedField(selector.X))
}

func holdsProgress(holder *types.Struct) bool {
	return slices.ContainsFunc(writtenFields(holder), func(field *types.Var) bool {
		return isNamed(elementOf(field.Type()), savePath, "Progress")
	})
}

// writtenFields returns the fields that encoding/json writes. An embedded struct gives way to its own fields.
func writtenFields(holder *types.Struct) (fields []*types.Var) {
	holders := []*types.Struct{holder}
	for done := 0; done < len(holders); done++ {
		for i := range holders[done].NumFields() {
			field, tag := holders[done].Field(i), reflect.StructTag(holders[done].Tag(i)).Get("json")
			name, _, _ := strings.Cut(tag, ",")
			inner, isStruct := underlying[*types.Struct](elementOf(field.Type()))
			isInlined := field.Embedded() && isStruct && name == ""
			switch {
			case tag == "-":
			case !isInlined && field.Exported():
				fields = append(fields, field)
			case isInlined && !slices.Contains(holders, inner):
				holders = append(holders, inner)
			}
		}
	}
	return fields
}

func writesItself(t types.Type) bool {
	return methodOf(t, "MarshalJSON") != nil || methodOf(t, "MarshalText") != nil
}

// methodOf returns the exported method that a variable of type t has under this name, or nil.
func methodOf(t types.Type, name string) types.Object {
	method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
	return method
}

// elementOf returns what is inside any pointers, slices, arrays and maps that JSON would look into.
func elementOf(t types.Type) types.Type {
	for seen := map[types.Type]bool{}; !seen[t]; {
		seen[t] = true
		container, ok := t.Underlying().(interface{ Elem() types.Type })
		if !ok || !hasUnderlying[*types.Pointer](t) && writesItself(t) {
			break
		}
		t = container.Elem()
	}
	return t
}
