package tape

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/coframe/coframe/internal/tapefile"
)

// A snapshot is what a Check stores of a value. Tapes store it, so all in this file and in print.go is part of their format.

// longestSnapshot is how much of a value a Check stores. Of a longer one it stores a hash.
const longestSnapshot = 1 << 20

// snapshotOf returns the value's JSON if that holds all of it and is of a fitting size, and else a JSON string that does.
func snapshotOf[T any](t *Tape, v *T) []byte {
	value := reflect.ValueOf(v).Elem()
	var snapshot []byte
	if t.lossIn(value.Type()) == nil && suitsJSON(value) {
		snapshot = marshalOrNil(v)
	}
	if snapshot == nil || isTooDeepForALine(snapshot) {
		snapshot = quoted(printed(value))
	}
	if len(snapshot) > longestSnapshot {
		snapshot = tapefile.SameOnAnyGo(snapshot)
	}
	if len(snapshot) > longestSnapshot {
		return quoted(fmt.Sprintf("%d bytes with SHA-256 %x", len(snapshot), sha256.Sum256(snapshot)))
	}
	return snapshot
}

// deepestJSON is how many levels package json reads.
const deepestJSON = 10_000

// isTooDeepForALine reports whether JSON cannot be read back once a line has put one more level around it.
func isTooDeepForALine(text []byte) bool {
	return len(text) >= 2*deepestJSON && !json.Valid(slices.Concat([]byte("["), text, []byte("]")))
}

// suitsJSON reports whether the cost of v's JSON follows the number of objects in v. JSON writes an object again for each
// way that leads to it. In a dialogue whose branches rejoin, the number of ways doubles with each question.
func suitsJSON(v reflect.Value) bool {
	const alwaysCheap, mostRepeats = 10_000, 8
	var c counter
	written := c.count(v, 4*deepestJSON) // a level of JSON may be a pointer as well as a struct
	return written <= max(alwaysCheap, mostRepeats*c.distinct)
}

// endless is the count of a value that holds itself, or is too deep. Sums of it do not overflow.
const endless = 1 << 50

// A counter counts the parts of a value, and visits each object once.
type counter struct {
	distinct int64            // how many parts have been visited
	written  map[object]int64 // how many parts JSON would write for each object; endless while it is being visited
}

// count returns how many parts JSON would write for v.
func (c *counter) count(v reflect.Value, depth int) int64 {
	at, isObject := objectAt(v)
	if !isObject {
		return c.countParts(v, depth)
	}
	if c.written == nil {
		c.written = map[object]int64{}
	}
	if _, seen := c.written[at]; !seen {
		c.written[at] = endless
		c.written[at] = c.countParts(v, depth)
	}
	return c.written[at]
}

func (c *counter) countParts(v reflect.Value, depth int) int64 {
	if depth == 0 {
		return endless
	}
	c.distinct++
	written := int64(1)
	add := func(part reflect.Value) { written = min(written+c.count(part, depth-1), endless) }
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil():
		add(v.Elem())
	case kind == reflect.Struct && !hasOwnJSON(v.Type()):
		for i := range v.NumField() {
			add(v.Field(i))
		}
	case (kind == reflect.Slice || kind == reflect.Array) && v.Type().Elem().Kind() <= reflect.Complex128: // of numbers
		c.distinct += int64(v.Len())
		written += int64(v.Len())
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			add(v.Index(i))
		}
	case kind == reflect.Map:
		for at := v.MapRange(); at.Next(); {
			add(at.Value())
		}
	}
	return written
}

// An object is what a pointer, a slice or a map leads to. Several of those may lead to the same one.
type object struct {
	typ     reflect.Type
	address uintptr
	length  int
}

// objectAt returns false for what leads to nothing, and for a thing of no size, whose address Go may share with any other.
func objectAt(v reflect.Value) (at object, isObject bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Pointer && !v.IsNil() && v.Type().Elem().Size() > 0:
		return object{v.Type(), v.Pointer(), 0}, true
	case (kind == reflect.Map || kind == reflect.Slice) && v.Len() > 0:
		return object{v.Type(), v.Pointer(), v.Len()}, true
	}
	return at, false
}
