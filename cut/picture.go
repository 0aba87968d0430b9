package cut

import (
	"image"
	"math"

	"puzzler/internal/geom"
)

// shown returns the part of the picture that covers a puzzle of the given size. It is empty if there is no picture.
func (o Options) shown(size geom.Point) image.Rectangle {
	if o.Picture == nil {
		return image.Rectangle{}
	}
	bounds := o.Picture.Bounds()
	scale := min(float64(bounds.Dx())/size.X, float64(bounds.Dy())/size.Y) / o.Zoom
	span := func(whole int, length, pan float64) (start, end int) {
		part := max(int(math.Round(length*scale)), 1)
		start = min(max((whole-part)/2+int(math.Round(pan*float64(whole))), 0), whole-part)
		return start, start + part
	}
	left, right := span(bounds.Dx(), size.X, o.Pan.X)
	top, bottom := span(bounds.Dy(), size.Y, o.Pan.Y)
	return image.Rect(left, top, right, bottom).Add(bounds.Min)
}
