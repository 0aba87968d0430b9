package sudoku

import (
	"image"
	"slices"

	"puzzler/internal/nn"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/layout"
	"puzzler/internal/sudoku/rules"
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

// observation is what the net saw of a grid.
type observation struct {
	page    *digits.Page
	entered [81]float64
	hidden  rules.Cells
}

// entries returns how much each digit looks like a player's entry.
func entries(page *digits.Page, look *layout.Appearance, img image.Image) [81]float64 {
	const unshadedSays = 0.9
	entered := page.Entered(img)
	var filled rules.Cells
	for cell, guess := range page.Guesses {
		if guess.Best() != 0 {
			filled = filled.With(cell)
		}
	}
	// Apps also colour the given that a wrong entry clashes with, so shading says more than colour.
	if givens := look.ShadedGivens(filled); !givens.Empty() {
		for cell := range filled.All() {
			entered[cell] = max(entered[cell], unshadedSays)
		}
		for cell := range givens.All() {
			entered[cell] = 0
		}
	}
	return entered
}

// interpret applies rules to what was seen. It also returns how many digits must be wrong.
func (s observation) interpret(under Rules) (r Reading, faults int) {
	page := s.page
	r = Reading{Result: Result{Rules: under}, Doubtful: []int{}, Entered: s.entered, Crossings: crossingsOf(page.Mesh)}
	compiled, err := under.compile()
	if err != nil {
		return r, r.solve()
	}
	odds := page.Odds()
	r.Grid = solver.LikeliestGrid(compiled, &odds)
	if writtenSmall(page, &odds, r.puzzle()) {
		const leaning = 0.25 // odds of empty that leave the cell read as a digit
		for cell, digit := range r.Grid {
			empty := float64(odds[cell][0])
			if digit == 0 && page.LoneDigit[cell] {
				digits.WeighEmpty(&odds[cell], leaning*(1-empty)/empty)
			}
		}
		r.Grid = solver.LikeliestGrid(compiled, &odds)
	}
	for cell, digit := range r.Grid[:under.cells()] {
		r.Confidence[cell] = float64(odds[cell][digit])
	}
	faults = r.solve()
	finished := allButFinished(page, r.Grid[:under.cells()])
	for cell, digit := range r.Grid[:under.cells()] {
		// The rules cannot tell an entry from a note that holds the right digit, or from a gap.
		if digit != 0 && page.LoneDigit[cell] || digit == 0 && (finished || s.mayHide(cell, r.Status)) || r.isDoubtful(cell, &odds[cell]) ||
			page.Guesses[cell].Written > 0.5 && r.mayBeMisread(cell, &odds[cell]) {
			r.Doubtful = append(r.Doubtful, cell)
		}
	}
	return r, faults
}

// mayHide reports whether a cell that looks empty may have a digit under something. Less will do if a digit is missed.
func (s observation) mayHide(cell int, status Status) bool {
	blotted, heavily := s.page.Covered(cell)
	return s.hidden.Has(cell) || s.page.Overlooked[cell] || heavily || blotted && status == Ambiguous
}

// mayBeMisread reports whether the rules reject a digit whose right value is a plausible second reading.
func (r *Reading) mayBeMisread(cell int, odds *[10]float32) bool {
	const plausible = 1e-4 // the net is overconfident about unfamiliar hands
	if !slices.Contains(r.Mistakes, cell) || !r.HasSolution() {
		return false
	}
	others := *odds
	others[0], others[r.Grid[cell]] = 0, 0
	return nn.Best(others[:]) == int(r.Solution[cell]) || odds[r.Solution[cell]] > plausible
}

// allButFinished reports whether a grid is filled in by hand but for a gap or
// two. Few players stop there, so those may well hold digits too faint to read.
func allButFinished(page *digits.Page, g []uint8) bool {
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
func writtenSmall(page *digits.Page, odds *[81][10]float32, p Puzzle) bool {
	const nearlyEvery = 0.75
	solution := p.Solve().Solution
	var empty, right, written float32
	for cell, digit := range p.Grid[:p.Rules.cells()] {
		if digit == 0 {
			empty++
			if page.LoneDigit[cell] && 1+nn.Best(odds[cell][1:]) == int(solution[cell]) {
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
	sound := r.puzzle()
	for _, mistake := range r.Mistakes {
		sound.Grid[mistake] = 0
	}
	var total float64
	for digit, p := range odds {
		weight := ruleBreaking
		sound.Grid[cell] = uint8(digit)
		if p > ruleBreaking/10 && sound.Solve().Status == Solved {
			weight = 1
			if digit != 0 {
				weight = rightDigit
			}
		}
		total += weight * float64(p)
		if digit == int(r.Grid[cell]) {
			confidence *= weight
		}
	}
	return confidence < sureEnough*total
}
