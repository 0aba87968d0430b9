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
// This is flat-field correction, with a morphological closing for the field.
// The photo must have two levels smaller than the one asked for.
func (p *Photo) Ink(index int) *raster.Gray {
	if p.inks[index] != nil {
		return p.inks[index]
	}
	level := p.Levels[index]
	blocks := paperGains(p.Levels[index+paperLevels])
	ink := raster.New[uint8](level.Y.W, level.Y.H)
	row := make([]gains, ink.W)
	for y := range ink.H {
		enlargeRow(row, blocks, y)
		inkRow(ink.Row(y), level.Y.Row(y), level.Cb.Row(y), level.Cr.Row(y), row)
	}
	p.inks[index] = ink
	return ink
}

// gains holds the factors that would bring the paper's red and green to 255, in its low and high half.
// Both are fixed-point numbers, so one sum interpolates the two.
type gains uint64

const gainBits = 20

func inkRow(out, luma, cb, cr []uint8, row []gains) {
	luma, cb, cr, row = luma[:len(out)], cb[:len(out)], cr[:len(out)], row[:len(out)]
	for x := range out {
		r, g := redGreen(luma[x], cb[x], cr[x])
		kept := min(int64(r+noiseFloor)*int64(uint32(row[x])), int64(g+noiseFloor)*int64(row[x]>>32)) >> gainBits
		out[x] = uint8(255 - min(kept, 255))
	}
}

func redGreen(luma, cb, cr uint8) (r, g int32) {
	l, blue, red := int32(luma), int32(cb)-raster.NoChroma, int32(cr)-raster.NoChroma
	return max(l+red*359>>8, 0), max(l-(blue*88+red*183)>>8, 0)
}

// paperGains returns the gains of each block, divided by the sum of enlargeRow's weights.
func paperGains(blocks raster.Color) *raster.Plane[gains] {
	luma, cb, cr := blocks.Y, blocks.Cb, blocks.Cr
	reds, greens := raster.New[uint8](luma.W, luma.H), raster.New[uint8](luma.W, luma.H)
	for i, l := range luma.Pix {
		r, g := redGreen(l, cb.Pix[i], cr.Pix[i])
		reds.Pix[i], greens.Pix[i] = uint8(min(r, 255)), uint8(min(g, 255))
	}
	darkest := int(dimmestPaper * float32(raster.Count(luma.Pix).Quantile(0.99)))
	var ofWhite [256]gains
	for white := range ofWhite {
		const unit = 1 << gainBits / (eighths * eighths)
		ofWhite[white] = gains((255*unit + white + noiseFloor - 1) / (white + noiseFloor))
		if white <= darkest {
			ofWhite[white] = 256 * unit / noiseFloor // so high that nothing counts as ink
		}
	}
	reds, greens = raster.Close(reds, paperReach), raster.Close(greens, paperReach)
	out := raster.New[gains](luma.W, luma.H)
	for i := range out.Pix {
		out.Pix[i] = ofWhite[reds.Pix[i]] | ofWhite[greens.Pix[i]]<<32
	}
	return out
}

// A pixel's centre lies a whole number of eighths of the way from one block's centre to the next.
const eighths = 2 * paperBlock

// enlargeRow interpolates row y of the full-size plane from its blocks.
func enlargeRow(dst []gains, blocks *raster.Plane[gains], y int) {
	const half = paperBlock / 2
	top := min(max(y-half, 0)/paperBlock, blocks.H-1)
	above, below := blocks.Row(top), blocks.Row(min(top+1, blocks.H-1))
	down := gains(2*(max(y-half, 0)%paperBlock) + 1)
	left, x := (eighths-down)*above[0]+down*below[0], 0
	for ; x < min(half, len(dst)); x++ {
		dst[x] = eighths * left
	}
	for block := 1; block < blocks.W; block, x = block+1, x+paperBlock {
		right, span := (eighths-down)*above[block]+down*below[block], dst[x:x+paperBlock]
		span[0], span[1], span[2], span[3] = 7*left+right, 5*left+3*right, 3*left+5*right, left+7*right
		left = right
	}
	for ; x < len(dst); x++ {
		dst[x] = eighths * left
	}
}
