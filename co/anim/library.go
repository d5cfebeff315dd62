package anim

import (
	"maps"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
)

// A library is what all the animators of one scheduler share.
type library struct {
	sources         map[sourceKey]*source
	watches         map[*sheet.Sheet]*watch
	handlersRunning int
}

type sourceKey struct {
	rig   *Rig
	sheet *sheet.Sheet
}

// maxSources is the size at which the cache of compiled rigs is emptied, for a game that makes rigs without end.
const maxSources = 1024

// A watch has the animators whose alarms depend on a sheet. They must learn of a reload even if nobody reads them.
type watch struct {
	values    *sheet.Values // those that all of the animators have taken up
	animators map[*animator]struct{}
	pruneAt   int // the number of animators at which those of closed groups are dropped
}

func libraryOf(port hook.GroupPort) *library {
	return port.Shared(func() hook.Shared {
		return &library{sources: map[sourceKey]*source{}, watches: map[*sheet.Sheet]*watch{}}
	}).(*library)
}

// sourceOf checks a rig the first time that it is given. A panic names the call.
func (l *library) sourceOf(call string, r *Rig, s *sheet.Sheet) *source {
	key := sourceKey{r, s}
	if found := l.sources[key]; found != nil {
		return found
	}
	if len(l.sources) >= maxSources {
		clear(l.sources)
	}
	listener, _ := s.Listener().(rig.Listener)
	l.sources[key] = &source{skeleton: newSkeleton(call, r), sheet: s, listener: listener}
	return l.sources[key]
}

// watch begins or stops telling an animator of reloads.
func (l *library) watch(a *animator, wanted bool) {
	if wanted == a.watched {
		return
	}
	a.watched = wanted
	w := l.watches[a.model.sheet]
	if w == nil {
		maps.DeleteFunc(l.watches, func(_ *sheet.Sheet, w *watch) bool { return w.prune() == 0 })
		w = &watch{values: a.model.values, animators: map[*animator]struct{}{}}
		l.watches[a.model.sheet] = w
	}
	if !wanted {
		delete(w.animators, a)
		return
	}
	if len(w.animators) >= w.pruneAt {
		w.pruneAt = 2*w.prune() + 16
	}
	w.animators[a] = struct{}{}
}

// prune drops the animators that were watched only for cues, and whose groups are closed. It returns how many are left.
func (w *watch) prune() int {
	for a := range w.animators {
		if a.due == never && !a.hearsCues() {
			a.watched = false
			delete(w.animators, a)
		}
	}
	return len(w.animators)
}

// Stale implements hook.Shared.
func (l *library) Stale() bool {
	for s, w := range l.watches {
		if w.values != s.Values() {
			return true
		}
	}
	return false
}

// Refresh implements hook.Shared. It only moves alarms, so the order of the maps does not matter.
func (l *library) Refresh() {
	for s, w := range l.watches {
		w.values = s.Values()
		for a := range w.animators {
			a.refresh()
		}
	}
}
