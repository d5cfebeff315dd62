package motions

import (
	"github.com/coframe/coframe/internal/instr"
	"github.com/coframe/coframe/internal/owners"
)

// Most tweens never meet another motion. Such a lone tween has no Tween, but only an entry in a small map, and gets its
// Tween when a motion comes to one of its variables. A Tween for each slows BenchmarkGame by about 6%, in cache misses.

// MayBeLone reports whether op can begin as a lone tween: with its own Begin, and then Attach.
// Its rank will be its ticket, so the caller must not ask for a tween that needs another rank.
func (ts *Tweens[T]) MayBeLone(op instr.Tween) bool {
	if _, callsUser := op.(instr.CallsUser); callsUser || op.Role() != owners.Plain {
		return false
	}
	variables, n := variablesOf(op)
	for _, v := range variables[:n] {
		if ts.lone.Get(v) != nil || ts.Owners.IsClaimed(v) {
			return false
		}
	}
	return true
}

// loneVariables returns the n variables of m, which are none unless it is a lone tween.
func (m *Motion[T]) loneVariables() (variables [2]owners.Variable, n int) {
	if m.Tween != nil {
		return variables, 0
	}
	if p := m.Run.Float; p != nil { // a glide's Op is not in the cache
		return [2]owners.Variable{owners.Of(p)}, 1
	}
	if op, ok := m.Op.(instr.Tween); ok {
		return variablesOf(op)
	}
	return variables, 0
}

// listLone enters m in the map, if it is a lone tween.
func (ts *Tweens[T]) listLone(m *Motion[T]) {
	variables, n := m.loneVariables()
	for _, v := range variables[:n] {
		ts.lone.Set(v, m.Owner)
	}
}

// unlistLone undoes listLone, and reports whether m is a lone tween.
func (ts *Tweens[T]) unlistLone(m *Motion[T]) bool {
	variables, n := m.loneVariables()
	for _, v := range variables[:n] {
		ts.lone.Delete(v)
	}
	return n > 0
}

// Enter gives m its Tween, if it is a lone tween.
func (ts *Tweens[T]) Enter(m *Motion[T]) {
	if ts.unlistLone(m) {
		m.Tween = ts.newTween(m.Op.(instr.Tween), owners.Rank(m.Ticket), [2]bool{})
		m.Tween.strand = m.Owner
		ts.Owners.Enter(&m.Tween.holder)
	}
}

func (ts *Tweens[T]) enterOwnerOf(v owners.Variable) {
	if strand := ts.lone.Get(v); strand != nil {
		ts.Enter(ts.motionOf(strand))
	}
}
