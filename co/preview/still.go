package preview

import (
	"encoding/binary"
	"encoding/json"
	"image"
	"image/draw"
	"net/http"
)

// A still is a frame as the page gets it. It has bare pixels, since to encode and decode a PNG
// costs as much as a scene's Draw, and so halves the pictures that a drag can show.
type still struct {
	frame     int
	size      image.Point // zero if the frame has failed
	body      []byte      // the pixels, or the failure's text
	animators []drawnAnimator
}

func (v variant) stillOf(frame int, picture *image.RGBA, animators []drawnAnimator, failure error) still {
	if failure != nil {
		return still{frame: frame, body: []byte(v.explain(failure))}
	}
	size := picture.Rect.Size()
	if picture.Opaque() && len(picture.Pix) == 4*size.X*size.Y {
		return still{frame, size, picture.Pix, animators}
	}
	straight := image.NewNRGBA(picture.Rect) // a browser's pixels are not premultiplied by alpha
	draw.Draw(straight, straight.Rect, picture, picture.Rect.Min, draw.Src)
	return still{frame, size, straight.Pix, animators}
}

// send writes five numbers, the body and the animators as JSON, for web/src/services/stills.ts to read.
func (s still) send(w http.ResponseWriter) {
	animators, _ := json.Marshal(s.animators) // empty if a matrix is not finite, and then nothing can be clicked
	// These fail only if the client has gone, or the writer cannot flush.
	_ = binary.Write(w, binary.LittleEndian, [5]uint32{uint32(s.frame), uint32(s.size.X), uint32(s.size.Y), uint32(len(s.body)), uint32(len(animators))})
	_, _ = w.Write(s.body)
	_, _ = w.Write(animators)
	_ = http.NewResponseController(w).Flush()
}
