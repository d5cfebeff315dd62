package cotest

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
)

const (
	sampleSize = 64
	sampleSeed = 1
)

// short is testing.Short, which panics outside a test binary.
func short() bool { return testing.Testing() && flag.Parsed() && testing.Short() }

// sample picks from sorted frames, the same way every time. It keeps frame 0, and
// draws up to half of the rest from the telling ones, which a game that moves in every frame would drown.
func sample(frames, telling []int64) []int64 {
	dice, picked := rand.New(rand.NewPCG(sampleSeed, 0)), map[int64]bool{0: true}
	draw := func(from []int64, upTo int) {
		for _, i := range dice.Perm(len(from)) {
			if len(picked) < upTo {
				picked[from[i]] = true
			}
		}
	}
	draw(telling, sampleSize/2)
	draw(frames, sampleSize)
	return slices.DeleteFunc(frames, func(frame int64) bool { return !picked[frame] })
}
