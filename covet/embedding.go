package covet

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
)

// checkEmbedding reports a struct that embeds a type of the library with JSON methods, such as save.Progress, beside other fields.
// Go promotes those methods to the struct, so JSON writes the embedded value in place of the whole struct.
func (c *checker) checkEmbedding(at cursor, node *ast.StructType) {
	t := c.info.TypeOf(node)
	if spec, ok := at.Parent().Node().(*ast.TypeSpec); ok {
		t = c.info.TypeOf(spec.Name)
	}
	holder, ok := underlying[*types.Struct](t)
	if !ok || hasOwnMethod(t, "MarshalJSON") && hasOwnMethod(t, "UnmarshalJSON") {
		return
	}
	for embedded := range holder.Fields() {
		if !embedded.Embedded() || !inLibrary(methodOf(embedded.Type(), "MarshalJSON")) {
			continue
		}
		if lost, ok := otherWrittenField(holder, embedded); ok {
			c.report(c.declarations[embedded].Node(), fmt.Sprintf("%s is embedded, so its JSON methods take over the whole struct, "+
				"and a save loses %s: give the field a name", embedded.Name(), lost.Name()))
			return
		}
	}
}

// otherWrittenField returns a field, other than embedded, that JSON would write if the struct had no JSON methods.
func otherWrittenField(holder *types.Struct, embedded *types.Var) (other *types.Var, ok bool) {
	fields := slices.DeleteFunc(writtenFields(holder), func(field *types.Var) bool { return field == embedded })
	for field := range holder.Fields() {
		if field != embedded && field.Embedded() && methodOf(field.Type(), "MarshalJSON") != nil {
			fields = append(fields, field)
		}
	}
	if len(fields) == 0 {
		return nil, false
	}
	return fields[0], true
}

// hasOwnMethod reports whether t has a method of this name that is not the library's.
func hasOwnMethod(t types.Type, name string) bool {
	method := methodOf(t, name)
	return method != nil && !inLibrary(method)
}
