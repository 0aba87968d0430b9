package digits

import (
	"image"
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// sure is the probability from which a cell needs no second look.
const sure = 0.99

// mark is the ink within a cell, clear of its lines.
type mark struct {
	contrast float64    // as a share of the brighter of ink and ground
	centre   geom.Point // in cells, from the cell's corner
	height   float64    // or width if that is more, in cells
	wide     bool       // more so than any one printed digit
	bright   bool       // against its ground
}

// groundAndInk returns a picture's median level, and that of the darkest or the brightest share of it, whichever is farther off.
func groundAndInk(p *raster.Gray, share float64) (ground, ink float64) {
	levels := raster.Count(p.Pix)
	ground, dark, bright := float64(levels.Quantile(0.5)), float64(levels.Quantile(share)), float64(levels.Quantile(1-share))
	if bright-ground > ground-dark {
		return ground, bright
	}
	return ground, dark
}

func markOf(cell *raster.Gray) mark {
	const inset, darkest = 6, 0.02 // px, and the share of pixels that stands for the ink
	inner := cell.Crop(image.Rect(inset, inset, Side-inset, Side-inset))
	ground, ink := groundAndInk(inner, darkest)
	half, inked := (ink+ground)/2, image.Rectangle{}
	for y := range inner.H {
		for x, level := range inner.Row(y) {
			if (float64(level)-half)*(ink-ground) > 0 {
				inked = inked.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	if inked.Empty() {
		return mark{}
	}
	centreOf := func(x, y int) geom.Point { return placeOf(geom.Pt(float64(inset+x), float64(inset+y)).FromCorner()) }
	box := geom.Box{Min: centreOf(inked.Min.X, inked.Min.Y), Max: centreOf(inked.Max.X-1, inked.Max.Y-1)}
	size := box.Size()
	return mark{math.Abs(ink-ground) / max(ink, ground), box.Centre(), max(size.X, size.Y), size.X > size.Y, ink > ground}
}

// pointIn returns where a place in a cell, from 0 to 1 each way, lies in the picture.
func pointIn(q *Quad, place geom.Point) geom.Point {
	return q[0].Lerp(q[1], place.X).Lerp(q[3].Lerp(q[2], place.X), place.Y)
}

// within returns the square of a cell with the given centre and side, in cells.
func within(q Quad, centre geom.Point, side float64) (part Quad) {
	for i, corner := range (Quad{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}}) {
		part[i] = pointIn(&q, centre.Add(corner.Mul(side/2)))
	}
	return part
}

// lookCloser reads unsure cells again, centred on their ink and magnified if it
// is small. That says which digit a mark is, but only for print of full size whether
// it is an entry or a note: such a digit was cut off centre.
func (m *Model) lookCloser(page *Page) {
	const (
		mostZoom  = 0.55 // side of the closest view, in cells
		boldShare = 0.5  // of the page's ink, from which a mark in an empty cell is worth a look
		fullShare = 0.85 // of the height of the page's digits
		doubt     = 0.1  // the probability of empty that such a digit keeps
	)
	var heights []float64
	for i := range page.Guesses {
		if page.Guesses[i].Digit[0] < 1-sure {
			heights = append(heights, page.marks[i].height)
		}
	}
	fullSize := fullShare * stats.Median(heights)
	usual := page.usualInk(func(*Guess) bool { return true })
	for i := range page.Guesses {
		guess, mark := &page.Guesses[i], page.marks[i]
		best := guess.Best()
		if mark.height == 0 || guess.Digit[best] > sure && (best != 0 || mark.contrast < boldShare*usual) {
			continue
		}
		side := stats.Clamp(mark.height/idealHeight, mostZoom, 1)
		mixed, empty := guess.Digit, float32(0)
		for _, k := range []float64{0.88, 1, 1.15} {
			view := m.Read(page.cut(within(page.views[i], mark.centre, k*side)))
			for digit := 1; digit <= 9; digit++ {
				mixed[digit] += view.Digit[digit] * view.Content[Upright]
			}
			empty = max(empty, view.Digit[0])
			if best == 0 && view.Digit[0] < 0.5 && mark.contrast > boldShare*usual {
				page.LoneDigit[i], guess.Written = true, view.Written
			}
			guess.Content[Other] = min(guess.Content[Other], 1-view.Content[Upright])
		}
		if page.LoneDigit[i] && guess.Written < 0.5 && mark.height > fullSize && !mark.wide && empty < doubt {
			guess.Digit[0] = doubt
		}
		var total float32
		for _, p := range mixed[1:] {
			total += p
		}
		for digit := 1; digit <= 9 && total > 0; digit++ {
			guess.Digit[digit] = (1 - guess.Digit[0]) * mixed[digit] / total
		}
	}
}

// usualInk returns the contrast of the fainter of the clear digits that pass a test, or 0.
func (p *Page) usualInk(test func(*Guess) bool) float64 {
	var contrasts []float64
	for i := range p.Guesses {
		if g := &p.Guesses[i]; g.Digit[0] < 1-sure && test(g) {
			contrasts = append(contrasts, p.marks[i].contrast)
		}
	}
	return stats.Quantile(contrasts, 0.2)
}

// Odds returns each cell's probabilities in the light of the whole page, which the net never sees.
func (p *Page) Odds() (odds [81][10]float32) {
	const (
		trainedEmpty = 0.3 // share of empty cells in training
		// A mark this much fainter than the page's own print and handwriting is
		// the ghost of another page, or of an erased digit.
		ghostShare, ghostOdds = 0.3, 50
	)
	ink := p.usualInk(func(g *Guess) bool { return g.Written < 0.5 })
	if pen := p.usualInk(func(g *Guess) bool { return g.Written >= 0.5 }); pen > 0 && (pen < ink || ink == 0) {
		ink = pen
	}
	empty := 1.0
	for _, guess := range p.Guesses {
		empty += float64(guess.Digit[0])
	}
	prior := empty / (float64(len(p.Guesses)+2) - empty) * (1 - trainedEmpty) / trainedEmpty
	for i, guess := range p.Guesses {
		// What looks like no upright digit could be anything.
		const chance = 0.1
		for digit, prob := range guess.Digit {
			odds[i][digit] = prob + (chance-prob)*guess.Content[Other]*guess.Content[Other]
		}
		// A digit too high for the grid has been misread, or is no part of it.
		for digit := p.Mesh.Size + 1; digit <= 9; digit++ {
			for fits := range p.Mesh.Size + 1 {
				odds[i][fits] += odds[i][digit] / float32(p.Mesh.Size+1)
			}
			odds[i][digit] = 0
		}
		factor := prior
		if p.marks[i].contrast < ghostShare*ink {
			factor *= ghostOdds
		}
		WeighEmpty(&odds[i], factor)
	}
	return odds
}

// WeighEmpty multiplies the odds that a cell is empty.
func WeighEmpty(cell *[10]float32, factor float64) {
	cell[0] *= float32(factor)
	var total float32
	for _, p := range cell {
		total += p
	}
	for digit := range cell {
		cell[digit] /= total
	}
}
