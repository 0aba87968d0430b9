package sudoku

import (
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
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
	// For a kind larger than 9x9 they divide its outline evenly.
	Crossings [10][10]Point `json:"crossings"`
}

// Corners returns the grid's corners, clockwise from its own top left.
func (r Reading) Corners() [4]Point {
	n := r.mesh().Size
	return [4]Point{r.Crossings[0][0], r.Crossings[0][n], r.Crossings[n][n], r.Crossings[n][0]}
}

// Correct returns the reading, solved again, with a cell set to a digit, or to 0
// for empty. It panics if either is out of range.
//
// While the puzzle has a solution, a digit for an empty or clearly read cell is a
// player's entry, and is blamed if it is wrong. Any other mends the reading, and
// is trusted as the digit that it replaces was.
func (r Reading) Correct(cell int, digit uint8) Reading {
	if digit > 9 {
		panic("sudoku: digit out of range")
	}
	entry := r.HasSolution() && digit != r.Grid[cell] && (r.Grid[cell] == 0 || !slices.Contains(r.Doubtful, cell))
	if entry {
		r.Entered[cell] = 1
	}
	known := r.Solution
	r.Grid[cell], r.Confidence[cell] = digit, 1
	r.Doubtful = slices.DeleteFunc(append([]int{}, r.Doubtful...), func(c int) bool { return c == cell })
	r.Result = r.puzzle().Solve()
	if !entry || !r.blameAgainst(known) {
		r.solve()
	}
	return r
}

// Under returns the reading, solved again under other rules of the same size.
func (r Reading) Under(rules Rules) Reading {
	r.Rules = rules
	r.solve()
	return r
}

func (r *Reading) puzzle() Puzzle {
	return Puzzle{Rules: r.Rules, Grid: r.Grid, Candidates: r.Candidates}
}

// blameAgainst blames the digits of an unsolvable grid that differ from a
// solution known before, if the rest still lead to it and to no other.
func (r *Reading) blameAgainst(known Grid) bool {
	var mistakes []int
	rest := r.puzzle()
	for cell, digit := range r.Grid {
		if digit != 0 && digit != known[cell] {
			mistakes, rest.Grid[cell] = append(mistakes, cell), 0
		}
	}
	if r.Status != Unsolvable || rest.Solve().Solution != known {
		return false
	}
	r.Mistakes, r.Solution = mistakes, known
	return true
}

// solve sets the result, and returns how many digits it takes to explain a grid that has no solution.
func (r *Reading) solve() (faults int) {
	r.Result = r.puzzle().Solve()
	if r.Status != Unsolvable {
		return 0
	}
	var trust [81]float64
	for cell := range trust {
		const leastTrust = 0.05
		trust[cell] = max(leastTrust, (1-r.Entered[cell])*r.Confidence[cell])
	}
	compiled, _ := r.Rules.compile() // or the status would be Unsupported
	blame := solver.FindMistakes(compiled, (*solver.Grid)(&r.Grid), &trust)
	r.Mistakes, r.Suspects = blame.Mistakes, blame.Suspects
	if blame.Unique {
		r.Solution = blame.Solution
	}
	return len(blame.Likeliest)
}

func (r *Reading) mesh() *locate.Mesh {
	return locate.NewMesh(stats.Clamp(r.Rules.Side(), 1, 9), func(row, column int) geom.Point { return geom.Point(r.Crossings[row][column]) })
}

func crossingsOf(mesh *locate.Mesh) (crossings [10][10]Point) {
	for i := range 100 {
		crossings[i/10][i%10] = Point(mesh.Points[i/10][i%10])
	}
	return crossings
}

func (r *Reading) filled() (count int) {
	for _, digit := range r.Grid {
		if digit != 0 {
			count++
		}
	}
	return count
}
