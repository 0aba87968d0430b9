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
	"puzzler/internal/simulate/paint"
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
func writing(d paint.Dice) decoy {
	ink := paint.Grey(d.Between(0.05, 0.6)).Mix(anyColour(d), d.MostlyLow(0, 0.7))
	a := d.Between(15, 22)
	b := a * d.Between(0.45, 0.75)
	line, step := 2*a*d.Between(1.2, 2.1), 2*b*d.Between(1.1, 1.5)
	ruled, gaps, shift := d.Chance(0.5), d.MostlyLow(0, 0.8), d.IntN(1000)
	if ruled {
		step = line
	}
	mark := decoy{func(x, y, pixel float64) paint.RGB {
		i, j := math.Round(x/line), math.Round(y/step)
		x, y = x-i*line, y-j*step
		cover := 0.0
		if pick := paint.Hash(int(i)+shift, int(j)); pick >= gaps || i == 0 && j == 0 {
			cover = inked(glyphs()[int(pick*1e5)%len(glyphs())], x, y, a, b, pixel)
		}
		if ruled {
			cover = max(cover, paint.Covered(min(line/2-math.Abs(x), step/2-math.Abs(y))-0.7, pixel))
		}
		return paint.Grey(1).Mix(ink, cover)
	}, a, b}
	if d.Chance(0.3) { // a word or a few cells, taken for one symbol
		design, size := mark.design, d.Between(2, 4)
		mark = decoy{func(x, y, pixel float64) paint.RGB { return design(y*size, x*size, pixel*size) }, 20, a / size}
	}
	return mark
}
