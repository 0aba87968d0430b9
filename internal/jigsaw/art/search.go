package art

import (
	"cmp"
	"math"
	"slices"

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
	roughFits, fineFits       = 40, 10 // places of one sweep that are aligned roughly, and then finely
	roughPerUnit, finePerUnit = 16, 32 // px
)

// Log odds.
const (
	sureOdds  = 5 // about 150 to 1
	finalOdds = 8 // that no further sweep would overturn
)

// A pass is one way to sweep a print over the picture.
type pass struct {
	band       band
	views      []view
	turns      []float64
	everywhere bool // and not only near the witnesses
}

// find returns the likeliest places of a print, best first.
func (s *search) find(pr *piecePrint) []fit {
	const cropCost, offLid = 2, 3 // log odds against reading only part of a border piece, and for its being cropped away
	fits := s.findWhole(pr)
	if pr.plain() {
		return doubted(fits)
	}
	if len(pr.borders) == 0 {
		return fits
	}
	fits = lowered(fits, offLid)
	if sure(fits) || s.lid == nil {
		return fits
	}
	return byOdds(append(fits, lowered(s.findWhole(pr.cropped()), cropCost+offLid)...))
}

// doubted lowers the odds of some fits until none is more than likely.
func doubted(fits []fit) []fit {
	const mostOdds = 1
	if len(fits) == 0 || fits[0].odds <= mostOdds {
		return fits
	}
	return lowered(fits, fits[0].odds-mostOdds)
}

func lowered(fits []fit, odds float64) []fit {
	for i := range fits {
		fits[i].odds -= odds
	}
	return fits
}

// findWhole sweeps in more ways until one place is beyond doubt.
func (s *search) findWhole(pr *piecePrint) (fits []fit) {
	const allTurns = 32
	const large = 2600 // pieces' areas: blind views with more take most of the time, so they wait
	small := s.views
	for s.lid == nil && len(small) > 1 && small[len(small)-1].area() > large {
		small = small[:len(small)-1]
	}
	all := turnsFrom(0, allTurns)
	passes := []pass{{fineBand, small, all, true}, {fineBand, s.views[len(small):], all, true}, {broadBand, s.views, turnsFrom(0, allTurns/2), true}}
	if s.lid != nil && s.lid.gridded && !math.IsNaN(pr.tilt) {
		square := turnsFrom(-pr.tilt, 4)
		passes = []pass{{fineBand, s.views, square, true}, {broadBand, s.views, square, true}, {fineBand, s.views, turnsFrom(-pr.tilt+math.Pi/allTurns, allTurns), false}}
	}
	const busy = 0.9 // detail that leaves the broad band nothing to add
	passes = slices.DeleteFunc(passes, func(p pass) bool {
		return p.band == fineBand && pr.blank() || p.band == broadBand && pr.detail > busy
	})
	rough := newAligner(s.picture, pr, roughPerUnit)
	var guesses []fit
	for _, p := range passes {
		if len(p.views) == 0 {
			continue
		}
		guesses = s.rank(pr, append(guesses, rough.alignAll(s.sweep(pr, p), 3)...))
		if len(guesses) == 0 {
			continue
		}
		guesses = s.rank(pr, append(guesses, rough.alignAll(rough.slides(guesses[0]), 3)...))
		perUnit := max(int(min(finePerUnit, guesses[0].size(), pr.pixels)), roughPerUnit)
		fits = s.rank(pr, newAligner(s.picture, pr, perUnit).alignAll(poses(guesses[:min(len(guesses), fineFits)]), 6))
		if lead(fits) > finalOdds {
			break
		}
	}
	return fits
}

func poses(fits []fit) (all []geom.Homography) {
	for _, f := range fits {
		all = append(all, f.toBox)
	}
	return all
}

func turnsFrom(first float64, count int) []float64 {
	turns := make([]float64, count)
	for i := range turns {
		turns[i] = first + 2*math.Pi*float64(i)/float64(count)
	}
	return turns
}

// sweep returns the best rough places on all the charts.
func (s *search) sweep(pr *piecePrint, p pass) []geom.Homography {
	const (
		wrongColour = 0.3 // the most that colour takes from a correlation
		soft        = 30  // squared sigmas of colour at which half of that is due
		plainer     = 0.4 // share of the print's detail, with less of which a place is passed over
	)
	misfit, turned := s.tone.misfit(pr.colour), pr.turn(p.band, p.turns)
	plainest := plainer * float32(meanSquare(turned[0].detail.Pix))
	penalty := func(c cell) float32 {
		if c.colour.shown == 0 || c.detail < plainest || !p.everywhere && s.lid.stray(geom.Pt(float64(c.x), float64(c.y))) > 0 {
			return never
		}
		m := misfit(c.colour)
		return wrongColour * m / (m + soft)
	}
	var peaks []peak
	for _, v := range p.views {
		chart := v.fine
		if p.band == broadBand {
			chart = v.broad
		}
		peaks = append(peaks, chart().sweep(turned, penalty, roughFits)...)
	}
	slices.SortStableFunc(peaks, func(a, b peak) int { return cmp.Compare(b.score, a.score) })
	var best []geom.Homography
	for _, p := range peaks[:min(len(peaks), int(float64(roughFits)*math.Sqrt(float64(len(p.views)))))] {
		best = append(best, p.toBox)
	}
	return best
}

// rank returns the fits that are distinct, with their odds, best first.
//
// If a print has n independent details, a likeness r is worth n/2 log(1/(1-r²)) in log odds. The n differs a
// hundredfold between a city and one straight edge, so it is read from the likeness that chance gives this print.
func (s *search) rank(pr *piecePrint, fits []fit) []fit {
	const (
		byChance    = 3   // rank of the fit that is taken to be chance's work
		chanceLevel = 9   // log odds that it is worth: it is about the best of so many independent places
		nowhereLead = 2   // log odds by which chance's very best beats it
		minChance   = 0.1 // evidence that chance gives any print
	)
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(b.evidence(), a.evidence()) })
	others := distinct(fits)
	if len(others) == 0 {
		return nil
	}
	chance := max(others[min(byChance, len(others)-1)].evidence(), minChance)
	misfit := s.tone.misfit(pr.colour)
	for i, f := range fits {
		fits[i].odds = chanceLevel*(f.evidence()/chance-1) - nowhereLead - surprise(float64(misfit(f.colour))) - surprise(s.strain(pr, f))
		if s.lid != nil {
			fits[i].odds -= s.lid.stray(f.at())
		}
	}
	return byOdds(fits)
}

func byOdds(fits []fit) []fit {
	slices.SortStableFunc(fits, func(a, b fit) int { return cmp.Compare(b.odds, a.odds) })
	return distinct(fits)
}

func (f fit) evidence() float64 {
	const broadWeight = 0.25 // shading has few independent details
	return evidence(f.likeness) + broadWeight*evidence(f.shading)
}

func evidence(likeness float64) float64 {
	const perfect = 0.97 // likeness beyond this is luck
	r := perfect * max(likeness, 0)
	return -math.Log(1 - r*r)
}

// surprise is the cost in log odds of a misfit in squared sigmas, with the long tail of Student's distribution.
func surprise(misfit float64) float64 {
	const freedom = 8
	return freedom / 2 * math.Log1p(misfit/freedom)
}

// strain returns how far a fit bends a print from the size, shape and turn that it should have, in squared sigmas.
func (s *search) strain(pr *piecePrint, f fit) float64 {
	square := func(v float64) float64 { return v * v }
	if s.lid == nil {
		const anySlant = 0.07
		return square(f.toBox.DistortionAt(geom.Point{}).Stretch.Len() / anySlant)
	}
	const turnSigma, wrongCorners = 0.06, 25 // radians; squared sigmas
	size, stretch := 0.04+0.1/float64(s.lid.witnesses), 0.025+0.05/float64(s.lid.witnesses)
	if s.alone {
		size, stretch = size+0.08, stretch+0.03
	}
	d := f.toBox.Then(s.lid.toFlat).DistortionAt(geom.Point{})
	strain := square(math.Log(f.toBox.Then(s.lid.toFlat).ScaleAt(geom.Point{}))/size) + square(d.Stretch.Len()/stretch)
	if s.lid.gridded && !math.IsNaN(pr.tilt) {
		strain += min(square(geom.WrapAngle(4*(d.Turn+pr.tilt))/4/turnSigma), wrongCorners)
	}
	return strain
}

// distinct returns the fits that have no earlier one in the same place.
func distinct(fits []fit) (kept []fit) {
	for _, f := range fits {
		if !slices.ContainsFunc(kept, f.samePlace) {
			kept = append(kept, f)
		}
	}
	return kept
}

// lead returns the log odds of the best fit, against all the others and against none.
func lead(fits []fit) float64 {
	if len(fits) == 0 {
		return math.Inf(-1)
	}
	rest := math.Exp(-fits[0].odds)
	for _, f := range fits[1:] {
		rest += math.Exp(f.odds - fits[0].odds)
	}
	return min(-math.Log(rest), fits[0].odds)
}

func sure(fits []fit) bool { return lead(fits) > sureOdds }
