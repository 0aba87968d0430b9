// Package raster holds pictures as flat planes, and the filters, thresholds,
// blobs, contours and warps that work on them.
//
// Pixel (x, y) has its centre at the point (x, y). Functions return new planes
// and leave their inputs alone. Reads past an edge see the nearest pixel.
package raster

import (
	"image"

	"puzzler/internal/geom"
)

// Plane is one channel of a picture.
type Plane[T any] struct {
	W, H int
	Pix  []T // pixel (x, y) is Pix[y*W+x]
}

// Gray is a plane of levels from 0 to 255. As a mask it holds only 0 and On.
type Gray = Plane[uint8]

// Float is a plane of real numbers.
type Float = Plane[float32]

// On is the value of a set pixel in a mask.
const On = 255

// Level is a pixel type that can be averaged.
type Level interface{ ~uint8 | ~float32 }

// New returns a plane of zeros.
func New[T any](w, h int) *Plane[T] { return &Plane[T]{w, h, make([]T, w*h)} }

// Bounds returns the plane's rectangle.
func (p *Plane[T]) Bounds() image.Rectangle { return image.Rect(0, 0, p.W, p.H) }

// Row returns row y, sharing its pixels.
func (p *Plane[T]) Row(y int) []T { return p.Pix[y*p.W : (y+1)*p.W] }

// At returns the pixel nearest to (x, y).
func (p *Plane[T]) At(x, y int) T { return p.Pix[max(0, min(y, p.H-1))*p.W+max(0, min(x, p.W-1))] }

// Inside reports whether (x, y) is a pixel of the plane.
func (p *Plane[T]) Inside(x, y int) bool { return uint(x) < uint(p.W) && uint(y) < uint(p.H) }

// Crop returns a copy of the rectangle, which may reach past the edges.
func (p *Plane[T]) Crop(r image.Rectangle) *Plane[T] {
	out := New[T](r.Dx(), r.Dy())
	from, to := max(0, min(-r.Min.X, out.W)), max(0, min(p.W-r.Min.X, out.W)) // the columns that lie within
	for y := range out.H {
		row, source := out.Row(y), p.Row(max(0, min(r.Min.Y+y, p.H-1)))
		for x := range from {
			row[x] = source[0]
		}
		if from < to {
			copy(row[from:to], source[r.Min.X+from:])
		}
		for x := to; x < out.W; x++ {
			row[x] = source[p.W-1]
		}
	}
	return out
}

// Map returns the plane with f applied to each pixel.
func Map[T, U any](p *Plane[T], f func(T) U) *Plane[U] {
	out := New[U](p.W, p.H)
	for i, v := range p.Pix {
		out.Pix[i] = f(v)
	}
	return out
}

// Image views a plane as a picture, sharing its pixels.
func Image(p *Gray) *image.Gray { return &image.Gray{Pix: p.Pix, Stride: p.W, Rect: p.Bounds()} }

// Byte rounds v to the nearest level from 0 to 255.
func Byte(v float32) uint8 {
	switch {
	case v >= 255:
		return 255
	case v > 0:
		return uint8(v + 0.5)
	}
	return 0
}

// Sample reads between pixels by bilinear interpolation.
func Sample[T Level](p *Plane[T], at geom.Point) float32 {
	x0, x1, fx := straddle(at.X, p.W)
	y0, y1, fy := straddle(at.Y, p.H)
	a, b := float32(p.Pix[y0*p.W+x0]), float32(p.Pix[y0*p.W+x1])
	c, d := float32(p.Pix[y1*p.W+x0]), float32(p.Pix[y1*p.W+x1])
	top, bottom := a+(b-a)*fx, c+(d-c)*fx
	return top + (bottom-top)*fy
}

// straddle returns the pixels on either side of v and the weight of the second. NaN reads pixel 0.
func straddle(v float64, size int) (low, high int, weight float32) {
	if v >= float64(size-1) {
		return size - 1, size - 1, 0
	}
	if v > 0 {
		low = int(v)
		return low, low + 1, float32(v - float64(low))
	}
	return 0, 0, 0
}

// Warp returns a w by h plane whose pixel at each point is read from source(point).
func Warp(p *Gray, w, h int, source func(geom.Point) geom.Point) *Gray {
	out := New[uint8](w, h)
	for y := range h {
		row := out.Row(y)
		for x := range row {
			row[x] = uint8(Sample(p, source(geom.Pt(float64(x), float64(y)))) + 0.5)
		}
	}
	return out
}
