package pairs_test

import (
	"flag"
	"reflect"
	"testing"

	"github.com/coframe/coframe/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m, 300) }

var triples = flag.Bool("triples", false, "also play every wrapper around every wait under every circumstance")

// Each exported method of rows returns some, and each of circumstances checks one row. So a new file needs no list changed.
type (
	rows          struct{}
	circumstances struct{}
)

// methodsOf returns the exported methods of v by name. Each must be an F.
func methodsOf[F, T any](v T) (names []string, methods []F) {
	value := reflect.ValueOf(v)
	for i := range value.NumMethod() {
		names, methods = append(names, value.Type().Method(i).Name), append(methods, value.Method(i).Interface().(F))
	}
	return names, methods
}

func allRows() (all []row) {
	_, methods := methodsOf[func() []row](rows{})
	for _, method := range methods {
		all = append(all, method()...)
	}
	return all
}

func wrappers() (all []row) {
	for _, r := range allRows() {
		if r.wrapping != nil {
			all = append(all, r)
		}
	}
	return all
}

func TestMatrix(t *testing.T) { playMatrix(t, allRows()) }

func TestMatrixOfWrappedWaits(t *testing.T) {
	if !*triples {
		t.Skip("it is long: run it with -triples")
	}
	var wrapped []row
	for _, outer := range wrappers() {
		for _, inner := range allRows() {
			if inner.wrapping == nil && inner.saving == plainWait && inner.ending != tremor {
				r := outer.around(inner)
				r.name, r.wrapping = r.name+" around "+inner.name, nil
				wrapped = append(wrapped, r)
			}
		}
	}
	playMatrix(t, wrapped)
}

func playMatrix(t *testing.T, all []row) {
	names, checks := methodsOf[func(*testing.T, row)](circumstances{})
	for _, r := range all {
		t.Run(r.name, func(t *testing.T) {
			for i, check := range checks {
				t.Run(names[i], func(t *testing.T) { check(t, r) })
			}
		})
	}
}
