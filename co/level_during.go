package co

import (
	"fmt"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/instr"
)

// A During acts on a group for as long as its level stands.

type pauseDuring struct {
	instr.Around
	group *Group
}

func (*pauseDuring) Kind() instr.Kind      { return instr.KindPauseDuring }
func (*pauseDuring) Describe(int64) string { return "PauseDuring(" }

type pauseDuringLevel struct {
	begins[*pauseDuring]
	holds[*pauseDuring]
	oneStep
	noCleanUp
}

func (k *pauseDuringLevel) exit(_ *Scheduler, st *strand) {
	k.top(st).group.holdPause(-1, hook.Resumed)
}

func (k *pauseDuringLevel) begin(s *Scheduler, st *strand) {
	g := k.op(st).group
	switch {
	case g.contains(st.task.group):
		s.fail(st, fmt.Errorf("co: %v would pause its own task, and so never end: "+
			"yield it from outside the group, or use ScaleDuring(0, wait.Unscaled(step))", st.wait))
	case s.pushLevel(st):
		g.holdPause(+1, hook.Paused)
		st.offer(k.top(st).Step)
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

type scaleDuringLevel struct {
	begins[*scaleDuring]
	holds[*openScaleDuring]
	oneStep
	noCleanUp
}

// An openScaleDuring takes the place of the operation in its level.
type openScaleDuring struct {
	*scaleDuring
	held factor
}

func (k *scaleDuringLevel) begin(s *Scheduler, st *strand) {
	if d := k.op(st); s.pushLevel(st) {
		open := &openScaleDuring{d, factor{Value: d.factor, Holder: st.task}}
		st.top.op = open
		d.group.addFactor(&open.held)
		st.offer(d.Step)
	}
}

func (k *scaleDuringLevel) exit(_ *Scheduler, st *strand) {
	open := k.top(st)
	open.group.dropFactor(&open.held)
}
