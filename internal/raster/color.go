package raster

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"

	"puzzler/internal/geom"
)

// Color is a picture as full-size planes of brightness and chroma, as JPEG defines them.
type Color struct{ Y, Cb, Cr *Gray }

// NoChroma is the level of Cb and Cr in a grey pixel.
const NoChroma = 128

// NewColor returns a black picture.
func NewColor(w, h int) Color {
	return Color{New[uint8](w, h), Uniform(w, h, NoChroma), Uniform(w, h, NoChroma)}
}

// Uniform returns a plane of one level.
func Uniform(w, h int, level uint8) *Gray {
	return &Gray{w, h, bytes.Repeat([]byte{level}, w*h)}
}

// Planes returns Y, Cb and Cr.
func (c Color) Planes() [3]*Gray { return [3]*Gray{c.Y, c.Cb, c.Cr} }

// Image views the planes as a picture, sharing their pixels.
func (c Color) Image() *image.YCbCr {
	return &image.YCbCr{Y: c.Y.Pix, Cb: c.Cb.Pix, Cr: c.Cr.Pix, YStride: c.Y.W, CStride: c.Y.W, Rect: c.Y.Bounds()}
}

// Levels returns Y, Cb and Cr between pixels, by bilinear interpolation.
func (c Color) Levels(at geom.Point) (y, cb, cr float32) {
	x0, x1, fx := straddle(at.X, c.Y.W)
	y0, y1, fy := straddle(at.Y, c.Y.H)
	a, b, p, q := y0*c.Y.W+x0, y0*c.Y.W+x1, y1*c.Y.W+x0, y1*c.Y.W+x1
	luma := c.Y.Pix
	blue, red := c.Cb.Pix[:len(luma)], c.Cr.Pix[:len(luma)] // so that one bounds check does for all three
	return bilinear(luma[a], luma[b], luma[p], luma[q], fx, fy), bilinear(blue[a], blue[b], blue[p], blue[q], fx, fy), bilinear(red[a], red[b], red[p], red[q], fx, fy)
}

// bilinear mixes two levels of one row with two of the next.
func bilinear(a, b, p, q uint8, fx, fy float32) float32 {
	top := asFloat[a]*(1-fx) + asFloat[b]*fx
	return top + (asFloat[p]*(1-fx)+asFloat[q]*fx-top)*fy
}

// asFloat is quicker than a conversion.
var asFloat = func() (table [256]float32) {
	for level := range table {
		table[level] = float32(level)
	}
	return table
}()

// Sample is Levels as an array.
func (c Color) Sample(at geom.Point) [3]float32 {
	y, cb, cr := c.Levels(at)
	return [3]float32{y, cb, cr}
}

// RGB returns the colour between pixels, by bilinear interpolation.
func (c Color) RGB(at geom.Point) color.RGBA {
	y, cb, cr := c.Levels(at)
	r, g, b := color.YCbCrToRGB(uint8(y+0.5), uint8(cb+0.5), uint8(cr+0.5))
	return color.RGBA{r, g, b, 255}
}

// Warp returns a w by h picture whose pixel at each point is read from source(point).
func (c Color) Warp(w, h int, source func(geom.Point) geom.Point) Color {
	out := Color{New[uint8](w, h), New[uint8](w, h), New[uint8](w, h)}
	for y := range h {
		for x := range w {
			v, i := c.Sample(source(geom.Pt(float64(x), float64(y)))), y*w+x
			out.Y.Pix[i], out.Cb.Pix[i], out.Cr.Pix[i] = uint8(v[0]+0.5), uint8(v[1]+0.5), uint8(v[2]+0.5)
		}
	}
	return out
}

// Luma returns the brightness of a picture that is not empty, shrunk by a whole factor.
func Luma(img image.Image, factor int) *Gray {
	r := img.Bounds()
	switch img := img.(type) {
	case *image.Gray:
		return samples{img.Pix, img.Stride, 1, 1}.shrink(r.Sub(r.Min), factor)
	case *image.YCbCr:
		return samples{img.Y, img.YStride, 1, 1}.shrink(r.Sub(r.Min), factor)
	}
	return Split(img, r, factor).Y
}

// Split returns the planes of the part r of a picture, shrunk by a whole factor.
// The part must lie within the picture and not be empty.
func Split(img image.Image, r image.Rectangle, factor int) Color {
	origin := img.Bounds().Min
	switch img := img.(type) {
	case *image.Gray:
		y := samples{img.Pix, img.Stride, 1, 1}.shrink(r.Sub(origin), factor)
		return Color{y, Uniform(y.W, y.H, NoChroma), Uniform(y.W, y.H, NoChroma)}
	case *image.YCbCr:
		if origin.X < 0 || origin.Y < 0 {
			break
		}
		const probe = 4 // the coarsest subsampling, px
		across := probe / (img.COffset(probe, 0) - img.COffset(0, 0))
		down := probe * img.CStride / (img.COffset(0, probe) - img.COffset(0, 0))
		chroma := r.Sub(image.Pt(origin.X/across*across, origin.Y/down*down))
		return Color{
			samples{img.Y, img.YStride, 1, 1}.shrink(r.Sub(origin), factor),
			samples{img.Cb, img.CStride, across, down}.shrink(chroma, factor),
			samples{img.Cr, img.CStride, across, down}.shrink(chroma, factor),
		}
	}
	return splitRGB(img, r, factor)
}

// splitRGB reads any picture a band of rows at a time, so that it needs no full-size copy.
func splitRGB(img image.Image, r image.Rectangle, factor int) Color {
	w, h := max(r.Dx()/factor, 1), max(r.Dy()/factor, 1)
	across, down := min(factor, r.Dx()), min(factor, r.Dy())
	out := Color{New[uint8](w, h), New[uint8](w, h), New[uint8](w, h)}
	scratch := image.NewRGBA(image.Rect(0, 0, w*across, 1))
	sums, count := make([][3]uint32, w), uint32(across*down)
	for y := range h {
		clear(sums)
		for k := range down {
			row := rgbRow(img, image.Pt(r.Min.X, r.Min.Y+y*down+k), scratch)
			for x := range sums {
				sum := &sums[x]
				for block := row[4*x*across : 4*(x+1)*across]; len(block) >= 4; block = block[4:] {
					sum[0], sum[1], sum[2] = sum[0]+uint32(block[0]), sum[1]+uint32(block[1]), sum[2]+uint32(block[2])
				}
			}
		}
		for x, sum := range sums {
			if count > 1 {
				sum = [3]uint32{(sum[0] + count/2) / count, (sum[1] + count/2) / count, (sum[2] + count/2) / count}
			}
			i := y*w + x
			out.Y.Pix[i], out.Cb.Pix[i], out.Cr.Pix[i] = color.RGBToYCbCr(uint8(sum[0]), uint8(sum[1]), uint8(sum[2]))
		}
	}
	return out
}

// rgbRow returns four bytes a pixel from the given point on, converting into scratch if it must.
func rgbRow(img image.Image, from image.Point, scratch *image.RGBA) []uint8 {
	switch img := img.(type) {
	case *image.RGBA:
		return img.Pix[img.PixOffset(from.X, from.Y):]
	case *image.NRGBA:
		return img.Pix[img.PixOffset(from.X, from.Y):]
	}
	draw.Draw(scratch, scratch.Rect, img, from, draw.Src)
	return scratch.Pix
}
