package preview

import (
	"image"
	"slices"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/rig"
	"github.com/coframe/coframe/internal/sheet"
)

// maxDrawnParts limits the parts of one picture that the page is told of. The animators that are drawn later cannot be clicked.
const maxDrawnParts = 2000

// A stageListener hears all that a scene's code does with the stage's sheet.
type stageListener struct {
	sheet.Listener
	*animators
}

var _ rig.Listener = stageListener{}

// animators are those that one replay has bound to the stage's sheet.
type animators struct {
	now      func() time.Duration
	outlines []*rig.Outline            // one for each rig, in the order of binding
	byRig    map[string][]rig.Animator // in the order of binding
	ids      map[rig.Animator]int      // the same in every replay, so that the page can tell which one was clicked
	// busyUntil is the time by which each state that was set has been seen whole. A scene with no Length lasts until then.
	busyUntil time.Duration

	soloRig string
	solo    *rig.Solo // nil unless soloRig's animators show one state alone
	atRest  []string  // the other rigs that show their rest pose, so that soloRig is drawn

	drawn      []drawnAnimator // by the Draw that is under way, or else by the last one
	drawnParts int
}

func newAnimators(now func() time.Duration) *animators {
	return &animators{now: now, byRig: map[string][]rig.Animator{}, ids: map[rig.Animator]int{}, drawnParts: maxDrawnParts}
}

// stateNamed returns the zero value if the rig has no such state.
func stateNamed(o *rig.Outline, name string) rig.State {
	i := slices.IndexFunc(o.States, func(s rig.State) bool { return s.Name == name })
	if i < 0 {
		return rig.State{}
	}
	return o.States[i]
}

func (as *animators) Bound(a rig.Animator) {
	o := a.Outline()
	if as.byRig[o.Name] == nil {
		as.outlines = append(as.outlines, o)
	}
	as.byRig[o.Name], as.ids[a] = append(as.byRig[o.Name], a), len(as.ids)+1
	if showing := a.Showing(); len(showing) > 0 {
		if first := stateNamed(o, showing[0].State); first.Then != "" { // one that holds has ended already
			as.Began(a, first.Name, false)
		}
	}
}

// Began makes the scene last for a set state, for those that follow it, and for one turn of a loop. A play has a task for that.
func (as *animators) Began(a rig.Animator, name string, isPlay bool) {
	end := as.now()
	var seen []string
	for !isPlay && name != "" && !slices.Contains(seen, name) {
		state := stateNamed(a.Outline(), name)
		end, seen, name = end+min(state.Length, maxLength), append(seen, name), state.Then
	}
	as.busyUntil = max(as.busyUntil, min(end, maxLength-time.Second))
}

func (as *animators) Solo(a rig.Animator) *rig.Solo {
	switch name := a.Outline().Name; {
	case as.solo != nil && name == as.soloRig:
		return as.solo
	case slices.Contains(as.atRest, name):
		return &rig.Solo{}
	}
	return nil
}

// input carries out an action such as "set popup/open" or "play button/refuse", for every animator of that rig.
// It reports whether the action is one of a rig that has been bound.
func (as *animators) input(st *Stage, action string) bool {
	verb, clipName, _ := strings.Cut(action, " ")
	for _, o := range as.outlines {
		i := slices.IndexFunc(o.States, func(s rig.State) bool { return s.Clip == clipName })
		if i < 0 || verb != "set" && verb != "play" {
			continue
		}
		for _, a := range as.byRig[o.Name] {
			if verb == "set" {
				a.Set(o.States[i].Name)
			} else {
				st.Play(a.Play(o.States[i].Name)).Named(action)
			}
		}
		return true
	}
	return false
}

// A drawnAnimator is where a picture has the parts of one animator. With it the page knows what was clicked.
type drawnAnimator struct {
	ID    int         `json:"id"`
	Rig   string      `json:"rig"`
	Root  [6]float64  `json:"root"`  // where the game has put it
	State string      `json:"state"` // the latest play, or else the set state
	At    float64     `json:"at"`    // milliseconds into State
	Parts []drawnPart `json:"parts"` // in the rig's order
}

type drawnPart struct {
	Matrix [6]float64 `json:"matrix"`
	Bounds [4]int     `json:"bounds"`
	Seen   bool       `json:"seen"`
}

func sidesOf(r image.Rectangle) [4]int { return [4]int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

// noteDrawn calls draw, and keeps where it has put the animators.
func (as *animators) noteDrawn(draw func() error) error {
	as.drawn, as.drawnParts = nil, 0
	defer func() { as.drawnParts = maxDrawnParts }() // so that a task which asks for parts is not taken to draw them
	return draw()
}

func (as *animators) Drawn(a rig.Animator, in [6]float64) {
	if as.drawnParts >= maxDrawnParts {
		return
	}
	solo := as.Solo(a)
	one := drawnAnimator{ID: as.ids[a], Rig: a.Outline().Name, Root: in, Parts: []drawnPart{}}
	for _, showing := range a.Showing() {
		one.State, one.At = showing.State, milliseconds(max(showing.At, 0))
	}
	if solo != nil {
		one.State, one.At = solo.State, milliseconds(solo.At)
	}
	for _, place := range a.Places(in, solo) {
		one.Parts = append(one.Parts, drawnPart{place.Matrix, sidesOf(place.Bounds), place.Seen})
	}
	as.drawn, as.drawnParts = append(as.drawn, one), as.drawnParts+len(one.Parts)
}
