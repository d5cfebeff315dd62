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
	frame int
	size  image.Point // zero if the frame has failed
	body  []byte      // the pixels, or the failure's text
	notes frameNotes
}

// frameNotes are what the page is told of a frame, besides its picture.
type frameNotes struct {
	Animators []drawnAnimator   `json:"animators"`
	Lines     map[uint64]string `json:"lines"` // where the tasks of a tape wait, by their ids
}

func (v variant) stillOf(frame int, picture *image.RGBA, notes frameNotes, failure error) still {
	if failure != nil {
		return still{frame: frame, body: []byte(v.explain(failure))}
	}
	size := picture.Rect.Size()
	if picture.Opaque() && len(picture.Pix) == 4*size.X*size.Y {
		return still{frame, size, picture.Pix, notes}
	}
	straight := image.NewNRGBA(picture.Rect) // a browser's pixels are not premultiplied by alpha
	draw.Draw(straight, straight.Rect, picture, picture.Rect.Min, draw.Src)
	return still{frame, size, straight.Pix, notes}
}

// send writes five numbers, the body and the notes as JSON, for web/src/services/stills.ts to read.
func (s still) send(w http.ResponseWriter) {
	notes, _ := json.Marshal(s.notes) // empty if a matrix is not finite, and then nothing can be clicked
	// These fail only if the client has gone, or the writer cannot flush.
	_ = binary.Write(w, binary.LittleEndian, [5]uint32{uint32(s.frame), uint32(s.size.X), uint32(s.size.Y), uint32(len(s.body)), uint32(len(notes))})
	_, _ = w.Write(s.body)
	_, _ = w.Write(notes)
	_ = http.NewResponseController(w).Flush()
}
