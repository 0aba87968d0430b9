package tables

import (
	"image"
	"math"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/math/fixed"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/render"
)

// glyphs holds figures and letters, each cropped to its ink.
var glyphs = sync.OnceValue(func() (all []*raster.Gray) {
	for _, face := range []font.Face{render.Regular(48), render.Bold(48)} {
		for _, r := range "12345678923456890ABDEGHKMNRSTWZaegsz" {
			bounds, mask, at, _, _ := face.Glyph(fixed.Point26_6{}, r)
			glyph := raster.New[uint8](bounds.Dx(), bounds.Dy())
			for i := range glyph.Pix {
				p := at.Add(image.Pt(i%glyph.W, i/glyph.W))
				_, _, _, alpha := mask.At(p.X, p.Y).RGBA()
				glyph.Pix[i] = uint8(alpha >> 8)
			}
			all = append(all, glyph)
		}
	}
	return all
})

// inked is the part of a pixel covered by a glyph that stands along x, reaching a either way, and is 2b wide.
func inked(glyph *raster.Gray, x, y, a, b, pixel float64) float64 {
	sum := 0.0
	for _, nudge := range [4]geom.Point{{X: 1, Y: 3}, {X: -3, Y: 1}, {X: 3, Y: -1}, {X: -1, Y: -3}} {
		if u, v := (y+nudge.X*pixel/8)/b, (x+nudge.Y*pixel/8)/a; math.Abs(u) < 1 && math.Abs(v) < 1 {
			sum += float64(glyph.At(int((u+1)/2*float64(glyph.W)), int((v+1)/2*float64(glyph.H))))
		}
	}
	return sum / (4 * 255)
}

// writing paints lines of text, or figures in the cells of a grid.
func writing(d dice) decoy {
	ink := grey(d.between(0.05, 0.6)).mix(d.colour(), d.mostlyLow(0, 0.7))
	a := d.between(15, 22)
	b := a * d.between(0.45, 0.75)
	line, step := 2*a*d.between(1.2, 2.1), 2*b*d.between(1.1, 1.5)
	ruled, gaps, shift := d.chance(0.5), d.mostlyLow(0, 0.8), d.IntN(1000)
	if ruled {
		step = line
	}
	mark := decoy{func(x, y, pixel float64) rgb {
		i, j := math.Round(x/line), math.Round(y/step)
		x, y = x-i*line, y-j*step
		cover := 0.0
		if pick := hash(int(i)+shift, int(j)); pick >= gaps || i == 0 && j == 0 {
			cover = inked(glyphs()[int(pick*1e5)%len(glyphs())], x, y, a, b, pixel)
		}
		if ruled {
			cover = max(cover, covered(min(line/2-math.Abs(x), step/2-math.Abs(y))-0.7, pixel))
		}
		return grey(1).mix(ink, cover)
	}, a, b}
	if d.chance(0.3) { // a word or a few cells, taken for one symbol
		design, size := mark.design, d.between(2, 4)
		mark = decoy{func(x, y, pixel float64) rgb { return design(y*size, x*size, pixel*size) }, 20, a / size}
	}
	return mark
}
