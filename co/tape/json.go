package tape

import (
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
		panic(fmt.Sprintf("tape.%s(%q): %v: use exported fields of plain data that are not tagged \"-\", or give the type its own JSON methods", call, name, err))
	}
}

func mustMarshal[T any](call, name string, v *T) []byte {
	text, err := json.Marshal(v)
	if err != nil {
		panic(fmt.Sprintf("tape.%s(%q): %v: pass a value that JSON can hold", call, name, err))
	}
	return text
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
		err = typesSeen{}.lossIn(typ)
		t.carried[typ] = err
	}
	return err
}

// typesSeen ends the search in a type that holds itself.
type typesSeen map[reflect.Type]bool

func (seen typesSeen) lossIn(typ reflect.Type) error {
	if seen[typ] || hasOwnJSON(typ) {
		return nil
	}
	seen[typ] = true
	switch typ.Kind() {
	case reflect.Struct:
		return seen.lossInFields(typ, map[string]bool{})
	case reflect.Map:
		if key := typ.Key(); key.Kind() != reflect.String && !isInteger(key) && !hasOwnText(key) {
			return fmt.Errorf("JSON cannot hold the keys of %v", typ)
		}
		return seen.lossIn(typ.Elem())
	case reflect.Pointer, reflect.Slice, reflect.Array:
		return seen.lossIn(typ.Elem())
	case reflect.Interface:
		return fmt.Errorf("JSON drops the type of what is in %v", typ)
	case reflect.Func, reflect.Chan, reflect.Complex64, reflect.Complex128, reflect.UnsafePointer:
		return fmt.Errorf("JSON cannot hold %v", typ)
	}
	return nil
}

// lossInFields is given the keys that are taken, since the fields of an embedded struct share its holder's object.
func (seen typesSeen) lossInFields(typ reflect.Type, keys map[string]bool) error {
	for i := range typ.NumField() {
		field := typ.Field(i)
		tag, inner := field.Tag.Get("json"), field.Type
		key, _, _ := strings.Cut(tag, ",")
		if inner.Kind() == reflect.Pointer && field.IsExported() {
			inner = inner.Elem()
		}
		embedded := field.Anonymous && key == "" && inner.Kind() == reflect.Struct
		if key == "" {
			key = field.Name
		}
		var err error
		switch {
		case field.Name == "_" || field.Type.Size() == 0:
		case tag == "-" || keys[key] || !embedded && !field.IsExported():
			err = fmt.Errorf("JSON drops the field %s of %v", field.Name, typ)
		case embedded:
			keys[key] = true
			err = seen.lossInFields(inner, keys)
		default:
			keys[key] = true
			err = seen.lossIn(field.Type)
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
