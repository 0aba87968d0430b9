package layout

import (
	"math"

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
