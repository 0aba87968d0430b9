package art

import (
	"math"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// A pyramid is a picture at every half octave of size, so that it can be read at any scale without aliasing.
// Each level is made when it is first needed.
type pyramid []func() raster.Color

func newPyramid(full raster.Color) pyramid {
	p := pyramid{func() raster.Color { return full }}
	for side := float64(min(full.Y.W, full.Y.H)); side >= 8; side /= math.Sqrt2 {
		level := len(p)
		p = append(p, sync.OnceValue(func() raster.Color {
			if level == 1 {
				return full.Warp(int(float64(full.Y.W)/math.Sqrt2), int(float64(full.Y.H)/math.Sqrt2), toLevel(1).Inverse().Apply)
			}
			finer := p[level-2]()
			return raster.Color{Y: raster.Shrink(finer.Y, 2), Cb: raster.Shrink(finer.Cb, 2), Cr: raster.Shrink(finer.Cr, 2)}
		}))
	}
	return p
}

func toLevel(level int) geom.Homography {
	scale := math.Exp2(-float64(level) / 2)
	return geom.Scaling(scale, geom.Pt(scale-1, scale-1).Mul(0.5))
}

// read sets the shown pixels of a patch from the picture, to which a map takes them. Those past its edge are hidden.
func (p pyramid) read(dst *patch, toPicture geom.Homography) {
	step := toPicture.ScaleAt(geom.Pt(float64(dst.W)/2, float64(dst.H)/2))
	level := stats.Clamp(int(2*math.Log2(step)+0.25), 0, len(p)-1)
	src, h := p[level](), toPicture.Then(toLevel(level))
	right, bottom := float64(src.Y.W)-0.5, float64(src.Y.H)-0.5
	for y := range dst.H {
		row := dst.Row(y)
		for x := range row {
			if row[x].shown == 0 {
				continue
			}
			at := h.Apply(geom.Pt(float64(x), float64(y)))
			weight := row[x].shown
			row[x] = pixel{}
			if at.X > -0.5 && at.Y > -0.5 && at.X < right && at.Y < bottom {
				luma, cb, cr := src.Levels(at)
				row[x] = pixel{luma, cb - raster.NoChroma, cr - raster.NoChroma, 1}.times(weight)
			}
		}
	}
}
