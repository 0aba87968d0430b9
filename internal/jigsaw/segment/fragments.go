package segment

import (
	"math"

	"puzzler/internal/raster"
)

// fragments returns the shapes on a bare ground, and their typical size, if most of them could be pieces.
// The net has learned knobs, so it may see no jigsaw in a few torn pieces.
func fragments(p pyramid, opts Options) (pieces []Cutout, size float64) {
	const leastSize = 60 // px: smaller shapes may be print
	v := p.view(p.finest)
	ground, ok := v.backdropAt(v.frame(), opts)
	if !ok {
		return nil, 0
	}
	s := v.against(ground, opts)
	s.size, s.shadowSlope = math.Sqrt(usualArea(s.blobs)), insideShadows
	size = s.size * float64(s.factor)
	if size < leastSize || !s.bare(cutThrough) {
		return nil, 0
	}
	var clipped []Cutout
	others := 0
	for _, blob := range s.blobs {
		if s.areaOf(blob) < crumbArea || !s.wanted(blob, true, opts) {
			continue
		}
		whole := s.tracePiece(p.img, region{Blob: blob})
		switch area, solid := s.areaOf(blob), !isSparse(blob, whole, s.factor); {
		case solid && s.isOneThing(blob, whole):
			pieces = append(pieces, whole)
		case solid && whole.Clipped && area > letterArea && area < largeArea:
			clipped = append(clipped, whole)
		default:
			others++
		}
	}
	if others+len(clipped) >= len(pieces) {
		return nil, 0
	}
	return append(pieces, clipped...), size
}

// isSparse reports a blob that is mostly ground within its outline, as a drawing is.
func isSparse(blob raster.Blob, whole Cutout, factor int) bool {
	const filled = 0.6
	return float64(blob.Area*factor*factor) < filled*whole.Outline.Area()
}
