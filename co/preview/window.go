package preview

import (
	"net/http"
	"slices"
)

// A long or busy scene does more than a page can hold. So the timeline records only a window of frames, around the link's
// playhead. The window begins as the whole scene, and its start moves toward the playhead whenever the recording is full.

const (
	// maxWindowSize limits a recording. Each span, input, branch and step counts as 1.
	maxWindowSize = 100_000
	// taskSize is what a task counts as, since it may need a row of its own.
	taskSize = 20
	// sizeAfterMove is the most that a move of the window may leave, so that the next move is far off.
	sizeAfterMove = maxWindowSize * 3 / 4
)

func (b *bar) size() int {
	if b.parent == nil {
		return taskSize + len(b.spans)
	}
	return 1 + len(b.spans)
}

// moveOrEndWindow is called when the recording is full. It ends the window once the playhead is in its first half.
func (a *activityRecorder) moveOrEndWindow() {
	frame, playhead := a.replay.frame, a.replay.link.frame
	if frame-playhead < playhead-a.From {
		a.dropBeforeWindow()
		for a.size > sizeAfterMove && a.From < playhead {
			// The recording has filled up in frame − From frames. A quarter of that is left before the playhead.
			a.From = playhead - max(min((frame-a.From)/4, (playhead-a.From)/2), 0)
			a.dropBeforeWindow()
		}
	}
	if a.size > sizeAfterMove {
		a.To = frame
		a.leftOut = a.leftOut || frame <= playhead
		a.stopAt(frame)
	}
}

// dropBeforeWindow forgets what was over before the window's first frame.
func (a *activityRecorder) dropBeforeWindow() {
	a.Inputs = slices.DeleteFunc(a.Inputs, func(in frameEvent) bool { return in.Frame < a.From })
	a.Bars = slices.DeleteFunc(a.Bars, func(b *bar) bool { return b.End != "" && b.To < a.From })
	a.size = len(a.Inputs)
	for _, b := range a.Bars {
		over := 0
		for over < len(b.spans) && b.spans[over].to <= a.From && (!b.waiting || over < len(b.spans)-1) {
			over++
		}
		b.spans = slices.Delete(b.spans, 0, over)
		a.size += b.size()
	}
}

// serveWindow answers get=window with the activity around the link's playhead. It plays only as far as the window goes.
func serveWindow(w http.ResponseWriter, req *http.Request, v variant) error {
	r := v.newReplay(req.Context(), ignoreReadings{})
	recorder := recordActivity(r)
	r.beforeClose = recorder.stop
	_ = r.run(func() error { // the timeline has reported any failure
		for !r.isOver() && r.frame < r.frameLimit() && recorder.To < 0 {
			if err := r.seek(r.frame + 1); err != nil {
				return err
			}
		}
		return nil
	})
	writeJSON(w, recorder.result(new(notices)))
	return nil
}
