package owners

import "slices"

// A Holder is one run of a motion, as an owner of variables. It must not be copied between Take and Release.
type Holder struct {
	Motion Motion
	Claims []Claim
	Rank   Rank
	// Home is the value that a Yoyo returns to, as [Variable.Load] gives it.
	Home uint64
	Role Role

	contested bool   // one of its variables is lost or covered, or it is a Yoyo with a motion beneath it
	table     *Table // nil until it has taken its variables
}

// A Claim is a holder's hold on one variable.
//
// The claims on a variable form a list, newest first. Only the first can be the owner. The others have passed it on, and stay
// listed so that a later motion can divert them. So all the claims in a list have the same destination.
type Claim struct {
	variable     Variable
	holder       *Holder
	newer, older *Claim
	index        int32 // in the holder's Claims
	loss         loss
	listed       bool
	covered      bool // a Yoyo has covered it, and may still do so
}

// Begin makes h ready for a new run, to which the caller will Add the given number of variables.
func (h *Holder) Begin(m Motion, role Role, rank Rank, variables int) {
	h.Motion, h.Role, h.Rank, h.contested = m, role, rank, false
	h.Claims = slices.Grow(h.Claims[:0], variables)
}

// Add gives h a claim on v, before Take. Only a motion that goes on from a saved game has lost one already.
func (h *Holder) Add(v Variable, lost bool) {
	c := Claim{variable: v, holder: h, index: int32(len(h.Claims))}
	if lost {
		c.loss, h.contested = diverted, true
	}
	h.Claims = append(h.Claims, c)
}

// Release gives up the variables. It may be called twice.
func (h *Holder) Release() {
	for i := range h.Claims {
		c := &h.Claims[i]
		if c.listed {
			h.table.remove(c)
		}
		c.variable.at = nil // a holder that is kept for use again must not keep the user's object alive
	}
}

// Contested reports whether the motion must write through Write.
func (h *Holder) Contested() bool { return h.contested }

// LostAll reports whether h had variables, and has none left.
func (h *Holder) LostAll() bool {
	if !h.contested {
		return false
	}
	for i := range h.Claims {
		if h.Claims[i].loss == notLost {
			return false
		}
	}
	return true
}

// Overtaken reports whether all the variables have passed to motions that, taken together, end somewhere else.
// One diverted variable is enough for that: a panel that slides in and out may have the same Y at both ends.
func (h *Holder) Overtaken() bool {
	if !h.LostAll() {
		return false
	}
	for i := range h.Claims {
		if h.Claims[i].loss == diverted {
			return true
		}
	}
	return false
}

// Outranks reports whether h began later than a motion of the given rank in the given table.
func (h *Holder) Outranks(t *Table, rank Rank) bool { return h.table == t && h.Rank > rank }

// Write is [Claim.Write] for a function that writes all the variables. If all are lost, it does not call write.
func (h *Holder) Write(write func()) {
	if !h.LostAll() {
		writeThrough(h.Claims, write)
	}
}

func writeThrough(claims []Claim, write func()) {
	if len(claims) == 0 {
		write()
		return
	}
	claims[0].Write(func() { writeThrough(claims[1:], write) })
}

// Write calls a function that reads and writes the variable as if it owned it. If the variable is lost, the write is
// then undone. If a Yoyo covers the variable, the function reads and writes that Yoyo's home.
func (c *Claim) Write(write func()) {
	yoyo := c.cover()
	if c.loss == notLost && yoyo == nil {
		write()
		return
	}
	v := c.variable
	defer v.Store(v.Load())
	if yoyo != nil {
		v.Store(yoyo.Home)
	}
	write()
	if yoyo != nil {
		yoyo.Home = v.Load()
	}
}

// cover returns the running Yoyo that covers an owner, or nil.
func (c *Claim) cover() *Holder {
	if !c.covered || !c.isOwner() {
		return nil
	}
	if yoyo := c.holder.table.claims.Get(c.variable).newest[yoyoLayer]; yoyo.isWritten() {
		return yoyo.holder
	}
	return nil
}

// CatchUpBeneath brings the motion that a running Yoyo covers to this instant, so that the Yoyo's home is up to date.
// That motion may come later in the tick than the Yoyo, as one of an older Loop does.
func (h *Holder) CatchUpBeneath() {
	if h.Role != Yoyo || !h.Claims[0].isWritten() {
		return
	}
	if base := h.table.claims.Get(h.Claims[0].variable).newest[baseLayer]; base.isWritten() {
		base.holder.Motion.CatchUp()
	}
}

// Variable returns the variable that is claimed.
func (c *Claim) Variable() Variable { return c.variable }

// IsLost reports whether the variable has passed to another motion.
func (c *Claim) IsLost() bool { return c.loss != notLost }

// The next three methods take a nil claim.

func (c *Claim) isOwner() bool           { return c != nil && c.listed && c.loss == notLost }
func (c *Claim) isWritten() bool         { return c.isOwner() && c.holder.Motion.Writes(int(c.index)) }
func (c *Claim) outranks(h *Holder) bool { return c != nil && c.holder.Rank > h.Rank && c.isWritten() }

func (c *Claim) endsLike(other *Claim) bool {
	return c.holder.Motion.Destination(int(c.index)).equals(other.holder.Motion.Destination(int(other.index)))
}

func (c *Claim) layer() int {
	if c.holder.Role == Yoyo {
		return yoyoLayer
	}
	return baseLayer
}
