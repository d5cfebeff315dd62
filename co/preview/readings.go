package preview

import (
	"slices"
	"sync"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tween"
)

// readings are what the code of a scene has asked of its sheet, in one replay.
type readings struct {
	mu        sync.Mutex // any goroutine may read a sheet
	list      []*reading // in the order of their first reading
	byName    map[sheet.Name]*reading
	pacer     *pacer // may be nil
	animators *animators
}

type reading struct {
	sheet.Reading
	rest     float64        // for a track, what its variable held when the clip was built
	conflict *sheet.Reading // a later reading of the same name, with another default or range
}

func (rs *readings) Read(r sheet.Reading) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	first := rs.byName[r.Name]
	switch {
	case first == nil:
		rs.add(r)
	case first.conflict == nil && !agree(first.Reading, r):
		conflict := r
		first.conflict = &conflict
	}
}

func (rs *readings) add(r sheet.Reading) {
	first := &reading{Reading: r}
	if target := r.Track.Target; target != nil {
		first.rest = target.Unpack(target.Get())
	}
	rs.byName[r.Name] = first
	rs.list = append(rs.list, first)
}

func agree(a, b sheet.Reading) bool {
	sameKey := func(x, y clip.Key) bool { return x.At == y.At && x.Value == y.Value && sameEase(x.Ease, y.Ease) }
	return a.Number == b.Number && a.Low == b.Low && a.High == b.High && a.Duration == b.Duration && a.Then == b.Then && sameEase(a.Ease, b.Ease) &&
		a.Track.Kind == b.Track.Kind && slices.EqualFunc(a.Track.Keys, b.Track.Keys, sameKey)
}

// sameEase tries a few points, since functions cannot be compared.
func sameEase(a, b tween.Ease) bool {
	if a == nil {
		a = tween.Linear
	}
	if b == nil {
		b = tween.Linear
	}
	return !slices.ContainsFunc([]float64{0.17, 0.43, 0.86}, func(t float64) bool { return a(t) < b(t) || a(t) > b(t) })
}

// Built gives each clip a length that the viewer can set, whether or not the code has one.
func (rs *readings) Built(name string, c *clip.Clip) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	if lasts := (sheet.Name{Kind: sheet.Track, Name: name, Track: clip.LastsName}); rs.byName[lasts] == nil {
		rs.add(sheet.Reading{Name: lasts, Track: clip.Lasts()})
	}
	if rs.pacer != nil {
		rs.pacer.follow(name, c)
	}
}

// all returns a copy, since a goroutine of the scene's may still be reading.
func (rs *readings) all() (list []reading) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	for _, r := range rs.list {
		list = append(list, *r)
	}
	return list
}

// ignoreReadings is the listener of a replay that only draws. With none at all, a Sheet.Watch would load its file.
type ignoreReadings struct{}

func (ignoreReadings) Read(sheet.Reading)       {}
func (ignoreReadings) Built(string, *clip.Clip) {}
