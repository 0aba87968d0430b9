package sudoku

import "puzzler/internal/sudoku/solver"

// Status says how many solutions a grid has.
type Status string

// A grid has one solution, several, or none; or its rules are of a kind that is not solved.
const (
	Solved      Status = "solved"
	Ambiguous   Status = "ambiguous"
	Unsolvable  Status = "unsolvable"
	Unsupported Status = "unsupported"
)

// Result is a grid and what the rules make of it.
type Result struct {
	Status Status `json:"status"`
	Grid   Grid   `json:"grid"`
	// Solution is the only solution, or the only one without the Mistakes.
	// When there is no such thing it is Grid, untouched.
	Solution Grid `json:"solution"`
	// Conflicts are the cells whose digit is repeated in a row, column, region or diagonal.
	Conflicts []int `json:"conflicts,omitempty"`
	// Mistakes are the player's entries that make a Reading unsolvable.
	Mistakes []int `json:"mistakes,omitempty"`
	// Suspects are cells of which some are at fault, where several explanations stand.
	Suspects []int `json:"suspects,omitempty"`
	// Rules is the zero value for classic 9x9 sudoku.
	Rules Rules `json:"rules,omitzero"`
	// Candidates are those that the puzzle came with. Hints start from them.
	Candidates Candidates `json:"candidates,omitzero"`
}

// HasSolution reports whether Solution is a solution, and not the untouched grid.
func (r Result) HasSolution() bool { return r.Status == Solved || r.Solution != r.Grid }

// Solve solves a classic grid and checks that the solution is the only one.
func Solve(g Grid) Result { return Puzzle{Grid: g}.Solve() }

// Effort is the work that plain backtracking does on a grid, with the check
// for a second solution.
type Effort struct {
	Guesses    int  `json:"guesses"`           // digits tried in cells that had a choice
	Backtracks int  `json:"backtracks"`        // guesses taken back before the first solution
	GaveUp     bool `json:"gave_up,omitempty"` // it stopped at a million guesses
}

// Explain searches as a person would with no logic but elimination: it fills
// the cell with the fewest candidates, and guesses when it must.
func Explain(g Grid) Effort {
	const mostGuesses = 1_000_000
	search := solver.Backtrack(g, mostGuesses)
	return Effort{search.Guesses, search.Backtracks, search.GaveUp}
}
