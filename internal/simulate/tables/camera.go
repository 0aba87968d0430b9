package tables

import (
	"bytes"
	"image"
	"image/jpeg"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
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
	v = clamp01(v)
	v += t.brighten * v * (1 - v)
	v += t.contrast * v * (1 - v) * (2*v - 1)
	return t.fade + (1-t.fade)*v
}

func randomCamera(d dice) camera {
	blur := d.mostlyLow(0, 1)
	c := camera{
		blur:       geom.Pt(max(blur, d.mostlyLow(0, 1)), max(blur, d.mostlyLow(0, 1))),
		colourBlur: int(d.mostlyLow(0, 5)),
		sharpen:    d.mostlyLow(0, 1.3),
		saturation: d.between(0.6, 1.2),
		grain:      d.mostlyLow(0.002, 0.025),
	}
	if d.chance(0.4) {
		c.tone = toneCurve{d.within(0.6), d.between(-0.5, 0.9), d.mostlyLow(0, 0.2)}
	}
	if d.chance(0.4) { // as when it is sent in a message
		c.quality, c.colourBlur = int(d.between(20, 85)), c.colourBlur/2
	}
	return c
}

// shoot photographs a scene; toTable maps pixels to millimetres on the table.
func (c camera) shoot(d dice, s *scene, w, h int, toTable geom.Homography) image.Image {
	luma, blue, red := raster.New[float32](w, h), raster.New[float32](w, h), raster.New[float32](w, h)
	for y := range h {
		first, last := toTable.Apply(geom.Pt(0, float64(y))), toTable.Apply(geom.Pt(float64(w), float64(y)))
		pixel := math.Sqrt(first.Dist(last) / float64(w) * first.Dist(toTable.Apply(geom.Pt(0, float64(y+1)))))
		for x := range w {
			v := s.at(toTable.Apply(geom.Pt(float64(x), float64(y))), pixel)
			v = rgb{c.tone.apply(v[0]), c.tone.apply(v[1]), c.tone.apply(v[2])}
			l, i := v.luma(), y*w+x
			luma.Pix[i], blue.Pix[i], red.Pix[i] = float32(l), float32(0.564*(v[2]-l)), float32(0.713*(v[0]-l))
		}
	}
	luma = soften(luma, c.blur)
	for range c.colourBlur {
		blue, red = soften(blue, geom.Pt(1, 1)), soften(red, geom.Pt(1, 1))
	}
	out, soft, shift := raster.NewColor(w, h), soften(luma, geom.Pt(1, 1)), d.IntN(1<<20)
	for i, l := range luma.Pix {
		x, y := i%w+shift, i/w
		out.Y.Pix[i] = raster.Byte(255 * (l + float32(c.sharpen)*(l-soft.Pix[i]) + float32(c.grain*(3*hash(x, y)-1.5))))
		out.Cb.Pix[i] = raster.Byte(raster.NoChroma + 255*(float32(c.saturation)*blue.Pix[i]+float32(c.grain*(hash(x/4, -y/4-1)-0.5))))
		out.Cr.Pix[i] = raster.Byte(raster.NoChroma + 255*(float32(c.saturation)*red.Pix[i]+float32(c.grain*(hash(-x/4, y/4)-0.5))))
	}
	return c.saved(out.Image())
}

func (c camera) saved(img image.Image) image.Image {
	if c.quality == 0 {
		return img
	}
	var file bytes.Buffer
	_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: c.quality}) // Neither step can fail in memory.
	img, _ = jpeg.Decode(&file)
	return img
}

// soften blurs by up to a three-pixel box along each axis.
func soften(p *raster.Float, amount geom.Point) *raster.Float {
	out, line := raster.New[float32](p.W, p.H), make([]float32, p.W+2)
	kx, ky := float32(amount.X/3), float32(amount.Y/3)
	for y := range p.H {
		above, below := p.Row(max(y-1, 0)), p.Row(min(y+1, p.H-1))
		for x, v := range p.Row(y) {
			line[x+1] = v + ky*(above[x]+below[x]-2*v)
		}
		line[0], line[p.W+1] = line[1], line[p.W]
		row := out.Row(y)
		for x := range row {
			row[x] = line[x+1] + kx*(line[x]+line[x+2]-2*line[x+1])
		}
	}
	return out
}
