package digits

import (
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/locate"
)

// Entered returns how much each digit looks like a player's entry rather than a
// given, from 0 to 1. Entries are handwritten, or in another colour than the
// dullest ink, and apps show wrong ones in red.
func (p *Page) Entered(img image.Image) (entered [81]float64) {
	const (
		vivid      = 30.0 // levels of chroma that make another colour
		colourSays = 0.6
		redSays    = 0.3
	)
	var inks [81]geom.Point
	var strengths []float64
	for i := range p.Guesses {
		if p.Guesses[i].Best() != 0 {
			inks[i] = p.inkChroma(img, i)
			strengths = append(strengths, inks[i].Len())
		}
	}
	dull := stats.Quantile(strengths, 0.15)
	for i, ink := range inks[:len(p.Guesses)] {
		if p.Guesses[i].Best() != 0 {
			coloured := stats.Clamp((ink.Len()-dull)/vivid, 0, 1) * (colourSays + redSays*max(0, ink.Unit().Y))
			entered[i] = max(coloured, float64(p.Guesses[i].Written))
		}
	}
	return entered
}

// inkChroma returns the mean Cb and Cr, about zero, where a cell differs most from its ground.
func (p *Page) inkChroma(img image.Image, i int) geom.Point {
	const inset = Side / 4
	inner := p.Cells[i].Crop(image.Rect(inset, inset, Side-inset, Side-inset))
	ground := float64(raster.Count(p.Cells[i].Pix).Quantile(0.5))
	var sum geom.Point
	total := 1e-9
	for k := 0; k < len(inner.Pix); k += 3 {
		place := placeOf(geom.Pt(float64(inset+k%inner.W), float64(inset+k/inner.W)).FromCorner())
		c := locate.ColourAt(img, pointIn(&p.views[i], place))
		contrast := float64(inner.Pix[k]) - ground
		weight := contrast * contrast * contrast * contrast
		sum, total = sum.Add(geom.Pt(float64(c.Cb)-raster.NoChroma, float64(c.Cr)-raster.NoChroma).Mul(weight)), total+weight
	}
	return sum.Mul(1 / total)
}
