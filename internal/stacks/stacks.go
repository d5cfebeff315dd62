// Package stacks reads the text that runtime.Stack prints, which is all that Go tells of a goroutine from outside.
package stacks

import (
	"iter"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// A Goroutine is the text of one stack: a heading, and two lines for each call, innermost first.
type Goroutine string

// All returns the stack of each goroutine. It stops the world meanwhile.
func All() (all []Goroutine) {
	const most = 256 << 20
	text := make([]byte, min((runtime.NumGoroutine()+64)*2048, most))
	n := runtime.Stack(text, true)
	for n == len(text) && len(text) < most {
		text = make([]byte, 2*len(text))
		n = runtime.Stack(text, true)
	}
	for _, g := range strings.Split(strings.TrimSpace(string(text[:n])), "\n\n") {
		all = append(all, Goroutine(g))
	}
	return all
}

// NameOf returns the full name that a function has in a stack. For a method, pass an expression such as (*T).Method.
func NameOf[F any](function F) string {
	return runtime.FuncForPC(reflect.ValueOf(function).Pointer()).Name()
}

// ID returns the start of the heading, such as "goroutine 7", which no other goroutine has.
func (g Goroutine) ID() string {
	number, _, _ := strings.Cut(strings.TrimPrefix(string(g), "goroutine "), " ")
	return "goroutine " + number
}

// Creator returns the full name of the function that started the goroutine, and the ID of the goroutine that ran
// that function. Both are "" for the main goroutine, and the ID is "" for one that the runtime started.
func (g Goroutine) Creator() (function, id string) {
	_, rest, _ := strings.Cut(string(g), "\ncreated by ")
	line, _, _ := strings.Cut(rest, "\n")
	function, id, _ = strings.Cut(line, " in ")
	return function, id
}

// IsAbridged reports whether the runtime has left out the middle of the stack.
// It prints only the innermost 50 calls and the outermost 50.
func (g Goroutine) IsAbridged() bool { return strings.Contains(string(g), " frames elided...") }

// State returns what the goroutine is doing, such as "runnable", "coroutine" or "chan receive, 2 minutes".
func (g Goroutine) State() string {
	_, rest, _ := strings.Cut(string(g), " [")
	state, _, _ := strings.Cut(rest, "]")
	return state
}

// Innermost returns the full name of the function that the goroutine is in.
func (g Goroutine) Innermost() string {
	for function := range g.calls() {
		return function
	}
	return ""
}

// Calls reports whether the goroutine is in a function whose full name is wanted.
func (g Goroutine) Calls(wanted func(function string) bool) bool {
	for function := range g.calls() {
		if wanted(function) {
			return true
		}
	}
	return false
}

// CallsWith is Calls for a function that was given the argument, which is a pointer as %p prints it.
// The function must still use that argument after the calls that it makes. Otherwise the runtime may not print it.
func (g Goroutine) CallsWith(wanted func(function string) bool, argument string) bool {
	for function, arguments := range g.calls() {
		if slices.Contains(strings.Split(arguments, ", "), argument) && wanted(function) {
			return true
		}
	}
	return false
}

// calls yields each function and the text of its arguments.
func (g Goroutine) calls() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for _, line := range strings.Split(string(g), "\n") {
			call, isCall := strings.CutSuffix(line, ")")
			if open := strings.LastIndexByte(call, '('); isCall && open > 0 && !yield(call[:open], call[open+1:]) {
				return
			}
		}
	}
}
