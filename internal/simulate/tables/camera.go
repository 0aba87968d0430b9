package tables

import (
	"image"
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
}

func randomCamera(d dice) camera {
	blur := d.mostlyLow(0, 1)
	return camera{
		blur:       geom.Pt(max(blur, d.mostlyLow(0, 1)), max(blur, d.mostlyLow(0, 1))),
		colourBlur: int(d.mostlyLow(0, 5)),
		sharpen:    d.mostlyLow(0, 1.3),
		saturation: d.between(0.6, 1.2),
		grain:      d.mostlyLow(0.002, 0.025),
	}
}

// shoot photographs a scene; toTable maps pixels to millimetres on the table.
func (c camera) shoot(d dice, s *scene, w, h int, toTable geom.Homography) *image.YCbCr {
	luma, blue, red := raster.New[float32](w, h), raster.New[float32](w, h), raster.New[float32](w, h)
	for y := range h {
		first, last := toTable.Apply(geom.Pt(0, float64(y))), toTable.Apply(geom.Pt(float64(w), float64(y)))
		pixel := math.Sqrt(first.Dist(last) / float64(w) * first.Dist(toTable.Apply(geom.Pt(0, float64(y+1)))))
		for x := range w {
			v := s.at(toTable.Apply(geom.Pt(float64(x), float64(y))), pixel)
			v = rgb{clamp01(v[0]), clamp01(v[1]), clamp01(v[2])}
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
	return out.Image()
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
