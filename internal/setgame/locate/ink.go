package locate

import "puzzler/internal/raster"

const (
	// The paper's white is estimated on blocks of paperBlock pixels, closed over paperReach blocks either way.
	// That finds outlines of any size, and solid symbols up to 28 px high; larger ones wait for a smaller level.
	paperLevels = 2
	paperBlock  = 1 << paperLevels
	paperReach  = 3
	// noiseFloor, in grey levels, keeps the grain of dark areas from looking like ink.
	noiseFloor = 16
	// dimmestPaper is the least brightness of a card in shadow, as a fraction of the picture's highlights.
	dimmestPaper = 0.2
)

// Ink returns how much darker each pixel is than the paper round it, from 0 to 255, in red or in green:
// every SET ink absorbs one of the two. Shadows, being wider than symbols, do not show.
// The photo must have two levels smaller than the one asked for.
func (p *Photo) Ink(index int) *raster.Gray {
	level := p.Levels[index]
	red, green := paperWhite(p.Levels[index+paperLevels])
	w := level.Y.W
	ink := raster.New[uint8](w, level.Y.H)
	redRow, greenRow := make([]float32, w), make([]float32, w)
	for y := range ink.H {
		enlargeRow(redRow, red, y)
		enlargeRow(greenRow, green, y)
		luma, cb, cr, out := level.Y.Row(y)[:w], level.Cb.Row(y)[:w], level.Cr.Row(y)[:w], ink.Row(y)[:w]
		for x := range out {
			r, g := redGreen(luma[x], cb[x], cr[x])
			kept := min(int32(float32(r+noiseFloor)*redRow[x]), int32(float32(g+noiseFloor)*greenRow[x]))
			out[x] = uint8(255 - min(kept, 255))
		}
	}
	return ink
}

func redGreen(luma, cb, cr uint8) (r, g int32) {
	l, blue, red := int32(luma), int32(cb)-raster.NoChroma, int32(cr)-raster.NoChroma
	return max(l+red*359>>8, 0), max(l-(blue*88+red*183)>>8, 0)
}

// paperWhite returns, for each block, the gains that would bring the paper's red and green to 255.
func paperWhite(blocks raster.Color) (red, green *raster.Float) {
	luma, cb, cr := blocks.Y, blocks.Cb, blocks.Cr
	reds, greens := raster.New[uint8](luma.W, luma.H), raster.New[uint8](luma.W, luma.H)
	for i, l := range luma.Pix {
		r, g := redGreen(l, cb.Pix[i], cr.Pix[i])
		reds.Pix[i], greens.Pix[i] = uint8(min(r, 255)), uint8(min(g, 255))
	}
	darkest := dimmestPaper * float32(raster.Count(luma.Pix).Quantile(0.99))
	gain := func(white uint8) float32 {
		if float32(white) < darkest {
			return 256 / noiseFloor // so high that nothing counts as ink
		}
		return 255 / (float32(white) + noiseFloor)
	}
	return raster.Map(raster.Close(reds, paperReach), gain), raster.Map(raster.Close(greens, paperReach), gain)
}

// enlargeRow interpolates row y of the full-size plane from its blocks.
func enlargeRow(dst []float32, blocks *raster.Float, y int) {
	const half = paperBlock / 2
	top := min(max(y-half, 0)/paperBlock, blocks.H-1)
	above, below := blocks.Row(top), blocks.Row(min(top+1, blocks.H-1))
	down := (float32(max(y-half, 0)%paperBlock) + 0.5) / paperBlock
	left, x := above[0]+down*(below[0]-above[0]), 0
	for ; x < min(half, len(dst)); x++ {
		dst[x] = left
	}
	for block := 1; block < blocks.W; block, x = block+1, x+paperBlock {
		right := above[block] + down*(below[block]-above[block])
		step, span := (right-left)/(2*paperBlock), dst[x:x+paperBlock]
		span[0], span[1], span[2], span[3] = left+step, left+3*step, left+5*step, left+7*step
		left = right
	}
	for ; x < len(dst); x++ {
		dst[x] = left
	}
}
