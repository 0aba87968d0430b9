package layout

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
	"puzzler/internal/sudoku/locate"
	"puzzler/internal/sudoku/rules"
)

// Cages returns the cells with a small number in the top left corner, if
// those are as many as a killer's cages and no other corner has the like. It
// also reports whether cages are outlined.
func (l *Appearance) Cages() (sums rules.Cells, outlined bool) {
	const legible = 24 // px a cell, for a sum to be told from a blot
	if l.local.Pitch() < legible {
		return rules.Cells{}, false
	}
	sums, outlined = l.cages()
	if outlined || l.size != 9 {
		return sums, outlined
	}
	// Outlines may have drawn the mesh off its fainter lines, but not off those of the boxes.
	boxes := locate.NewMesh(3, func(r, c int) geom.Point { return l.local.Points[3*r][3*c] })
	even := *l
	even.local = locate.NewMesh(9, func(r, c int) geom.Point { return boxes.At(geom.Pt(float64(c), float64(r)).Mul(1.0 / 3)) })
	if again, outlined := even.cages(); outlined {
		return again, true
	}
	return sums, false
}

func (l *Appearance) cages() (sums rules.Cells, outlined bool) {
	const (
		fewest, most = 0.2, 0.62 // shares of the cells that have a sum
		fewestLong   = 0.12      // the same for a sum of two digits
		leastInk     = 0.12      // spread of a corner's levels, as a share of the ground
		outlineReach = 0.25      // cells from a corner; what fills the other corners farther in is large digits
	)
	cells := float64(l.size * l.size)
	for _, near := range []float64{0.22, 0.18, 0.14, 0.27} { // cells from the corner to the middle of a sum
		first, far := l.contrastAt(geom.Pt(near, near)), 1-near
		limit := max(leastInk, stats.Quantile(first, 1-fewest)/2)
		sums = above(first, limit)
		count := float64(sums.Count())
		if count < fewestLong*cells || count > most*cells {
			continue
		}
		others := 0
		for _, corner := range []geom.Point{{X: far, Y: near}, {X: near, Y: far}, {X: far, Y: far}} {
			others = max(others, above(l.contrastAt(corner), limit).Count())
		}
		// The first cell always has a sum. With outlines one sign will do, since they run through the other corners and crowd out a short sum.
		inFirst, inOneCorner := sums.Has(0), 4*others < sums.Count()
		outlined = (inOneCorner || inFirst && near < outlineReach && 3*others < 2*sums.Count()) && l.outlined()
		if outlined || inFirst && inOneCorner && count >= fewest*cells {
			return sums, outlined
		}
	}
	return rules.Cells{}, false
}

func above(values []float64, limit float64) (cells rules.Cells) {
	for cell, value := range values {
		if value > limit {
			cells = cells.With(cell)
		}
	}
	return cells
}

// contrastAt returns the range of levels in a small square of each cell, as a share of the brightest.
func (l *Appearance) contrastAt(centre geom.Point) (spreads []float64) {
	const samples, side = 5, 0.11 // a side, and cells
	const strays = 3              // samples left out at each extreme
	for cell := range l.size * l.size {
		var levels [samples * samples]float64
		for row := range samples {
			first := l.local.Corner(cell).Add(centre).Add(geom.Pt(-side/2, side*(float64(row)/(samples-1)-0.5)))
			l.sample(levels[row*samples:][:samples], first, first.Add(geom.Pt(side, 0)))
		}
		slices.Sort(levels[:])
		low, high := levels[strays], levels[len(levels)-1-strays]
		spreads = append(spreads, (high-low)/max(high, dimmest))
	}
	return spreads
}

// outlined reports whether a line, solid or dashed, runs close along both flanks of many sides, and along neither flank of others.
func (l *Appearance) outlined() bool {
	const (
		faintest          = 0.04      // of the ground
		fewest, fewestNot = 0.22, 0.1 // shares of the sides
	)
	var both, neither float64
	for _, s := range l.sides {
		along, across := geom.Pt(1, 0), geom.Pt(0, 1)
		if s.b == s.a+1 {
			along, across = across, along
		}
		one, other := l.ridge(l.local.Corner(s.b), along, across), l.ridge(l.local.Corner(s.b), along, across.Mul(-1))
		if min(one, other) > faintest {
			both++
		} else if max(one, other) < faintest {
			neither++
		}
	}
	return both > fewest*float64(len(l.sides)) && neither > fewestNot*float64(len(l.sides))
}

// ridge returns the most by which a strip beside a side stands out from the strips on either hand, as a
// share of the ground. Dashes that nearly touch the side show instead by their changes along it.
func (l *Appearance) ridge(start, along, inward geom.Point) float64 {
	const step, strips, samples, apart = 0.018, 12, 12, 2 // cells, counts, and strips
	const nearestDash, farthestDash = 3, 6                // strips
	const from, to = 0.4, 0.767                           // cells along the side, clear of a sum at its start
	var profile [strips]float64
	var dashes float64
	for i := range profile {
		var levels [samples]float64
		beside := start.Add(inward.Mul(step * float64(i)))
		l.sample(levels[:], beside.Add(along.Mul(from)), beside.Add(along.Mul(to)))
		profile[i] = stats.Mean(levels[:])
		if i >= nearestDash && i <= farthestDash {
			dashes = max(dashes, (stats.Quantile(levels[:], 0.75)-stats.Quantile(levels[:], 0.25))/2)
		}
	}
	return max(dashes, sharpestRidge(profile[1:], apart)) / max(profile[strips-1], dimmest)
}

// sharpestRidge returns the most by which a level is above, or below, both of those so many places from it.
func sharpestRidge(profile []float64, apart int) (most float64) {
	for i := apart; i < len(profile)-apart; i++ {
		outer, inner := profile[i-apart]-profile[i], profile[i+apart]-profile[i]
		if outer*inner > 0 {
			most = max(most, min(math.Abs(outer), math.Abs(inner)))
		}
	}
	return most
}
