package palette

import (
	"image"
	"image/draw"
	"image/gif"
)

// A Film is the pictures of a GIF. A pixel that stands still from one picture to the next keeps the colour that it
// was given, or a dithered gradient would crawl. The zero value has no pictures.
type Film struct {
	Pictures  []*image.Paletted
	Disposals []byte

	first, previous frame
}

// A frame is a picture as it was drawn, and as the GIF shows it.
type frame struct{ source, shown *image.RGBA }

// Add appends a picture, which must have the size of the others and must not change afterward.
func (f *Film) Add(src *image.RGBA) {
	counts, holes := histogram(src)
	shown := image.NewRGBA(src.Rect)
	var picture *image.Paletted
	switch {
	case fits(counts, holes):
		picture = reduce(src, nil, size)
	case holes:
		picture = f.wholePicture(src)
	case f.previous.source == nil:
		picture = reduce(src, nil, size)
	default:
		// What has changed is laid over the picture before, and so has a whole palette to itself.
		changed, _ := f.split(src)
		picture = reduce(changed, nil, size)
		f.Disposals[len(f.Disposals)-1] = gif.DisposalNone
		copy(shown.Pix, f.previous.shown.Pix)
	}
	draw.Draw(shown, shown.Rect, picture, picture.Rect.Min, draw.Over)
	f.previous = frame{src, shown}
	if f.first.source == nil {
		f.first = f.previous
	}
	f.Pictures = append(f.Pictures, picture)
	f.Disposals = append(f.Disposals, gif.DisposalBackground) // clears this picture, or it would show through the next one's holes
}

// fits reports whether a palette has room for the colours, and for a transparent entry if there are holes.
func fits(counts []count, holes bool) bool {
	return len(counts) < size || len(counts) == size && !holes
}

// split sorts the pixels by whether they have changed since the picture before. A still pixel has the colour that
// the GIF last showed for it. A pixel that has gone back to its colour in the first picture gets the colour that
// the GIF showed then, so that a thing which passes over it leaves no trail.
func (f *Film) split(src *image.RGBA) (changed, still *image.RGBA) {
	changed, still = image.NewRGBA(src.Rect), image.NewRGBA(src.Rect)
	for i := 0; i < len(src.Pix); i += 4 {
		at := func(picture *image.RGBA) *[4]uint8 { return (*[4]uint8)(picture.Pix[i:]) }
		switch {
		case f.previous.source == nil:
			*at(changed) = *at(src)
		case *at(src) == *at(f.previous.source):
			*at(still) = *at(f.previous.shown)
		case *at(src) == *at(f.first.source):
			*at(changed) = *at(f.first.shown)
		default:
			*at(changed) = *at(src)
		}
	}
	return changed, still
}

// wholePicture reduces a picture with holes. It cannot be laid over the one before, which would show through.
// The still pixels' colours stay in its palette.
func (f *Film) wholePicture(src *image.RGBA) *image.Paletted {
	changed, still := f.split(src)
	counts, _ := histogram(still)
	if len(counts) >= size { // the still pixels came from several palettes, and one cannot hold them all
		changed, still, counts = src, image.NewRGBA(src.Rect), nil
	}
	var kept []rgb
	indexOf := map[rgb]uint8{}
	for _, c := range counts {
		kept = append(kept, c.color)
		indexOf[c.color] = uint8(len(kept)) // index 0 is the transparent entry
	}
	spare := (size - 1 - len(kept)) / 4 // entries left free for the new colours of later pictures
	picture := reduce(changed, kept, size-spare)
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			if c, opaque := pixel(still, x, y); opaque {
				picture.Pix[y*picture.Stride+x] = indexOf[c]
			}
		}
	}
	return picture
}
