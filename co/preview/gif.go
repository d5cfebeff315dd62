package preview

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/gif"
	"io"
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
// The GIF plays at true speed: its delays add up to the scene's length, to the nearest 10 ms and at least 20, and it
// ends on the scene's last frame. A frame of at most 256 colours keeps them exactly, and one of more is dithered.
// A pixel that is less than half opaque is transparent, and any other is opaque.
//
// It writes nothing if the scene fails, breaks a limit, or would need over 1 GB, at a byte for each pixel of each frame.
func WriteGIF(w io.Writer, s Scene) error {
	if w == nil {
		return errors.New("preview.WriteGIF: w is nil: pass the file to write")
	}
	film, err := recordGIF(context.Background(), s, link{})
	if err != nil {
		return err
	}
	return gif.EncodeAll(w, film)
}

// A shot is a frame of the scene, and for how many centiseconds the GIF shows it.
type shot struct{ frame, delay int }

func planShots(last int, length time.Duration) (shots []shot) {
	total := max(int(length.Round(centisecond)/centisecond), minDelay)
	startOf := func(frame int) int { return (frame*100 + rate/2) / rate }
	lastStart, shown := total-minDelay, 0
	for frame := 0; lastStart-shown >= minDelay; frame += 2 {
		end := min(startOf(frame+2), lastStart)
		shots, shown = append(shots, shot{frame, end - shown}), end
	}
	return append(shots, shot{last, total - shown})
}

func recordGIF(ctx context.Context, scene Scene, l link) (*gif.GIF, error) {
	last, err := measure(ctx, scene, l)
	if err != nil {
		return nil, scene.wrap(err)
	}
	length := scene.Length
	if length == 0 {
		length = time.Duration(last) * time.Second / rate
	}
	shots := planShots(last, length)
	if need := int64(len(shots)) * int64(scene.Size.X) * int64(scene.Size.Y); need > maxGIFBytes {
		return nil, scene.wrap(fmt.Errorf("its GIF would need %.1f GB, and the limit is 1 GB: make its Size or Length smaller",
			float64(need)/1e9))
	}

	film := new(gif.GIF)
	_, err = replayScene(scene, l, func(r *replay) error {
		var previous *image.RGBA
		for _, s := range shots {
			if err := r.seek(ctx, s.frame); err != nil {
				return err
			}
			picture, err := r.draw()
			if err != nil {
				return err
			}
			if previous != nil && bytes.Equal(picture.Pix, previous.Pix) {
				film.Delay[len(film.Delay)-1] += s.delay
				continue
			}
			previous = picture
			film.Image = append(film.Image, palette.Reduce(picture))
			film.Delay = append(film.Delay, s.delay)
			film.Disposal = append(film.Disposal, gif.DisposalBackground) // or it would show through the next one
		}
		return nil
	})
	return film, scene.wrap(err)
}
