// Package labels reads and sets the pprof labels of the running goroutine.
//
// Package pprof can only replace a goroutine's labels with those of a context, and a scheduler is given no context.
// With pprof alone, a scheduler could neither pass its host's labels on nor put them back.
// The runtime promises to keep the two functions that are linked here:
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

// A Set is an immutable set of labels. The zero value is empty. Two sets with the same labels may differ under ==.
type Set struct{ p unsafe.Pointer }

// Current returns the labels of the running goroutine.
func Current() Set { return Set{get()} }

// Apply makes s the labels of the running goroutine.
func (s Set) Apply() { set(s.p) }

// With returns a set that has the labels of s and one more.
func (s Set) With(key, value string) Set {
	defer Current().Apply()
	pprof.SetGoroutineLabels(pprof.WithLabels(labelContext{context.Background(), s}, pprof.Labels(key, value)))
	return Current()
}

// A labelContext is a context whose pprof labels are those of a Set. With gives one to pprof, to add a label to.
type labelContext struct {
	context.Context
	set Set
}

// sample is a context with pprof labels. Value learns from it pprof's private key, and the private type of the labels.
// pprof gives the runtime a pointer of that same type.
var sample = pprof.WithLabels(context.Background(), pprof.Labels())

func (h labelContext) Value(key any) any {
	like := sample.Value(key)
	if like == nil || h.set.p == nil {
		return nil
	}
	return reflect.NewAt(reflect.TypeOf(like).Elem(), h.set.p).Interface()
}
