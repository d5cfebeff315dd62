package tape

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/instr"
)

// longestImage is how much of a value a Check stores. Of a longer one it stores a hash.
const longestImage = 1 << 20

// snapshotOf returns what a Check stores: the value's JSON if that holds all of it, and else a JSON string that does.
// Tapes store it, so all in this file is part of their format.
func snapshotOf[T any](t *Tape, v *T) []byte {
	var image []byte
	if t.lossIn(reflect.TypeFor[T]()) == nil {
		image = marshalOrNil(v)
	}
	if image == nil {
		image = quoted(printed(reflect.ValueOf(v).Elem(), deepestPrinted))
	}
	if len(image) > longestImage {
		return quoted(fmt.Sprintf("%d bytes with SHA-256 %x", len(image), sha256.Sum256(image)))
	}
	return image
}

// A printer writes a value as %+v would, but follows each pointer, once, since addresses differ from run to run.
// It writes @3 for the third thing that it has followed, when it meets that again, and _ for what it leaves out.
type printer struct {
	text     strings.Builder
	seen     map[pointee]int // 0 for one that was first met in no fixed order
	followed int
	unsorted int // how many maps are open whose order is left to chance
}

type pointee struct {
	typ     reflect.Type
	address uintptr
	length  int
}

const (
	deepestPrinted = 100_000
	deepestSorted  = 4 // how far it looks into the entries of a map to put them in order
)

func printed(v reflect.Value, depth int) string {
	p := printer{seen: map[pointee]int{}}
	p.print(v, depth)
	return p.text.String()
}

// isMachinery reports whether a field is no part of a game's state. It may hold wall times, and change with a release.
func isMachinery(holder reflect.Type, field reflect.StructField) bool {
	path := holder.PkgPath()
	if instr.InLibrary(path) {
		return !field.IsExported()
	}
	return path == "sync" || path == "time" && holder.Name() == "Location"
}

func (p *printer) printStruct(v reflect.Value, depth int) {
	if typ := v.Type(); typ.PkgPath() == reflect.TypeFor[co.Task]().PkgPath() && strings.HasPrefix(typ.Name(), "Queue[") {
		v = v.FieldByName("QueuedValues")
		values := v.FieldByName("values") // reflection cannot call All on an unexported field
		p.print(values.Slice(int(v.FieldByName("taken").Int()), values.Len()), depth)
		return
	}
	var fields []reflect.StructField
	for i := range v.NumField() {
		if field := v.Type().Field(i); !isMachinery(v.Type(), field) {
			fields = append(fields, field)
		}
	}
	p.list("{", len(fields), "}", func(i int) {
		p.text.WriteString(fields[i].Name + ":")
		p.print(v.FieldByIndex(fields[i].Index), depth)
	})
}

func (p *printer) print(v reflect.Value, depth int) {
	if depth == 0 {
		p.text.WriteString("_")
		return
	}
	if mark, seen := p.seenBefore(v); seen {
		p.text.WriteString(mark)
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		p.printStruct(v, depth-1)
	case reflect.Array, reflect.Slice:
		p.list("[", v.Len(), "]", func(i int) { p.print(v.Index(i), depth-1) })
	case reflect.Map:
		p.printMap(v, depth-1)
	case reflect.Pointer, reflect.Interface:
		p.printElem(v, depth-1)
	default:
		p.text.WriteString(scalar(v))
	}
}

// printElem gives the type of what is in an interface, since the states of a machine may differ in nothing else.
func (p *printer) printElem(v reflect.Value, depth int) {
	switch {
	case v.IsNil():
		p.text.WriteString("nil")
	case v.Kind() == reflect.Interface:
		p.list(nameOf(v.Elem().Type())+"(", 1, ")", func(int) { p.print(v.Elem(), depth) })
	default:
		p.print(v.Elem(), depth)
	}
}

// nameOf leaves the package out, which is main in a game and may be another in its test.
func nameOf(typ reflect.Type) string {
	if typ.Kind() == reflect.Pointer && typ.Name() == "" {
		return "*" + nameOf(typ.Elem())
	}
	name, _, _ := strings.Cut(typ.Name(), "[")
	return name
}

func (p *printer) seenBefore(v reflect.Value) (mark string, seen bool) {
	var at pointee
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil() && v.Type().Elem().Size() > 0:
		at = pointee{v.Type(), v.Pointer(), 0}
	case (kind == reflect.Map || kind == reflect.Slice) && v.Len() > 0:
		at = pointee{v.Type(), v.Pointer(), v.Len()}
	default:
		return "", false
	}
	number, seen := p.seen[at]
	switch {
	case number > 0 && p.unsorted == 0:
		return "@" + strconv.Itoa(number), true
	case seen:
	case p.unsorted > 0:
		p.seen[at] = 0
	default:
		p.followed++
		p.seen[at] = p.followed
	}
	return "_", seen
}

// scalar calls no String method, which might panic or hide something.
func scalar(v reflect.Value) string {
	switch {
	case v.CanInt():
		return fmt.Sprint(v.Int())
	case v.CanUint() && v.Kind() != reflect.Uintptr:
		return fmt.Sprint(v.Uint())
	case v.CanFloat():
		return fmt.Sprint(v.Float())
	case v.CanComplex():
		return fmt.Sprint(v.Complex())
	case v.Kind() == reflect.Bool:
		return fmt.Sprint(v.Bool())
	case v.Kind() == reflect.String:
		return strconv.QuoteToASCII(v.String())
	}
	return "_"
}

func (p *printer) printMap(v reflect.Value, depth int) {
	type entry struct {
		key, value reflect.Value
		order      string
	}
	var entries []entry
	for at, look := v.MapRange(), min(depth, deepestSorted); at.Next(); {
		entries = append(entries, entry{at.Key(), at.Value(), printed(at.Key(), look) + ":" + printed(at.Value(), min(look, 2))})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Compare(a.order, b.order) })
	for i := 1; i < len(entries); i++ {
		if entries[i].order == entries[i-1].order {
			p.unsorted++
			defer func() { p.unsorted-- }()
			break
		}
	}
	p.list("map[", len(entries), "]", func(i int) {
		p.print(entries[i].key, depth)
		p.text.WriteString(":")
		p.print(entries[i].value, depth)
	})
}

func (p *printer) list(before string, n int, after string, item func(i int)) {
	p.text.WriteString(before)
	for i := range n {
		if i > 0 {
			p.text.WriteString(" ")
		}
		item(i)
	}
	p.text.WriteString(after)
}
