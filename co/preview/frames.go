package preview

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A run of frames is cut short at these.
const (
	maxRunFrames = 240
	maxRunBytes  = 128 << 20
)

func writePNG(w io.Writer, picture *image.RGBA) error {
	encoder := png.Encoder{CompressionLevel: png.NoCompression} // on loopback, bytes are cheaper than time
	return encoder.Encode(w, picture)
}

// serveFrame answers get=frame with a PNG.
func serveFrame(w http.ResponseWriter, req *http.Request, t take) error {
	var picture *image.RGBA
	err := t.replay(req.Context(), func(r *replay) (err error) {
		err = r.seek(min(t.link.frame, t.scene.lastFrame()))
		if err == nil {
			picture, err = r.draw()
		}
		return err
	})
	if err == nil {
		w.Header().Set("Content-Type", "image/png")
		_ = writePNG(w, picture) // it fails only if the client has gone
	}
	return err
}

// A still is a frame's picture, or the reason why it has none.
type still struct {
	frame   int
	picture *image.RGBA
	err     error
}

// serveFrames answers get=frames with a run of frames from one replay, so that a late part of a long scene plays
// smoothly. It is a form: each frame is a file or an error's text, under its number.
func serveFrames(w http.ResponseWriter, req *http.Request, t take) error {
	query := req.URL.Query()
	t.idle = query.Get("idle") == "true"
	within, _ := parseMilliseconds(query.Get("within")) // 0 if there is none
	stills, seeking := t.drawRun(req.Context(), t.planRun(query.Get("frames")), cmp.Or(within, maxLength))
	form := multipart.NewWriter(w)
	w.Header().Set("Content-Type", form.FormDataContentType())
	err := form.WriteField("seeking", formatMilliseconds(seeking))
	for i := 0; i < len(stills) && err == nil; i++ {
		err = stills[i].write(form, t)
	}
	_ = form.Close() // as in serveFrame
	return nil
}

func (s still) write(form *multipart.Writer, t take) error {
	name := strconv.Itoa(s.frame)
	if s.err != nil {
		return form.WriteField(name, t.explain(s.err))
	}
	file, err := form.CreateFormFile(name, name+".png")
	if err != nil {
		return err
	}
	return writePNG(file, s.picture)
}

// planRun returns the frames of a list with commas, in order, or as many as there is room for.
func (t take) planRun(list string) (stills []still) {
	var frames []int
	for _, word := range strings.Split(list, ",") {
		frame, _ := strconv.Atoi(word) // 0 if it is malformed
		frames = append(frames, min(max(frame, 0), maxFrame))
	}
	bytes := 4 * min(max(t.scene.Size.X, 1), maxSide) * min(max(t.scene.Size.Y, 1), maxSide)
	frames = frames[:min(len(frames), maxRunFrames, maxRunBytes/bytes)]
	slices.Sort(frames)
	for _, frame := range slices.Compact(frames) {
		stills = append(stills, still{frame: frame})
	}
	return stills
}

// drawRun also returns how long it took to reach the first frame. A run is cut short once the rest has taken
// the given time, and an idle one for any other request.
func (t take) drawRun(ctx context.Context, stills []still, within time.Duration) (_ []still, seeking time.Duration) {
	drawn := 0
	err := t.replay(ctx, func(r *replay) error {
		for ; drawn < len(stills); drawn++ {
			if drawn > 0 && (time.Since(r.began) > seeking+within || t.idle && t.turn.wanted()) {
				stills = stills[:drawn]
				break
			}
			s := &stills[drawn]
			if err := r.seek(s.frame); err != nil {
				return err
			}
			if drawn == 0 {
				seeking = time.Since(r.began)
			}
			s.picture, s.err = r.draw()
		}
		return nil
	})
	if drawn == len(stills) { // so any failure is that of a clean-up, which each frame would have had on its own
		drawn = 0
	}
	for i := drawn; i < len(stills); i++ {
		stills[i].err = errors.Join(stills[i].err, err)
	}
	return stills, seeking
}
