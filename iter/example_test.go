package iter_test

import (
	"fmt"
	"iter"
	"slices"

	coiter "github.com/coframe/coframe/iter"
)

func ExampleCursor() {
	evens := func(yield func(int) bool) {
		defer fmt.Println("unwound")
		for n := 0; yield(n); n += 2 {
		}
	}
	c := coiter.NewCursor(evens)
	defer c.Stop()

	for range 3 {
		c.Next()
		fmt.Println(c.Current())
	}
	c.Reset()
	fmt.Println(c.Next())
	fmt.Println(c.Next())
	// Output:
	// 0
	// 2
	// 4
	// unwound
	// 0 true
	// 2 true
	// unwound
}

func ExampleFlatten() {
	combos := map[string][]string{"flurry": {"jab", "one-two", "hook"}, "one-two": {"left", "right"}}
	moves := coiter.Flatten(slices.Values([]string{"bow", "flurry"}), func(move string) (iter.Seq[string], bool) {
		parts, ok := combos[move]
		return slices.Values(parts), ok
	})
	fmt.Println(slices.Collect(moves))
	// Output: [bow jab left right hook]
}
