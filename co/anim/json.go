package anim

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"
)

// saveFormat is the format that MarshalJSON writes, and the latest that UnmarshalJSON reads.
const saveFormat = 1

// A savedAnimator is the JSON of an animator. It names states and channels, so that it outlives changes to the rig.
// Its times are in nanoseconds, rounded up: a time that was rounded down could end a state one frame late.
type savedAnimator struct {
	Format int `json:"format"`
	savedState
	Phase    time.Duration  `json:"phase,omitempty"`   // where a loop that kept its place began
	Initial  bool           `json:"initial,omitempty"` // it is the first state, which has counted as ended from the start
	Plays    []savedPlay    `json:"plays,omitempty"`
	Releases []savedRelease `json:"releases,omitempty"`
}

type savedState struct {
	State string             `json:"state,omitempty"`
	At    time.Duration      `json:"at,omitempty"`    // the time since it began
	Owed  int64              `json:"owed,omitempty"`  // how many of the cues at that time have not been called
	Blend map[string]float64 `json:"blend,omitempty"` // the offsets with which it began
}

type savedPlay struct {
	savedState
	Overtaken bool `json:"overtaken,omitempty"`
}

type savedRelease struct {
	Track  string        `json:"track"`
	Amount float64       `json:"amount"`
	At     time.Duration `json:"at"` // the time since it began
	Length time.Duration `json:"length"`
	Held   bool          `json:"held,omitempty"`
}

// MarshalJSON writes the set state, the plays and the blends, in format 1. Cue handlers are not saved.
func (a Animator) MarshalJSON() ([]byte, error) {
	switch {
	case a.isBound():
		return json.Marshal(a.inside("anim.Animator.MarshalJSON").save())
	case a.header != nil:
		return json.Marshal(a.header.animator.loaded)
	}
	return json.Marshal(savedAnimator{Format: saveFormat})
}

// UnmarshalJSON reads a saved animator into one that is not bound. Call [Animator.Bind] next, and then [Animator.OnCue].
// It changes nothing, and returns an error, if the data is damaged or of a later format. As usual, null changes nothing.
//
// Loaded plays go on. A Play of the same state joins the loaded one if it begins before the group's clock has moved.
// Until then the loaded play has no task, so StopAll does not stop it.
// A saved state that the rig no longer has becomes the rig's first.
func (a *Animator) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		return nil
	}
	saved, err := readSaved(data)
	if a.isBound() {
		err = errors.New("the animator is bound already: unmarshal into a zero Animator, and then call Bind")
	}
	if err != nil {
		return fmt.Errorf("anim.Animator.UnmarshalJSON: %w", err)
	}
	a.header = &header{animator: &animator{loaded: saved}}
	return nil
}

func readSaved(data []byte) (*savedAnimator, error) {
	saved := new(savedAnimator)
	err := json.Unmarshal(data, saved) // this reads the format even if a later one has fields of other types
	beginsLater := func(r savedRelease) bool { return r.At < 0 }
	switch {
	case saved.Format > saveFormat:
		return nil, fmt.Errorf("format %d is later than this program reads: update coframe", saved.Format)
	case err != nil:
		return nil, fmt.Errorf("the saved animator is damaged: %w", err)
	case saved.Format != saveFormat:
		return nil, errors.New(`this is no saved animator: it lacks "format": 1`)
	case saved.At < 0 || saved.Phase < 0 || slices.ContainsFunc(saved.Releases, beginsLater):
		return nil, errors.New("the saved animator is damaged: it has a negative time")
	}
	return saved, nil
}

func (a *animator) save() *savedAnimator {
	now := a.keeper.port.NowRoundedUp()
	saved := &savedAnimator{Format: saveFormat, Initial: a.initial}
	saved.savedState = saveState(a.route.first, a.sinceSet(now), a.offsets)
	saved.Owed = max(a.route.cuesUpTo(a.position(now))-a.firstOwedCue(), 0)
	if !a.initial {
		saved.Phase = a.phase
	}
	if a.extra == nil {
		return saved
	}
	for _, p := range a.extra.plays {
		at := p.now()
		if p.inLeg {
			at = p.legEnd - p.runner.Left()
		} else if p.runner == nil {
			at = min(now-p.origin, p.state.length)
		}
		play := savedPlay{saveState(p.state, at, p.offsets), p.overtaken}
		play.Owed = int64(cuesUpTo(p.state.cues, at) - p.nextCue)
		saved.Plays = append(saved.Plays, play)
	}
	releases := a.extra.releases
	if a.extra.shortcutAt == now { // it is less than a nanosecond away, and a load would be past it
		releases = slices.Concat(releases, a.seenShortcuts(now))
	}
	for _, r := range releases {
		if r.timeLeft(now) > 0 {
			saved.Releases = append(saved.Releases, savedRelease{a.model.channels[r.index].name, r.amount, now - r.began, r.length, r.held})
		}
	}
	return saved
}

func saveState(s *state, at time.Duration, offsets []offset) savedState {
	saved := savedState{State: s.name, At: at}
	if at < s.length && len(offsets) > 0 {
		saved.Blend = map[string]float64{}
		for _, o := range offsets {
			saved.Blend[s.model.channels[o.index].name] = o.amount
		}
	}
	return saved
}

// load fits a saved animator to the rig, as it is now. It leaves out whatever the rig lacks.
func (a *animator) load(saved *savedAnimator) {
	m, now := a.model, a.group.Now()
	if i, known := m.states[saved.State]; known {
		a.setAt, a.phase, a.initial = now-min(saved.At, longest), min(saved.Phase, longest), saved.Initial
		a.offsets = m.loadOffsets(saved.Blend)
		a.follow(m.all[i])
		a.nextCue = max(a.nextCue-max(saved.Owed, 0), a.route.cuesUpTo(a.position(now)-1))
	}
	for _, p := range saved.Plays {
		if i, known := m.states[p.State]; known {
			a.loadPlay(m.all[i].once, p)
		}
	}
	for _, r := range saved.Releases {
		for _, o := range m.loadOffsets(map[string]float64{r.Track: r.Amount}) {
			length := min(max(r.Length, 0), longest)
			at := min(r.At, length)
			a.extras().releases = append(a.extras().releases, release{o, now - at, length, r.Held})
			a.keeper.keepAwake(length - at)
		}
	}
}

func (a *animator) loadPlay(s *state, saved savedPlay) {
	x, at := a.extras(), min(max(saved.At, -longest), s.length)
	passed, before := cuesUpTo(s.cues, at), cuesUpTo(s.cues, at-1)
	owed := int(min(max(saved.Owed, 0), int64(passed-before)))
	x.loadedAt = a.group.Now()
	x.plays = append(x.plays, &play{
		order: &playOrder{a, s.name}, origin: x.loadedAt - at,
		playhead: playhead{state: s, at: at, nextCue: passed - owed, offsets: s.model.loadOffsets(saved.Blend), overtaken: saved.Overtaken},
	})
	if !saved.Overtaken {
		a.keeper.keepAwake(s.length - at)
	}
}

func (k *skeleton) loadOffsets(saved map[string]float64) (offsets []offset) {
	for i := range k.channels {
		if amount, found := saved[k.channels[i].name]; found && !k.channels[i].jumps {
			offsets = append(offsets, offset{i, amount})
		}
	}
	return offsets
}
