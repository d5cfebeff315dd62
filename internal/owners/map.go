package owners

import "math/bits"

// A Map holds a value for each of some variables. It stores no zero value, and the zero Map is empty.
//
// It is a hash table with linear probing, and at most half full. Every motion uses one as it begins and as it ends,
// which costs one cache miss here. BenchmarkGame is where that shows.
type Map[V comparable] struct {
	entries []entry[V] // a power of two of them, or none
	used    int
	peak    int // the highest that used has been since the last Trim
}

// An entry is free if its key is 0.
type entry[V comparable] struct {
	key   uint64
	value V
}

const (
	fewestEntries = 8
	keptEntries   = 1024 // a map of this size is not worth shrinking
)

// home returns where the search for a key begins. It multiplies by 2⁶⁴ ÷ the golden ratio, and takes the top bits.
// It ignores the low four bits of the address, so that an object's X and Y share a cache line.
func (m *Map[V]) home(key uint64) int {
	return int(key >> (sizeBits + 4) * 0x9e3779b97f4a7c15 >> bits.LeadingZeros64(uint64(len(m.entries)-1)))
}

// search returns the index of the entry with the key, or else of the free entry where it belongs.
func (m *Map[V]) search(key uint64) int {
	i := m.home(key)
	for m.entries[i].key != key && m.entries[i].key != 0 {
		i = (i + 1) & (len(m.entries) - 1)
	}
	return i
}

// Get returns the value of v, or the zero value.
func (m *Map[V]) Get(v Variable) (value V) {
	if m.used == 0 {
		return value
	}
	return m.entries[m.search(v.key())].value
}

// Set gives v a value, which must not be the zero value.
func (m *Map[V]) Set(v Variable, value V) {
	if 2*m.used >= len(m.entries) {
		m.resize(max(2*len(m.entries), fewestEntries))
	}
	e := &m.entries[m.search(v.key())]
	if e.key == 0 {
		m.used++
		m.peak = max(m.peak, m.used)
	}
	*e = entry[V]{v.key(), value}
}

// Delete removes the value of v, if it has one.
func (m *Map[V]) Delete(v Variable) {
	if m.used == 0 {
		return
	}
	gap, mask := m.search(v.key()), len(m.entries)-1
	if m.entries[gap].key == 0 {
		return
	}
	// A later entry moves back into the gap if a search for it would otherwise stop there.
	for i := (gap + 1) & mask; m.entries[i].key != 0; i = (i + 1) & mask {
		if (i-m.home(m.entries[i].key))&mask >= (i-gap)&mask {
			m.entries[gap], gap = m.entries[i], i
		}
	}
	m.entries[gap] = entry[V]{}
	m.used--
}

func (m *Map[V]) resize(size int) {
	old := m.entries
	m.entries = make([]entry[V], size)
	for _, e := range old {
		if e.key != 0 {
			m.entries[m.search(e.key)] = e
		}
	}
}

// Trim gives back the memory that has not been needed since it was last called.
func (m *Map[V]) Trim() {
	if m.isOversizedFor(m.peak) {
		m.resize(max(4<<bits.Len(uint(m.peak)), fewestEntries))
	}
	m.peak = m.used
}

// Oversized reports whether further trims would give anything back.
func (m *Map[V]) Oversized() bool { return m.isOversizedFor(m.used) }

func (m *Map[V]) isOversizedFor(variables int) bool {
	return len(m.entries) > keptEntries && len(m.entries)/16 > variables
}
