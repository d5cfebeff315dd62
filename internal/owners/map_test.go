package owners_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/coframe/coframe/internal/owners"
)

func TestAMapAgreesWithGos(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	bytes, floats := make([]byte, 3000), make([]float64, 3000) // sixteen bytes begin their search in one place
	var got owners.Map[int]
	want := map[owners.Variable]int{}
	for step := 1; step <= 60_000; step++ {
		v := []owners.Variable{owners.Of(&bytes[dice.IntN(3000)]), owners.Of(&floats[dice.IntN(3000)])}[step%2]
		if got.Get(v) != want[v] {
			require.Equal(t, want[v], got.Get(v), "in step %d", step)
		}
		if step < 20_000 && dice.IntN(3) > 0 {
			got.Set(v, step)
			want[v] = step
		} else {
			got.Delete(v)
			delete(want, v)
		}
		if step%1000 == 0 {
			got.Trim()
		}
	}
	require.False(t, got.Oversized())
}
