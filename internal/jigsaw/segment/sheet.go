package segment

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// sheet returns the corners of the plain rectangle that the pieces lie on, or nil if not all of it is in view.
func (v *view) sheet() geom.Polygon {
	const (
		pixels    = 150_000 // enough to measure a corner's angle
		edgeStep  = 10      // levels across three pixels, more than uneven light gives
		leastArea = 0.1     // of the picture
	)
	if len(v.pieces) == 0 || v.explained() {
		return nil
	}
	factor := max(int(math.Sqrt(float64(len(v.mask.Pix))/pixels)), 1)
	plain := raster.Uniform(max(v.mask.W/factor, 1), max(v.mask.H/factor, 1), raster.On)
	for _, plane := range v.color.Planes() {
		plane = raster.Shrink(plane, factor)
		darkest := raster.Erode(plane, 1)
		for i, brightest := range raster.Dilate(plane, 1).Pix {
			if brightest-darkest.Pix[i] > edgeStep {
				plain.Pix[i] = 0
			}
		}
	}
	for _, blob := range raster.Blobs(plain, int(leastArea*float64(len(plain.Pix)))) {
		hull := geom.Hull(blob.Outline())
		if hull.Contains(v.pieces[len(v.pieces)/2].Centroid().Mul(1/float64(factor))) && blob.Box.In(image.Rect(1, 1, plain.W-1, plain.H-1)) {
			return quadOf(hull).Map(func(p geom.Point) geom.Point { return raster.Unshrink(p, factor*v.factor) })
		}
	}
	return nil
}

// quadOf returns the four corners of a convex outline, or nil if it is no quadrilateral.
func quadOf(hull geom.Polygon) geom.Polygon {
	const fill = 0.975 // of the hull
	quad := slices.Clone(hull)
	for len(quad) > 4 {
		flattest, least := 0, math.Inf(1)
		for i := range quad {
			if lost := (geom.Polygon{quad.At(i - 1), quad[i], quad.At(i + 1)}).Area(); lost < least {
				flattest, least = i, lost
			}
		}
		quad = slices.Delete(quad, flattest, flattest+1)
	}
	if quad.Area() < fill*hull.Area() {
		return nil
	}
	return quad
}
