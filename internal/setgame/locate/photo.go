package locate

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// smallestLevel is the least longer side worth keeping, px: there even a card that fills the picture is small.
const smallestLevel = 60

// Photo is a picture at several sizes, each half the one before. Points are pixels of the first.
type Photo struct {
	Levels []raster.Color
	Factor int // pixels of the original picture in one of the first level
}

// NewPhoto shrinks img by a whole factor, and on by halves. The image must not be empty.
func NewPhoto(img image.Image, factor int) *Photo {
	level := raster.Split(img, img.Bounds(), factor)
	p := &Photo{Levels: []raster.Color{level}, Factor: factor}
	for max(level.Y.W, level.Y.H) >= 2*smallestLevel {
		level = raster.Color{Y: raster.Shrink(level.Y, 2), Cb: raster.Shrink(level.Cb, 2), Cr: raster.Shrink(level.Cr, 2)}
		p.Levels = append(p.Levels, level)
	}
	return p
}

// Original returns where a point lies in the original picture.
func (p *Photo) Original(at geom.Point) geom.Point { return raster.Unshrink(at, p.Factor) }

// Shows reports whether a point is in the picture.
func (p *Photo) Shows(at geom.Point) bool {
	y := p.Levels[0].Y
	return at.X >= -0.5 && at.Y >= -0.5 && at.X <= float64(y.W)-0.5 && at.Y <= float64(y.H)-0.5
}

// FilledBy reports whether an outline is so large that its edges may be cropped away.
func (p *Photo) FilledBy(outline geom.Polygon) bool {
	return 2*outline.Area() > float64(len(p.Levels[0].Y.Pix))
}

// A View reads one level of a photo at points of the first.
type View struct {
	level        raster.Color
	scale, shift float64
}

// View returns the smallest level whose pixels are no wider than pixel.
func (p *Photo) View(pixel float64) View {
	level := 0
	for level+1 < len(p.Levels) && float64(int(2)<<level) <= pixel {
		level++
	}
	scale := math.Ldexp(1, -level)
	return View{p.Levels[level], scale, scale/2 - 0.5}
}

func (v View) place(at geom.Point) geom.Point {
	return geom.Pt(at.X*v.scale+v.shift, at.Y*v.scale+v.shift)
}

// Luma returns the brightness at a point, 0 to 255.
func (v View) Luma(at geom.Point) float32 { return raster.Sample(v.level.Y, v.place(at)) }

// RGB returns the colour at a point, 0 to 255 a channel.
func (v View) RGB(at geom.Point) [3]float32 { return v.Tinted(at, v.Luma(at)) }

// Tinted returns the colour with the given brightness and the chroma at a point.
func (v View) Tinted(at geom.Point, luma float32) [3]float32 {
	at = v.place(at)
	blue, red := raster.Sample(v.level.Cb, at)-raster.NoChroma, raster.Sample(v.level.Cr, at)-raster.NoChroma
	return [3]float32{max(luma+1.402*red, 0), max(luma-0.344*blue-0.714*red, 0), max(luma+1.772*blue, 0)}
}
