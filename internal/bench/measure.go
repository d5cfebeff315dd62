// Package bench has what the project's benchmarks share: ways to measure, and loads to measure.
//
// A benchmark reports a ratio between two sides that are measured in one run, since times vary between machines.
// See docs/performance.md.
package bench

import (
	"runtime"
	"slices"
	"testing"
	"time"
)

// sampleLength is how long one side runs alone, which is long enough to have the cache to itself.
const sampleLength = 40 * time.Millisecond

// A Load does some work, and returns how many units that was.
type Load func() int

// Compare reports the median of work's cost per unit over base's, and the median cost of each. The two sides alternate.
func Compare(b *testing.B, work, base Load) {
	b.Helper()
	runtime.GC()
	var ratios, works, bases []float64
	b.ResetTimer()
	for range max(b.N, 21) {
		w, v := NanosPerUnit(work), NanosPerUnit(base)
		ratios, works, bases = append(ratios, w/v), append(works, w), append(bases, v)
	}
	b.StopTimer()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(Median(ratios), "ratio")
	b.ReportMetric(Median(works), "ns/unit")
	b.ReportMetric(Median(bases), "base-ns/unit")
}

// NanosPerUnit takes one sample of the cost of l.
func NanosPerUnit(l Load) float64 {
	l() // the other side has just had the cache
	units, began := 0, time.Now()
	for units == 0 || time.Since(began) < sampleLength {
		units += l()
	}
	return float64(time.Since(began)) / float64(units)
}

// Median sorts values, and returns the middle one.
func Median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

// Times does l again and again, so that reading the clock is no part of a short load.
func Times(n int, l Load) Load {
	return func() (units int) {
		for range n {
			units += l()
		}
		return units
	}
}

// BytesEach returns the heap and stack that populate leaves in use, for each of the n things that it makes.
func BytesEach(n int, populate func()) float64 {
	inUse := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc + m.StackInuse)
	}
	before := inUse()
	populate()
	return (inUse() - before) / float64(n)
}

// measured has the metrics of each benchmark that has called Once, by its name.
var measured = map[string]map[string]float64{}

// Once has a benchmark measure a single time, however often the runner calls it. The metrics are keyed by their units.
func Once(b *testing.B, measure func() map[string]float64) {
	if measured[b.Name()] == nil {
		measured[b.Name()] = measure()
	}
	b.ReportMetric(0, "ns/op")
	for unit, value := range measured[b.Name()] {
		b.ReportMetric(value, unit)
	}
}

// Must fails the benchmark if err is not nil. Any goroutine may call it.
func Must(b *testing.B, err error) {
	if err != nil {
		b.Error(err)
	}
}
