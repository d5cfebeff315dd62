// Package iter steps a sequence by hand. It knows nothing of time or of a scheduler.
//
//   - To take one value at a time from a Seq, and to begin again, use a [Cursor].
//   - To walk a Seq whose values may hold more Seqs, use [Flatten].
//
// The standard library has a package of the same name. To use both, rename one:
//
//	import (
//		"iter"
//
//		coiter "github.com/coframe/coframe/iter"
//	)
package iter
