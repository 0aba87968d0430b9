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
	Width    = 40
	Height   = 64
	channels = 4
	// ReachAlong and ReachAcross are how far it extends either way, in the units of a locate.Frame: about to the card's edges.
	ReachAlong  = 1.5
	ReachAcross = 1.8
	// paperLevel is the value of the card's own white, which leaves room for glare above it.
	paperLevel = 170
	// dimmest, in grey levels, keeps a division by black in bounds.
	dimmest = 3
)

// Flat is an upright card.
type Flat struct {
	// colours holds red, green and blue, each divided by the paper's white at that spot, so that shadows and coloured light cancel.
	colours [Width * Height][3]uint8
	// shades holds brightness beside the card's white as a whole, which keeps its edges and its glare. What lies outside the picture is black.
	shades [Width * Height]uint8
	// paper is the red, green and blue of the paper among the symbols, in grey levels.
	paper [3]uint8
}

// Flatten cuts a card out of a photo.
func Flatten(photo *locate.Photo, f locate.Frame) *Flat {
	shades, planes := photo.Cut(locate.Frame{Centre: f.Centre, Along: f.Along.Mul(ReachAlong), Across: f.Across.Mul(ReachAcross)}, Width, Height)
	flat := new(Flat)
	gain := paperLevel / max(float32(raster.Count(shades.Pix[4*Width:(Height-4)*Width]).Quantile(0.8)), dimmest)
	for i, shade := range shades.Pix {
		flat.shades[i] = raster.Byte(gain * float32(shade))
	}
	for c, plane := range planes {
		// The closing is wider than a symbol is high. The blur keeps grain and sharpening halos from raising it.
		paper := raster.Close(smoothAlong(plane), 9)
		flat.paper[c] = raster.Count(paper.Pix[Height/4*Width : 3*Height/4*Width]).Quantile(0.5)
		for i, v := range plane.Pix {
			flat.colours[i][c] = uint8(min(int32(paperLevel*(float32(v)+dimmest)/(float32(paper.Pix[i])+dimmest)+0.5), 255))
		}
	}
	return flat
}

// smoothAlong blurs along the symbols only, which spares the narrow gaps between them.
func smoothAlong(p *raster.Gray) *raster.Gray {
	out := p.Crop(p.Bounds())
	for y := range p.H {
		from, to := p.Row(y), out.Row(y)
		for x := 1; x < len(from)-1; x++ {
			to[x] = uint8((uint32(from[x-1]) + uint32(from[x]) + uint32(from[x+1]) + 1) / 3)
		}
	}
	return out
}

func luma(red, green, blue float32) float32 { return 0.3*red + 0.59*green + 0.11*blue }

// ratios returns a pixel as fractions of the card's white.
func (f *Flat) ratios(i int) [3]float32 {
	c := f.colours[i]
	return [3]float32{share(c[0]), share(c[1]), share(c[2])}
}

// share returns a level as a fraction of the card's white.
func share(level uint8) float32 { return float32(level) * (1.0 / paperLevel) }

// Mirror is one of the four ways to flip a card, none of which changes what it is.
type Mirror int

// Mirrors is the number of values a Mirror has.
const Mirrors = 4

// Input fills dst with the net's view of the card: shade, ink, red against green, and blue against yellow.
// Faint values are stretched, because a tint or a glared outline matters as much as solid ink.
func (f *Flat) Input(dst []float32, mirror Mirror) {
	stretch := func(v float32) float32 { return 2 * v / (math.Float32frombits(math.Float32bits(v)&^(1<<31)) + 0.3) }
	for y := range Height {
		from, step := y*Width, 1
		if mirror&2 != 0 {
			from = (Height - 1 - y) * Width
		}
		if mirror&1 != 0 {
			from, step = from+Width-1, -1
		}
		for to := dst[y*Width*channels:][:Width*channels]; len(to) >= channels; to, from = to[channels:], from+step {
			c := &f.colours[from]
			red, green, blue := share(c[0]), share(c[1]), share(c[2])
			to[0], to[1] = stretch(1-share(f.shades[from])), stretch(1-luma(red, green, blue))
			to[2], to[3] = stretch(1.5*(red-green)), stretch(1.5*(blue-(red+green)/2))
		}
	}
}

// Image returns the card as a picture.
func (f *Flat) Image() *image.RGBA {
	const white = 245
	img := image.NewRGBA(image.Rect(0, 0, Width, Height))
	for i := range f.colours {
		c := f.ratios(i)
		img.SetRGBA(i%Width, i/Width, color.RGBA{raster.Byte(white * c[0]), raster.Byte(white * c[1]), raster.Byte(white * c[2]), 255})
	}
	return img
}

// Reach is how far a Flat extends either way, as one point.
func Reach() geom.Point { return geom.Pt(ReachAlong, ReachAcross) }
