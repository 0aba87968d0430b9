package solver

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// Costs are in units of taking back one fully trusted digit.
	ambiguityCost = 0.6  // a puzzle has one solution, so an explanation should leave it one
	nearTie       = 0.15 // explanations this close cannot be told apart
	blameRounds   = 60   // orders in which the digits are put back
)

// Blame explains an unsolvable grid.
type Blame struct {
	Mistakes []int // without these digits it can be solved
	Suspects []int // other cells that an explanation just as good would blame instead
	Solution Grid  // without the mistakes
	Unique   bool  // that solution is the only one
}

// FindMistakes looks for the cheapest digits to take back, where each costs its
// trust, from 0 to 1. It always finds a lone mistake; for several the search is
// a good guess.
func FindMistakes(g *Grid, trust *[81]float64) Blame {
	var filled []int
	for cell, digit := range g {
		if digit != 0 {
			filled = append(filled, cell)
		}
	}
	var found []explanation
	for _, cell := range filled {
		found = appendExplanation(found, g, trust, []int{cell})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range blameRounds {
		// Later rounds go less by trust. All of them suspect what the best so far does.
		var rank [81]float64
		for _, cell := range filled {
			rank[cell] = trust[cell] + 1.5*random.Float64()*float64(round)/blameRounds
		}
		if len(found) > 0 {
			for _, cell := range slices.MinFunc(found, cheaper).Mistakes {
				rank[cell] -= float64(random.IntN(2))
			}
		}
		slices.SortStableFunc(filled, func(a, b int) int { return cmp.Compare(rank[b], rank[a]) })
		found = appendExplanation(found, g, trust, refused(g, filled))
	}
	best := slices.MinFunc(found, cheaper)
	for _, other := range found {
		for _, cell := range other.Mistakes {
			if other.cost < best.cost+nearTie && !slices.Contains(best.Mistakes, cell) && !slices.Contains(best.Suspects, cell) {
				best.Suspects = append(best.Suspects, cell)
			}
		}
	}
	slices.Sort(best.Suspects)
	return best.Blame
}

type explanation struct {
	Blame
	cost float64
}

func cheaper(a, b explanation) int { return cmp.Compare(a.cost, b.cost) }

// appendExplanation adds the removal of some cells, if it makes the grid solvable.
func appendExplanation(to []explanation, g *Grid, trust *[81]float64, cells []int) []explanation {
	rest, cost := *g, 0.0
	for _, cell := range cells {
		rest[cell], cost = 0, cost+trust[cell]
	}
	solution, count := Solve(&rest)
	if count == 0 {
		return to
	}
	if count > 1 {
		cost += ambiguityCost
	}
	return append(to, explanation{Blame{Mistakes: cells, Solution: solution, Unique: count == 1}, cost})
}

// refused puts the digits in one at a time, and returns those that would leave no solution.
func refused(g *Grid, order []int) (cells []int) {
	var kept, witness Grid
	for _, cell := range order {
		if kept[cell] = g[cell]; witness[cell] == g[cell] {
			continue
		}
		if solution, count := solve(&kept, 1); count > 0 {
			witness = solution
		} else {
			kept[cell], cells = 0, append(cells, cell)
		}
	}
	slices.Sort(cells)
	return cells
}
