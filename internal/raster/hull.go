package raster

import (
	"slices"

	"puzzler/internal/geom"
)

// Hull returns the convex hull of the blob's pixel centres, clockwise, with each row made longer by margin at both ends.
// It is Andrew's monotone chain. Runs come sorted, which spares geom.Hull's sort.
func (b Blob) Hull(margin float64) geom.Polygon {
	hull := make(geom.Polygon, 0, 48)
	add := func(x float64, y int32, kept int) {
		p := geom.Pt(x, float64(y))
		for n := len(hull); n >= kept+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-1])) <= 0; n-- {
			hull = hull[:n-1]
		}
		hull = append(hull, p)
	}
	for i, run := range b.Runs {
		if i == len(b.Runs)-1 || b.Runs[i+1].Y != run.Y {
			add(float64(run.X1-1)+margin, run.Y, 0)
		}
	}
	right := len(hull)
	for i, run := range slices.Backward(b.Runs) {
		if i == 0 || b.Runs[i-1].Y != run.Y {
			add(float64(run.X0)-margin, run.Y, right)
		}
	}
	return hull
}
