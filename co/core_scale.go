package co

import (
	"math"
	"slices"
)

// A factor is a ScaleDuring that is under way.
type factor struct {
	value  float64
	holder *strand
}

func (g *Group) addFactor(value float64, holder *strand) {
	if g.scheduler.scaled == nil {
		g.scheduler.scaled = map[*Group]struct{}{}
	}
	g.scheduler.scaled[g] = struct{}{}
	g.factors = append(g.factors, factor{value, holder})
	g.applyScale()
}

func (g *Group) dropFactor(holder *strand) {
	for i, f := range slices.Backward(g.factors) {
		if f.holder == holder { // its latest, since a strand's levels end in reverse
			g.factors = slices.Delete(g.factors, i, i+1)
			break
		}
	}
	if len(g.factors) == 0 {
		delete(g.scheduler.scaled, g)
	}
	g.applyScale()
}

// applyScale sets the group's clock to its own scale times its factors. In a skip, those of outsiders do not count.
func (g *Group) applyScale() {
	k := g.scheduler.skips.entered
	inSkip := k != nil && k.group.contains(g)
	scale := g.scale
	for _, f := range g.factors {
		if !inSkip || k.holds(f.holder.task) {
			scale = min(scale*f.value, math.MaxFloat64) // an infinity times a later 0 would be NaN
		}
	}
	g.clock.SetScale(scale)
}

// applyFactors is called as a skip of within, which may be nil, is entered or left.
func (s *Scheduler) applyFactors(within *Group) {
	for g := range s.scaled {
		if within.contains(g) {
			g.applyScale()
		}
	}
}
