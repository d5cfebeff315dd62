package tween

import (
	"time"

	"github.com/coframe/coframe/wait"
)

// Value moves *p from where it is to the target, over d. The function lerp returns the value a fraction t
// of the way from a to b. Where the ease overshoots, t is below 0 or above 1.
func Value[T any](p *T, to T, d time.Duration, e Ease, lerp func(a, b T, t float64) T) wait.Instruction {
	mustPoint("Value", p)
	if lerp == nil {
		panic("tween.Value: lerp is nil: pass the function that blends two values")
	}
	return wait.Lazy(func() wait.Instruction { return between(p, *p, to, d, e, lerp) })
}

func between[T any](p *T, from, to T, d time.Duration, e Ease, lerp func(a, b T, t float64) T) wait.Instruction {
	return wait.Over(d, func(progress float64) {
		if progress == 1 {
			*p = to
		} else {
			*p = lerp(from, to, e.at(progress))
		}
	})
}

// fromCurrent builds a tween each time it begins, from the value that *p then has.
// It keeps the last one for the same start value, so a looping animation allocates nothing.
func fromCurrent[T comparable](p *T, build func(from T) wait.Instruction) wait.Instruction {
	var last struct {
		built bool
		from  T
		tween wait.Instruction
	}
	return wait.Lazy(func() wait.Instruction {
		if from := *p; !last.built || from != last.from {
			last.built, last.from, last.tween = true, from, build(from)
		}
		return last.tween
	})
}

func mustPoint[T any](call string, p *T) {
	if p == nil {
		panic("tween." + call + ": p is nil: pass the address of the value to animate")
	}
}
