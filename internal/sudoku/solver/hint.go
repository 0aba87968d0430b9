package solver

import "math/bits"

// Step is the next cell to fill, and how a person could see it.
type Step struct {
	Cell int
	// Hidden says that the digit has no other place in one unit, of the kind Unit.
	Hidden bool
	Unit   int
	// Naked says that the cell has no other candidate.
	Naked bool
}

// NextStep returns the easiest empty cell of a solvable grid, or false if it is full.
func NextStep(g *Grid) (Step, bool) {
	used := usageOf(g)
	for unit := range 27 {
		var once, twice uint16
		var place [10]int
		for k := range 9 {
			if cell := cellOf(unit/9, unit%9, k); g[cell] == 0 {
				choices := used.candidates(cell)
				once, twice = once|choices, twice|once&choices
				for ; choices != 0; choices &= choices - 1 {
					place[bits.TrailingZeros16(choices)] = cell
				}
			}
		}
		if alone := once &^ twice; alone != 0 {
			return Step{Cell: place[bits.TrailingZeros16(alone)], Hidden: true, Unit: unit / 9}, true
		}
	}
	cell, choices := tightest(g, used)
	return Step{Cell: cell, Naked: bits.OnesCount16(choices) == 1}, cell >= 0
}
