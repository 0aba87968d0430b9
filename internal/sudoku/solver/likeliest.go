package solver

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/sudoku/rules"
)

// Costs are natural logs of odds against a reading.
const (
	// Clear is the probability from which the rules never overrule a reading.
	Clear = 0.99

	mostCellCost  = 7.0  // for one cell: about 1,000 to 1
	mostTotalCost = 18.0 // for the whole grid
	// A puzzle with several solutions has more likely lost a digit than been printed so.
	severalCost = 4.0
	mostSolves  = 3000 // solves
)

// LikeliestGrid picks a digit for every cell from their probabilities: the likeliest
// grid that the rules allow. If clear digits break the rules they stay, and if
// no likely grid obeys them each cell gets its own likeliest digit.
func LikeliestGrid(r *rules.Rules, odds *[81][10]float32) Grid {
	s := readingSearch{rules: r, bestCost: mostTotalCost, effort: mostSolves}
	var trust [81]float64
	for cell := range r.Cells.All() {
		options := optionsOf(cell, &odds[cell])
		s.best[cell], trust[cell] = options[0].digit, 1
		if odds[cell][options[0].digit] >= Clear {
			s.grid[cell] = options[0].digit
		} else {
			s.doubts = append(s.doubts, options)
		}
	}
	if _, count := SolveUnder(r, &s.best); count == 1 || len(s.doubts) == 0 {
		return s.best
	}
	slices.SortStableFunc(s.doubts, func(a, b []option) int {
		return cmp.Compare(odds[b[0].cell][b[0].digit], odds[a[0].cell][a[0].digit])
	})
	fixed := s.grid
	if _, count := solveUnder(r, &fixed, 1); count == 0 {
		for _, cell := range FindMistakes(r, &fixed, &trust).Likeliest {
			s.grid[cell] = 0
		}
	}
	s.choose(0, 0)
	for cell, digit := range fixed {
		if digit != 0 {
			s.best[cell] = digit
		}
	}
	return s.best
}

type option struct {
	cell  int
	digit uint8
	cost  float64
}

// optionsOf returns the readings of a cell that are worth trying, the likeliest first.
func optionsOf(cell int, odds *[10]float32) []option {
	top := slices.Max(odds[:])
	var options []option
	for digit, p := range odds {
		if cost := math.Log(float64(top / p)); !(cost > mostCellCost) {
			options = append(options, option{cell, uint8(digit), cost})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	return options
}

// readingSearch is a branch-and-bound search over the doubtful cells.
type readingSearch struct {
	rules      *rules.Rules
	grid, best Grid
	doubts     [][]option
	bestCost   float64
	effort     int
}

func (s *readingSearch) choose(next int, cost float64) {
	s.effort--
	if s.effort < 0 {
		return
	}
	_, count := SolveUnder(s.rules, &s.grid)
	if count == 0 {
		return
	}
	if next == len(s.doubts) {
		cost += severalCost * float64(count-1)
		if cost < s.bestCost {
			s.best, s.bestCost = s.grid, cost
		}
		return
	}
	for _, o := range s.doubts[next] {
		if cost+o.cost < s.bestCost {
			s.grid[o.cell] = o.digit
			s.choose(next+1, cost+o.cost)
			s.grid[o.cell] = 0
		}
	}
}
