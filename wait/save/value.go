package save

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/coframe/coframe/internal/instr"
)

// A variable is what a Value stores and restores.
type variable[T any] struct{ p *T }

// Encode also reads the JSON back, so that a value which would not load as it is fails in its first play.
func (v variable[T]) Encode() ([]byte, error) {
	loaded := new(T)
	data, err := json.Marshal(v.p)
	if err == nil {
		err = json.Unmarshal(data, loaded)
	}
	if err != nil {
		return nil, fmt.Errorf("%w: use a type that encoding/json can write and read", instr.ShortError{Err: err})
	}
	if reflect.DeepEqual(v.p, loaded) { // this is the usual case, and much quicker than firstChange on a large value
		return data, nil
	}
	if c := firstChange(reflect.ValueOf(v.p).Elem(), reflect.ValueOf(loaded).Elem()); c != nil {
		return nil, fmt.Errorf("JSON would change %s: %s", instr.Shorten(reflect.TypeFor[T]().String()+c.path), c.advice)
	}
	return data, nil
}

func (v variable[T]) Decode(data []byte) error {
	var fresh T // Unmarshal would merge into the old value, if that is a map or a struct
	if err := json.Unmarshal(data, &fresh); err != nil {
		return err
	}
	*v.p = fresh
	return nil
}

// A change is a part of a value that does not come back from JSON as it was.
type change struct {
	path   string // from the value to that part, as in ".Loot[2]"
	advice string // what happens to the part, and the remedy
}

// under returns c, which may be nil, with the path to the part's holder put in front.
func (c *change) under(format string, key any) *change {
	if c != nil {
		c.path = fmt.Sprintf(format, key) + c.path
	}
	return c
}

// firstChange compares a value with what JSON made of it, and returns nil if nothing has changed.
// It ends even if was holds a cycle, since loaded cannot.
func firstChange(was, loaded reflect.Value) *change {
	if hasJSONMethods(was.Type()) {
		return nil
	}
	switch was.Kind() {
	case reflect.Struct:
		return changeInFields(was, loaded)
	case reflect.Pointer, reflect.Interface:
		return changeInTarget(was.Elem(), loaded.Elem())
	case reflect.Map:
		return changeInEntries(was, loaded)
	case reflect.Slice, reflect.Array:
		return changeInElements(was, loaded)
	case reflect.String:
		if !was.Equal(loaded) && loaded.Len() > 0 {
			return &change{advice: "the string is not UTF-8: use a []byte"}
		}
	}
	if was.Comparable() && !was.Equal(loaded) {
		return dropped()
	}
	return nil
}

func dropped() *change {
	return &change{advice: "it would come back as zero: export the field, with a JSON name of its own and no omitempty, " +
		"or tag it `json:\"-\"` if it need not be saved"}
}

var jsonMethods = []reflect.Type{
	reflect.TypeFor[json.Marshaler](), reflect.TypeFor[json.Unmarshaler](), reflect.TypeFor[encoding.TextMarshaler](),
}

func hasJSONMethods(typ reflect.Type) bool {
	return slices.ContainsFunc(jsonMethods, reflect.PointerTo(typ).Implements)
}

func changeInFields(was, loaded reflect.Value) *change {
	typ := was.Type()
	for i := range typ.NumField() {
		var c *change
		switch field := typ.Field(i); {
		case field.Tag.Get("json") == "-":
		case field.IsExported() || field.Anonymous:
			c = firstChange(was.Field(i), loaded.Field(i))
		case instr.InLibrary(typ.PkgPath()): // the private fields of a Spring or a Queue are no part of the game's state
		case !was.Field(i).IsZero():
			c = dropped()
		}
		if c != nil {
			return c.under(".%s", typ.Field(i).Name)
		}
	}
	return nil
}

// changeInTarget is given what two pointers or two interfaces hold. A nil one holds the invalid Value.
func changeInTarget(was, loaded reflect.Value) *change {
	switch {
	case !was.IsValid():
		return nil
	case !loaded.IsValid():
		return &change{advice: "it would come back as nil: hold the value itself, in an exported field of a concrete type"}
	case was.Type() != loaded.Type():
		return &change{advice: fmt.Sprintf("its %s would come back as a %v: use a concrete type in place of the interface",
			instr.Shorten(was.Type().String()), loaded.Type())}
	}
	return firstChange(was, loaded)
}

func changeInEntries(was, loaded reflect.Value) *change {
	if was.IsNil() != loaded.IsNil() {
		return dropped()
	}
	for entry := was.MapRange(); entry.Next(); {
		key, value := entry.Key(), entry.Value()
		var c *change
		if twin := loaded.MapIndex(key); twin.IsValid() {
			c = firstChange(value, twin)
		} else if !hasJSONMethods(key.Type()) {
			c = &change{advice: "the key is not UTF-8: use text"}
		}
		if c != nil {
			return c.under("[%#v]", key)
		}
	}
	return nil
}

// changeInElements takes an empty slice to be the same as a nil one, since code can hardly tell them apart.
func changeInElements(was, loaded reflect.Value) *change {
	if was.Len() != loaded.Len() {
		return dropped()
	}
	for i := range was.Len() {
		if c := firstChange(was.Index(i), loaded.Index(i)); c != nil {
			return c.under("[%d]", i)
		}
	}
	return nil
}
