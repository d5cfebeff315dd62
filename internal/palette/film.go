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
	f.Disposals = append(f.Disposals, gif.DisposalBackground) // or it would show through the holes of the next
}

func fits(counts []count, holes bool) bool {
	return len(counts) < size || len(counts) == size && !holes
}

// split returns the pixels that have changed since the picture before, and those that have not as they were shown.
// One that has gone back to what it was at first is as it was shown then, so that what passes over it leaves no trail.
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

// wholePicture is for a picture with holes, which cannot be laid over another. The still pixels' colours stay in its palette.
func (f *Film) wholePicture(src *image.RGBA) *image.Paletted {
	changed, still := f.split(src)
	counts, _ := histogram(still)
	if len(counts) >= size { // the picture before was of several layers
		changed, still, counts = src, image.NewRGBA(src.Rect), nil
	}
	var kept []rgb
	indexOf := map[rgb]uint8{}
	for _, c := range counts {
		kept = append(kept, c.color)
		indexOf[c.color] = uint8(len(kept)) // after the hole
	}
	spare := (size - 1 - len(kept)) / 4 // for what later pictures bring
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
