// Package benchmarks measures whole games and single features against what a user would otherwise write.
// The benchmarks of the scheduler itself are in bench_test.go at the module's root.
//
// Run both with .ci/bench. The figures are in docs/performance.md.
package benchmarks
