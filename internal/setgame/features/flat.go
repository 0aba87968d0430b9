package features

import (
	"image"
	"image/color"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/setgame/locate"
)

// A flattened card is just large enough to show a squiggle's bend. Stripes blur to a tint, as they do in most photos anyway.
const (
	Width  = 40
	Height = 64
	// ReachAlong and ReachAcross are how far it extends either way, in the units of a locate.Frame: about to the card's edges.
	ReachAlong  = 1.5
	ReachAcross = 1.8
	// paperLevel is the value of the card's own white, which leaves room for glare above it.
	paperLevel = 170
)

// Flat is an upright card as red, green and blue, each divided by the card's own white. What lies outside the picture is black.
type Flat [Width * Height][3]uint8

// place returns the frame coordinates of a pixel of a Flat.
func place(i int) (u, v float64) {
	return ReachAlong * (float64(2*(i%Width)+1)/Width - 1), ReachAcross * (float64(2*(i/Width)+1)/Height - 1)
}

// Flatten cuts a card out of a photo.
func Flatten(photo *locate.Photo, f locate.Frame) *Flat {
	right, down := f.Along.Mul(2*ReachAlong/Width), f.Across.Mul(2*ReachAcross/Height)
	view := photo.View(math.Sqrt(right.Len()*down.Len()) / 1.2)
	// Four samples a pixel keep thin outlines whole.
	first, second := right.Add(down).Mul(0.25), right.Sub(down).Mul(0.25)
	var colours [Width * Height][3]float32
	for i := range colours {
		if at := f.At(place(i)); photo.Shows(at) {
			luma := view.Luma(at.Add(first)) + view.Luma(at.Sub(first)) + view.Luma(at.Add(second)) + view.Luma(at.Sub(second))
			colours[i] = view.Tinted(at, luma/4)
		}
	}
	white, flat := paperWhite(&colours), new(Flat)
	for i, c := range colours {
		flat[i] = [3]uint8{raster.Byte(paperLevel * c[0] / white[0]), raster.Byte(paperLevel * c[1] / white[1]), raster.Byte(paperLevel * c[2] / white[2])}
	}
	return flat
}

func luma(c [3]float32) float32 { return 0.3*c[0] + 0.59*c[1] + 0.11*c[2] }

// paperWhite averages the brighter pixels of the card's middle: ink covers at most half of it, and glare seldom a tenth.
func paperWhite(colours *[Width * Height][3]float32) [3]float32 {
	const margin = 4 // px that may be table
	var counts raster.Histogram
	var sums [256][3]float32
	for y := margin; y < Height-margin; y++ {
		for _, c := range colours[y*Width+margin : (y+1)*Width-margin] {
			level := raster.Byte(luma(c))
			counts[level]++
			sums[level] = [3]float32{sums[level][0] + c[0], sums[level][1] + c[1], sums[level][2] + c[2]}
		}
	}
	var white [3]float32
	n := 0
	for level, last := int(counts.Quantile(0.65)), int(counts.Quantile(0.9)); level <= last; level++ {
		white = [3]float32{white[0] + sums[level][0], white[1] + sums[level][1], white[2] + sums[level][2]}
		n += counts[level]
	}
	for c := range white {
		white[c] = max(white[c]/float32(max(n, 1)), 8)
	}
	return white
}

// ratios returns a pixel as fractions of the card's white.
func (f *Flat) ratios(i int) [3]float32 {
	return [3]float32{float32(f[i][0]) / paperLevel, float32(f[i][1]) / paperLevel, float32(f[i][2]) / paperLevel}
}

// Mirror is one of the four ways to flip a card, none of which changes what it is.
type Mirror int

// Mirrors is the number of values a Mirror has.
const Mirrors = 4

// Input fills dst with the net's view of the card: darkness, red against green, and blue against yellow.
// Faint values are stretched, because a tint or a glared outline matters as much as solid ink.
func (f *Flat) Input(dst []float32, mirror Mirror) {
	stretch := func(v float32) float32 { return 2 * v / (float32(math.Abs(float64(v))) + 0.3) }
	for i := range f {
		x, y := i%Width, i/Width
		if mirror&1 != 0 {
			x = Width - 1 - x
		}
		if mirror&2 != 0 {
			y = Height - 1 - y
		}
		c := f.ratios(y*Width + x)
		dst[3*i], dst[3*i+1], dst[3*i+2] = stretch(1-luma(c)), stretch(c[0]-c[1]), stretch(c[2]-(c[0]+c[1])/2)
	}
}

// Image returns the card as a picture.
func (f *Flat) Image() *image.RGBA {
	const white = 245
	img := image.NewRGBA(image.Rect(0, 0, Width, Height))
	for i := range f {
		c := f.ratios(i)
		img.SetRGBA(i%Width, i/Width, color.RGBA{raster.Byte(white * c[0]), raster.Byte(white * c[1]), raster.Byte(white * c[2]), 255})
	}
	return img
}

// Reach is how far a Flat extends either way, as one point.
func Reach() geom.Point { return geom.Pt(ReachAlong, ReachAcross) }
