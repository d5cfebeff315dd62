package preview

import (
	"context"
	"maps"
	"slices"
)

// A survey is what all the scenes read from the sheet. With it the page tells a saved name that is no longer
// used, and keeps a link's misspelled or out-of-range values out of the draft.
type survey struct {
	Knobs    []knob `json:"knobs"`
	Complete bool   `json:"complete"` // false if a scene fails, since that one might have read anything
}

// survey plays each scene with the link's values: as it is, with its actions, and with each option of each choice.
func (h *handler) survey(ctx context.Context, l link) survey {
	found, complete := map[string]knob{}, true
	visit := func(scene Scene, choices map[string]string, withActions bool) (*Stage, error) {
		l.actions, l.choices = nil, choices
		r, read := h.takeOf(scene, l).newReadReplay(ctx)
		err := r.run(func() error { return r.visitAll(withActions) })
		_ = guard(func() error { // an ease that panics is the timeline's to report
			for _, k := range read.describe(r.values, new(notices)) {
				found[k.Key] = k
			}
			return nil
		})
		return r.stage, err
	}
	for _, scene := range h.scenes {
		stage, err := visit(scene, nil, false)
		complete = complete && err == nil
		hasActions := len(stage.actions) > 0
		if hasActions {
			_, _ = visit(scene, nil, true) // all at once may well be too much for it
		}
		for _, choice := range stage.choices {
			for _, option := range choice.value[1:] {
				_, _ = visit(scene, map[string]string{choice.name: option}, hasActions) // the same
			}
		}
	}
	s := survey{Knobs: []knob{}, Complete: complete}
	for _, key := range slices.Sorted(maps.Keys(found)) {
		s.Knobs = append(s.Knobs, found[key])
	}
	return s
}

// visitAll plays the scene, and draws its ends.
func (r *replay) visitAll(withActions bool) error {
	if withActions {
		for i, a := range r.stage.actions {
			r.placed = append(r.placed, placement{i + 1, a.name})
		}
	}
	if _, err := r.draw(); err != nil {
		return err
	}
	if err := r.playToEnd(func() {}); err != nil {
		return err
	}
	_, err := r.draw()
	return err
}
