package layout

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/rules"
)

// Shades reports whether just these cells have another ground than their neighbours.
func (l *Look) Shades(cells rules.Cells) bool {
	const shadowed, distinctly = 0.2, 1.5 // share of the sides that a shadow's edge may cross, and a separation
	return l.separation(func(s side) bool { return cells.Has(s.a) != cells.Has(s.b) }, stepOf, stepNoise, shadowed) > distinctly
}

// Shaded returns the fewer cells of a grid that has two grounds, or none.
func (l *Look) Shaded() (shaded rules.Cells) {
	steps := make([]float64, len(l.sides))
	for i, s := range l.sides {
		steps[i] = s.step
	}
	// Each cell follows the one before it or above it, unless their grounds differ.
	limit, all := stats.Quantile(steps, 0.9)/2, rules.Of(0)
	for _, s := range l.sides {
		if !all.Has(s.b) && shaded.Has(s.a) != (s.step > limit) {
			shaded = shaded.With(s.b)
		}
		all = all.With(s.b)
	}
	if 2*shaded.Count() > all.Count() {
		shaded = all.Minus(shaded)
	}
	if !l.Shades(shaded) {
		return rules.Cells{}
	}
	return shaded
}

// ShadedGivens returns the filled cells that have one ground, which no empty
// cell has: the way that some apps mark the givens. It returns none otherwise.
func (l *Look) ShadedGivens(filled rules.Cells) (givens rules.Cells) {
	const alike = 4 // levels; a screen's grounds are flat
	for cell := range filled.All() {
		var same rules.Cells
		for other, ground := range l.grounds {
			if ground.apart(l.grounds[cell]) < alike {
				same = same.With(other)
			}
		}
		if same.Within(filled) && same.Count() > givens.Count() {
			givens = same
		}
	}
	var rest []float64
	for cell, ground := range l.grounds {
		if !filled.Has(cell) {
			rest = append(rest, ground[0])
		}
	}
	// Uneven light gives the empty cells many grounds.
	if _, sigma := stats.Spread(rest); 5*givens.Count() < len(l.grounds) || len(rest) < l.size || sigma > alike {
		return rules.Cells{}
	}
	return givens
}

// Hidden returns the cells whose lines stop short where the grid's others are plain, as under a menu.
func (l *Look) Hidden() (hidden rules.Cells) {
	const plain, gone = 4 * inkNoise, 0.15 // and the share of a thin line's ink
	inks := make([]float64, len(l.sides))
	for i, s := range l.sides {
		inks[i] = s.ink
	}
	thin := stats.Quantile(inks, 0.4)
	var once, twice rules.Cells
	var missing []rules.Cells
	for _, s := range l.sides {
		if pair := rules.Of(s.a, s.b); thin > plain && s.ink < gone*thin && s.step < 3*stepNoise {
			missing, once, twice = append(missing, pair), once.Or(pair), twice.Or(once.And(pair))
		}
	}
	for _, pair := range missing {
		if pair.Meets(twice) { // one side alone may be a flaw in the print
			hidden = hidden.Or(pair)
		}
	}
	return hidden
}

// Diagonals reports whether both long diagonals are shaded, or have a line along them.
func (l *Look) Diagonals() bool {
	falling, rising := rules.Diagonals(l.size)
	return l.Shades(falling.Or(rising)) || l.struck(falling, geom.Pt(1, 1)) && l.struck(rising, geom.Pt(-1, 1))
}

// struck reports whether a line, solid or dotted, runs corner to corner through some cells.
func (l *Look) struck(cells rules.Cells, way geom.Point) bool {
	const aside, samples, faintest = 0.09, 8, 3 // cells, for each end of a cell, and levels
	var on, off []float64
	for cell := range l.size * l.size {
		var sum float64
		for k := range 2 * samples {
			// The middle is left out, where a digit may be.
			along := (0.2 + 0.14*float64(k/2)/samples) * float64(k%2*2-1)
			at := l.local.Corner(cell).Add(geom.Pt(0.5, 0.5)).Add(way.Mul(along))
			sum += l.at(at) - (l.at(at.Add(way.Perp().Mul(aside)))+l.at(at.Sub(way.Perp().Mul(aside))))/2
		}
		if contrast := math.Abs(sum) / (2 * samples); cells.Has(cell) {
			on = append(on, contrast)
		} else {
			off = append(off, contrast)
		}
	}
	return stats.Quantile(on, 0.2) > max(faintest, 3*stats.Median(off))
}

// Cages reports whether small numbers stand in the top left corners of many
// cells and in no other corner, as the sums of cages do, and whether cages are also outlined.
func (l *Look) Cages() (sums, outlined bool) {
	const (
		fewest, most = 0.2, 0.62 // shares of the cells that have a sum
		leastInk     = 0.12      // spread of a corner's levels, as a share of the ground
	)
	corners := func(centre geom.Point) (spreads []float64) {
		for cell := range l.size * l.size {
			spreads = append(spreads, l.busyness(cell, centre))
		}
		return spreads
	}
	first := corners(geom.Pt(0.22, 0.22))
	limit := max(leastInk, stats.Quantile(first, 1-fewest)/2)
	share := func(spreads []float64) float64 {
		return float64(len(slices.DeleteFunc(slices.Clone(spreads), func(v float64) bool { return v < limit }))) / float64(len(spreads))
	}
	others := max(share(corners(geom.Pt(0.78, 0.22))), share(corners(geom.Pt(0.22, 0.78))), share(corners(geom.Pt(0.78, 0.78))))
	sums = first[0] > limit && share(first) > fewest && share(first) < most && others < share(first)/4
	return sums, sums && l.outlined()
}

// busyness returns the range of levels in a small square of a cell, as a share of the brightest.
func (l *Look) busyness(cell int, centre geom.Point) float64 {
	const samples, side, dimmest = 6, 0.13, 60 // a side, cells, and levels
	var levels [samples * samples]float64
	for k := range levels {
		offset := geom.Pt(float64(k%samples), float64(k/samples)).Mul(side / (samples - 1)).Sub(geom.Pt(side/2, side/2))
		levels[k] = l.at(l.local.Corner(cell).Add(centre).Add(offset))
	}
	low, high := stats.Quantile(levels[:], 0.15), stats.Quantile(levels[:], 0.85)
	return (high - low) / max(high, dimmest)
}

// outlined reports whether dashes run just inside a good share of the cells' lower sides.
func (l *Look) outlined() bool {
	const samples, leastShare, leastInk = 16, 0.4, 0.1
	for _, inset := range []float64{0.07, 0.1, 0.13} {
		dashed := 0.0
		for cell := range l.size * l.size {
			var levels [samples]float64
			for k := range levels {
				levels[k] = l.at(l.local.Corner(cell).Add(geom.Pt(0.2+0.6*float64(k)/samples, 1-inset)))
			}
			turns, mean := 0, stats.Mean(levels[:])
			for k := range samples - 1 {
				if (levels[k] < mean) != (levels[k+1] < mean) {
					turns++
				}
			}
			if turns >= 4 && stats.Quantile(levels[:], 0.8)-stats.Quantile(levels[:], 0.2) > leastInk*max(mean, 60) {
				dashed++
			}
		}
		if dashed > leastShare*float64(l.size*l.size) {
			return true
		}
	}
	return false
}
