package tape

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/instr"
)

const (
	// deepestPrinted keeps a long list from overflowing the stack.
	deepestPrinted = 100_000
	// A map's entries are put in order by their outlines, which look this deep, and into no longer slice or map.
	deepestOutline, widestOutline = 4, 256
)

// A printer writes a value as %+v would, but follows each pointer, since addresses differ from run to run.
// It follows each only once. It writes @3 when it meets its third object again, and _ for what it leaves out.
type printer struct {
	text     strings.Builder
	numbers  map[object]int // of the objects that have been met; 0 for one that a digest has met
	numbered int            // the last number that was given

	isOutline bool
	inDigest  bool
	toDigest  []reflect.Value // the objects that the digest has met, and not looked into yet
}

func printed(v reflect.Value) string {
	p := printer{numbers: map[object]int{}}
	p.print(v, deepestPrinted)
	return p.text.String()
}

func outline(v reflect.Value, depth int) string {
	p := printer{numbers: map[object]int{}, isOutline: true}
	p.print(v, depth)
	return p.text.String()
}

func (p *printer) print(v reflect.Value, depth int) {
	at, isObject := objectAt(v)
	number, seen := p.numbers[at]
	switch {
	case depth == 0 || seen && number == 0 || p.isOutline && at.length > widestOutline:
		p.text.WriteString("_")
	case seen:
		p.text.WriteString("@" + strconv.Itoa(number))
	case isObject && p.inDigest:
		p.numbers[at], p.toDigest = 0, append(p.toDigest, v)
		p.text.WriteString("_")
	case isObject:
		p.numbered++
		p.numbers[at] = p.numbered
		fallthrough
	default:
		p.printContents(v, depth-1)
	}
}

func (p *printer) printContents(v reflect.Value, depth int) {
	switch v.Kind() {
	case reflect.Struct:
		p.printStruct(v, depth)
	case reflect.Array, reflect.Slice:
		p.list("[", v.Len(), "]", func(i int) { p.print(v.Index(i), depth) })
	case reflect.Map:
		p.printMap(v, depth)
	case reflect.Pointer, reflect.Interface:
		p.printElem(v, depth)
	default:
		p.text.WriteString(scalar(v))
	}
}

func (p *printer) printStruct(v reflect.Value, depth int) {
	if typ := v.Type(); typ.PkgPath() == reflect.TypeFor[co.Task]().PkgPath() && strings.HasPrefix(typ.Name(), "Queue[") {
		v = v.FieldByName("QueuedValues") // reflection cannot call All on a Queue in an unexported field
		values := v.FieldByName("values")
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

// isMachinery reports whether a field is no part of a game's state. Such a field may hold wall times, and change with a release.
func isMachinery(holder reflect.Type, field reflect.StructField) bool {
	path := holder.PkgPath()
	if instr.InLibrary(path) {
		return !field.IsExported()
	}
	return path == "sync" || path == "time" && holder.Name() == "Location"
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

type mapEntry struct {
	key, value reflect.Value
	outline    string
}

// printMap writes the entries in the order of their outlines. Two entries may have the same outline, as two fresh enemies in
// a set do. No order is then the same in each run, so it writes the outlines, and a digest of all that the entries lead to.
func (p *printer) printMap(v reflect.Value, depth int) {
	var entries []mapEntry
	for at, look := v.MapRange(), min(depth, deepestOutline); at.Next(); {
		entries = append(entries, mapEntry{at.Key(), at.Value(), outline(at.Key(), look) + ":" + outline(at.Value(), min(look, 2))})
	}
	slices.SortFunc(entries, func(a, b mapEntry) int { return cmp.Compare(a.outline, b.outline) })
	isOrdered := true
	for i := 1; i < len(entries); i++ {
		isOrdered = isOrdered && entries[i].outline != entries[i-1].outline
	}
	if isOrdered {
		p.list("map[", len(entries), "]", func(i int) { p.printEntry(entries[i], depth) })
		return
	}
	p.list("map[", len(entries), "]", func(i int) { p.text.WriteString(entries[i].outline) })
	if !p.isOutline {
		fmt.Fprintf(&p.text, "#%016x", p.digest(entries))
	}
}

func (p *printer) printEntry(e mapEntry, depth int) {
	p.print(e.key, depth)
	p.text.WriteString(":")
	p.print(e.value, depth)
}

// digest returns a sum of hashes, which is the same in any order: one for each entry, and one for each object that
// the entries lead to and that has not been met. It gives no object a number, since those would depend on the order.
func (p *printer) digest(entries []mapEntry) (sum uint64) {
	d := printer{numbers: p.numbers, inDigest: true}
	add := func() {
		hash := sha256.Sum256([]byte(d.text.String()))
		sum += binary.BigEndian.Uint64(hash[:])
		d.text.Reset()
	}
	for _, e := range entries {
		d.text.WriteString(e.outline)
		d.printEntry(e, deepestPrinted)
		add()
	}
	if p.inDigest { // the outermost digest takes the objects, since which map meets one first depends on the order
		p.toDigest = append(p.toDigest, d.toDigest...)
		return sum
	}
	for i := 0; i < len(d.toDigest); i++ {
		d.printContents(d.toDigest[i], deepestPrinted)
		add()
	}
	return sum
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
