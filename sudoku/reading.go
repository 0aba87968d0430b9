package sudoku

import (
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/locate"
	"puzzler/internal/sudoku/solver"
)

// Probabilities below which a cell is doubtful. The less the rules bear a digit
// out, the surer the net must be.
const (
	sureIfProved    = 0.6 // the other digits leave no choice, and an empty cell is unlikely
	sureIfSolved    = 0.9
	sureIfNotSolved = solver.Clear
)

// Point is a position in a picture.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Reading is a sudoku found in a picture. It survives a round trip through JSON.
type Reading struct {
	Result
	// Doubtful lists the cells that a person should check, among them every one
	// that the rules helped to read.
	Doubtful []int `json:"doubtful"`
	// Confidence is the probability that the net gave each cell's value in Grid.
	Confidence [81]float64 `json:"confidence"`
	// Entered is how much each digit looks like a player's entry, from 0 to 1.
	Entered [81]float64 `json:"entered"`
	// Crossings are where the lines meet, by row and then column of the upright grid.
	Crossings [10][10]Point `json:"crossings"`
}

// Corners returns the grid's corners, clockwise from its own top left.
func (r Reading) Corners() [4]Point {
	return [4]Point{r.Crossings[0][0], r.Crossings[0][9], r.Crossings[9][9], r.Crossings[9][0]}
}

// Correct returns the reading, solved again, with a cell set to what a person
// sees there: a digit, or 0 for empty. It panics if either is out of range.
func (r Reading) Correct(cell int, digit uint8) Reading {
	if digit > 9 {
		panic("sudoku: digit out of range")
	}
	r.Grid[cell], r.Confidence[cell] = digit, 1
	r.Doubtful = slices.DeleteFunc(append([]int{}, r.Doubtful...), func(c int) bool { return c == cell })
	r.solve()
	return r
}

func (r *Reading) solve() {
	r.Result = Solve(r.Grid)
	if r.Status != Unsolvable {
		return
	}
	var trust [81]float64
	for cell := range trust {
		const leastTrust = 0.05
		trust[cell] = max(leastTrust, (1-r.Entered[cell])*r.Confidence[cell])
	}
	blame := solver.FindMistakes((*solver.Grid)(&r.Grid), &trust)
	r.Mistakes, r.Suspects = blame.Mistakes, blame.Suspects
	if blame.Unique {
		r.Solution = blame.Solution
	}
}

// interpret applies the rules to what the net saw.
func interpret(page *digits.Page, entered [81]float64) Reading {
	r := Reading{Doubtful: []int{}, Entered: entered}
	for i := range 100 {
		r.Crossings[i/10][i%10] = Point(page.Mesh[i/10][i%10])
	}
	var odds [81][10]float32
	for cell, guess := range page.Guesses {
		// What looks like no upright digit could be anything.
		const chance = 0.1
		for digit, p := range guess.Digit {
			odds[cell][digit] = p + (chance-p)*guess.Content[digits.Other]*guess.Content[digits.Other]
		}
	}
	r.Grid = solver.Settle(&odds)
	for cell, digit := range r.Grid {
		r.Confidence[cell] = float64(odds[cell][digit])
	}
	r.solve()
	for cell := range r.Grid {
		if r.isDoubtful(cell, float64(odds[cell][0])) {
			r.Doubtful = append(r.Doubtful, cell)
		}
	}
	return r
}

func (r *Reading) isDoubtful(cell int, oddsOfEmpty float64) bool {
	confidence := r.Confidence[cell]
	switch {
	case slices.Contains(r.Mistakes, cell) && r.Entered[cell] < 0.5:
		return true // a given that breaks the rules has more likely been misread
	case r.Status != Solved:
		return confidence < sureIfNotSolved
	case confidence >= sureIfSolved:
		return false
	case confidence < sureIfProved || oddsOfEmpty > 1-sureIfSolved:
		return true
	}
	clear := r.Grid
	for other, c := range r.Confidence {
		if c < sureIfSolved {
			clear[other] = 0
		}
	}
	return Solve(clear).Status != Solved
}

func (r *Reading) mesh() *locate.Mesh {
	var m locate.Mesh
	for i := range 100 {
		m[i/10][i%10] = geom.Point(r.Crossings[i/10][i%10])
	}
	return &m
}

func (r *Reading) filled() (count int) {
	for _, digit := range r.Grid {
		if digit != 0 {
			count++
		}
	}
	return count
}
