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

// LastTick returns each task's own wall time in the last tick that has ended, costliest first. What ran since the tick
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

// tickCosts has the costliest tasks of one tick, and how long the whole tick took.
type tickCosts struct {
	frame     int64
	took      time.Duration
	costliest []cost
}

func (r *Recorder) costliestOfLastTick() []cost {
	const shown = 10
	all := r.lastTick.sum(&r.thisTick)
	return slices.Clone(all[:min(len(all), shown)])
}

// costs records where the time of one tick went. Nobody asks about most ticks, so the time is only
// appended to lists as it is spent. The lists are summed into totals on request, or when they grow long.
type costs struct {
	spans   []span
	owners  []strand // owners has the strand of each tween that moved, in the order of batches.
	batches []tweenBatch
	ended   []endedStrand
	totals  []cost
}

// A tweenBatch is n tweens that were timed together. It charges the same time to each of the next n owners.
type tweenBatch struct {
	n    int
	each time.Duration
}

// An endedStrand remembers the task of a strand that may be among the owners, since a strand forgets its task as it ends.
type endedStrand struct {
	strand strand
	taskRef
	origin instr.Instruction
}

// A cost is the time of one task, or of one posted function or input, which caller then names.
type cost struct {
	taskRef
	caller         string
	origin         instr.Instruction // origin is the instruction that ran in the longest span.
	total, longest time.Duration
}

func (c cost) public() Cost {
	if c.task == nil {
		return Cost{Where: c.caller, Time: c.total}
	}
	return Cost{Task: c.task, Where: c.String() + ", " + functionOf(c.origin), Time: c.total}
}

// These limits keep the lists short during a long skip, and under a host that never ticks.
const (
	listedSpans        = 1 << 12
	listedOwners       = 1 << 17
	totalsBetweenTicks = 1 << 14
)

func (c *costs) clear() {
	c.clearLists()
	c.ended, c.totals = c.ended[:0], nil
}

func (c *costs) clearLists() { c.spans, c.owners, c.batches = c.spans[:0], c.owners[:0], c.batches[:0] }

func (r *Recorder) addSpan(one *span) {
	c := &r.thisTick
	c.spans = append(c.spans, *one)
	if len(c.spans) < listedSpans+4*len(c.totals) {
		return
	}
	r.sumAll()
}

// sumAll sums the lists of both ticks into their totals, which empties the lists.
func (r *Recorder) sumAll() {
	c := &r.thisTick
	r.lastTick.sum(c)
	c.sum(c)
	c.ended = c.ended[:0]
	if !r.ticking {
		c.totals = c.totals[:min(len(c.totals), totalsBetweenTicks)]
	}
}

func (r *Recorder) addTweens(m *moves) {
	c := &r.thisTick
	c.owners = append(c.owners, m.Owners...)
	c.batches = append(c.batches, tweenBatch{len(m.Owners), m.Took / time.Duration(len(m.Owners))})
	if len(c.owners) >= listedOwners+4*len(c.totals) {
		r.sumAll()
	}
}

// sum empties the lists into the totals, and returns the totals, costliest first.
// The task of a tween's owner may have ended during c's tick or during the later one, so sum looks it up in both.
func (c *costs) sum(later *costs) []cost {
	if len(c.spans)+len(c.owners) == 0 {
		return c.totals
	}
	t := newTally(c.totals)
	for _, r := range c.spans {
		one := cost{taskRef: r.taskRef, origin: r.origin, total: r.to - r.from, longest: r.to - r.from}
		if r.caller != nil {
			one.caller = r.caller.String()
		}
		t.add(one)
	}
	ended := map[strand]endedStrand{}
	for _, e := range slices.Concat(c.ended, later.ended) {
		ended[e.strand] = e
	}
	owners := c.owners
	for _, s := range c.batches {
		for _, st := range owners[:s.n] {
			e, hasEnded := ended[st]
			if !hasEnded && st.Task() != nil {
				e.taskRef, e.origin = taskRefOf(st), st.Origin()
			}
			if e.task != nil {
				t.add(cost{taskRef: e.taskRef, origin: e.origin, total: s.each, longest: s.each})
			}
		}
		owners = owners[s.n:]
	}
	c.clearLists()
	c.totals = t.totals
	slices.SortStableFunc(c.totals, func(a, b cost) int { return cmp.Compare(b.total, a.total) })
	return c.totals
}

// A tally adds up costs that have the same task, or the same caller.
type tally struct {
	totals  []cost
	indexes map[costKey]int
}

type costKey struct {
	id     uint64
	caller string
}

func newTally(totals []cost) *tally {
	t := &tally{totals, map[costKey]int{}}
	for i, c := range totals {
		t.indexes[costKey{c.id, c.caller}] = i
	}
	return t
}

func (t *tally) add(c cost) {
	i, known := t.indexes[costKey{c.id, c.caller}]
	if !known {
		t.indexes[costKey{c.id, c.caller}], t.totals = len(t.totals), append(t.totals, c)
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
