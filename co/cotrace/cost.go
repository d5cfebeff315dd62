package cotrace

import (
	"cmp"
	"slices"
	"time"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/wait"
)

// A Cost is the wall time that one task took in a tick. Task is nil for a posted function and for a tape's input.
type Cost struct {
	Task  *co.Task
	Where string // its name, and the user's function
	Time  time.Duration
}

// LastTick returns each task's own wall time in the last tick that has ended, dearest first. What ran since the tick
// before counts too, such as a task that input woke. Posted functions and a tape's inputs have costs of their own.
// The list is empty if nothing ran.
//
// A task's branches, conditions and tweens count toward it. The tasks that it starts or wakes do not. Tweens that
// call none of your code but their eases are timed many at once, and share that time evenly.
func (r *Recorder) LastTick() []Cost {
	var list []Cost
	for _, c := range r.lastTick.sum(&r.thisTick) {
		list = append(list, c.public())
	}
	return list
}

// tickCosts are the dearest of one tick.
type tickCosts struct {
	frame   int64
	took    time.Duration
	dearest []cost
}

func (r *Recorder) dearestOfLastTick() []cost {
	const shown = 10
	all := r.lastTick.sum(&r.thisTick)
	return slices.Clone(all[:min(len(all), shown)])
}

// costs are those of one tick. Most are never asked for, so they are only listed, and summed when they must be.
type costs struct {
	runs   []run
	owners []strand // of tweens
	shares []share
	ended  []ending
	totals []cost
}

// A share is the time of each of the next n owners.
type share struct {
	n    int
	each time.Duration
}

// An ending says whose an owner was, since a task's strand forgets that as it ends.
type ending struct {
	strand strand
	who
	origin instr.Instruction
}

type cost struct {
	who
	caller         string
	origin         instr.Instruction // of its longest run
	total, longest time.Duration
}

func (c cost) public() Cost {
	if c.task == nil {
		return Cost{Where: c.caller, Time: c.total}
	}
	return Cost{Task: c.task, Where: c.String() + ", " + functionOf(c.origin), Time: c.total}
}

// These bound the lists, in a long skip or with a host that never ticks.
const (
	listedRuns         = 1 << 12
	listedOwners       = 1 << 17
	totalsBetweenTicks = 1 << 14
)

func (c *costs) clear() {
	c.clearLists()
	c.ended, c.totals = c.ended[:0], nil
}

func (c *costs) clearLists() { c.runs, c.owners, c.shares = c.runs[:0], c.owners[:0], c.shares[:0] }

func (r *Recorder) charge(one *run) {
	c := &r.thisTick
	c.runs = append(c.runs, *one)
	if len(c.runs) < listedRuns+4*len(c.totals) {
		return
	}
	r.sumUp()
}

// sumUp empties all the lists.
func (r *Recorder) sumUp() {
	c := &r.thisTick
	r.lastTick.sum(c)
	c.sum(c)
	c.ended = c.ended[:0]
	if !r.ticking {
		c.totals = c.totals[:min(len(c.totals), totalsBetweenTicks)]
	}
}

func (r *Recorder) share(m *moves) {
	c := &r.thisTick
	c.owners = append(c.owners, m.Owners...)
	c.shares = append(c.shares, share{len(m.Owners), m.Took / time.Duration(len(m.Owners))})
	if len(c.owners) >= listedOwners+4*len(c.totals) {
		r.sumUp()
	}
}

// sum empties the lists into the totals, and returns those, dearest first. An owner may have ended in c, or in later.
func (c *costs) sum(later *costs) []cost {
	if len(c.runs)+len(c.owners) == 0 {
		return c.totals
	}
	t := newTally(c.totals)
	for _, r := range c.runs {
		one := cost{who: r.who, origin: r.origin, total: r.to - r.from, longest: r.to - r.from}
		if r.caller != nil {
			one.caller = r.caller.String()
		}
		t.add(one)
	}
	ended := map[strand]ending{}
	for _, e := range slices.Concat(c.ended, later.ended) {
		ended[e.strand] = e
	}
	owners := c.owners
	for _, s := range c.shares {
		for _, st := range owners[:s.n] {
			e, hasEnded := ended[st]
			if !hasEnded && st.Task() != nil {
				e.who, e.origin = whoIs(st), st.Origin()
			}
			if e.task != nil {
				t.add(cost{who: e.who, origin: e.origin, total: s.each, longest: s.each})
			}
		}
		owners = owners[s.n:]
	}
	c.clearLists()
	c.totals = t.totals
	slices.SortStableFunc(c.totals, func(a, b cost) int { return cmp.Compare(b.total, a.total) })
	return c.totals
}

// A tally adds costs up by their task or caller.
type tally struct {
	totals []cost
	places map[payer]int
}

type payer struct {
	id     uint64
	caller string
}

func newTally(totals []cost) *tally {
	t := &tally{totals, map[payer]int{}}
	for i, c := range totals {
		t.places[payer{c.id, c.caller}] = i
	}
	return t
}

func (t *tally) add(c cost) {
	i, known := t.places[payer{c.id, c.caller}]
	if !known {
		t.places[payer{c.id, c.caller}], t.totals = len(t.totals), append(t.totals, c)
		return
	}
	sum := &t.totals[i]
	sum.total += c.total
	if c.longest >= sum.longest {
		sum.origin, sum.longest = c.origin, c.longest
	}
}

func isCoroutine(in instr.Instruction) bool {
	return in.Kind() == instr.KindFor || in.Kind() == instr.KindMachine
}

// functionOf names the user's function in an instruction.
func functionOf(in instr.Instruction) string {
	switch op := in.Op().(type) {
	case instr.For[wait.Instruction]:
		return instr.SeqName(op)
	case instr.Over:
		return "Over(" + instr.FuncName(op) + ")"
	}
	return in.String()
}
