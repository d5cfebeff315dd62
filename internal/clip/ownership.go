package clip

import (
	"math"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/owners"
)

// A play owns the variables of its tracks, as a tween does. It also has its clip's playhead, which only another play or a seek can take.

// takeVariables brings the earlier motions on the play's variables to this instant, and takes those variables.
func (p *play) takeVariables(table *owners.Table, rank owners.Rank, resumed *Position) {
	p.holder.Begin((*playOwner)(p), owners.Plain, rank, len(p.layout.variables))
	lost := resumed.lostVariables(p.layout)
	for i, v := range p.layout.variables {
		p.holder.Add(v.Variable, lost[i])
	}
	if resumed == nil {
		table.Take(&p.holder)
	} else {
		table.TakeBack(&p.holder)
	}
}

// atTheEnd is the destination of a play that goes to the end of its clip, however long an edit makes that.
const atTheEnd = time.Duration(math.MaxInt64)

// sendTo notes that a new play will leave the playhead at t. If that is a new place, all earlier plays are overtaken.
func (c *Clip) sendTo(t time.Duration) {
	if t = max(t, 0); t >= c.length {
		t = atTheEnd
	}
	if t != c.destination {
		c.destination = t
		c.diversions++
	}
}

// Overtaken reports whether the playhead, or each variable, has passed to a motion that ends somewhere else.
func (p *play) Overtaken() bool { return p.diversions != p.clip.diversions || p.holder.Overtaken() }

// A playOwner is a play as an owners.Motion.
type playOwner play

func (*playOwner) Contested(owners.Role) {}

func (p *playOwner) CatchUp() bool {
	(*play)(p).catchUp()
	return false
}

// Writes is false once a seek has taken all the clips that have a track of the variable.
func (p *playOwner) Writes(i int) bool {
	return slices.ContainsFunc(p.layout.variables[i].parts, func(part int) bool {
		return p.layout.parts[part].clip.writer == (*play)(p)
	})
}

func (p *playOwner) Destination(i int) owners.Destination {
	for _, part := range p.layout.variables[i].parts {
		if pt := &p.layout.parts[part]; pt.first <= p.end && p.end <= pt.last {
			value := pt.valueAt(p.end)
			return owners.EndsOn(pt.target.Mix(value, value, 0)) // which turns a negative zero into the zero that it equals
		}
	}
	return owners.Destination{}
}
