package raster

import (
	"image"
	"math"
	"testing"

	"puzzler/internal/geom"
)

func TestABlobsHullMatchesTheGeneralHull(t *testing.T) {
	blob := Fill(geom.Polygon{{X: 5, Y: 3}, {X: 30, Y: 20}, {X: 60, Y: 2}, {X: 50, Y: 45}, {X: 28, Y: 30}, {X: 9, Y: 50}}, image.Rect(0, 0, 70, 70))
	for _, margin := range []float64{0, 0.25} {
		var ends []geom.Point
		for _, run := range blob.Runs {
			ends = append(ends, geom.Pt(float64(run.X0)-margin, float64(run.Y)), geom.Pt(float64(run.X1-1)+margin, float64(run.Y)))
		}
		if got, want := blob.Hull(margin).Area(), geom.Hull(ends).Area(); math.Abs(got-want) > 1e-6 {
			t.Errorf("margin %g: area %g, want %g", margin, got, want)
		}
	}
}
