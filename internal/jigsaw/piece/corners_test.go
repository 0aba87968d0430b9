package piece

import (
	"math"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/segment"
)

func TestRoundedOuterCorners(t *testing.T) {
	const side = 200.0 // px
	arc := func(centre geom.Point, radius, from, to float64) (points geom.Polygon) {
		for k := range 21 {
			points = append(points, centre.Add(geom.Polar(geom.Radians(from+(to-from)*float64(k)/20)).Mul(radius)))
		}
		return points
	}
	for _, radius := range []float64{10, 25, 45, 60} {
		// The top left is rounded, the right has a tab and the bottom a hole.
		outline := append(arc(geom.Pt(radius, radius), radius, 180, 270), geom.Pt(side, 0))
		outline = append(append(outline, arc(geom.Pt(side+24, side/2), 30, -143, 143)...), geom.Pt(side, side))
		outline = append(append(outline, arc(geom.Pt(side/2, side-24), 30, 53, -233)...), geom.Pt(0, side))
		p := FromOutline(segment.Cutout{Outline: outline.Resample(512), Trust: make([]float32, 512)}, Options{})
		if miss := p.Corners[0].At.Len(); miss > side/30 || p.Shapeless() || p.Flats() != 2 || math.Abs(p.Corners.Tilt()) > 0.02 {
			t.Errorf("radius %.0f px: the corner is %.1f px off, with %d flats and doubt %.0f", radius, miss, p.Flats(), p.Doubt)
		}
	}
}
