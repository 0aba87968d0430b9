// Package paint holds what the simulators share: random choices, colours, noise, surfaces, print and a camera.
package paint

import (
	"image"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// RGB is a colour as a camera encodes it, from 0 to 1 a channel.
type RGB struct{ R, G, B float64 }

// Grey returns a colour with no hue.
func Grey(v float64) RGB { return RGB{v, v, v} }

// Scale returns the colour k times as bright.
func (c RGB) Scale(k float64) RGB { return RGB{c.R * k, c.G * k, c.B * k} }

// Times returns the colour as it looks in a light.
func (c RGB) Times(light RGB) RGB { return RGB{c.R * light.R, c.G * light.G, c.B * light.B} }

// Mix returns the colour a share t of the way to another.
func (c RGB) Mix(d RGB, t float64) RGB {
	return RGB{c.R + t*(d.R-c.R), c.G + t*(d.G-c.G), c.B + t*(d.B-c.B)}
}

// Luma returns the brightness.
func (c RGB) Luma() float64 { return 0.299*c.R + 0.587*c.G + 0.114*c.B }

// A Paint gives the colour at a point, averaged over a pixel of the given width.
type Paint func(at geom.Point, pixel float64) RGB

// Flat returns the paint of one colour.
func Flat(c RGB) Paint { return func(geom.Point, float64) RGB { return c } }

// Picture returns the paint of a picture stretched over a rectangle at the origin.
func Picture(img image.Image, size geom.Point) Paint {
	planes := raster.Split(img, img.Bounds(), 1)
	return func(at geom.Point, _ float64) RGB {
		c := planes.RGB(geom.Pt(at.X/size.X*float64(planes.Y.W), at.Y/size.Y*float64(planes.Y.H)))
		return RGB{float64(c.R), float64(c.G), float64(c.B)}.Scale(1.0 / 255)
	}
}

// Clamp limits v to the range from 0 to 1.
func Clamp(v float64) float64 {
	switch {
	case v < 0:
		return 0
	case v > 1:
		return 1
	}
	return v
}

// Covered is the part of a pixel that lies inside a shape, given its centre's signed distance from it.
func Covered(distance, pixel float64) float64 { return Clamp(0.5 - distance/pixel) }

// Coverage is Covered for each pixel in a box of the picture, and for shapes that are given by their outlines.
func Coverage(box image.Rectangle, outlines ...geom.Polygon) *raster.Gray {
	pen, corner := vector.NewRasterizer(box.Dx(), box.Dy()), geom.Pt(float64(box.Min.X), float64(box.Min.Y)).FromCentre()
	pen.DrawOp = draw.Src
	for _, outline := range outlines {
		to := pen.MoveTo
		for _, p := range outline {
			to(float32(p.X-corner.X), float32(p.Y-corner.Y))
			to = pen.LineTo
		}
		pen.ClosePath()
	}
	alpha := image.NewAlpha(pen.Bounds())
	pen.Draw(alpha, alpha.Rect, image.Opaque, image.Point{})
	return &raster.Gray{W: box.Dx(), H: box.Dy(), Pix: alpha.Pix}
}

// Stroked is the part of a pixel that a line of the given width covers, given its centre's distance from the line's.
func Stroked(distance, width, pixel float64) float64 {
	return Covered(distance-width/2, pixel) - Covered(distance+width/2, pixel)
}

// offWhole returns how far v is past the nearest whole number.
func offWhole(v float64) float64 { return v - math.Floor(v+0.5) }
