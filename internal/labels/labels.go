// Package labels reads and sets the pprof labels of the running goroutine.
//
// Package pprof can only replace them, from a context, and a scheduler is given no context. So it could neither pass
// its host's labels on nor put them back. The runtime promises to keep the two functions that are linked here:
// see runtime/proflabel.go.
package labels

import (
	"context"
	"reflect"
	"runtime/pprof"
	"unsafe"
)

//go:linkname get runtime/pprof.runtime_getProfLabel
func get() unsafe.Pointer

//go:linkname set runtime/pprof.runtime_setProfLabel
func set(unsafe.Pointer)

// A Set is some labels, which never change. The zero value is none. Two sets with the same labels may differ under ==.
type Set struct{ p unsafe.Pointer }

// Current returns the labels of the running goroutine.
func Current() Set { return Set{get()} }

// Apply makes s the labels of the running goroutine.
func (s Set) Apply() { set(s.p) }

// With returns s and one more label.
func (s Set) With(key, value string) Set {
	defer Current().Apply()
	pprof.SetGoroutineLabels(pprof.WithLabels(holder{context.Background(), s}, pprof.Labels(key, value)))
	return Current()
}

// A holder is a context that has a set as its labels.
type holder struct {
	context.Context
	set Set
}

// sample shows the private type in which pprof keeps labels, both in a context and for the runtime.
var sample = pprof.WithLabels(context.Background(), pprof.Labels())

func (h holder) Value(key any) any {
	like := sample.Value(key)
	if like == nil || h.set.p == nil {
		return nil
	}
	return reflect.NewAt(reflect.TypeOf(like).Elem(), h.set.p).Interface()
}
