package digits

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// Heights of digits, in cells.
const (
	idealHeight    = 0.55 // which the net reads best
	smallestHeight = 0.35 // which it has learned to read
)

// blot is one connected piece of ink. Its lengths are in cells.
type blot struct {
	geom.Box
	area, contrast float64
}

// blotsOf returns the ink of a picture from Cut, less a rim of so many pixels.
func blotsOf(cell *raster.Gray, rim int) (blots []blot) {
	const faintest, leastArea, inkShare = 12, 4, 0.015 // levels, px, and the share of pixels that stands for the ink
	const inkFrom = 0.4                                // of the way from the ground's level to the ink's
	inner := cell.Crop(image.Rect(rim, rim, Side-rim, Side-rim))
	ground, ink := groundAndInk(inner, inkShare)
	if math.Abs(ink-ground) < faintest {
		return nil
	}
	const scale = (1 + 2*Margin) / Side
	place := func(p image.Point) geom.Point { return placeOf(geom.Pt(float64(p.X+rim), float64(p.Y+rim))) }
	mask := raster.Map(inner, func(level uint8) uint8 {
		if (float64(level)-ground)/(ink-ground) > inkFrom {
			return raster.On
		}
		return 0
	})
	for _, blob := range raster.Blobs(mask, leastArea) {
		blots = append(blots, blot{geom.Box{Min: place(blob.Box.Min), Max: place(blob.Box.Max)}, float64(blob.Area) * scale * scale, math.Abs(ink - ground)})
	}
	return blots
}

// height is that of a digit, whichever way up.
func (b blot) height() float64 { return max(b.Size().X, b.Size().Y) }

// middleBlot returns the largest blot about the middle of a cell, or the zero blot.
func (p *Page) middleBlot(cell int) (largest blot) {
	const (
		side      = 0.6 // of the part of the cell that is searched
		offCentre = 0.3 // of that part: more than the mesh may be out, and less than a pencil mark is
	)
	middle := geom.Pt(0.5, 0.5)
	for _, b := range blotsOf(p.cut(within(p.views[cell], middle, side)), 1) {
		if b.Centre().Dist(middle) < offCentre && b.area > largest.area {
			largest = b
		}
	}
	inCell := func(at geom.Point) geom.Point { return middle.Lerp(at, side) }
	largest.Box = geom.Box{Min: inCell(largest.Min), Max: inCell(largest.Max)}
	return largest
}

// hasFullSizeDigits reports whether a sample of the clear digits needs no magnifying.
func (p *Page) hasFullSizeDigits() bool {
	var heights []float64
	for i, guess := range p.Guesses {
		if guess.Content[Blank] < 1-sure && len(heights) < p.fewestDigits() {
			heights = append(heights, p.middleBlot(i).height())
		}
	}
	return len(heights) == p.fewestDigits() && stats.Median(heights) >= smallestHeight
}

// magnifySmallPrint narrows the views of a grid whose digits are all so small that the net would
// take them for pencil marks, and reports whether it did. Real pencil marks are smaller still, or off centre.
func (p *Page) magnifySmallPrint() bool {
	const lower, upper = 0.8, 1.3 // of the usual height
	found := make([]blot, len(p.views))
	var contrasts, heights []float64
	for i := range found {
		found[i] = p.middleBlot(i)
		contrasts = append(contrasts, found[i].contrast)
	}
	bold := stats.Quantile(contrasts, 0.9) / 2
	for _, b := range found {
		if b.contrast > bold {
			heights = append(heights, b.height())
		}
	}
	usual := stats.Quantile(heights, 0.75)
	if len(heights) < p.fewestDigits() || usual >= smallestHeight {
		return false
	}
	for i, b := range found {
		// Only a mark that is fainter or shorter than the print is suspected of being a pencil mark.
		plain := b.contrast > 1.5*bold && b.height() > (1+lower)/2*usual
		if b.contrast > bold/2 && b.height() > lower*usual && b.height() < upper*usual && (plain || !p.hasOtherMarks(i, usual)) {
			p.views[i] = within(p.views[i], b.Centre(), usual/idealHeight)
			continue
		}
		// A mark like the print, but off centre, broken or run into a frame, may be a digit that the net will not see.
		p.Overlooked[i] = slices.ContainsFunc(p.innerBlots(i), func(b blot) bool {
			return b.contrast > bold && b.height() > usual/2 && b.height() < 2*usual
		})
	}
	return true
}

// innerBlots returns a cell's marks, without any scraps of its lines or of a frame.
func (p *Page) innerBlots(cell int) []blot {
	const rim, reach = 4, 0.39 // px, and cells from the middle
	return slices.DeleteFunc(blotsOf(p.Cells[cell], rim), func(b blot) bool {
		return max(math.Abs(b.Centre().X-0.5), math.Abs(b.Centre().Y-0.5)) > reach
	})
}

// hasOtherMarks reports whether a cell has a mark of about some height away from its middle, as one of several pencil marks does.
func (p *Page) hasOtherMarks(cell int, height float64) bool {
	const away = 0.22 // cells
	return slices.ContainsFunc(p.innerBlots(cell), func(b blot) bool {
		return b.Centre().Dist(geom.Pt(0.5, 0.5)) > away && b.height() > height/2 && b.height() < 1.2*height
	})
}

// Covered reports whether a cell has one large blot, as a watermark or a
// scribble makes, and whether that is as heavy as an arrow, which pencil marks never are.
func (p *Page) Covered(cell int) (blotted, heavily bool) {
	const (
		rim, leastSide       = 6, 0.4     // px, and cells
		leastArea, heavyArea = 0.07, 0.19 // cells
		leastInk, heavyInk   = 0.3, 0.8   // shares of the page's ink
	)
	ink := p.marks[cell].contrast / p.usualInk(func(*Guess) bool { return true })
	if ink < leastInk {
		return false, false
	}
	for _, b := range blotsOf(p.Cells[cell], rim) {
		if min(b.Size().X, b.Size().Y) > leastSide && b.area > leastArea {
			return true, b.area > heavyArea && ink > heavyInk
		}
	}
	return false, false
}
