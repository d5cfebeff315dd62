package iter_test

import (
	"iter"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"go.uber.org/goleak"

	coiter "github.com/coframe/coframe/iter"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("runtime.handleEvent")) // the runtime's own, under node
}

func TestCursorCleansUpWhereverItIsLeft(t *testing.T) {
	for steps := range 5 {
		for name, leave := range map[string]func(*coiter.Cursor[int]){"Stop": (*coiter.Cursor[int]).Stop, "Reset": (*coiter.Cursor[int]).Reset} {
			open := 0
			c := coiter.NewCursor(func(yield func(int) bool) {
				open++
				defer func() { open-- }()
				_ = yield(1) && yield(2)
			})
			for i := range steps {
				v, ok := c.Next()
				assert.Equal(t, []int{1, 2, 0, 0}[i], v)
				assert.Equal(t, i < 2, ok)
				assert.Equal(t, v, c.Current())
			}
			leave(c)
			leave(c)
			assert.Zero(t, open)
			assert.Zero(t, c.Current())
			_, ok := c.Next()
			assert.Equal(t, name == "Reset", ok)

			c.Reset()
			v, _ := c.Next()
			assert.Equal(t, 1, v)
			c.Stop()
		}
	}
}

func panicOf(f func()) (value any) {
	defer func() { value = recover() }()
	f()
	return nil
}

func TestCursorMisuse(t *testing.T) {
	var c *coiter.Cursor[int]
	for name, call := range map[string]func(){
		"Next": func() { c.Next() }, "Current": func() { c.Current() }, "Stop": func() { c.Stop() }, "Reset": func() { c.Reset() },
	} {
		c = coiter.NewCursor(func(yield func(int) bool) {
			yield(1)
			call()
		})
		c.Next()
		assert.Contains(t, panicOf(func() { c.Next() }), "iter.Cursor."+name+": called from the cursor's own Seq")
		_, ok := c.Next()
		assert.False(t, ok, "a panic ends the run")
		c.Reset()
		c.Next()
		assert.Contains(t, panicOf(c.Stop), "own Seq")
	}

	c = coiter.NewCursor(func(yield func(int) bool) {
		for {
			yield(1)
		}
	})
	c.Next()
	assert.Contains(t, panicOf(c.Stop), "yield called again")
	assert.Contains(t, panicOf(func() { coiter.NewCursor[int](nil) }), "iter.NewCursor")
}

func TestFlattenIsDepthFirstAndStopsInnermostFirst(t *testing.T) {
	var closed []int
	// A negative n stands for the Seq n+1, -n.
	nested := func(n int) (iter.Seq[int], bool) {
		return func(yield func(int) bool) {
			defer func() { closed = append(closed, -n) }()
			_ = yield(n+1) && yield(-n)
		}, n < 0
	}
	flat := coiter.Flatten(slices.Values([]int{7, -3, 8}), nested)
	assert.Equal(t, []int{7, 0, 1, 2, 3, 8}, slices.Collect(flat))

	closed = nil
	for v := range flat {
		if v == 0 {
			break
		}
	}
	assert.Equal(t, []int{1, 2, 3}, closed)
}

func TestFlattenMisuse(t *testing.T) {
	one := slices.Values([]int{1})
	unchecked := func(yield func(int) bool) { yield(1); yield(2) }
	for want, call := range map[string]func(){
		"is nil":    func() { coiter.Flatten(one, nil) },
		"a nil Seq": func() { _ = slices.Collect(coiter.Flatten(one, func(int) (iter.Seq[int], bool) { return nil, true })) },
		"deep":      func() { _ = slices.Collect(coiter.Flatten(one, func(int) (iter.Seq[int], bool) { return one, true })) },
		"called again": func() {
			coiter.Flatten(unchecked, func(int) (iter.Seq[int], bool) { return nil, false })(func(int) bool { return false })
		},
	} {
		assert.Contains(t, panicOf(call), want)
	}
}
