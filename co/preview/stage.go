package preview

import (
	"image"
	"slices"

	"github.com/coframe/coframe/co"
	"github.com/coframe/coframe/wait/tune"
)

// A Stage is one replay of a scene: the group to start its tasks in, and its controls on the page.
// Use it only until the replay is over. A nil function or pointer panics, which fails the scene.
type Stage struct {
	*co.Group

	sheet    *tune.Sheet
	draw     func(*image.RGBA) error
	cleanups []func()
	watches  []named[*float64]
	actions  []named[func()]
	sounds   []named[*sound]
	choices  []named[[]string]
	picked   map[string]string // the option of each choice that the link sets
	replay   *replay
}

type named[T any] struct {
	name  string
	value T
}

func find[T any](list []named[T], name string) int {
	return slices.IndexFunc(list, func(n named[T]) bool { return n.name == name })
}

func put[T any](list []named[T], name string, value T) []named[T] {
	if i := find(list, name); i >= 0 {
		list[i].value = value
		return list
	}
	return append(list, named[T]{name, value})
}

// Draw sets the function that paints the scene as it now is. dst has the scene's Size and comes cleared to
// transparent. Most frames are never drawn, so f must change no state. A later Draw replaces f.
func (st *Stage) Draw(f func(dst *image.RGBA) error) {
	mustGive("Draw", "f", f != nil)
	st.draw = f
}

// Cleanup has f called when this replay is over, after its tasks have been
// stopped, and even if it failed. The last function given is called first.
func (st *Stage) Cleanup(f func()) {
	mustGive("Cleanup", "f", f != nil)
	st.cleanups = append(st.cleanups, f)
}

// Watch plots *v on the timeline, as it is after each frame. A later Watch of the same name replaces v.
func (st *Stage) Watch(name string, v *float64) {
	mustGive("Watch", "v", v != nil)
	st.watches = put(st.watches, name, v)
}

// Action offers an input, such as a hover, that the viewer can place on the timeline. Each replay calls
// f there, after that frame's tick and before it is drawn. A later Action of the same name replaces f.
func (st *Stage) Action(name string, f func()) {
	mustGive("Action", "f", f != nil)
	st.actions = put(st.actions, name, f)
}

func mustGive(call, argument string, given bool) {
	if !given {
		panic("preview.Stage." + call + ": " + argument + " is nil: pass one, or leave the call out")
	}
}
