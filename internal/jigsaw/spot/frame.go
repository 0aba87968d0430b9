package spot

import (
	"slices"

	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// Framed gives a margin to a small picture with a plain edge, which may be a tight crop of one piece.
func Framed(picture raster.Color) (framed raster.Color, margin int) {
	const (
		small, width = 100, 12 // px
		plain        = 8       // levels by which most of the edge may differ from its usual colour
	)
	w, h := picture.Y.W, picture.Y.H
	if max(w, h) > small {
		return picture, 0
	}
	var planes [3]*raster.Gray
	for k, plane := range picture.Planes() {
		edge := slices.Concat(plane.Row(0), plane.Row(h-1))
		for y := range h {
			edge = append(edge, plane.At(0, y), plane.At(w-1, y))
		}
		usual, spread := stats.Spread(edge)
		if spread > plain {
			return picture, 0
		}
		planes[k] = raster.Uniform(w+2*width, h+2*width, uint8(usual))
		for y := range h {
			copy(planes[k].Row(y + width)[width:], plane.Row(y))
		}
	}
	return raster.Color{Y: planes[0], Cb: planes[1], Cr: planes[2]}, width
}
