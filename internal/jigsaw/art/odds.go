package art

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

const byChance = 3 // rank of the fit that is taken to be chance's work

// rank returns the fits that are distinct, with their odds, best first.
//
// If a print has n independent details, a likeness r is worth n/2 log(1/(1-r²)) in log odds. The n differs a
// hundredfold between a city and one straight edge, so it is read from the likeness that chance gives this print.
func (s *search) rank(pr *piecePrint, fits []fit) []fit {
	const (
		chanceLevel = 9   // log odds that it is worth: it is about the best of so many independent places
		nowhereLead = 2   // log odds by which chance's very best beats it
		byLuck      = 2.5 // times the usual gap between its best that is no sign of a longer tail
		minChance   = 0.1 // evidence that chance gives any print
	)
	others := byEvidence(fits)
	if len(others) == 0 {
		return nil
	}
	chance := max(others[min(byChance, len(others)-1)].evidence(), minChance)
	// Chance's best have an exponential tail, so the gaps between them show its length too. It is long for a rare feature.
	tail, gaps := chance/chanceLevel, 0.0
	for k := 1; k <= byChance && k+1 < len(others); k++ {
		gaps += float64(k+1) * (others[k].evidence() - others[k+1].evidence()) / byChance
	}
	tail = max(tail, gaps/byLuck)
	for i, f := range fits {
		fits[i].worth, fits[i].plain = (f.evidence()-chance)/tail-nowhereLead, pr.plain() || pr.blank()
	}
	return s.weigh(pr, fits)
}

// weigh is rank for fits whose worth is known. It adds what their colour, shape and place say.
func (s *search) weigh(pr *piecePrint, fits []fit) []fit {
	const (
		offLid    = 3 // log odds of a border piece being cropped away
		rivalOdds = 3 // of a second place that is no accident, and the most that the first can then lead by
		plainOdds = 1 // the most that a plain print can have
	)
	misfit, most := s.tone.misfit(pr), 0.0
	for i := range fits {
		f := &fits[i]
		f.odds = f.worth - surprise(float64(misfit(f.colour))) - surprise(s.strain(pr, *f))
		if s.lid != nil {
			f.byGrid = s.lid.gridFavour(pr, f.toBox)
			f.odds += s.lid.favour(pr, f.toBox) + f.byGrid
		} else {
			f.odds += roominess(s.views, f.size)
		}
		if len(pr.borders) > 0 {
			f.odds -= offLid
		}
		if f.plain {
			most = max(most, f.odds)
		}
	}
	for i, f := range fits {
		if f.plain {
			fits[i].odds -= max(most-plainOdds, 0)
		}
	}
	fits = byOdds(fits)
	// Two places that are both beyond chance show the same print, and the clearer copy need not be the right one.
	if len(fits) > 1 && fits[1].odds > rivalOdds {
		fits[0].odds = min(fits[0].odds, fits[1].odds+rivalOdds)
	}
	return fits
}

func byOdds(fits []fit) []fit { return distinct(fits, func(f *fit) float64 { return f.odds }) }

func byEvidence(fits []fit) []fit { return distinct(fits, (*fit).evidence) }

// bestFirst returns the indices of so many things by falling score, which are much quicker to sort than fits or peaks.
// Equal ones keep their order.
func bestFirst(count int, score func(i int) float64) []int {
	order, scores := make([]int, count), make([]float64, count)
	for i := range order {
		order[i], scores[i] = i, score(i)
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(scores[j], scores[i]), i-j) })
	return order
}

// distinct returns the fits that have no better one in the same place, best first.
func distinct(fits []fit, score func(*fit) float64) (kept []fit) {
	var taken []spot
	for _, i := range bestFirst(len(fits), func(i int) float64 { return score(&fits[i]) }) {
		if !slices.ContainsFunc(taken, fits[i].near) {
			kept, taken = append(kept, fits[i]), append(taken, fits[i].spot)
		}
	}
	return kept
}

func (f *fit) evidence() float64 {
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
	// Sigmas of log size and of stretch.
	const (
		ownSize, ownStretch     = 0.04, 0.025 // by which a true fit is off
		lidSize, lidStretch     = 0.1, 0.05   // more on a lid that one witness gave, and less as they grow in number
		aloneSize, aloneStretch = 0.08, 0.03  // more in a photo that shows neither a typical piece nor its own slant
	)
	size, stretch := ownSize+lidSize/float64(s.lid.witnesses), ownStretch+lidStretch/float64(s.lid.witnesses)
	if s.alone {
		size, stretch = size+aloneSize, stretch+aloneStretch
	}
	toFlat := f.toBox.Then(s.lid.toFlat)
	bend := pr.level.Inverse().Then(toFlat)
	strain := square(math.Log(bend.ScaleAt(geom.Point{}))/size) + square(bend.DistortionAt(geom.Point{}).Stretch.Len()/stretch)
	if s.lid.upright && pr.corners != nil {
		strain += min(square(tileOf(pr.corners, toFlat).tilt()/turnSigma), wrongCorners)
	}
	return strain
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

// beyondChance reports a first place that is good enough to learn from. An answer may need more to be sure.
func beyondChance(fits []fit) bool { return lead(fits) > sureOdds }
