package locate

import (
	"image/color"

	"puzzler/internal/raster"
)

// Lightened redraws a dark theme as ink on paper, with the same hues. It returns nil if little of the picture is dark.
func (p *Photo) Lightened() *Photo {
	const (
		darkest, leastShare = 110, 0.2 // grey levels; of the picture
		// A screen's ink is this far, in grey levels, above its ground, and printed ink keeps this share of its colour.
		fullInk, inkBrightness = 140, 0.72
	)
	first := p.Levels[0]
	var levels [3]raster.Histogram
	dark := 0
	for i, luma := range first.Y.Pix {
		if luma < darkest {
			for c, level := range colourAt(first, i) {
				levels[c][raster.Byte(level)]++
			}
			dark++
		}
	}
	if float64(dark) < leastShare*float64(len(first.Y.Pix)) {
		return nil
	}
	// The cards' faces are the paler of the dark grounds.
	ground := [3]float32{float32(levels[0].Quantile(0.7)), float32(levels[1].Quantile(0.7)), float32(levels[2].Quantile(0.7))}
	light := raster.NewColor(first.Y.W, first.Y.H)
	for i := range first.Y.Pix {
		c := colourAt(first, i)
		glow := [3]float32{max(c[0]-ground[0], 0), max(c[1]-ground[1], 0), max(c[2]-ground[2], 0)}
		strength := max(glow[0], glow[1], glow[2])
		printed := func(k int) uint8 {
			const paper = 235
			return raster.Byte(paper * (1 - (strength-inkBrightness*glow[k])/max(strength, fullInk)))
		}
		light.Y.Pix[i], light.Cb.Pix[i], light.Cr.Pix[i] = color.RGBToYCbCr(printed(0), printed(1), printed(2))
	}
	return pyramid(light, p.Factor)
}
