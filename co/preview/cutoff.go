package preview

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/coframe/coframe/internal/hook"
	"github.com/coframe/coframe/internal/sheet"
)

// runningAtEnd is what is still going on when a scene ends.
type runningAtEnd struct {
	tasks  int
	moving bool // another tick could change something
}

func (r *replay) stillRunning() runningAtEnd {
	return runningAtEnd{r.stage.Len(), !hook.Of(r.player).AwaitsOnlyGoroutines()}
}

// cutOff names what the tuning has made outlast the scene, or returns "". Many scenes are meant to end in the middle of an endless
// loop, so it compares with a replay of the code's own values. It reports a task that would have ended in that replay.
// It also reports a value that is longer than the whole scene, unless that is of a clip that repeats.
func (v variant) cutOff(ctx context.Context, tuned runningAtEnd, tunedActivity activity, read *readings) string {
	lengths := v.tunedLengths(read)
	if !tuned.moving || v.length() == 0 || len(lengths) == 0 {
		return ""
	}
	var written runningAtEnd
	v.values = nil
	r, readAsWritten := v.newReadReplay(ctx)
	readAsWritten.pacer = followClips(r)
	recorder := recordActivity(r)
	r.beforeClose = recorder.stop
	err := r.run(func() error {
		err := r.playToEnd(readAsWritten.pacer.afterFrame)
		written = r.stillRunning()
		return err
	})
	for _, one := range read.all() {
		if name := one.Name; lengths[name] > v.scene.Length && (name.Kind != sheet.Track || readAsWritten.pacer.timesPlayed(name.Name) <= 1) {
			return fmt.Sprintf("%q", name.Name)
		}
	}
	if err != nil || tuned.tasks <= written.tasks && written.moving {
		return ""
	}
	endless := recorder.result(new(notices)).unfinishedTasks()
	for _, name := range tunedActivity.unfinishedTasks() {
		if !slices.Contains(endless, name) {
			return fmt.Sprintf("the row %q", name)
		}
	}
	return "something"
}

func (a activity) unfinishedTasks() (names []string) {
	for _, b := range a.Bars {
		if b.Parent < 0 && b.End == notRecorded {
			names = append(names, b.Name)
		}
	}
	return names
}

// tunedLengths has an entry for each tuned value that the scene uses. It is 0 unless that is a duration or a track.
func (v variant) tunedLengths(read *readings) map[sheet.Name]time.Duration {
	lengths := map[sheet.Name]time.Duration{}
	for _, r := range read.all() {
		value, isTuned := v.values.Get(r.Name)
		if len(value.Keys) > 0 {
			value.Duration = value.Keys[len(value.Keys)-1].At
		}
		if isTuned && (r.Name.Kind != sheet.Track || read.pacer.timesPlayed(r.Name.Name) > 0) {
			lengths[r.Name] = value.Duration
		}
	}
	return lengths
}
