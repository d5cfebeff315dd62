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

// short is testing.Short, but returns false outside a test binary, where that would panic.
func short() bool { return testing.Testing() && flag.Parsed() && testing.Short() }

// sample picks some of the sorted frames, the same ones every time, and always frame 0. Up to half come from
// stepFrames, in which a step began or ended. In a game that moves in every frame, chance would pick few of those.
func sample(frames, stepFrames []int64) []int64 {
	random, picked := rand.New(rand.NewPCG(sampleSeed, 0)), map[int64]bool{0: true}
	draw := func(from []int64, upTo int) {
		for _, i := range random.Perm(len(from)) {
			if len(picked) < upTo {
				picked[from[i]] = true
			}
		}
	}
	draw(stepFrames, sampleSize/2)
	draw(frames, sampleSize)
	return slices.DeleteFunc(frames, func(frame int64) bool { return !picked[frame] })
}
