package co

import "github.com/coframe/coframe/internal/factors"

// A factor is a ScaleDuring that is under way.
type factor = factors.Factor[*Task]

func (g *Group) addFactor(f *factor) {
	g.factors.Add(f, g.countsFactorsOf(f.Holder))
	for above := g; above != nil && g.factors.Len() == 1; above = above.parent {
		if above.scaled == nil {
			above.scaled = map[*Group]struct{}{}
		}
		above.scaled[g] = struct{}{}
	}
	g.applyScale()
}

func (g *Group) dropFactor(f *factor) {
	g.factors.Remove(f)
	for above := g; above != nil && g.factors.Len() == 0; above = above.parent {
		delete(above.scaled, g)
	}
	g.applyScale()
}

// countsFactorsOf reports whether the factors that a task holds act on g now. While g is being
// skipped, those of tasks outside the skip do not: a hit-stop from outside would never end in it.
func (g *Group) countsFactorsOf(holder *Task) bool {
	k := g.enteredSkip()
	return k == nil || k.holds(holder)
}

func (g *Group) applyScale() {
	g.clock.SetScale(g.factors.Times(g.scale))
	g.scheduler.skips.carrier.follow(g)
}

// recountFactors works out again which factors act at or below g. It is called as a skip of g is entered or left.
func (g *Group) recountFactors() {
	for below := range g.scaled {
		below.factors.Recount(below.countsFactorsOf)
		below.applyScale()
	}
}
