// Package owners decides which motion may write a variable.
//
// Each running motion is a [Holder], with one [Claim] for each of its variables. A scheduler has one [Table], which
// finds the claims on a variable by its address. The motion that began last owns the variable. The exception is a
// Yoyo, which covers the owner for a while: the owner's writes then go to the Yoyo's home, and not to the variable.
package owners

// A Rank says when a motion counts as having begun. A later motion has a higher rank.
type Rank uint64

// A Role is how a motion shares its variables with other motions.
type Role uint8

const (
	// Plain is the role of most tweens, and of clips.
	Plain Role = iota
	// Spring is Plain, but tells a spring that loses its value that its velocity is handed on too.
	Spring
	// Yoyo takes a variable only from another Yoyo, and covers any other motion.
	Yoyo
)

// A loss is what has become of a claim.
type loss uint8

const (
	notLost  loss = iota // its motion owns the variable
	passedOn             // the variable has passed only to motions that end on the same value
	diverted             // the variable has passed to a motion that ends on another value
)

// A Motion is a tween, a spring or a play of a clip, as the table calls it back. The number i is the index of a claim.
type Motion interface {
	// Destination returns the value on which the motion would leave a variable.
	Destination(i int) Destination
	// Writes reports whether the motion is still writing a variable that it owns. One that has been stopped is not.
	Writes(i int) bool
	// CatchUp brings the variables to this instant, but for those that the user has written since the motion did.
	// It may call an ease. A Yoyo reports whether the user has written its variable.
	CatchUp() (userWrote bool)
	// Contested is called when a motion in the given role has taken or covered a variable, or has gone beneath it.
	// From then on the motion must write through [Holder.Write] or [Claim.Write]. It must not call the user's code.
	Contested(by Role)
}

// Take gives h its variables, except those that a running motion of a higher rank owns.
// The motions that had them are first brought to this instant. The caller must Release h, also if an ease panics.
func (t *Table) Take(h *Holder) {
	h.table = t
	for i := range h.Claims {
		c := &h.Claims[i]
		if h.Role == Yoyo {
			h.Home = c.variable.Load()
		}
		if had := t.claimsOn(c.variable); had == (lists{}) {
			t.push(c, had)
		} else {
			t.contest(c, had, false)
		}
	}
}

// TakeBack is Take for a motion that goes on from a saved game, and has the claims that it had lost marked as lost. It writes nothing.
// A load begins motions in no particular order, so h goes beneath a running Yoyo, and a Yoyo keeps its Home.
func (t *Table) TakeBack(h *Holder) {
	h.table = t
	for i := range h.Claims {
		if c := &h.Claims[i]; c.loss == notLost {
			t.contest(c, t.claimsOn(c.variable), true)
		}
	}
}

// contest settles a new claim against the claims that its variable had.
func (t *Table) contest(c *Claim, had lists, loading bool) {
	h, base, yoyo := c.holder, had.newest[baseLayer], had.newest[yoyoLayer]
	if base.outranks(h) || h.Role == Yoyo && yoyo.outranks(h) {
		c.loss, h.contested = diverted, true
		if !loading { // how long h waits may depend on the variable, and must not depend on the frame rate
			catchUp(c, base, yoyo, false)
		}
		return
	}
	beneath := h.Role != Yoyo && (yoyo.outranks(h) || loading && yoyo.isWritten())
	if !loading {
		catchUp(c, base, yoyo, beneath)
	}
	takes := [layers]bool{baseLayer: h.Role != Yoyo, yoyoLayer: !beneath}
	var diverts [layers]bool
	for layer, rival := range had.newest {
		diverts[layer] = takes[layer] && h.Role != Yoyo && rival != nil && rival.listed && !rival.endsLike(c)
	}

	// An ease may have changed the table, so the lists are found again. No code of the user's runs from here on.
	l := t.claims.Get(c.variable)
	var contested [layers]*Holder
	for layer, rival := range l.newest {
		if rival.isOwner() {
			contested[layer] = rival.holder
			rival.holder.contested, rival.covered = true, !takes[layer] && layer == baseLayer
			if takes[layer] {
				rival.loss = passedOn
			}
		}
		if diverts[layer] {
			l.divert(layer)
		}
	}
	t.push(c, l)
	c.covered = beneath
	if beneath || h.Role == Yoyo && contested[baseLayer] != nil {
		h.contested = true
	}
	for _, rival := range contested {
		if rival != nil {
			rival.Motion.Contested(h.Role)
		}
	}
}

// catchUp brings the rivals of c to this instant, and gives a Yoyo its home.
// The base goes first, since it moves the home of the Yoyo that covers it.
func catchUp(c, base, yoyo *Claim, beneath bool) {
	if base.isOwner() {
		base.holder.Motion.CatchUp()
	}
	handsOnHome := yoyo.isOwner() && !beneath && !yoyo.holder.Motion.CatchUp()
	switch h := c.holder; {
	case h.Role != Yoyo:
	case handsOnHome:
		h.Home = yoyo.holder.Home
	default:
		h.Home = c.variable.Load()
	}
}
