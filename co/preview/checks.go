package preview

import (
	"context"
	"hash/crc32"
	"net/http"
	"slices"
)

// This file looks for faults of a scene that one replay does not show.

// probes is how many frames one replay draws, in the search for the frame at which Draw begins to fail.
const probes = 16

// spread returns up to n evenly spaced frames. They begin after the frame from, and end with the frame to.
func spread(from, to, n int) (frames []int) {
	for i := range n {
		frames = append(frames, to-(to-from)*(n-1-i)/n)
	}
	return slices.Compact(frames)
}

// firstFailedDraw returns the frame at which Draw begins to fail, and its error there.
// It is given a frame that could be drawn, and a later one that could not.
func (v variant) firstFailedDraw(ctx context.Context, good, bad int, failure error) (int, error) {
	for narrowed := true; narrowed && bad-good > 1; {
		gap := bad - good
		_ = v.replay(ctx, func(r *replay) error { // any other failure has been reported already
			for _, frame := range spread(good, bad, probes) {
				if err := r.seek(frame); err != nil {
					return err
				}
				if _, err := r.draw(); err != nil {
					bad, failure = frame, err
					return nil
				}
				if frame < bad {
					good = frame
				}
			}
			return nil
		})
		narrowed = bad-good < gap
	}
	return bad, failure
}

// serveSteadiness answers get=steady: whether two replays give the same pictures. A scene that fails counts as steady.
func serveSteadiness(w http.ResponseWriter, req *http.Request, v variant) error {
	last, err := v.measure(req.Context())
	var prints [2]uint32
	for i := 0; i < len(prints) && err == nil; i++ {
		prints[i], err = v.fingerprint(req.Context(), spread(-1, last, probes/2))
	}
	writeJSON(w, err != nil || prints[0] == prints[1])
	return nil
}

// fingerprint returns a checksum of the pictures at the frames, in one replay.
func (v variant) fingerprint(ctx context.Context, frames []int) (sum uint32, err error) {
	err = v.replay(ctx, func(r *replay) error {
		for _, frame := range frames {
			if err := r.seek(frame); err != nil {
				return err
			}
			picture, err := r.draw()
			if err != nil {
				return err
			}
			sum = crc32.Update(sum, crc32.IEEETable, picture.Pix)
		}
		return nil
	})
	return sum, err
}
