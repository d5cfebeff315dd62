package preview

import (
	"image"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/rig"
)

// A solo is a link's request to see one state of a rig alone. The scene plays up to a frame and is held there.
// From then on the replay's frames count from 0 again, and move only that state.
type solo struct {
	rig   string // "" if the link has no solo
	state string // "" for the rest pose
	held  int    // the frame of the scene
}

// beginSolo brings the scene to the frame at which it is held. That is later if the rig has no animator yet.
func (r *replay) beginSolo() error {
	want := r.link.solo
	for r.frame < r.scene.lastFrame() && (r.frame < want.held || r.animators.byRig[want.rig] == nil && !r.isOver()) {
		if err := r.seek(r.frame + 1); err != nil {
			return err
		}
	}
	r.frame, r.placed = 0, nil
	for _, s := range r.stage.sounds {
		s.value.frames = nil
	}
	r.animators.soloRig, r.animators.solo = want.rig, &rig.Solo{State: want.state, At: -1} // so that a cue at 0 is called
	return r.moveSolo()
}

// moveSolo brings the state to the replay's frame. It calls the cues on the way, so that their sounds are heard.
func (r *replay) moveSolo() error {
	as := r.animators
	after := as.solo.At
	as.solo.At = time.Duration(r.frame) * time.Second / rate
	for _, a := range as.byRig[as.soloRig] {
		a.CallCues(*as.solo, after)
	}
	return r.act()
}

// soloIsHidden reports whether the last picture lacks the rig that is shown alone.
func (as *animators) soloIsHidden() bool {
	return as.solo != nil && !slices.ContainsFunc(as.drawn, func(a drawnAnimator) bool { return a.Rig == as.soloRig })
}

// drawRevealed draws a solo whose rig may lie inside an unseen part of another, as a button does in a closed panel.
// It tries the rest pose on each rig that has an unseen part, and then on all rigs. What works is kept for the later frames.
func (r *replay) drawRevealed() (*image.RGBA, error) {
	as := r.animators
	var tries [][]string
	var all []string
	for _, o := range as.outlines {
		all = append(all, o.Name)
		if slices.ContainsFunc(as.drawn, func(a drawnAnimator) bool { return a.Rig == o.Name && a.hasUnseenPart() }) {
			tries = append(tries, []string{o.Name})
		}
	}
	for _, as.atRest = range append(tries, all) {
		if picture, err := r.drawOnce(); err == nil && !as.soloIsHidden() {
			return picture, nil
		}
	}
	as.atRest = nil
	return r.drawOnce()
}

func (a drawnAnimator) hasUnseenPart() bool {
	return slices.ContainsFunc(a.Parts, func(p drawnPart) bool { return !p.Seen })
}

// soloState returns the state that is shown alone. It is the zero value for the rest pose.
func (as *animators) soloState() (state rig.State) {
	if list := as.byRig[as.soloRig]; list != nil {
		state = stateNamed(list[0].Outline(), as.solo.State)
	}
	return state
}
