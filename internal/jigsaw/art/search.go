package art

import (
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
)

// A search is what is known when a round of pieces is looked for. It never changes.
type search struct {
	picture pyramid
	views   []view
	lid     *lid // nil while no piece has shown the scale
	tone    tone
	alone   bool // the photo has too few pieces to tell a typical size or its own slant
}

const (
	roughFits, fineFits       = 28, 7  // places of one sweep that are aligned roughly, and then finely
	ownFits                   = 8      // that each view has for itself, or the many places of the finest would crowd out the few of the coarsest
	roughPerUnit, finePerUnit = 16, 36 // px
	roughSteps, fineSteps     = 3, 6   // of alignment, at most: a true place is reached in fewer
)

// Log odds.
const (
	sureOdds       = 5  // about 150 to 1
	finalOdds      = 8  // that no further pass would overturn
	finalFaintOdds = 20 // likewise for a print that is not busy, whose true place a sweep may miss
)

// A scope is where a pass looks.
type scope int

const (
	everywhere    scope = iota
	nearWitnesses       // for a costly pass
	nearCells           // the middles of the grid's cells, give or take
	onSketches          // of the views that have few cells
	inCells             // just there, by colour and with no sweep
)

// A pass is one way to propose places for a print.
type pass struct {
	band  band
	turns []float64
	scope scope
}

// find returns the likeliest places of a print, best first.
func (s *search) find(pr *piecePrint) []fit {
	const cropCost = 2 // log odds against reading only part of a border piece
	fits := s.findWhole(pr)
	if pr.plain() || beyondChance(fits) || s.lid == nil {
		return fits
	}
	part := pr.cropped()
	if part == nil {
		return fits
	}
	for _, f := range s.findWhole(part) {
		f.worth, f.colour = f.worth-cropCost, f.colour.plus(pr.colour.minus(part.colour))
		fits = append(fits, f)
	}
	return s.weigh(pr, fits)
}

// passes returns the ways to look for a print, the most promising first.
func (s *search) passes(pr *piecePrint) []pass {
	const allTurns = 32
	passes := []pass{{fineBand, turnsFrom(0, allTurns), everywhere}, {turns: turnsFrom(0, allTurns*3/4), scope: onSketches}, {broadBand, turnsFrom(0, allTurns/2), everywhere}}
	if s.lid != nil && s.lid.upright && pr.corners != nil {
		tilt := tileOf(pr.corners, pr.level).tilt()
		square, askew := turnsFrom(-tilt, 4), turnsFrom(-tilt+math.Pi/allTurns, allTurns)
		passes = []pass{{fineBand, square, everywhere}, {turns: square, scope: onSketches}, {broadBand, square, everywhere}}
		if s.lid.grid != nil {
			passes = append(passes, pass{fineBand, square, nearCells}, pass{turns: square, scope: inCells})
		}
		if !pr.trueCorners && !pr.plain() {
			passes = append(passes, pass{fineBand, askew, nearWitnesses})
		}
	}
	return slices.DeleteFunc(passes, func(p pass) bool {
		return p.band == fineBand && pr.blank() || p.band == broadBand && pr.busy() || p.scope == inCells && pr.busy() && len(pr.borders) == 0
	})
}

// breadth is how many times more places are aligned, since a sweep ranks them poorly when it has the slant wrong.
func (s *search) breadth() int {
	if s.lid == nil || s.lid.witnesses < settled {
		return 3
	}
	return 1
}

// findWhole looks in more ways until one place is beyond doubt.
func (s *search) findWhole(pr *piecePrint) (fits []fit) {
	rough, tried := newAligner(s.picture, pr, roughPerUnit), map[geom.Homography]bool{}
	var fine *aligner
	var guesses, refined []fit
	for _, p := range s.passes(pr) {
		if p.scope == nearWitnesses && lead(fits) > 0 && fits[0].byGrid > 0 {
			continue // a likely place in a cell shows that its corners are right
		}
		guesses = s.guess(pr, p, rough, guesses)
		best := s.rank(pr, guesses)
		if len(best) == 0 {
			continue
		}
		if fine == nil {
			fine = newAligner(s.picture, pr, max(int(min(finePerUnit, best[0].size, pr.pixels)), roughPerUnit))
		}
		// The best likenesses are refined too, however unlikely their places, since they show what chance can do.
		// Each is also kept as it was, as faint detail may draw it away from its cell.
		for _, f := range slices.Concat(first(best, fineFits*s.breadth()), first(byEvidence(guesses), byChance+2)) {
			if !tried[f.toBox] {
				held, freed := fine.align(f.toBox, fineSteps)
				held.freely, freed.freely = freed.toBox, freed.toBox
				tried[f.toBox], refined = true, append(refined, held, freed)
			}
		}
		fits = s.rank(pr, refined)
		if lead(fits) > finalOdds && pr.busy() && fits[0].byGrid >= 0 || lead(fits) > finalFaintOdds {
			break
		}
	}
	return fits
}

// guess adds the rough fits of one pass to those so far.
func (s *search) guess(pr *piecePrint, p pass, rough *aligner, guesses []fit) []fit {
	var places []geom.Homography
	switch p.scope {
	case onSketches:
		places = s.sweepSketches(pr, p.turns)
	case inCells:
		return append(guesses, rough.alignAll(s.likelyCells(pr, p.turns), 0)...)
	case nearCells:
		return append(guesses, rough.alignAll(s.sweep(pr, p), 0)...)
	case everywhere, nearWitnesses:
		places = s.sweep(pr, p)
	}
	if len(places) == 0 {
		return guesses
	}
	guesses = append(guesses, rough.alignAll(places, roughSteps)...)
	return append(guesses, rough.alignAll(rough.slides(s.rank(pr, guesses)[0]), roughSteps)...)
}

func turnsFrom(start float64, count int) []float64 {
	turns := make([]float64, count)
	for i := range turns {
		turns[i] = start + 2*math.Pi*float64(i)/float64(count)
	}
	return turns
}

// sweep returns the best rough places on all the charts.
func (s *search) sweep(pr *piecePrint, p pass) []geom.Homography {
	const (
		wrongColour = 0.35 // the most that colour takes from a correlation
		soft        = 30   // squared sigmas of colour at which half of that is due
		plainer     = 0.15 // share of the print's detail, with less of which a place is passed over
	)
	misfit, turned := s.tone.misfit(pr), pr.turn(p.band, p.turns)
	plainest := plainer * float32(meanSquare(turned[0].detail.Pix))
	penalty := func(c block) float32 {
		if c.colour.shown == 0 || c.detail < plainest || p.scope == nearWitnesses && s.lid.stray(geom.Pt(float64(c.x), float64(c.y))) > 0 {
			return never
		}
		m := misfit(c.colour)
		return wrongColour * m / (m + soft)
	}
	most := roughFits * s.breadth()
	peaks := make([][]peak, len(s.views))
	var sweeps sync.WaitGroup // so that one piece alone has all the cores
	for i, v := range s.views {
		chart := v.fine
		if p.band == broadBand {
			chart = v.broad
		}
		sweeps.Go(func() { peaks[i] = chart().sweep(turned, penalty, chart().lanes(s.lid, p.scope == nearCells), 2*most) })
	}
	sweeps.Wait()
	var own, others []peak
	for _, found := range peaks {
		own, others = append(own, first(found, ownFits)...), append(others, found[min(len(found), ownFits):]...)
	}
	return append(bestPlaces(own, len(own)), bestPlaces(others, int(float64(most)*math.Sqrt(float64(len(s.views))))-ownFits)...)
}

// sweepSketches returns the best places on each view that is small enough to afford it.
func (s *search) sweepSketches(pr *piecePrint, turns []float64) (places []geom.Homography) {
	const mostTries = 4000 // cells times turns, which take about as long as all the rough fits
	for _, v := range s.views {
		if size := v.extent.Size(); size.X*size.Y*float64(len(turns)) < mostTries {
			places = append(places, bestPlaces(v.sketch().sweep(pr, turns, ownFits), ownFits)...)
		}
	}
	return places
}

// likelyCells returns the ways to lay a print in a cell of the grid that its colour and its shape make likeliest.
func (s *search) likelyCells(pr *piecePrint, turns []float64) []geom.Homography {
	const most, wrongColour = 400, 100 // ways; squared sigmas
	v, g, fromFlat, misfit := s.views[len(s.views)/2], s.lid.grid, s.lid.toFlat.Inverse(), s.tone.misfit(pr)
	c, cells := v.fine(), geom.Box{Min: g.toCells().Apply(v.extent.Min), Max: g.toCells().Apply(v.extent.Max)}.Pixels()
	toChart := c.toBox.Inverse()
	var peaks []peak
	for _, turn := range turns {
		pose := pr.pose(turn)
		for i := range cells.Dx() * cells.Dy() {
			middle := stretching(g.pitch).Apply(geom.Pt(float64(cells.Min.X+i%cells.Dx()), float64(cells.Min.Y+i/cells.Dx())))
			toBox := pose.Then(geom.Scaling(1, middle)).Then(fromFlat)
			at := toChart.Apply(toBox.Apply(pr.centroid)).Mul(1.0 / blockSide)
			colour := c.blocks.At(int(at.X), int(at.Y)).colour
			if m := float64(misfit(colour)); colour.shown > 0 && m < wrongColour {
				peaks = append(peaks, peak{toBox, float32(s.lid.favour(pr, toBox) + s.lid.gridFavour(pr, toBox) - surprise(m))})
			}
		}
	}
	return bestPlaces(peaks, most)
}

func bestPlaces(peaks []peak, most int) (places []geom.Homography) {
	order := bestFirst(len(peaks), func(i int) float64 { return float64(peaks[i].score) })
	for _, i := range first(order, most) {
		places = append(places, peaks[i].toBox)
	}
	return places
}
