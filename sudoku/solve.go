package sudoku

import (
	"fmt"

	"puzzler/internal/sudoku/solver"
)

// Status says how many solutions a grid has.
type Status string

// A grid has one solution, several, or none.
const (
	Solved     Status = "solved"
	Ambiguous  Status = "ambiguous"
	Unsolvable Status = "unsolvable"
)

// Result is a grid and what the rules make of it.
type Result struct {
	Status Status `json:"status"`
	Grid   Grid   `json:"grid"`
	// Solution is the only solution, or the only one without the Mistakes.
	// When there is no such thing it is Grid, untouched.
	Solution Grid `json:"solution"`
	// Conflicts are the cells whose digit is repeated in a row, column or box.
	Conflicts []int `json:"conflicts,omitempty"`
	// Mistakes are the player's entries that make a Reading unsolvable.
	Mistakes []int `json:"mistakes,omitempty"`
	// Suspects are other cells that could as well be at fault as the Mistakes.
	Suspects []int `json:"suspects,omitempty"`
}

// HasSolution reports whether Solution is a solution, and not the untouched grid.
func (r Result) HasSolution() bool { return r.Status == Solved || r.Solution != r.Grid }

// Solve solves a grid and checks that the solution is the only one.
func Solve(g Grid) Result {
	solution, count := solver.Solve((*solver.Grid)(&g))
	switch count {
	case 0:
		return Result{Status: Unsolvable, Grid: g, Solution: g, Conflicts: solver.Conflicts((*solver.Grid)(&g))}
	case 1:
		return Result{Status: Solved, Grid: g, Solution: solution}
	}
	return Result{Status: Ambiguous, Grid: g, Solution: g}
}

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

// Hint is one cell of the solution.
type Hint struct {
	Cell   int    `json:"cell"`
	Digit  uint8  `json:"digit"`
	Reason string `json:"reason,omitempty"` // empty unless there is a simple one
}

// Hint corrects a mistake if there is one, and otherwise reveals the cell that
// is easiest to see. It reports false if there is no solution, or nothing left to fill.
func (r Result) Hint() (Hint, bool) {
	if !r.HasSolution() {
		return Hint{}, false
	}
	if len(r.Mistakes) > 0 {
		cell := r.Mistakes[0]
		return Hint{cell, r.Solution[cell], fmt.Sprintf("the %d there leaves the puzzle with no solution", r.Grid[cell])}, true
	}
	step, ok := solver.NextStep((*solver.Grid)(&r.Grid))
	if !ok {
		return Hint{}, false
	}
	hint := Hint{Cell: step.Cell, Digit: r.Solution[step.Cell]}
	switch {
	case step.Hidden:
		unit := [...]string{solver.Box: "box", solver.Row: "row", solver.Column: "column"}[step.Unit]
		hint.Reason = fmt.Sprintf("it is the only place for %d in its %s", hint.Digit, unit)
	case step.Naked:
		hint.Reason = "every other digit is already in its row, column or box"
	}
	return hint, true
}
