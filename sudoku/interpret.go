package sudoku

import (
	"slices"

	"puzzler/internal/nn"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/solver"
)

const (
	// sureEnough is the probability, with the rules taken into account, below
	// which a cell of a solved grid is doubtful.
	sureEnough = 0.9
	// ruleBreaking is the odds that a page really shows a given digit, or gap, that spoils its puzzle.
	ruleBreaking = 0.02
	// rightDigit is the odds against a smudge happening to resemble the very digit that belongs there.
	rightDigit = 3
)

// interpret applies the rules to what the net saw.
func interpret(page *digits.Page, entered [81]float64) Reading {
	r := Reading{Doubtful: []int{}, Entered: entered}
	for i := range 100 {
		r.Crossings[i/10][i%10] = Point(page.Mesh[i/10][i%10])
	}
	odds := page.Odds()
	r.Grid = solver.Settle(&odds)
	if writtenSmall(page, &odds, r.Grid) {
		const leaning = 0.25 // odds of empty that leave the cell read as a digit
		for cell, digit := range r.Grid {
			if empty := float64(odds[cell][0]); digit == 0 && page.Lone[cell] {
				digits.WeighEmpty(&odds[cell], leaning*(1-empty)/empty)
			}
		}
		r.Grid = solver.Settle(&odds)
	}
	for cell, digit := range r.Grid {
		r.Confidence[cell] = float64(odds[cell][digit])
	}
	r.solve()
	finished := allButFinished(page, r.Grid)
	for cell, digit := range r.Grid {
		// The rules cannot tell an entry from a note that holds the right digit, or from a gap.
		if digit != 0 && page.Lone[cell] || digit == 0 && finished || r.isDoubtful(cell, &odds[cell]) {
			r.Doubtful = append(r.Doubtful, cell)
		}
	}
	return r
}

// allButFinished reports whether a grid is filled in by hand but for a gap or
// two. Few players stop there, so those may well hold digits too faint to read.
func allButFinished(page *digits.Page, g Grid) bool {
	const mostGaps, leastWritten = 2, 20 // cells
	gaps, written := 0, 0
	for cell, digit := range g {
		if digit == 0 {
			gaps++
		} else if page.Guesses[cell].Written > 0.5 {
			written++
		}
	}
	return gaps <= mostGaps && written >= leastWritten
}

// writtenSmall reports whether nearly every empty cell holds one small
// handwritten digit, and the right one. Those are entries: notes are not so lucky.
func writtenSmall(page *digits.Page, odds *[81][10]float32, g Grid) bool {
	const nearlyEvery = 0.75
	solution := Solve(g).Solution
	var empty, right, written float32
	for cell, digit := range g {
		if digit == 0 {
			empty++
			if page.Lone[cell] && 1+nn.Best(odds[cell][1:]) == int(solution[cell]) {
				right, written = right+1, written+page.Guesses[cell].Written
			}
		}
	}
	return right >= nearlyEvery*empty && written > right/2
}

func (r *Reading) isDoubtful(cell int, odds *[10]float32) bool {
	confidence := r.Confidence[cell]
	switch {
	case slices.Contains(r.Mistakes, cell) && r.Entered[cell] < 0.5:
		return true // a given that breaks the rules has more likely been misread
	case confidence >= solver.Clear:
		return false
	case !r.HasSolution() || slices.Contains(r.Mistakes, cell) || nn.Best(odds[:]) != int(r.Grid[cell]):
		return true
	}
	sound := r.Grid
	for _, mistake := range r.Mistakes {
		sound[mistake] = 0
	}
	var total float64
	for digit, p := range odds {
		weight := ruleBreaking
		if sound[cell] = uint8(digit); p > ruleBreaking/10 && Solve(sound).Status == Solved {
			weight = 1
			if digit != 0 {
				weight = rightDigit
			}
		}
		if total += weight * float64(p); digit == int(r.Grid[cell]) {
			confidence *= weight
		}
	}
	return confidence < sureEnough*total
}
