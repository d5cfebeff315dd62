package iter

import "iter"

// maxDepth stops endless nesting with a panic, since a full stack would end the process.
const maxDepth = 100_000

// Flatten returns the values of seq, depth first. Where nested returns a Seq for a value, that
// Seq's values take its place, flattened in turn. A value costs the same at any depth.
//
// When the consumer stops, yield returns false in every nested Seq, innermost first.
// Nesting more than 100,000 deep panics.
func Flatten[V any](seq iter.Seq[V], nested func(V) (iter.Seq[V], bool)) iter.Seq[V] {
	if seq == nil || nested == nil {
		panic("iter.Flatten: seq or nested is nil: pass both")
	}
	return func(yield func(V) bool) {
		more, depth := true, 0
		var visit func(V) bool
		visit = func(v V) bool {
			if !more {
				panic("iter.Flatten: yield called again after it returned false: a Seq must return once yield is false")
			}
			inner, ok := nested(v)
			switch {
			case !ok:
				more = yield(v)
			case inner == nil:
				panic("iter.Flatten: nested returned a nil Seq with true: return false for a plain value")
			case depth == maxDepth:
				panic("iter.Flatten: nested more than 100,000 deep: look for a Seq that holds itself")
			default:
				depth++
				inner(visit)
				depth--
			}
			return more
		}
		seq(visit)
	}
}
