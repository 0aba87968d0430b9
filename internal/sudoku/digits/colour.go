package digits

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/locate"
)

// readColours looks again, by hue, at the cells in which brightness showed no
// clear digit. Red on dark grey, say, may be no brighter than its ground.
func (m *Model) readColours(page *Page, img image.Image) {
	const leastChroma = 25 // levels between ink and ground; stains and shadows have less
	if _, grey := img.(*image.Gray); grey {
		return
	}
	for i, guess := range page.Guesses {
		if best := guess.Best(); best != 0 && guess.Digit[best] > sure {
			continue
		}
		if spread := page.spread(img, i); max(spread[1], spread[2]) > max(leastChroma, spread[0]) {
			cell := cutByHue(img, page.views[i])
			page.replace(i, cell, m.Read(cell))
		}
	}
}

// readHighlights looks again at cells with a ground far from the page's, such as
// dark red on white. Beside their neighbours' glare their digits are faint, so those are masked.
func (m *Model) readHighlights(page *Page) {
	const rim, far, plainly = 5, 60, 0.9 // px, levels, and a probability
	const faintest = 0.05                // contrast of a digit on such a ground, as a share of the paper's level
	inner := image.Rect(rim, rim, Side-rim, Side-rim)
	grounds := make([]float64, len(page.Cells))
	for i, cell := range page.Cells {
		grounds[i] = float64(raster.Count(cell.Crop(inner).Pix).Quantile(0.5))
	}
	paper := stats.Median(grounds)
	for i, guess := range page.Guesses {
		if best := guess.Best(); best != 0 && guess.Digit[best] > sure || math.Abs(grounds[i]-paper) < far {
			continue
		}
		// An outlined digit is both darker and brighter than its ground, and either may be the clearer.
		for _, sign := range []float64{1, -1} {
			masked := raster.Uniform(Side, Side, uint8(paper))
			for y := rim; y < Side-rim; y++ {
				for x := rim; x < Side-rim; x++ {
					masked.Row(y)[x] = raster.Byte(float32(paper - max(0, sign*(grounds[i]-float64(page.Cells[i].At(x, y))))))
				}
			}
			again := m.Read(masked)
			if best := again.Best(); best != 0 && min(again.Digit[best], again.Content[Upright]) > plainly && markOf(masked).contrast > faintest {
				page.replace(i, masked, again)
				break
			}
		}
	}
}

func (p *Page) replace(i int, cell *raster.Gray, guess Guess) {
	p.Cells[i], p.Guesses[i], p.marks[i] = cell, guess, markOf(cell)
}

// spread returns the range of Y, Cb and Cr in the middle of a cell.
func (p *Page) spread(img image.Image, cell int) (spread [3]int) {
	const samples, inset = 9, 0.3 // a side, and cells
	low, high := [3]uint8{255, 255, 255}, [3]uint8{}
	for k := range samples * samples {
		place := geom.Pt(float64(k%samples), float64(k/samples)).Mul((1 - 2*inset) / (samples - 1))
		c := locate.ColourAt(img, pointIn(&p.views[cell], place.Add(geom.Pt(inset, inset))))
		for channel, v := range [3]uint8{c.Y, c.Cb, c.Cr} {
			low[channel], high[channel] = min(low[channel], v), max(high[channel], v)
			spread[channel] = int(high[channel] - low[channel])
		}
	}
	return spread
}

// cutByHue is Cut with any change of hue from the cell's ground shown as ink.
func cutByHue(img image.Image, q Quad) *raster.Gray {
	pitch, origin := q[0].Dist(q[1]), img.Bounds().Min
	box := geom.Bounds(q[:]).Grow(2 * Margin * pitch).Pixels().Add(origin).Intersect(img.Bounds())
	factor := max(1, int(pitch/Side))
	corner := box.Min.Sub(origin)
	for i, p := range q {
		q[i] = p.Sub(geom.Pt(float64(corner.X), float64(corner.Y))).FromCorner().Mul(1 / float64(factor)).FromCentre()
	}
	var cuts [3]*raster.Gray
	var ground [3]float64
	for k, plane := range raster.Split(img, box, factor).Planes() {
		cuts[k] = Cut(plane, q)
		ground[k] = float64(raster.Count(cuts[k].Pix).Quantile(0.5))
	}
	const paper = 230
	out := raster.New[uint8](Side, Side)
	for i := range out.Pix {
		var squares float64
		for k, cut := range cuts {
			squares += (float64(cut.Pix[i]) - ground[k]) * (float64(cut.Pix[i]) - ground[k])
		}
		out.Pix[i] = raster.Byte(float32(paper - math.Sqrt(squares)))
	}
	return out
}
