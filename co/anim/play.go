package anim

import (
	"fmt"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// Play returns an instruction that runs a state once, over the set state, with no loop or follow-on. It runs on its
// task's clock. The set state and its cues go on beneath. Play panics if the rig has no such state.
//
// A play owns only the tracks that it keys. Those whose first and last keys differ jump to the first, as a squash or
// a flash should. However the play ends, it gives its tracks back over its blend, but for cells and numbers that jump.
//
// A later play of the same state, or with a track in common, overtakes it. It then gives everything back, calls no
// more cues, and waits out its time as an overtaken tween does. Under tween.Stagger, it holds its first keys until its turn.
func (a *Animator) Play(state string) wait.Instruction {
	const call = "anim.Animator.Play"
	in := a.inside(call)
	return wait.Instruction(instr.New(&playOrder{in, in.stateNamed(call, state).name}, 0))
}

// A playOrder makes a play each time that it runs. The number of its instruction is the delay that a Stagger gave it.
type playOrder struct {
	animator *animator
	name     string
}

func (*playOrder) Kind() instr.Kind { return instr.KindLazy }
func (*playOrder) WaitsForItsTurn() {}

func (o *playOrder) Describe(int64) string { return o.animator.describe("Play", o.name) }

func (a *animator) describe(method, state string) string {
	return fmt.Sprintf("Animator.%s(%q)", method, a.model.rig.Name+"/"+state)
}

func (o *playOrder) Build(delay int64) instr.Instruction {
	p := &play{order: o, playhead: playhead{at: -min(time.Duration(delay), longest)}}
	p.callCue = p.callNextCue
	return instr.New(p, 0)
}

// A play is one run of a Play. It is a program of one leg from each cue to the next, so that every cue has a timer.
// A loaded play has no task until one joins it. Meanwhile it runs on the group's clock, by the animator's alarm.
type play struct {
	playhead
	order     *playOrder
	runner    instr.Runner  // nil unless a task runs it
	origin    time.Duration // when its time is 0, on the runner's clock or else the group's
	legEnd    time.Duration // in the play's time
	inLeg     bool          // the runner's timer is set for legEnd
	rejoins   int           // the place of the loaded play that it joins, from 1; or 0 if no saved script has said
	declared  bool          // see declareWait
	tookFrame bool
	callCue   instr.Do
}

// A playhead is what a task takes over when it joins a loaded play.
type playhead struct {
	state     *state        // as the sheet had it when the play began
	at        time.Duration // where the last leg ended; negative before its turn in a Stagger
	nextCue   int           // an index of state.cues
	offsets   []offset
	overtaken bool
}

func (*play) Kind() instr.Kind          { return instr.KindProgram }
func (p *play) Describe(n int64) string { return p.order.Describe(n) }

// Overtaken implements instr.Overtakable.
func (p *play) Overtaken() bool { return p.overtaken }

// Outcome implements instr.SelfSaving, so that a loaded step does not repeat a play that had ended.
func (p *play) Outcome() (string, instr.Outcome) {
	if p.state != nil && p.at >= p.state.length && p.nextCue >= len(p.state.cues) {
		return "Animator.Play", instr.Finished
	}
	return "Animator.Play", instr.Unfinished
}

// now returns the play's own time at this very instant.
func (p *play) now() time.Duration {
	if p.runner == nil {
		return min(p.order.animator.group.Now()-p.origin, p.state.length)
	}
	return min(p.runner.Now()-p.origin, p.legEnd)
}

// nextStop returns the time of the next cue, or else of the end.
func (p *play) nextStop() time.Duration {
	if p.nextCue < len(p.state.cues) {
		return p.state.cues[p.nextCue].at
	}
	return p.state.length
}

// livePlays yields the plays that are not overtaken, the oldest first.
func (a *animator) livePlays(yield func(*play) bool) {
	if a.extra == nil {
		return
	}
	for _, p := range a.extra.plays {
		if !p.overtaken && !yield(p) {
			return
		}
	}
}

// RunOn begins the play. Release is sure to follow it, which is not so of Build.
func (p *play) RunOn(r instr.Runner) {
	a := p.order.animator
	a.refresh()
	if i := a.loadedPlay(p.order.name, p.rejoins); i >= 0 {
		p.playhead, a.extra.plays[i] = a.extra.plays[i].playhead, p
	} else {
		p.takeTracks()
	}
	p.runner, p.origin, p.legEnd = r, r.Now()-p.at, p.at
	a.still = nil
	a.schedule()
	if listener := a.model.listener; listener != nil {
		listener.Began(editorHandle{a}, p.order.name, true)
	}
}

// takeTracks overtakes the plays that are in the way, and adds p to the animator's.
func (p *play) takeTracks() {
	a := p.order.animator
	m, x := a.model, a.extras()
	p.state = m.stateOrFirst(p.order.name).once
	w := m.borrow()
	a.showAll(w.pose, a.group.Now())
	p.offsets = p.state.appendOffsets(nil, w, w.pose, 0, true)
	w.giveBack()
	for earlier := range a.livePlays {
		inCommon := func(c curve) bool { return earlier.state.curveOf(c.index) != nil }
		if earlier.state.name == p.state.name || slices.ContainsFunc(p.state.curves, inCommon) {
			earlier.releaseTracks()
			earlier.overtaken = true
		}
	}
	x.releases = slices.DeleteFunc(x.releases, func(r release) bool { return p.state.curveOf(r.index) != nil })
	x.plays = append(x.plays, p)
}

// releaseTracks has the play's tracks blend back to the set state, from this instant.
func (p *play) releaseTracks() {
	a := p.order.animator
	a.refresh()
	x, now := a.extra, a.group.Now()
	x.releases = slices.DeleteFunc(x.releases, func(r release) bool { return r.timeLeft(now) <= 0 })
	w := a.model.borrow()
	a.showAll(w.pose, now)
	a.showSetState(w.beneath, now)
	a.showSetState(w.start, later(now, p.state.blend)) // what will be shown when the tracks are back
	a.model.findUnseen(w.unseen, w.start)
	for _, c := range p.state.curves {
		amount := w.pose[c.index] - w.beneath[c.index]
		if c.channel.isAngle {
			amount = shortWay(amount)
		}
		if amount != 0 && !c.channel.jumps {
			held := c.channel.part != noPart && w.unseen[c.channel.part] && (!c.channel.hides || w.start[c.index] != 0)
			x.releases = append(x.releases, release{offset{c.index, amount}, now, p.state.blend, held})
			a.keeper.keepAwake(p.state.blend)
		}
	}
	w.giveBack()
}

// Release implements instr.Program.
func (p *play) Release() {
	a := p.order.animator
	x := a.extras()
	if i := slices.Index(x.plays, p); i >= 0 {
		// If an ease of the user's panics, the scheduler calls Release again. The play must be gone by then.
		defer func() {
			x.plays = slices.Delete(x.plays, i, i+1)
			a.schedule()
		}()
		if !p.overtaken {
			p.releaseTracks()
		}
	}
}

// Next implements instr.Program.
func (p *play) Next() (instr.Instruction, bool) {
	switch {
	case p.state.length == 0 && !p.declared:
		p.declared = true
		return declareWait(p), true
	case p.nextStop() > p.at:
		p.legEnd = p.nextStop()
		return instr.New((*leg)(p), int64(p.legEnd-p.at)), true
	case p.nextCue < len(p.state.cues):
		return instr.New(p.callCue, 0), true
	}
	return instr.Instruction{}, p.state.length < instr.Short && needsFrame(p.runner, &p.tookFrame)
}

func (p *play) callNextCue() {
	c := p.state.cues[p.nextCue]
	if p.nextCue++; !p.overtaken {
		p.order.animator.call(c)
	}
}

// A leg is the wait of a play until its next cue or its end. It is a motion only so that the host stays awake.
type leg play

func (*leg) Kind() instr.Kind              { return instr.KindMotion }
func (l *leg) Describe(n int64) string     { return l.order.Describe(n) }
func (*leg) Move(*instr.Run, int64, int64) {}
func (l *leg) Stop(instr.Run)              { l.inLeg = false }
func (l *leg) End(instr.Run)               { l.inLeg, l.at = false, l.legEnd }

func (l *leg) Begin(length int64) (instr.Run, int64) {
	l.inLeg = true
	return instr.Run{}, length
}
