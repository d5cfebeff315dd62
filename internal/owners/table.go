package owners

import "math/bits"

// A Table finds the claims on a variable. The zero value is empty.
//
// It is a hash table with linear probing, and at most half full. Every motion uses it as it begins and as it ends,
// and with a Go map in its place the frame of BenchmarkGame is slower by a tenth.
type Table struct {
	slots []slot // a power of two of them, or none
	used  int
	peak  int // the highest that used has been since the last Trim
	ranks Rank
}

// A variable has two lists of claims: one of Yoyos, and one of all other motions.
const (
	baseLayer = iota
	yoyoLayer
	layers
)

// A slot holds the first claim of each list of one variable. Its key is 0 if it is free.
type slot struct {
	key    uint64
	newest [layers]*Claim
}

const (
	fewestSlots = 8
	keptSlots   = 1024 // a table of this size is not worth shrinking
)

// NewRank returns a rank that is higher than all before it.
func (t *Table) NewRank() Rank {
	t.ranks++
	return t.ranks
}

// home returns where the search for a key begins. It multiplies by 2⁶⁴ ÷ the golden ratio, and takes the top bits.
func (t *Table) home(key uint64) int {
	return int(key * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(uint64(len(t.slots)-1)))
}

// search returns the index of the slot with the key, or else of the free slot where it belongs.
func (t *Table) search(key uint64) int {
	i := t.home(key)
	for t.slots[i].key != key && t.slots[i].key != 0 {
		i = (i + 1) & (len(t.slots) - 1)
	}
	return i
}

// claimsOn returns a copy of the slot of v, which is empty if v has no claims.
func (t *Table) claimsOn(v Variable) slot {
	if t.used == 0 {
		return slot{}
	}
	return t.slots[t.search(v.key())]
}

// slotFor returns the slot of v, and makes one if need be. The caller must push a claim if the slot is empty.
func (t *Table) slotFor(v Variable) *slot {
	if 2*t.used >= len(t.slots) {
		t.resize(max(2*len(t.slots), fewestSlots))
	}
	key := v.key()
	s := &t.slots[t.search(key)]
	if s.key == 0 {
		s.key = key
		t.used++
		t.peak = max(t.peak, t.used)
	}
	return s
}

func (t *Table) resize(size int) {
	old := t.slots
	t.slots = make([]slot, size)
	for _, s := range old {
		if s.key != 0 {
			t.slots[t.search(s.key)] = s
		}
	}
}

// remove takes a claim from its list, and frees the slot if that was the variable's last claim.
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
	i := t.search(c.variable.key())
	t.slots[i].newest[c.layer()] = older
	if t.slots[i].isEmpty() {
		t.free(i)
	}
}

// free empties a slot. Later slots move back into the gap if a search for them would otherwise stop there.
func (t *Table) free(gap int) {
	mask := len(t.slots) - 1
	for i := (gap + 1) & mask; t.slots[i].key != 0; i = (i + 1) & mask {
		if (i-t.home(t.slots[i].key))&mask >= (i-gap)&mask {
			t.slots[gap], gap = t.slots[i], i
		}
	}
	t.slots[gap] = slot{}
	t.used--
}

// Trim gives back the memory that has not been needed since it was last called.
func (t *Table) Trim() {
	if t.isRoomyFor(t.peak) {
		t.resize(max(4<<bits.Len(uint(t.peak)), fewestSlots))
	}
	t.peak = t.used
}

// Roomy reports whether further trims would give anything back.
func (t *Table) Roomy() bool { return t.isRoomyFor(t.used) }

func (t *Table) isRoomyFor(variables int) bool {
	return len(t.slots) > keptSlots && len(t.slots)/16 > variables
}

func (s *slot) isEmpty() bool { return s.newest == [layers]*Claim{} }

// push puts c first in its list.
func (s *slot) push(c *Claim) {
	first := &s.newest[c.layer()]
	c.listed, c.older = true, *first
	if c.older != nil {
		c.older.newer = c
	}
	*first = c
}

// divert empties a list, whose claims have all been sent somewhere else.
func (s *slot) divert(layer int) {
	for c := s.newest[layer]; c != nil; {
		older := c.older
		c.loss, c.listed, c.newer, c.older = diverted, false, nil, nil
		c = older
	}
	s.newest[layer] = nil
}
