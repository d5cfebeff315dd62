package preview

import (
	"slices"
	"sync"
	"time"

	"github.com/coframe/coframe/internal/clip"
	"github.com/coframe/coframe/internal/sheet"
	"github.com/coframe/coframe/wait/tween"
)

// readings are what the code of a scene has asked of its sheet, in one replay.
type readings struct {
	mu     sync.Mutex // any goroutine may read a sheet
	now    func() time.Duration
	list   []*reading // in the order of their first reading
	byName map[sheet.Name]*reading
	clips  map[string]*firstPlay
}

type reading struct {
	sheet.Reading
	rest  float64        // of a track: what its variable held when the clip was built
	rival *sheet.Reading // a later one with another default or range
}

// A firstPlay tells where the keys of a clip stand on the scene's timeline.
type firstPlay struct {
	outermost *clip.Clip    // the clip that was played, which may have this one nested in it
	began     time.Duration // in the scene
	from      time.Duration // the playhead of outermost then
	offset    time.Duration // of this clip in outermost
	speed     float64       // 0 until it has been seen to move
}

func newReadings() *readings {
	return &readings{byName: map[sheet.Name]*reading{}, clips: map[string]*firstPlay{}}
}

func (rs *readings) Read(r sheet.Reading) {
	rs.mu.Lock()
	defer rs.mu.Unlock()
	first := rs.byName[r.Name]
	switch {
	case first == nil:
		first = &reading{Reading: r}
		if target := r.Track.Target; target != nil {
			first.rest = target.Unpack(target.Get())
		}
		rs.byName[r.Name] = first
		rs.list = append(rs.list, first)
	case first.rival == nil && !agree(first.Reading, r):
		rival := r
		first.rival = &rival
	}
}

func agree(a, b sheet.Reading) bool {
	sameKey := func(x, y clip.Key) bool { return x.At == y.At && x.Value == y.Value && sameEase(x.Ease, y.Ease) }
	return a.Number == b.Number && a.Low == b.Low && a.High == b.High && a.Duration == b.Duration && sameEase(a.Ease, b.Ease) &&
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

func (rs *readings) Built(name string, c *clip.Clip) {
	c.OnPlay(func(outermost *clip.Clip, offset time.Duration) {
		if rs.clips[name] == nil {
			rs.clips[name] = &firstPlay{outermost: outermost, began: rs.now(), from: outermost.Now(), offset: offset}
		}
	})
}

// timeClips is called after each frame, to learn how fast each clip's clock runs.
func (rs *readings) timeClips() {
	for _, p := range rs.clips {
		c := p.outermost
		if p.speed != 0 || c.Now() <= p.from || rs.now() == p.began {
			continue
		}
		p.speed = 1
		if c.Now() < c.Length() {
			p.speed = float64(c.Now()-p.from) / float64(rs.now()-p.began)
		}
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

// deaf is the listener of a replay that only draws. With none at all, a Sheet.Watch would load its file.
type deaf struct{}

func (deaf) Read(sheet.Reading)       {}
func (deaf) Built(string, *clip.Clip) {}
