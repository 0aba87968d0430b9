package solver

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"puzzler/internal/sudoku/rules"
)

const (
	// Costs are in units of taking back one fully trusted digit.
	ambiguityCost = 0.6  // a puzzle has one solution, so an explanation should leave it one
	nearTie       = 0.15 // explanations this close cannot be told apart
	blameRounds   = 60   // orders in which the digits are put back
)

// Blame explains an unsolvable grid.
type Blame struct {
	Likeliest []int // without these digits it can be solved
	Mistakes  []int // those of them that every explanation as good also blames
	Suspects  []int // the cells that some of those explanations blame, but not all
	Solution  Grid
	Unique    bool // all those explanations leave that solution and no other
}

// FindMistakes looks for the cheapest digits to take back, where each costs its
// trust, from 0 to 1. It always finds a lone mistake; for several the search is
// a good guess.
func FindMistakes(r *rules.Rules, g *Grid, trust *[81]float64) Blame {
	if _, count := solveUnder(r, new(Grid), 1); count == 0 {
		return Blame{} // the fault is in the regions
	}
	var filled []int
	for cell, digit := range g {
		if digit != 0 {
			filled = append(filled, cell)
		}
	}
	var found []explanation
	for _, cell := range filled {
		found = appendExplanation(found, r, g, trust, []int{cell})
	}
	random := rand.New(rand.NewPCG(1, 1))
	for round := range blameRounds {
		// Later rounds go less by trust. All of them suspect what the best so far does.
		var rank [81]float64
		for _, cell := range filled {
			rank[cell] = trust[cell] + 1.5*random.Float64()*float64(round)/blameRounds
		}
		if len(found) > 0 {
			for _, cell := range slices.MinFunc(found, cheaper).cells {
				rank[cell] -= float64(random.IntN(2))
			}
		}
		slices.SortStableFunc(filled, func(a, b int) int { return cmp.Compare(rank[b], rank[a]) })
		found = appendExplanation(found, r, g, trust, refused(r, g, filled))
	}
	if len(found) == 0 {
		return Blame{}
	}
	return weigh(found)
}

// explanation is some digits whose removal makes a grid solvable.
type explanation struct {
	cells    []int
	solution Grid
	unique   bool
	cost     float64
}

func cheaper(a, b explanation) int { return cmp.Compare(a.cost, b.cost) }

// weigh says only what all the best explanations agree on.
func weigh(found []explanation) Blame {
	best := slices.MinFunc(found, cheaper)
	blame, all, some := Blame{Likeliest: best.cells, Solution: best.solution, Unique: best.unique}, rules.Of(best.cells...), rules.Cells{}
	for _, other := range found {
		cells := rules.Of(other.cells...)
		if other.cost < best.cost+nearTie {
			all, some = all.And(cells), some.Or(cells)
			blame.Unique = blame.Unique && other.solution == best.solution
		}
	}
	blame.Mistakes, blame.Suspects = slices.Collect(all.All()), slices.Collect(some.Minus(all).All())
	return blame
}

// appendExplanation adds the removal of some cells, if it makes the grid solvable.
func appendExplanation(to []explanation, r *rules.Rules, g *Grid, trust *[81]float64, cells []int) []explanation {
	rest, cost := *g, 0.0
	for _, cell := range cells {
		rest[cell], cost = 0, cost+trust[cell]
	}
	solution, count := SolveUnder(r, &rest)
	if count == 0 {
		return to
	}
	if count > 1 {
		cost += ambiguityCost
	}
	return append(to, explanation{cells, solution, count == 1, cost})
}

// refused puts the digits in one at a time, and returns those that would leave no solution.
func refused(r *rules.Rules, g *Grid, order []int) (cells []int) {
	var kept, witness Grid
	for _, cell := range order {
		kept[cell] = g[cell]
		if witness[cell] == g[cell] {
			continue
		}
		if solution, count := solveUnder(r, &kept, 1); count > 0 {
			witness = solution
		} else {
			kept[cell], cells = 0, append(cells, cell)
		}
	}
	slices.Sort(cells)
	return cells
}
