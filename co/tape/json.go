package tape

import (
	"bytes"
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"unicode/utf8"
)

// This file says which types JSON carries whole. A game that lost a field on the way would go wrong in silence.

func mustCarry[T any](t *Tape, call, name string) {
	if err := t.lossIn(reflect.TypeFor[T]()); err != nil {
		panic(fmt.Sprintf("tape.%s(%.60q): %v: use exported fields of plain data that are not tagged \"-\", or give the type its own JSON methods", call, name, err))
	}
}

func mustMarshal[T any](call, name string, v *T) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("tape.%s(%.60q): %v: pass a value that JSON can hold", call, name, err))
	}
	return text
}

func marshalOrNil[T any](v T) []byte {
	defer func() { _ = recover() }() // from the type's own MarshalJSON
	text, _ := json.Marshal(v)
	return text
}

func quoted(text string) []byte {
	asJSON, _ := json.Marshal(text) // a string cannot fail
	return asJSON
}

// asStored returns a name as it comes back from JSON, which replaces each byte that is not UTF-8.
func asStored(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}

// lossIn says what JSON drops from a type, or returns nil.
func (t *Tape) lossIn(typ reflect.Type) error {
	err, known := t.carried[typ]
	if !known {
		err = slotsSeen{}.lossIn(slot{typ: typ})
		t.carried[typ] = err
	}
	return err
}

// A slot is a place for a value of some type.
type slot struct {
	typ   reflect.Type
	inMap bool // a value in a map has no address, so JSON calls no method of its pointer to write it
}

// slotsSeen ends the search in a type that holds itself.
type slotsSeen map[slot]bool

func (seen slotsSeen) lossIn(at slot) error {
	if seen[at] {
		return nil
	}
	seen[at] = true
	typ := at.typ
	if hasOwnJSON(typ) {
		return seen.lossInMethods(at)
	}
	switch typ.Kind() {
	case reflect.Struct:
		return seen.lossInFields(at, map[string]bool{})
	case reflect.Map:
		if key := typ.Key(); key.Kind() != reflect.String && !isInteger(key) && !hasOwnText(key) {
			return fmt.Errorf("JSON cannot hold the keys of %v", typ)
		}
		return seen.lossIn(slot{typ.Elem(), true})
	case reflect.Array:
		return seen.lossIn(slot{typ.Elem(), at.inMap})
	case reflect.Pointer, reflect.Slice:
		return seen.lossIn(slot{typ.Elem(), false})
	case reflect.Interface:
		return fmt.Errorf("JSON drops the type of what is in %v", typ)
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("JSON cannot hold %v", typ)
	}
	return nil
}

// lossInMethods is for a type with JSON methods, which are trusted if JSON calls them and they are the type's own.
func (seen slotsSeen) lossInMethods(at slot) error {
	typ, writer := at.typ, reflect.TypeFor[encoding.TextMarshaler]()
	if has[json.Marshaler](typ) {
		writer = reflect.TypeFor[json.Marshaler]()
	}
	if at.inMap && !typ.Implements(writer) {
		return fmt.Errorf("JSON does not call the methods of %v in a map, unless that holds pointers", typ)
	}
	embedded, isPromoted := promotedFrom(typ)
	if !isPromoted {
		return nil
	}
	for i := range typ.NumField() {
		if field := typ.Field(i); field.Name != embedded.Name && holdsData(field) {
			return fmt.Errorf("JSON drops the field %s of %v, unless the embedded %v is given a name", field.Name, typ, embedded.Type)
		}
	}
	return seen.lossIn(slot{embedded.Type, at.inMap})
}

// promotedFrom returns the embedded field from which a struct has its JSON methods, if they are not its own.
// Reflection does not say where a method was declared, so this compares what the two zero values write.
func promotedFrom(typ reflect.Type) (embedded reflect.StructField, found bool) {
	for i := 0; typ.Kind() == reflect.Struct && i < typ.NumField(); i++ {
		field := typ.Field(i)
		isPointer := field.Type.Kind() == reflect.Pointer
		if !field.Anonymous || !hasOwnJSON(field.Type) && (!isPointer || !hasOwnJSON(field.Type.Elem())) {
			continue
		}
		whole, part := marshalOrNil(reflect.New(typ).Interface()), marshalOrNil(reflect.New(field.Type).Interface())
		if bytes.Equal(whole, part) || isPointer && whole == nil {
			return field, true
		}
	}
	return embedded, false
}

func holdsData(field reflect.StructField) bool { return field.Name != "_" && field.Type.Size() > 0 }

// lossInFields is given the keys that are taken, since the fields of an embedded struct share its holder's object.
func (seen slotsSeen) lossInFields(at slot, keys map[string]bool) error {
	for i := range at.typ.NumField() {
		field := at.typ.Field(i)
		tag, inner := field.Tag.Get("json"), slot{field.Type, at.inMap}
		key, _, _ := strings.Cut(tag, ",")
		if field.Type.Kind() == reflect.Pointer && field.IsExported() {
			inner = slot{field.Type.Elem(), false}
		}
		embedded := field.Anonymous && key == "" && inner.typ.Kind() == reflect.Struct
		if key == "" {
			key = field.Name
		}
		var err error
		switch {
		case !holdsData(field):
		case tag == "-" || keys[key] || !embedded && !field.IsExported():
			err = fmt.Errorf("JSON drops the field %s of %v", field.Name, at.typ)
		case embedded:
			keys[key] = true
			err = seen.lossInFields(inner, keys)
		default:
			keys[key] = true
			err = seen.lossIn(inner)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func hasOwnJSON(typ reflect.Type) bool {
	return has[json.Marshaler](typ) && has[json.Unmarshaler](typ) || hasOwnText(typ)
}

func hasOwnText(typ reflect.Type) bool {
	return has[encoding.TextMarshaler](typ) && has[encoding.TextUnmarshaler](typ)
}

func has[Methods any](typ reflect.Type) bool {
	return reflect.PointerTo(typ).Implements(reflect.TypeFor[Methods]())
}

func isInteger(typ reflect.Type) bool {
	zero := reflect.Zero(typ)
	return zero.CanInt() || zero.CanUint()
}
