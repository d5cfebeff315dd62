package preview

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/coframe/coframe/co"
)

// More than these would make the page slow, and could not be read anyway.
const (
	maxBars  = 300
	maxSpans = 10_000
)

// A timeline is all that the page shows of a scene but its pictures.
type timeline struct {
	Last    int      `json:"last"` // frame; that of the failure, if there is one
	Bars    []*bar   `json:"bars"`
	Curves  []curve  `json:"curves"`
	Knobs   []knob   `json:"knobs"`
	Actions []string `json:"actions"`
	Notices []string `json:"notices"`
	Error   string   `json:"error"`

	barOf map[*co.Task]*bar
	spans int
}

// A bar is the life of a task.
type bar struct {
	Name  string `json:"name"`
	Spans []span `json:"spans"`
}

// A span is a run of frames, without To, after each of which a task waits on the same thing.
type span struct {
	From int    `json:"from"`
	To   int    `json:"to"`
	Wait string `json:"wait"`
}

type curve struct {
	Name    string   `json:"name"`
	From    int      `json:"from"`
	Samples []sample `json:"samples"`
}

// A sample is a float that is null in JSON if it is not finite.
type sample float64

func (s sample) MarshalJSON() ([]byte, error) {
	if !finite(float64(s)) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(s))
}

// recordTimeline plays the whole scene. If that fails, the timeline goes as far as the scene did.
func recordTimeline(ctx context.Context, scene Scene, l link) *timeline {
	t := &timeline{barOf: map[*co.Task]*bar{}}
	_, lengthErr := measure(ctx, scene, l) // finds an endless scene far sooner than recording it would
	st, err := replayScene(scene, l, func(r *replay) error {
		if errors.Is(lengthErr, errEndless) {
			return errEndless
		}
		defer func() { t.Last = r.frame }()
		if err := r.playToEnd(ctx, func() { t.record(r) }); err != nil {
			return err
		}
		_, err := r.draw() // which may have knobs of its own
		return err
	})
	if err != nil {
		t.Error = scene.wrap(err).Error()
	} else {
		noticeUnknownKnobs(st)
	}
	for _, a := range st.actions {
		t.Actions = append(t.Actions, a.name)
	}
	t.Knobs, t.Notices = st.knobs, st.notices
	return t
}

func noticeUnknownKnobs(st *Stage) {
	for _, key := range slices.Sorted(maps.Keys(st.tuning)) {
		if !slices.ContainsFunc(st.knobs, func(k knob) bool { return k.Key == key }) {
			st.noticef("The link sets the unknown knob %q. It is ignored.", key)
		}
	}
}

func (t *timeline) record(r *replay) {
	for i, w := range r.stage.watches {
		if i == len(t.Curves) {
			t.Curves = append(t.Curves, curve{Name: w.name, From: r.frame})
		}
		t.Curves[i].Samples = append(t.Curves[i].Samples, sample(*w.value))
	}
	for task := range r.stage.Tasks() {
		if !t.recordTask(task, r.frame) {
			r.stage.noticef("The scene has more tasks or waits than the timeline can show. The later ones are left out.")
			return
		}
	}
}

// recordTask reports whether there was room.
func (t *timeline) recordTask(task *co.Task, frame int) bool {
	b := t.barOf[task]
	if t.spans == maxSpans || b == nil && len(t.Bars) == maxBars {
		return false
	}
	if b == nil {
		b = &bar{Name: fmt.Sprint("task ", len(t.Bars)+1)}
		t.barOf[task], t.Bars = b, append(t.Bars, b)
	}
	if task.Name() != "" {
		b.Name = task.Name()
	}
	step, _ := task.Current()
	waitsOn := step.String()
	if last := len(b.Spans) - 1; last >= 0 && b.Spans[last].Wait == waitsOn {
		b.Spans[last].To = frame + 1
	} else {
		b.Spans = append(b.Spans, span{frame, frame + 1, waitsOn})
		t.spans++
	}
	return true
}
