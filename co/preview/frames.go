package preview

import (
	"context"
	"image"
	"image/png"
	"net/http"
	"slices"
	"strconv"
	"strings"
)

// A run of frames is cut short at these.
const (
	maxRunFrames = 240
	maxRunBytes  = 128 << 20
)

// serveFrame answers get=frame with a PNG.
func serveFrame(w http.ResponseWriter, req *http.Request, v variant) error {
	frame := v.link.frame
	if v.length() > 0 {
		frame = min(frame, v.scene.lastFrame())
	}
	var picture *image.RGBA
	err := v.replayFrom(req.Context(), frame, func(r *replay) (err error) {
		err = r.seek(frame)
		if err == nil {
			picture, err = r.draw()
		}
		return err
	})
	if err == nil {
		w.Header().Set("Content-Type", "image/png")
		encoder := png.Encoder{CompressionLevel: png.NoCompression} // on loopback, bytes are cheaper than time
		_ = encoder.Encode(w, picture)                              // it fails only if the client has gone
	}
	return err
}

// serveFrames answers get=frames with a run of frames from one replay, so that one seek serves them all.
// Each is sent as soon as it is drawn.
func serveFrames(w http.ResponseWriter, req *http.Request, v variant) error {
	query := req.URL.Query()
	v.idle = query.Get("idle") == "true"
	frames := v.planRun(query.Get("frames"))
	w.Header().Set("Content-Type", "application/octet-stream")

	drawn := make(chan still, len(frames)) // with room for all, a slow client does not hold up the replay
	sent := make(chan struct{})
	go func() {
		defer close(sent)
		for s := range drawn {
			s.send(w)
		}
	}()
	defer func() { close(drawn); <-sent }()
	v.drawRun(req.Context(), frames, drawn)
	return nil
}

// planRun returns the frames of a list with commas, in order, or as many as there is room for. There is at least one.
func (v variant) planRun(list string) (frames []int) {
	for _, word := range strings.Split(list, ",") {
		frame, _ := strconv.Atoi(word) // 0 if it is malformed
		frames = append(frames, min(max(frame, 0), maxTapeFrame))
	}
	bytes := 4 * min(max(v.scene.Size.X, 1), maxSide) * min(max(v.scene.Size.Y, 1), maxSide)
	frames = frames[:min(len(frames), maxRunFrames, maxRunBytes/bytes)]
	slices.Sort(frames)
	return slices.Compact(frames)
}

// drawRun gives a still for each frame. An idle run ends early if another request is waiting.
// The last still waits for the replay's end, since a clean-up that fails is that frame's failure.
func (v variant) drawRun(ctx context.Context, frames []int, drawn chan<- still) {
	var picture *image.RGBA
	var notes frameNotes
	err := v.replayFrom(ctx, frames[0], func(r *replay) (err error) {
		for ; ; frames = frames[1:] {
			if err := r.seek(frames[0]); err != nil {
				return err
			}
			picture, err = r.draw()
			notes = frameNotes{r.animators.drawn, r.linesOfTasks()}
			if len(frames) == 1 || v.idle && v.lock.hasWaiters() {
				frames = frames[:1]
				return err
			}
			drawn <- v.stillOf(frames[0], picture, notes, err)
		}
	})
	for _, frame := range frames {
		drawn <- v.stillOf(frame, picture, notes, err)
	}
}
