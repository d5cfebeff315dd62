package preview

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
)

// A survey is what all the scenes read from the sheet, and which of them fail. With it the page tells a saved name that
// is no longer used, keeps a link's misspelled or out-of-range values out of the draft, and asks before a harmful Save.
type survey struct {
	Knobs    []knob         `json:"knobs"`
	Failures []sceneFailure `json:"failures"`
	Complete bool           `json:"complete"` // false if a scene fails, since that one might have read anything
}

// A sceneFailure is one way of playing a scene that fails.
type sceneFailure struct {
	Scene string `json:"scene"`
	How   string `json:"how"` // such as `with the action "hit"`, or "" for the scene as it opens
	Error string `json:"error"`

	err error
}

// serveSurvey answers get=survey.
func (h *handler) serveSurvey(w http.ResponseWriter, r *http.Request, query url.Values) {
	s := h.surveyOf(r.Context(), parseLink(query), query.Get("scene"))
	for i, f := range s.Failures {
		s.Failures[i].Error = requesterOf(r).failureOf(h.scenes[h.find(f.Scene)], f.err)
	}
	writeJSON(w, s)
}

// surveyOf plays each scene with the link's values. The open scene is also played with the link's actions and choices.
func (h *handler) surveyOf(ctx context.Context, l link, open string) survey {
	s := surveyor{handler: h, ctx: ctx, link: l, knobs: map[string]knob{}, failures: []sceneFailure{}}
	for _, scene := range h.scenes {
		s.playEveryWay(scene)
		if scene.Name == open && len(l.actions)+len(l.choices) > 0 {
			_, err := s.play(scene, l.choices, l.actions)
			s.note(scene, "with your inputs and settings", err)
		}
	}
	result := survey{Knobs: []knob{}, Failures: s.failures, Complete: len(s.failures) == 0}
	for _, key := range slices.Sorted(maps.Keys(s.knobs)) {
		result.Knobs = append(result.Knobs, s.knobs[key])
	}
	return result
}

// A surveyor gathers a survey over many replays.
type surveyor struct {
	handler  *handler
	ctx      context.Context
	link     link
	knobs    map[string]knob // by key
	failures []sceneFailure
}

// playEveryWay plays a scene as it opens, with its actions, and with each option of each choice.
func (s *surveyor) playEveryWay(scene Scene) {
	stage, err := s.play(scene, nil, nil)
	if s.note(scene, "", err); err != nil {
		return
	}
	s.playActions(scene, stage, nil, "with ")
	for _, choice := range stage.choices {
		for _, option := range choice.value[1:] {
			picked, how := map[string]string{choice.name: option}, fmt.Sprintf("with %q as its %s", option, choice.name)
			stage, err := s.play(scene, picked, nil)
			if s.note(scene, how, err); err == nil {
				s.playActions(scene, stage, picked, how+", and ")
			}
		}
	}
}

// playActions plays all the actions that a stage offers, a frame apart. A sound scene may
// fail under that, so a failure counts only if one of the actions also causes it alone.
func (s *surveyor) playActions(scene Scene, stage *Stage, choices map[string]string, how string) {
	var all []placement
	for i, a := range stage.actions {
		all = append(all, placement{i + 1, a.name})
	}
	if len(all) == 0 {
		return
	}
	if _, err := s.play(scene, choices, all); err == nil {
		return
	}
	for _, p := range all {
		_, err := s.play(scene, choices, []placement{{1, p.action}})
		s.note(scene, fmt.Sprintf("%sthe action %q", how, p.action), err)
	}
}

// play replays a scene to its end, and gathers what it reads.
func (s *surveyor) play(scene Scene, choices map[string]string, actions []placement) (*Stage, error) {
	l := s.link
	l.choices, l.actions, l.solo = choices, actions, solo{}
	r, read := s.handler.variantOf(scene, l).newReadReplay(s.ctx)
	err := r.run(r.playAndDrawEnds)
	_ = guard(func() error { // an ease that panics is the timeline's to report
		for _, k := range read.describe(r.values, new(notices)) {
			s.knobs[k.Key] = k
		}
		return nil
	})
	return r.stage, err
}

func (s *surveyor) note(scene Scene, how string, err error) {
	if err != nil {
		s.failures = append(s.failures, sceneFailure{Scene: scene.Name, How: how, err: err})
	}
}

// playAndDrawEnds plays the scene, and draws its first and last frames, since Draw may read the sheet too.
func (r *replay) playAndDrawEnds() error {
	if r.tape != nil { // a player's run reads the tape's sheet and not this one, and may last for hours
		return nil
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
