package layout

import (
	"puzzler/internal/geom"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/rules"
)

// distinctly is the separation from which cells are taken to be set apart on purpose.
const distinctly = 1.5

func borderOf(cells rules.Cells) func(side) bool {
	return func(s side) bool { return cells.Has(s.a) != cells.Has(s.b) }
}

// setsApart reports whether a shade or an outline marks out a known pattern of
// cells. That shows even through box lines, and the row and column that an app highlights.
func (l *Appearance) setsApart(pattern rules.Cells) bool {
	const covered, otherwiseMarked = 0.25, 0.42 // shares of the sides
	border := borderOf(pattern)
	return max(l.separation(border, stepOf, stepNoise, covered, otherwiseMarked), l.separation(border, inkOf, inkNoise, covered, otherwiseMarked)) > distinctly
}

// ExtraCells returns the cells that may be regions of their own: the four
// windows of a hyper sudoku if they are marked, or else those that are shaded.
func (l *Appearance) ExtraCells() rules.Cells {
	var windows rules.Cells
	for cell := range len(rules.Grid{}) {
		if cell/9%4 != 0 && cell%9%4 != 0 {
			windows = windows.With(cell)
		}
	}
	if l.size == 9 && l.setsApart(windows) {
		return windows
	}
	return l.shaded()
}

// shaded returns the fewer cells of a grid that has two grounds, or none.
func (l *Appearance) shaded() (shaded rules.Cells) {
	const shadowed = 0.2 // share of the sides that a shadow's edge may cross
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
	if l.separation(borderOf(shaded), stepOf, stepNoise, shadowed, shadowed) <= distinctly {
		return rules.Cells{}
	}
	return shaded
}

// ShadedGivens returns the filled cells that have one ground, which no empty
// cell has: the way that some apps mark the givens. It returns none otherwise.
func (l *Appearance) ShadedGivens(filled rules.Cells) (givens rules.Cells) {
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
func (l *Appearance) Hidden() (hidden rules.Cells) {
	const plain, gone = 4 * inkNoise, 0.15 // and the share of a thin line's ink
	inks := make([]float64, len(l.sides))
	for i, s := range l.sides {
		inks[i] = s.ink
	}
	thin := stats.Quantile(inks, 0.4)
	var once, twice rules.Cells
	var missing []rules.Cells
	for _, s := range l.sides {
		pair := rules.Of(s.a, s.b)
		if thin > plain && s.ink < gone*thin && s.step < 3*stepNoise {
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
func (l *Appearance) Diagonals() bool {
	falling, rising := rules.Diagonals(l.size)
	return l.setsApart(falling.Or(rising)) || l.struck(falling, geom.Pt(1, 1)) && l.struck(rising, geom.Pt(-1, 1))
}

// struck reports whether a line, solid or dotted, runs corner to corner through some cells.
func (l *Appearance) struck(cells rules.Cells, way geom.Point) bool {
	const (
		faintest         = 3       // levels
		spoiled, clearer = 0.25, 3 // share of the cells in which a digit or a note may hide it, and times the other cells' contrast
	)
	contrasts := func(cells rules.Cells) (all []float64) {
		for cell := range cells.All() {
			// A line shows at both ends of a cell, which a note in one corner does not.
			centre := l.local.Corner(cell).Add(geom.Pt(0.5, 0.5))
			all = append(all, min(l.spoke(centre, way), l.spoke(centre, way.Mul(-1))))
		}
		return all
	}
	on := stats.Quantile(contrasts(cells), spoiled)
	return on > faintest && on > clearer*stats.Median(contrasts(l.cells().Minus(cells)))
}

func (l *Appearance) cells() (all rules.Cells) {
	for cell := range l.size * l.size {
		all = all.With(cell)
	}
	return all
}

// spoke returns the contrast, in levels, of a line from near a cell's digit toward a corner.
func (l *Appearance) spoke(centre, way geom.Point) float64 {
	const (
		from, to, samples = 0.22, 0.348, 12 // cells each way, and a count
		step, strips      = 0.015, 17       // the same, across the line
		hairline, band    = 3, 7            // strips from the middle of each to the ground beside it
	)
	var profile [strips]float64
	for i := range profile {
		var levels [samples]float64
		beside := centre.Add(way.Perp().Mul(step * float64(i-strips/2)))
		l.sample(levels[:], beside.Add(way.Mul(from)), beside.Add(way.Mul(to)))
		profile[i] = stats.Mean(levels[:])
	}
	return max(sharpestRidge(profile[hairline:strips-hairline], hairline), sharpestRidge(profile[:], band))
}
