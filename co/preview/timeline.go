package preview

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/sheet"
)

// A timeline is all that the page shows of a scene but its pictures.
type timeline struct {
	Last     int      `json:"last"` // frame
	Activity activity `json:"activity"`
	Curves   []curve  `json:"curves"`
	Knobs    []knob   `json:"knobs"`
	Actions  []string `json:"actions"`
	Notices  notices  `json:"notices"`
	Error    string   `json:"error"`
	FailedAt int      `json:"failedAt"` // the frame of Error
	Broken   bool     `json:"broken"`   // it has failed before its first frame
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
func (t take) recordTimeline(ctx context.Context) *timeline {
	tl, read := &timeline{Notices: slices.Clone(t.link.notices)}, newReadings()
	r := t.newReplay(ctx, read)
	read.now = r.player.Now
	recorder := recordActivity(r)
	r.beforeClose = recorder.stop
	var left leftover
	tl.Broken = true
	err := r.run(func() error {
		tl.Broken = false
		_, firstErr := r.draw() // which may have knobs of its own
		playErr := r.playToEnd(func() {
			tl.recordWatches(r)
			read.timeClips()
		})
		if playErr != nil {
			return playErr
		}
		left = r.leftover()
		_, lastErr := r.draw()
		if firstErr != nil {
			return drawFailure{firstErr}
		}
		return lastErr
	})

	tl.Last, tl.FailedAt, tl.Activity = r.frame, r.frame, recorder.result(&r.notices)
	if t.scene.Length > 0 && t.scene.check() == nil {
		tl.Last = t.scene.lastFrame()
	}
	if errors.As(err, new(drawFailure)) {
		tl.FailedAt = 0
	}
	err = errors.Join(err, guard(func() error { // an ease is the scene's code too
		tl.Knobs = read.describe(t.values, &tl.Notices)
		return nil
	}))
	for _, text := range r.notices {
		tl.Notices.addf("%s", text)
	}
	for _, a := range r.stage.actions {
		tl.Actions = append(tl.Actions, a.name)
	}
	if err != nil {
		tl.Error = t.scene.wrap(err).Error()
		return tl
	}
	if !t.shared {
		for _, key := range read.unreadChanges(t.link) {
			tl.Notices.addf("The link sets the unknown knob %.80q. It is ignored.", key)
		}
	}
	if t.cutsOff(ctx, left, read) {
		tl.Notices.addf("With this tuning, something is still playing when the scene ends at %v, and is cut off. Shorten it, or ask for a longer Scene.Length.",
			t.scene.Length)
	}
	return tl
}

// A drawFailure is that of the first frame.
type drawFailure struct{ error }

func (tl *timeline) recordWatches(r *replay) {
	for i, w := range r.stage.watches {
		if i == len(tl.Curves) {
			tl.Curves = append(tl.Curves, curve{Name: w.name, From: r.frame})
		}
		tl.Curves[i].Samples = append(tl.Curves[i].Samples, sample(*w.value))
	}
}

// leftover is what is still going on in a scene.
type leftover struct {
	tasks  int
	moving bool
}

func (r *replay) leftover() leftover {
	return leftover{r.stage.Len(), !hook.Of(r.player).AwaitsOnlyGoroutines()}
}

// cutsOff reports whether the tuning outlasts the scene. Many scenes are meant to end in the middle of an
// endless loop, so it counts only what is longer than the whole scene, or would have been over as written.
func (t take) cutsOff(ctx context.Context, tuned leftover, read *readings) bool {
	if !tuned.moving || t.scene.Length == 0 {
		return false
	}
	isTuned := false
	for _, r := range read.all() {
		v, ok := t.values.Get(r.Name)
		if len(v.Keys) > 0 {
			v.Duration = v.Keys[len(v.Keys)-1].At
		}
		if v.Duration > t.scene.Length {
			return true
		}
		isTuned = isTuned || ok
	}
	if !isTuned {
		return false
	}
	var written leftover
	t.values = nil
	err := t.replay(ctx, func(r *replay) error {
		err := r.seek(t.scene.lastFrame())
		written = r.leftover()
		return err
	})
	return err == nil && (tuned.tasks > written.tasks || !written.moving)
}
