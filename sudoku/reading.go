package sudoku

import (
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/sudoku/locate"
	"puzzler/internal/sudoku/solver"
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
	// Confidence is the probability of each cell's value in Grid, by its looks alone.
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
