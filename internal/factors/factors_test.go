package factors_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/factors"
)

type factor = factors.Factor[int]

func TestASetIsTheProductOfThoseThatCount(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var set factors.Set[int]
	var in []*factor
	ignored := 0
	counts := func(holder int) bool { return holder != ignored }
	for range 3000 {
		switch choice := random.IntN(20); {
		case choice == 0:
			ignored = random.IntN(3)
			set.Recount(counts)
		case choice < 11 && len(in) > 0:
			i := random.IntN(len(in))
			set.Remove(in[i])
			in = slices.Delete(in, i, i+1)
		default:
			f := &factor{Value: []float64{0, 0.25, 0.5, 0.5, 2, 2, 4, 8}[random.IntN(8)], Holder: random.IntN(3)}
			set.Add(f, counts(f.Holder))
			in = append(in, f)
		}
		want := 3.0
		for _, f := range in {
			if counts(f.Holder) {
				want *= f.Value
			}
		}
		require.Equal(t, want, set.Times(3))
		require.True(t, slices.Equal(in, slices.Collect(set.All())))
		require.Equal(t, len(in), set.Len())
	}
}

func TestAnOverflowTimesZeroIsZero(t *testing.T) {
	var set factors.Set[int]
	set.Add(&factor{Value: 1e300}, true)
	set.Add(&factor{Value: 1e300}, true)
	assert.Equal(t, math.MaxFloat64, set.Times(2))
	set.Add(&factor{Value: 0}, true)
	assert.Zero(t, set.Times(2))
}
