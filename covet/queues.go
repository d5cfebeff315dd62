package covet

import (
	"fmt"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// checkQueues reports each Queue that would be written with a saved struct. JSON writes it as {}, with none of its values.
// Two saved structs may hold one field, so reported has those that are known already.
func (c *checker) checkQueues(at cursor, node *ast.StructType, reported map[*types.Var]bool) {
	t := c.info.TypeOf(node)
	if spec, ok := at.Parent().Node().(*ast.TypeSpec); ok {
		t = c.info.TypeOf(spec.Name)
	}
	if saved, ok := underlying[*types.Struct](t); !ok || !holdsProgress(saved) {
		return
	}
	seen := map[types.Type]bool{}
	var visit func(t types.Type, culprit *types.Var)
	visit = func(t types.Type, culprit *types.Var) {
		holder, ok := underlying[*types.Struct](t)
		switch {
		case !ok || writesItself(t):
		case isNamed(t, coPath, "Queue"):
			if !reported[culprit] {
				reported[culprit] = true
				c.report(c.declarations[culprit].Node(), fmt.Sprintf("JSON writes the Queue in %s as {}, so a save loses its values: "+
					"tag it `json:\"-\"`, and save slices.Collect of its All in a field of its own", culprit.Name()))
			}
		case !seen[t]:
			seen[t] = true
			for _, field := range writtenFields(holder) {
				visit(elementOf(field.Type()), c.nearestOwn(field, culprit))
			}
		}
	}
	visit(t, nil)
}

// nearestOwn returns field if this package declares it, and else the field of this package that leads to it.
func (c *checker) nearestOwn(field, outer *types.Var) *types.Var {
	if _, ok := c.declarations[field.Origin()]; ok {
		return field.Origin()
	}
	return outer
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
	return slices.ContainsFunc([]string{"MarshalJSON", "MarshalText"}, func(name string) bool {
		method, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		return method != nil
	})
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
