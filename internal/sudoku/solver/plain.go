package solver

import (
	"math/bits"

	"puzzler/internal/sudoku/rules"
)

// Search is the outcome of the plain backtracker.
type Search struct {
	Solution   Grid // the first one found
	Solutions  int  // 0, 1, or 2 for more than one
	Guesses    int  // digits tried in cells that had a choice
	Backtracks int  // guesses taken back before the first solution
	GaveUp     bool // it ran out of guesses, so Solutions may be too low
}

// Backtrack always fills the cell with the fewest candidates, and knows no other logic.
func Backtrack(g Grid, mostGuesses int) Search {
	b := backtracker{grid: g, mostGuesses: mostGuesses}
	if len(rules.Classic.Conflicts(&g)) == 0 {
		b.used = usageOf(&g)
		b.fill()
	}
	return b.Search
}

type backtracker struct {
	Search
	grid        Grid
	used        *usage
	mostGuesses int
}

func (b *backtracker) fill() {
	cell, choices := tightest(&b.grid, b.used)
	if cell < 0 {
		b.Solutions++
		if b.Solutions == 1 {
			b.Solution = b.grid
		}
		return
	}
	guessing := bits.OnesCount16(choices) > 1
	for ; choices != 0 && b.Solutions < 2; choices &= choices - 1 {
		if guessing {
			b.GaveUp = b.Guesses >= b.mostGuesses
			if b.GaveUp {
				return
			}
			b.Guesses++
		}
		digit := uint8(bits.TrailingZeros16(choices))
		b.grid[cell] = digit
		b.used.toggle(cell, digit)
		b.fill()
		b.used.toggle(cell, digit)
		b.grid[cell] = 0
		if guessing && b.Solutions == 0 {
			b.Backtracks++
		}
	}
}

// tightest returns the empty cell with the fewest candidates, or -1 if the grid is full.
func tightest(g *Grid, used *usage) (cell int, choices uint16) {
	cell, fewest := -1, 10
	for i := 0; i < len(g) && fewest > 1; i++ {
		if g[i] == 0 {
			if c := used.candidates(i); bits.OnesCount16(c) < fewest {
				cell, choices, fewest = i, c, bits.OnesCount16(c)
			}
		}
	}
	return cell, choices
}
