package paint

import (
	"bytes"
	"image"
	"image/jpeg"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// A Camera holds what a lens, a sensor and a phone's processing do to a picture. The zero value does nothing.
type Camera struct {
	Blur       geom.Point // passes of a three-pixel box along each axis; a fraction is a weaker pass
	ColourBlur float64    // further passes over the chroma
	Sharpen    float64    // times the finest detail that is added
	Grain      float64    // as a share of white
}

// Camera returns a camera, from a good one whose picture was shrunk to a poor one.
func (d Dice) Camera() Camera {
	blur := d.Sometimes(0.7, d.MostlyLow(0, 1.6))
	return Camera{
		Blur:       geom.Pt(blur+d.Sometimes(0.1, d.Between(0, 2)), blur),
		ColourBlur: d.Sometimes(0.5, d.MostlyLow(0, 3)),
		Sharpen:    d.Sometimes(0.5, d.MostlyLow(0, 1.3)),
		Grain:      d.Sometimes(0.8, d.AnyScale(0.002, 0.025)),
	}
}

// Shoot photographs a scene.
func (c Camera) Shoot(d Dice, scene *raster.Plane[RGB]) *image.YCbCr {
	w, h := scene.W, scene.H
	luma, blue, red := raster.New[float32](w, h), raster.New[float32](w, h), raster.New[float32](w, h)
	for i, v := range scene.Pix {
		v = RGB{Clamp(v.R), Clamp(v.G), Clamp(v.B)}
		l := v.Luma()
		luma.Pix[i], blue.Pix[i], red.Pix[i] = float32(l), float32(0.564*(v.B-l)), float32(0.713*(v.R-l))
	}
	colourBlur := c.Blur.Add(geom.Pt(c.ColourBlur, c.ColourBlur))
	luma, blue, red = Soften(luma, c.Blur), Soften(blue, colourBlur), Soften(red, colourBlur)
	out, soft, shift := raster.NewColor(w, h), Soften(luma, geom.Pt(1, 1)), d.IntN(1<<20)
	for i, l := range luma.Pix {
		x, y := i%w+shift, i/w
		out.Y.Pix[i] = raster.Byte(255 * (l + float32(c.Sharpen)*(l-soft.Pix[i]) + float32(c.Grain*(3*Hash(x, y)-1.5))))
		out.Cb.Pix[i] = raster.Byte(raster.NoChroma + 255*(blue.Pix[i]+float32(c.Grain*(Hash(x/2, -y/2-1)-0.5))))
		out.Cr.Pix[i] = raster.Byte(raster.NoChroma + 255*(red.Pix[i]+float32(c.Grain*(Hash(-x/2, y/2)-0.5))))
	}
	return out.Image()
}

// Compressed returns a picture as it is after being saved as JPEG.
func Compressed(img image.Image, quality int) image.Image {
	var file bytes.Buffer
	_ = jpeg.Encode(&file, img, &jpeg.Options{Quality: quality}) // In memory, neither step fails under 65,536 pixels a side.
	img, _ = jpeg.Decode(&file)
	return img
}

// Soften blurs by so many passes of a three-pixel box along each axis.
func Soften(p *raster.Float, passes geom.Point) *raster.Float {
	for ; passes.X > 0 || passes.Y > 0; passes = passes.Sub(geom.Pt(1, 1)) {
		out, line := raster.New[float32](p.W, p.H), make([]float32, p.W+2)
		kx, ky := float32(Clamp(passes.X)/3), float32(Clamp(passes.Y)/3)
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
		p = out
	}
	return p
}
