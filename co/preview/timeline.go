package preview

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/coframe/coframe/internal/sheet"
)

// A timeline is all that the page shows of a scene but its pictures.
type timeline struct {
	Last     int           `json:"last"` // frame
	Activity activity      `json:"activity"`
	Curves   []curve       `json:"curves"`
	Knobs    []knob        `json:"knobs"`
	Plays    []playsReply  `json:"plays"`
	Rigs     []rigReply    `json:"rigs"`
	Actions  []string      `json:"actions"`
	Choices  []choiceReply `json:"choices"`
	Sounds   []soundReply  `json:"sounds"`
	IsTape   bool          `json:"isTape"`
	Failures []frameEvent  `json:"failures"` // those of a tape, which plays on past them
	Notices  notices       `json:"notices"`
	Error    string        `json:"error"`
	FailedAt int           `json:"failedAt"` // the frame of Error
	Broken   bool          `json:"broken"`   // it has failed before its first frame
}

type curve struct {
	Name    string   `json:"name"`
	From    int      `json:"from"`
	Samples []sample `json:"samples"`
}

// A sample is a float that is null in JSON if it is not finite.
type sample float64

func (s sample) MarshalJSON() ([]byte, error) {
	if !sheet.Finite(float64(s)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(s))
}

// recordTimeline plays the whole scene. If that fails, the timeline goes as far as the scene did.
func (v variant) recordTimeline(ctx context.Context) *timeline {
	tl := &timeline{Notices: slices.Clone(v.link.notices), Broken: true}
	r, read := v.newReadReplay(ctx)
	read.pacer = followClips(r)
	recorder, states := recordActivity(r), followStates(r.animators)
	r.beforeClose = func() {
		recorder.stop()
		tl.Sounds = r.stage.describeSounds()
	}
	var left runningAtEnd
	var firstDrawErr, lastDrawErr error
	err := r.run(func() error {
		tl.Broken = false
		_, firstDrawErr = r.draw() // which may have knobs of its own
		if err := r.playToEnd(func() {
			if r.animators.solo == nil {
				tl.recordWatches(r)
				read.pacer.afterFrame()
				states.afterFrame()
			}
		}); err != nil {
			return err
		}
		left = r.stillRunning()
		_, lastDrawErr = r.draw()
		return nil
	})

	tl.Last, tl.FailedAt = r.frame, r.frame
	if v.length() > 0 && v.scene.check() == nil {
		tl.Last = v.scene.lastFrame()
	}
	switch {
	case firstDrawErr != nil:
		tl.FailedAt, err = 0, errors.Join(firstDrawErr, err)
	case lastDrawErr != nil:
		tl.FailedAt, lastDrawErr = v.firstFailedDraw(ctx, 0, r.frame, lastDrawErr)
		err = errors.Join(lastDrawErr, err)
	}
	if r.tape != nil && err == nil {
		err = tl.describeTape(r)
	}
	if r.animators.solo != nil {
		tl.Plays = r.animators.describeSolo()
	} else {
		tl.Activity, tl.Plays = recorder.result(&r.notices), append(read.pacer.describe(), states.describe()...)
		states.reportHidden(&r.notices)
	}
	if err := errors.Join(err, tl.describeControls(r, read)); err != nil {
		tl.Error = v.explain(err)
		return tl
	}
	if !v.shared {
		for _, key := range read.unreadChanges(v.link) {
			tl.Notices.addf(unknownKnob, key)
		}
	}
	if what := v.cutOff(ctx, left, tl.Activity, read); what != "" {
		tl.Notices.addf("With this tuning, %s is still playing when the scene ends at %v, and is cut off. Shorten it, or ask for a longer Scene.Length.",
			what, v.scene.Length)
	}
	return tl
}

// describeControls adds what the viewer can set. It can fail, since an ease is the scene's code too.
func (tl *timeline) describeControls(r *replay, read *readings) error {
	err := guard(func() error {
		tl.Knobs = read.describe(r.values, &tl.Notices)
		return nil
	})
	for _, text := range r.notices {
		tl.Notices.addf("%s", text)
	}
	for _, a := range r.stage.actions {
		tl.Actions = append(tl.Actions, a.name)
	}
	tl.Rigs = r.animators.describeRigs()
	tl.Choices = r.stage.describeChoices(&tl.Notices)
	return err
}

func (tl *timeline) recordWatches(r *replay) {
	for i, w := range r.stage.watches {
		if i == len(tl.Curves) {
			tl.Curves = append(tl.Curves, curve{Name: w.name, From: r.frame})
		}
		tl.Curves[i].Samples = append(tl.Curves[i].Samples, sample(*w.value))
	}
}
