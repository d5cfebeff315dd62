package chapter

import (
	"encoding"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/coframe/coframe/internal/instr"
)

// This file makes the kept state come back from a checkpoint as it went in. Left to itself, package json drops
// unexported fields, adds to a map that has entries, and leaves a default in place of an empty value that it omitted.

// isTrusted reports whether a type answers for its own JSON, or is one that holds no state of the game's beyond that.
func isTrusted(typ reflect.Type) bool {
	pointer := reflect.PointerTo(typ)
	return pointer.Implements(reflect.TypeFor[json.Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]()) ||
		instr.InLibrary(typ.PkgPath()) || typ.PkgPath() == "sync"
}

// storedFields returns the fields of a struct that the game has not left out on purpose.
func storedFields(typ reflect.Type) (fields []reflect.StructField) {
	for i := range typ.NumField() {
		if field := typ.Field(i); field.Tag.Get("json") != "-" && field.Name != "_" && field.Type.Size() > 0 {
			fields = append(fields, field)
		}
	}
	return fields
}

// refuseUnexported returns an error for a field that JSON would drop in silence.
func refuseUnexported(typ reflect.Type, seen map[reflect.Type]bool) error {
	if seen[typ] || isTrusted(typ) {
		return nil
	}
	seen[typ] = true
	switch typ.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Array, reflect.Map:
		return refuseUnexported(typ.Elem(), seen)
	case reflect.Struct:
		for _, field := range storedFields(typ) {
			if isEmbeddedStruct := field.Anonymous && field.Type.Kind() == reflect.Struct; !field.IsExported() && !isEmbeddedStruct {
				return fmt.Errorf("JSON drops the field %s of %v: export it, or tag it `json:\"-\"` if begin sets it", field.Name, typ)
			}
			if err := refuseUnexported(field.Type, seen); err != nil {
				return err
			}
		}
	}
	return nil
}

// defaults are what a search of a new game's state has found.
type defaults struct {
	maps []reflect.Value // the variables that hold a map with entries
	seen map[uintptr]reflect.Type
	err  error
}

func (d *defaults) search(v reflect.Value) {
	switch kind := v.Kind(); {
	case isTrusted(v.Type()):
	case kind == reflect.Map && v.Len() > 0 && v.CanSet():
		d.maps = append(d.maps, v)
	case kind == reflect.Pointer && !v.IsNil() && d.seen[v.Pointer()] != v.Type():
		d.seen[v.Pointer()] = v.Type()
		d.search(v.Elem())
	case (kind == reflect.Slice || kind == reflect.Array) && v.Type().Elem().Kind() > reflect.Complex128: // not of numbers
		for i := range v.Len() {
			d.search(v.Index(i))
		}
	case kind == reflect.Struct:
		for _, field := range storedFields(v.Type()) {
			value := v.FieldByIndex(field.Index)
			if hidesItsDefault(field, value) {
				d.err = fmt.Errorf("the field %s of %v is omitted when it is empty, so it would then load as its default: "+
					"drop that from its tag", field.Name, v.Type())
			}
			d.search(value)
		}
	}
}

func hidesItsDefault(field reflect.StructField, value reflect.Value) bool {
	options := strings.Split(field.Tag.Get("json"), ",")[1:]
	isOmitted := slices.Contains(options, "omitzero") || slices.Contains(options, "omitempty") && value.Kind() != reflect.Struct
	isCollection := value.Kind() == reflect.Map || value.Kind() == reflect.Slice
	return isOmitted && !value.IsZero() && (!isCollection || value.Len() > 0)
}

// loadState unmarshals a checkpoint, which may be "", over a new game's state. A map in the checkpoint replaces
// the default one. What the checkpoint lacks, such as a field that a patch has added, keeps its default.
func loadState(checkpoint string, state any) error {
	root := reflect.ValueOf(state)
	if err := refuseUnexported(root.Type(), map[reflect.Type]bool{}); err != nil {
		return err
	}
	found := defaults{seen: map[uintptr]reflect.Type{}}
	if found.search(root); found.err != nil || checkpoint == "" {
		return found.err
	}
	taken := make([]reflect.Value, len(found.maps))
	for i, variable := range found.maps {
		taken[i] = reflect.ValueOf(variable.Interface())
		variable.SetZero()
	}
	err := json.Unmarshal([]byte(checkpoint), state)

	// A map that is still nil is either missing from the checkpoint, or null there. A second pass takes it away again if it is null.
	again := false
	for i, variable := range found.maps {
		if variable.IsNil() {
			variable.Set(taken[i])
			again = true
		}
	}
	if err == nil && again {
		err = json.Unmarshal([]byte(checkpoint), state)
	}
	if err != nil {
		return fmt.Errorf("the checkpoint does not fit the state: %w", err)
	}
	return nil
}
