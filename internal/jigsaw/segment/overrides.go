package segment

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
)

// shown returns a view as the net is to see it: as it is, or parted at the threshold with the commoner side black.
func (o Options) shown(color raster.Color) raster.Color {
	if !o.Binary {
		return color
	}
	mask, grey := raster.Above(color.Y, uint8(o.Threshold)), raster.Uniform(color.Y.W, color.Y.H, raster.NoChroma)
	if raster.Count(mask.Pix).Quantile(0.5) != 0 {
		mask = raster.Invert(mask)
	}
	return raster.Color{Y: mask, Cb: grey, Cr: grey}
}

// cleaned applies the filter that the options ask for, if any, to the mask of a view.
func (o Options) cleaned(mask *raster.Gray, factor int) *raster.Gray {
	radius := min((o.Median/2+factor/2)/factor, mask.W, mask.H)
	switch {
	case o.Morphology:
		return raster.Open(raster.Close(mask, max(radius, 1)), max(radius, 1))
	case radius > 0:
		return raster.Above(raster.BoxBlur(mask, radius), even)
	}
	return mask
}

// verdict returns the last mark on a blob, and false if there is none.
func (v *view) verdict(blob raster.Blob, opts Options) (Mark, bool) {
	const reach = 0.25 // sizes from its centroid, which may lie outside it
	for _, mark := range slices.Backward(opts.Marks) {
		if at := v.fromScan(mark.At); blob.Contains(at) || at.Dist(blob.Centroid()) < reach*min(math.Sqrt(float64(blob.Area)), cmp.Or(v.size, math.Inf(1))) {
			return mark, true
		}
	}
	return Mark{}, false
}

// wanted reports whether a blob counts, given whether it is likely: a person's word decides, and then the other options.
func (v *view) wanted(blob raster.Blob, likely bool, opts Options) bool {
	const leastArea = 0.3 // of a typical piece: more than insist alone gives
	if mark, ok := v.verdict(blob, opts); ok {
		return mark.Piece && math.Sqrt(float64(blob.Area)/leastArea) > max(v.size, spot.LeastSize)
	}
	return likely && min(blob.Box.Dx(), blob.Box.Dy())*v.factor >= opts.MinSize && (opts.Area == nil || opts.Area.Contains(v.toScan(blob.Centroid())))
}

// insist changes the maps to say that a loose piece has its middle where a person has pointed.
func (v *view) insist(at geom.Point) {
	v.widen(at)
	v.around(at, func(i int, away float64) {
		v.maps[spot.Joined].Pix[i] = 0
		if away < spot.CoreShare/2 {
			v.maps[spot.Core].Pix[i], v.mask.Pix[i] = raster.On, raster.On
		} else if away < spot.CoreShare { // which parts it from a core that two pieces shared
			v.maps[spot.Core].Pix[i] = 0
		}
	})
}
