package tween

import (
	"fmt"
	"math"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Shake adds a tremor to *offset, which is at most size long and fades out over d. The same seed gives the same tremor.
//
// It takes its own share back when it ends or is stopped, so any number of shakes can overlap, and an offset
// that began at 0 ends at exactly 0. Give it an offset of its own, and add that to the position when you draw.
// V is as for [Move]. A size that is negative or not finite panics.
func Shake[V ~struct{ X, Y N }, N Number](offset *V, size float64, d time.Duration, seed int) wait.Instruction {
	mustPoint("Shake", offset)
	if size < 0 || !isFinite(size) {
		panic(fmt.Sprintf("tween.Shake: size is %v: pass a finite number, 0 or more", size))
	}
	return instruction(&shake[V, N]{offset: offset, size: size, seed: seed}, d)
}

// swingTime is how long the tremor takes from one extreme to the next.
const swingTime = int64(40 * time.Millisecond)

// The run of a shake holds the share that it has added.
type shake[V ~struct{ X, Y N }, N Number] struct {
	motion
	offset *V
	size   float64
	seed   int
}

func (s *shake[V, N]) Describe(d int64) string {
	return describe("Shake", nil, s.size, time.Duration(d))
}
func (s *shake[V, N]) Begin(d int64) (instr.Run, int64) { return instr.Run{}, d }
func (s *shake[V, N]) End(run instr.Run)                { s.Undo(run) }
func (s *shake[V, N]) Undo(run instr.Run)               { s.replace(run, point[N]{}) }

func (s *shake[V, N]) Move(run *instr.Run, elapsed, length int64) {
	from, to := extreme(s.seed, elapsed/swingTime), extreme(s.seed, elapsed/swingTime+1)
	at := lerpPoint(from, to, InOutQuad(float64(elapsed%swingTime)/float64(swingTime)))
	reach := s.size * (1 - instr.Progress(elapsed, length))
	share := point[N]{onGrid[N](at.X * reach), onGrid[N](at.Y * reach)}
	s.replace(*run, share)
	*run = instr.Run{A: toBits(share.X), B: toBits(share.Y)}
}

func (s *shake[V, N]) replace(old instr.Run, share point[N]) {
	now := point[N](*s.offset)
	*s.offset = V(point[N]{now.X - fromBits[N](old.A) + share.X, now.Y - fromBits[N](old.B) + share.Y})
}

// onGrid rounds toward 0, to a multiple of a power of two that leaves N the bits to add shares with no error.
func onGrid[N Number](v float64) N {
	if isInteger[N]() {
		return N(int64(v))
	}
	grid := 0x1p-24 // exact up to 500 million
	if isFloat32[N]() {
		grid = 0x1p-12 // up to 4,096
	}
	return N(float64(math.Trunc(v/grid) * grid))
}

// extreme returns a point on the unit circle, on the other side from the one before. Point 0 is the centre.
func extreme(seed int, i int64) point[float64] {
	if i == 0 {
		return point[float64]{}
	}
	bits := scramble(scramble(uint64(seed)) + uint64(i))
	x, y := 0.25+float64(bits>>48)/0xffff, float64(int16(bits))/0x5fff
	if (i+int64(seed))%2 == 0 {
		x = -x
	}
	length := hypot(x, y)
	return point[float64]{x / length, y / length}
}

// scramble is a step of SplitMix64.
func scramble(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
