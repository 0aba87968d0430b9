package render

import (
	"encoding/binary"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"puzzler/internal/geom"
)

// A Canvas draws antialiased shapes on a picture. It is not safe for concurrent use.
type Canvas struct {
	img        *image.RGBA
	toPixels   geom.Homography
	rasteriser vector.Rasterizer
	coverage   []uint8
}

// On returns a canvas that draws on img, and takes positions in its pixels.
func On(img *image.RGBA) *Canvas { return Scaled(img, 1) }

// Scaled returns a canvas that draws on img, with so many pixels to a unit of position.
func Scaled(img *image.RGBA, pixels float64) *Canvas {
	return &Canvas{img: img, toPixels: geom.Scaling(pixels, geom.Point{})}
}

// Overlay returns a canvas on a copy of img, shrunk if need be to maxSide
// pixels (0 keeps the size), that takes positions in img's coordinates.
func Overlay(img image.Image, maxSide int) *Canvas {
	dst, from := Fit(img, maxSide), img.Bounds()
	x, y := float64(dst.Rect.Dx())/float64(from.Dx()), float64(dst.Rect.Dy())/float64(from.Dy())
	return &Canvas{img: dst, toPixels: geom.Homography{x, 0, -x * float64(from.Min.X), 0, y, -y * float64(from.Min.Y), 0, 0, 1}}
}

// Blank returns a canvas filled with one colour.
func Blank(width, height int, background color.Color) *Canvas {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	return On(img)
}

// Image returns the picture that is drawn on.
func (dc *Canvas) Image() *image.RGBA { return dc.img }

// Width returns the picture's width in pixels.
func (dc *Canvas) Width() int { return dc.img.Rect.Dx() }

// Height returns the picture's height in pixels.
func (dc *Canvas) Height() int { return dc.img.Rect.Dy() }

func (dc *Canvas) inPixels(points []geom.Point) geom.Polygon {
	return geom.Polygon(points).Map(dc.toPixels.Apply)
}

// fill paints whatever the loops, which are in pixels, wind round.
func (dc *Canvas) fill(c color.Color, loops ...geom.Polygon) {
	bounds := geom.Bounds(slices.Concat(loops...))
	if size := bounds.Size(); math.IsNaN(size.X+size.Y) || math.IsInf(size.X+size.Y, 0) {
		return
	}
	box := bounds.Pixels().Intersect(dc.img.Rect)
	if box.Empty() {
		return
	}
	origin := geom.Pt(float64(box.Min.X), float64(box.Min.Y))
	dc.rasteriser.Reset(box.Dx(), box.Dy())
	dc.rasteriser.DrawOp = draw.Src
	for _, loop := range loops {
		if box != bounds.Pixels() { // The rasteriser's fixed-point sums overflow far outside its box.
			loop = clip(loop, box)
		}
		for i, p := range loop {
			at := p.Sub(origin)
			if i == 0 {
				dc.rasteriser.MoveTo(float32(at.X), float32(at.Y))
			}
			dc.rasteriser.LineTo(float32(at.X), float32(at.Y))
		}
		dc.rasteriser.ClosePath()
	}
	area := box.Dx() * box.Dy()
	dc.coverage = slices.Grow(dc.coverage[:0], area)[:area]
	mask := &image.Alpha{Pix: dc.coverage, Stride: box.Dx(), Rect: dc.rasteriser.Bounds()}
	dc.rasteriser.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	colour := color.RGBAModel.Convert(c).(color.RGBA)
	for y := range box.Dy() {
		blend(dc.img.Pix[dc.img.PixOffset(box.Min.X, box.Min.Y+y):], dc.coverage[y*box.Dx():][:box.Dx()], colour)
	}
}

// blend lays a colour over a row of pixels. Unlike image/draw, it hurries over the empty inside of an outline.
func blend(pixels, coverage []uint8, c color.RGBA) {
	// The four channels are mixed at once, each in 16 bits of a word, with weights out of 256.
	const lowBytes, halves = 0x00ff_00ff_00ff_00ff, 0x0080_0080_0080_0080
	spread := func(pixel uint32) uint64 { return (uint64(pixel) | uint64(pixel)<<24) & lowBytes }
	over := spread(binary.LittleEndian.Uint32([]uint8{c.R, c.G, c.B, c.A}))
	for x := 0; x < len(coverage); x++ {
		for x+8 < len(coverage) && binary.LittleEndian.Uint64(coverage[x:]) == 0 {
			x += 8
		}
		if share := uint64(coverage[x]) + uint64(coverage[x]>>7); share > 0 {
			kept, pixel := 256-(share*uint64(c.A)+127)/255, pixels[4*x:]
			mixed := (spread(binary.LittleEndian.Uint32(pixel))*kept + over*share + halves) >> 8 & lowBytes
			binary.LittleEndian.PutUint32(pixel, uint32(mixed|mixed>>24))
		}
	}
}

// clip returns the part of a loop that lies in a box, by the method of Sutherland and Hodgman.
func clip(loop geom.Polygon, box image.Rectangle) geom.Polygon {
	for _, depth := range []func(geom.Point) float64{
		func(p geom.Point) float64 { return p.X - float64(box.Min.X) },
		func(p geom.Point) float64 { return p.Y - float64(box.Min.Y) },
		func(p geom.Point) float64 { return float64(box.Max.X) - p.X },
		func(p geom.Point) float64 { return float64(box.Max.Y) - p.Y },
	} {
		kept := make(geom.Polygon, 0, len(loop)+1)
		for i, p := range loop {
			next := loop.At(i + 1)
			if depth(p) >= 0 {
				kept = append(kept, p)
			}
			if (depth(p) >= 0) != (depth(next) >= 0) {
				kept = append(kept, p.Lerp(next, depth(p)/(depth(p)-depth(next))))
			}
		}
		loop = kept
	}
	return loop
}
