package co

import (
	"fmt"
	"math"
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A During acts on a group for as long as its level stands.

func init() {
	kinds[instr.KindPauseDuring] = kind{begin: beginPauseDuring, exit: func(_ *Scheduler, st *strand) {
		st.top.op.(*pauseDuring).group.holdPause(-1, hook.Resumed)
	}}
	kinds[instr.KindScaleDuring] = kind{begin: beginScaleDuring, exit: endScaleDuring}
}

type pauseDuring struct {
	instr.Around
	group *Group
}

func (*pauseDuring) Kind() instr.Kind      { return instr.KindPauseDuring }
func (*pauseDuring) Describe(int64) string { return "PauseDuring(" }

func beginPauseDuring(s *Scheduler, st *strand) {
	g := st.wait.Op().(*pauseDuring).group
	switch {
	case g.contains(st.task.group):
		s.fail(st, fmt.Errorf("co: %v would pause its own task, and so never end: "+
			"yield it from outside the group, or use ScaleDuring(0, wait.Unscaled(step))", st.wait))
	case s.pushLevel(st):
		g.holdPause(+1, hook.Paused)
		st.offerInner()
	}
}

func (g *Group) holdPause(change int, what hook.Kind) {
	g.pausesHeld += change
	g.applyPause()
	g.scheduler.emitFor(what, nil, g)
}

type scaleDuring struct {
	instr.Around
	group  *Group
	factor float64
}

func (*scaleDuring) Kind() instr.Kind        { return instr.KindScaleDuring }
func (d *scaleDuring) Describe(int64) string { return fmt.Sprintf("ScaleDuring(%v, ", d.factor) }

// A factor is a ScaleDuring that is under way.
type factor struct {
	value  float64
	holder *strand
}

func beginScaleDuring(s *Scheduler, st *strand) {
	d := st.wait.Op().(*scaleDuring)
	g := d.group
	if !s.pushLevel(st) {
		return
	}
	if g.scheduler.scaled == nil {
		g.scheduler.scaled = map[*Group]struct{}{}
	}
	g.scheduler.scaled[g] = struct{}{}
	g.factors = append(g.factors, factor{d.factor, st})
	g.applyScale()
	st.offerInner()
}

func endScaleDuring(_ *Scheduler, st *strand) {
	g := st.top.op.(*scaleDuring).group
	for i, f := range slices.Backward(g.factors) {
		if f.holder == st { // its latest, since a strand's levels end in reverse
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
