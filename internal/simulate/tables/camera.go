package tables

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/paint"
)

// A camera holds what a lens, a sensor and a phone's processing do to a picture. Lengths are pixels.
type camera struct {
	blur       geom.Point // 0 to 1 along each axis: from none to a three-pixel box
	colourBlur int        // passes of that box over the chroma
	sharpen    float64
	saturation float64
	grain      float64 // as a fraction of white
	tone       toneCurve
	quality    int // of the JPEG that it is saved as; 0 for none
}

// A toneCurve is what a phone's processing, or a filter, does to each channel. The zero value changes nothing.
type toneCurve struct {
	brighten float64 // -1 to 1: bends the middle tones down or up
	contrast float64 // -1 to 1: flattens or steepens them
	fade     float64 // the level of black
}

func (t toneCurve) apply(v float64) float64 {
	v = paint.Clamp(v)
	v += t.brighten * v * (1 - v)
	v += t.contrast * v * (1 - v) * (2*v - 1)
	return t.fade + (1-t.fade)*v
}

func randomCamera(d paint.Dice) camera {
	blur := d.MostlyLow(0, 1)
	c := camera{
		blur:       geom.Pt(max(blur, d.MostlyLow(0, 1)), max(blur, d.MostlyLow(0, 1))),
		colourBlur: int(d.MostlyLow(0, 5)),
		sharpen:    d.MostlyLow(0, 1.3),
		saturation: d.Between(0.6, 1.2),
		grain:      d.MostlyLow(0.002, 0.025),
	}
	if d.Chance(0.4) {
		c.tone = toneCurve{d.Within(0.6), d.Between(-0.5, 0.9), d.MostlyLow(0, 0.2)}
	}
	if d.Chance(0.4) { // as when it is sent in a message
		c.quality, c.colourBlur = int(d.Between(20, 85)), c.colourBlur/2
	}
	return c
}

// shoot photographs a scene; toTable maps pixels to millimetres on the table.
func (c camera) shoot(d paint.Dice, s *scene, w, h int, toTable geom.Homography) image.Image {
	luma, blue, red := raster.New[float32](w, h), raster.New[float32](w, h), raster.New[float32](w, h)
	for y := range h {
		first, last := toTable.Apply(geom.Pt(0, float64(y))), toTable.Apply(geom.Pt(float64(w), float64(y)))
		pixel := math.Sqrt(first.Dist(last) / float64(w) * first.Dist(toTable.Apply(geom.Pt(0, float64(y+1)))))
		for x := range w {
			v := s.at(toTable.Apply(geom.Pt(float64(x), float64(y))), pixel)
			v = rgb(c.tone.apply(v.R), c.tone.apply(v.G), c.tone.apply(v.B))
			l, i := v.Luma(), y*w+x
			luma.Pix[i], blue.Pix[i], red.Pix[i] = float32(l), float32(0.564*(v.B-l)), float32(0.713*(v.R-l))
		}
	}
	colourBlur := geom.Pt(1, 1).Mul(float64(c.colourBlur))
	luma, blue, red = paint.Soften(luma, c.blur), paint.Soften(blue, colourBlur), paint.Soften(red, colourBlur)
	out, soft, shift := raster.NewColor(w, h), paint.Soften(luma, geom.Pt(1, 1)), d.IntN(1<<20)
	for i, l := range luma.Pix {
		x, y := i%w+shift, i/w
		out.Y.Pix[i] = raster.Byte(255 * (l + float32(c.sharpen)*(l-soft.Pix[i]) + float32(c.grain*(3*paint.Hash(x, y)-1.5))))
		out.Cb.Pix[i] = raster.Byte(raster.NoChroma + 255*(float32(c.saturation)*blue.Pix[i]+float32(c.grain*(paint.Hash(x/4, -y/4-1)-0.5))))
		out.Cr.Pix[i] = raster.Byte(raster.NoChroma + 255*(float32(c.saturation)*red.Pix[i]+float32(c.grain*(paint.Hash(-x/4, y/4)-0.5))))
	}
	if c.quality == 0 {
		return out.Image()
	}
	return paint.Compressed(out.Image(), c.quality)
}
