package owners

// A Table finds the claims on a variable. Its scheduler sets the two functions.
type Table struct {
	// NewRank returns a rank that is higher than all before it.
	NewRank func() Rank
	// EnterOwner calls Enter for the motion that has the variable to itself and so has no holder yet, if there is one.
	EnterOwner func(Variable)

	claims Map[lists]
}

// A variable has two lists of claims: one of Yoyos, and one of all other motions.
const (
	baseLayer = iota
	yoyoLayer
	layers
)

// lists holds the newest claim of each list of one variable.
type lists struct{ newest [layers]*Claim }

// claimsOn returns the lists of v, with the claim of a motion that so far had needed none.
func (t *Table) claimsOn(v Variable) lists {
	t.EnterOwner(v)
	return t.claims.Get(v)
}

// IsClaimed reports whether any holder has a claim on v.
func (t *Table) IsClaimed(v Variable) bool { return t.claims.Get(v) != lists{} }

// Enter is Take for a motion that is already writing its variables, and has them to itself.
func (t *Table) Enter(h *Holder) {
	h.table = t
	for i := range h.Claims {
		c := &h.Claims[i]
		t.push(c, t.claims.Get(c.variable))
	}
}

// push puts c first in its list, given the lists that its variable has.
func (t *Table) push(c *Claim, l lists) {
	c.listed, c.older = true, l.newest[c.layer()]
	if c.older != nil {
		c.older.newer = c
	}
	l.newest[c.layer()] = c
	t.claims.Set(c.variable, l)
}

// remove takes a claim from its list.
func (t *Table) remove(c *Claim) {
	newer, older := c.newer, c.older
	c.listed, c.newer, c.older = false, nil, nil
	if older != nil {
		older.newer = newer
	}
	if newer != nil {
		newer.older = older
		return
	}
	l := t.claims.Get(c.variable)
	if l.newest[c.layer()] = older; l == (lists{}) {
		t.claims.Delete(c.variable)
	} else {
		t.claims.Set(c.variable, l)
	}
}

// divert empties a list, whose claims have all been sent somewhere else.
func (l *lists) divert(layer int) {
	for c := l.newest[layer]; c != nil; {
		older := c.older
		c.loss, c.listed, c.newer, c.older = diverted, false, nil, nil
		c = older
	}
	l.newest[layer] = nil
}

// Trim gives back the memory that has not been needed since it was last called.
func (t *Table) Trim() { t.claims.Trim() }

// Oversized reports whether further trims would give anything back.
func (t *Table) Oversized() bool { return t.claims.Oversized() }
