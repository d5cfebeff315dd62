package preview

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/coframe/coframe/internal/palette"
)

const (
	centisecond = 10 * time.Millisecond
	// minDelay is in centiseconds. Browsers slow a GIF with shorter delays down, so it shows every second frame.
	minDelay    = 2
	maxGIFBytes = 1_000_000_000
)

// WriteGIF records the scene as a looping GIF of 30 frames a second, with its knobs as written and no actions.
//
// The GIF plays at true speed: its delays add up to the scene's length, to the nearest 10 ms and at least 20. It ends
// on the scene's last frame, unless that is the same as the first: then it is left out, so that the loop is seamless.
//
// A frame of at most 256 colours keeps them exactly. One of more is dithered, and its pixels that stand still keep
// the colours that they had. A pixel that is less than half opaque is transparent, and any other is opaque.
//
// It writes nothing if the scene fails, breaks a limit, or would need over 1 GB, at a byte for each pixel of each frame.
func WriteGIF(w io.Writer, s Scene) error {
	if w == nil {
		return errors.New("preview.WriteGIF: w is nil: pass the file to write")
	}
	film, err := variant{scene: s, lock: newSceneLock()}.recordGIF(context.Background(), func(int) {})
	if err != nil {
		return s.wrap(err)
	}
	return gif.EncodeAll(w, film)
}

// serveGIF answers get=gif.
func serveGIF(w http.ResponseWriter, req *http.Request, v variant) error {
	film, err := v.recordGIF(req.Context(), func(int) {})
	if err == nil {
		w.Header().Set("Content-Type", "image/gif")
		w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": v.scene.Name + ".gif"}))
		_ = gif.EncodeAll(w, film) // it fails only if the client has gone
	}
	return err
}

// serveFilm answers get=film: a dot for each percent as it is recorded, and then the GIF or an error's text.
// A hundred bytes fit in any buffer, so a slow client holds up nobody.
func serveFilm(w http.ResponseWriter, req *http.Request, v variant) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	sent := 0
	film, err := v.recordGIF(req.Context(), func(percent int) {
		if percent > sent {
			_, _ = io.WriteString(w, strings.Repeat(".", percent-sent)) // as in serveGIF
			_ = http.NewResponseController(w).Flush()                   // without which it only shows no progress
			sent = percent
		}
	})
	if err != nil {
		_, _ = io.WriteString(w, v.explain(err))
	} else {
		_ = gif.EncodeAll(w, film)
	}
	return nil
}

// A recording is a GIF that is being made. Its times are in centiseconds.
type recording struct {
	frames []int // of the scene, which are still to be drawn; the last is the scene's last
	total  int

	film            palette.Film
	starts          []int // of each picture of the film
	first, previous *image.RGBA
	// crowded is a picture so near the end that there is no time to show both it and the last frame. It is shown only if that is left out.
	crowded      *image.RGBA
	crowdedStart int
}

func startOf(frame int) int { return (frame*100 + rate/2) / rate }

func (v variant) recordGIF(ctx context.Context, progress func(percent int)) (*gif.GIF, error) {
	last, err := v.measure(ctx)
	if err != nil {
		return nil, err
	}
	length := v.length()
	if length == 0 {
		length = time.Duration(last) * time.Second / rate
	}
	rec := &recording{total: max(int(length.Round(centisecond)/centisecond), minDelay)}
	for frame := 0; frame < last && startOf(frame) <= rec.total-minDelay; frame += 2 {
		rec.frames = append(rec.frames, frame)
	}
	if need := int64(max(len(rec.frames), 1)) * int64(v.scene.Size.X) * int64(v.scene.Size.Y); need > maxGIFBytes {
		return nil, fmt.Errorf("its GIF would need %.1f GB, and the limit is 1 GB: make its Size or Length smaller", float64(need)/1e9)
	}
	rec.frames = append(rec.frames, last)

	all := len(rec.frames)
	for len(rec.frames) > 0 {
		if err := v.replay(ctx, func(r *replay) error {
			return rec.drawFrames(r, func() { progress(100 * (all - len(rec.frames)) / all) })
		}); err != nil {
			return nil, err
		}
	}
	return rec.finish(), nil
}

// drawFrames draws frames until none is left, or another request waits for the scene lock.
// The next call must replay from 0. So that seeking is not all it does, it first draws for as long as its seek took.
func (rec *recording) drawFrames(r *replay, drawn func()) error {
	began := time.Now()
	if err := r.seek(rec.frames[0]); err != nil {
		return err
	}
	share := 2 * time.Since(began)
	for {
		picture, err := r.draw()
		if err != nil {
			return err
		}
		rec.add(picture)
		drawn()
		if len(rec.frames) == 0 || r.lock.hasWaiters() && time.Since(began) > share {
			return nil
		}
		if err := r.seek(rec.frames[0]); err != nil {
			return err
		}
	}
}

func (rec *recording) add(picture *image.RGBA) {
	start := startOf(rec.frames[0])
	rec.frames = rec.frames[1:]
	if rec.first == nil {
		rec.first = picture
	}
	switch {
	case len(rec.frames) > 0 && start <= rec.total-2*minDelay:
		rec.show(picture, start)
	case len(rec.frames) > 0:
		rec.crowded, rec.crowdedStart = picture, start
	case rec.previous == nil:
		rec.show(picture, 0)
	case !bytes.Equal(picture.Pix, rec.first.Pix):
		rec.show(picture, rec.total-minDelay)
	case rec.crowded != nil:
		rec.show(rec.crowded, rec.crowdedStart)
	}
}

func (rec *recording) show(picture *image.RGBA, start int) {
	if rec.previous == nil || !bytes.Equal(picture.Pix, rec.previous.Pix) {
		rec.film.Add(picture)
		rec.previous, rec.starts = picture, append(rec.starts, start)
	}
}

func (rec *recording) finish() *gif.GIF {
	film := &gif.GIF{Image: rec.film.Pictures, Disposal: rec.film.Disposals}
	for i, end := range append(rec.starts[1:], rec.total) {
		film.Delay = append(film.Delay, end-rec.starts[i])
	}
	return film
}
