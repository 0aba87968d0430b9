package sudoku

import (
	"io"
	"iter"

	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/solver"
	"puzzler/internal/sudoku/text"
)

// Candidates has bit d set for each digit d that a cell may still take. A cell with no bit set may take any.
type Candidates [81]uint16

func (c *Candidates) sets() (sets rules.Candidates) {
	for cell, digits := range c {
		sets[cell] = rules.Digits(digits)
	}
	return sets
}

// Puzzle is a grid of any kind, as far as a player has got with it.
type Puzzle struct {
	Rules      Rules
	Grid       Grid
	Candidates Candidates
	Entered    [81]bool // the digits that are known to be the player's
}

// ParsePuzzles is ParseAll for every size and kind, with any candidates and entries that the text has.
func ParsePuzzles(r io.Reader) iter.Seq2[Puzzle, error] {
	return func(yield func(Puzzle, error) bool) {
		text.Scan(r, func(found text.Puzzle, err error) bool { return yield(puzzleOf(&found), err) })
	}
}

func puzzleOf(found *text.Puzzle) Puzzle {
	p := Puzzle{Grid: found.Grid}
	if found.Size != rules.Largest || found.Regions != "" || found.Kind != "" {
		p.Rules = newRules(found.Size, found.Regions).As(Kind(found.Kind))
	}
	if found.Candidates != (rules.Candidates{}) { // lists have none, and must be quick
		for cell, digits := range found.Candidates {
			p.Candidates[cell] = uint16(digits)
		}
	}
	for cell := range found.Entered.All() {
		p.Entered[cell] = true
	}
	return p
}

// Solve solves the puzzle and checks that the solution is the only one. The
// candidates count only if the digits alone leave several.
func (p Puzzle) Solve() Result {
	result := Result{Status: Unsupported, Grid: p.Grid, Solution: p.Grid, Rules: p.Rules, Candidates: p.Candidates}
	compiled, err := p.Rules.compile()
	if err != nil {
		return result
	}
	grid := (*rules.Grid)(&p.Grid)
	solution, count := solver.SolveUnder(compiled, grid)
	if count > 1 && p.Candidates != (Candidates{}) {
		if narrowed, n := solver.SolveAmong(compiled, grid, new(p.Candidates.sets())); n == 1 {
			solution, count = narrowed, n
		}
	}
	switch count {
	case 0:
		result.Status, result.Conflicts = Unsolvable, compiled.Conflicts(grid)
	case 1:
		result.Status, result.Solution = Solved, solution
	default:
		result.Status = Ambiguous
	}
	return result
}

// Check is Solve, and also looks for the mistakes in a puzzle that has no
// solution. The Reading is sure of every cell, and has no place in any picture.
func (p Puzzle) Check() Reading {
	r := Reading{Result: Result{Grid: p.Grid, Rules: p.Rules, Candidates: p.Candidates}, Doubtful: []int{}}
	for cell, entered := range p.Entered {
		r.Confidence[cell] = 1
		if entered {
			r.Entered[cell] = 1
		}
	}
	r.solve()
	return r
}
