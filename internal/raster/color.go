package raster

import (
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
	out := New[uint8](w, h)
	for i := range out.Pix {
		out.Pix[i] = level
	}
	return out
}

// Planes returns Y, Cb and Cr.
func (c Color) Planes() [3]*Gray { return [3]*Gray{c.Y, c.Cb, c.Cr} }

// Image views the planes as a picture, sharing their pixels.
func (c Color) Image() *image.YCbCr {
	return &image.YCbCr{Y: c.Y.Pix, Cb: c.Cb.Pix, Cr: c.Cr.Pix, YStride: c.Y.W, CStride: c.Y.W, Rect: c.Y.Bounds()}
}

// Sample returns Y, Cb and Cr between pixels, by bilinear interpolation.
func (c Color) Sample(at geom.Point) (out [3]float32) {
	x0, x1, fx := straddle(at.X, c.Y.W)
	y0, y1, fy := straddle(at.Y, c.Y.H)
	y0, y1 = y0*c.Y.W, y1*c.Y.W
	for k, plane := range c.Planes() {
		a, b := float32(plane.Pix[y0+x0]), float32(plane.Pix[y0+x1])
		d, e := float32(plane.Pix[y1+x0]), float32(plane.Pix[y1+x1])
		top, bottom := a+(b-a)*fx, d+(e-d)*fx
		out[k] = top + (bottom-top)*fy
	}
	return out
}

// RGB returns the colour between pixels, by bilinear interpolation.
func (c Color) RGB(at geom.Point) color.RGBA {
	v := c.Sample(at)
	r, g, b := color.YCbCrToRGB(uint8(v[0]+0.5), uint8(v[1]+0.5), uint8(v[2]+0.5))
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
		return shrinkBytes(img.Pix, img.Stride, r.Dx(), r.Dy(), factor, factor)
	case *image.YCbCr:
		return shrinkBytes(img.Y, img.YStride, r.Dx(), r.Dy(), factor, factor)
	}
	return Split(img, r, factor).Y
}

// Split returns the planes of the part r of a picture, shrunk by a whole factor.
// The part must lie within the picture and not be empty.
func Split(img image.Image, r image.Rectangle, factor int) Color {
	switch img := img.(type) {
	case *image.Gray:
		y := shrinkBytes(img.Pix[img.PixOffset(r.Min.X, r.Min.Y):], img.Stride, r.Dx(), r.Dy(), factor, factor)
		return Color{y, Uniform(y.W, y.H, NoChroma), Uniform(y.W, y.H, NoChroma)}
	case *image.YCbCr:
		y := shrinkBytes(img.Y[img.YOffset(r.Min.X, r.Min.Y):], img.YStride, r.Dx(), r.Dy(), factor, factor)
		return Color{y, shrinkChroma(img, img.Cb, r, factor), shrinkChroma(img, img.Cr, r, factor)}
	}
	return splitRGB(img, r, factor)
}

// shrinkChroma averages the chroma samples under each block, whatever the subsampling.
func shrinkChroma(img *image.YCbCr, pix []uint8, r image.Rectangle, factor int) *Gray {
	const probe = 4 // the coarsest subsampling, px
	across := probe / (img.COffset(img.Rect.Min.X+probe, 0) - img.COffset(img.Rect.Min.X, 0))
	down := probe * img.CStride / (img.COffset(0, img.Rect.Min.Y+probe) - img.COffset(0, img.Rect.Min.Y))
	if factor%across == 0 && factor%down == 0 && r.Min.X%across == 0 && r.Min.Y%down == 0 && min(r.Dx(), r.Dy()) >= factor {
		return shrinkBytes(pix[img.COffset(r.Min.X, r.Min.Y):], img.CStride, r.Dx()/across, r.Dy()/down, factor/across, factor/down)
	}
	columns := make([]int32, r.Dx())
	for x := range columns {
		columns[x] = int32(img.COffset(r.Min.X+x, r.Min.Y) - img.COffset(r.Min.X, r.Min.Y))
	}
	out, band := New[uint8](max(r.Dx()/factor, 1), max(r.Dy()/factor, 1)), New[uint8](r.Dx(), min(factor, r.Dy()))
	for y := range out.H {
		for k := range band.H {
			from, row := pix[img.COffset(r.Min.X, r.Min.Y+y*factor+k):], band.Row(k)
			for x, column := range columns {
				row[x] = from[column]
			}
		}
		copy(out.Row(y), Shrink(band, factor).Pix)
	}
	return out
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
