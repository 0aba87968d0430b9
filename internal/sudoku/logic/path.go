package logic

import (
	"fmt"
	"slices"

	"puzzler/internal/sudoku/rules"
)

// Level is how hard a technique is to use.
type Level int

// The levels, from singles to the guess.
const (
	Easy Level = iota
	Medium
	Hard
	Expert
	Extreme
)

func (l Level) String() string { return [...]string{"easy", "medium", "hard", "expert", "extreme"}[l] }

// ladder lists the techniques in the order in which they are tried.
var ladder = [...][]technique{
	Easy:   {fullHouses, hiddenSingles, nakedSingles},
	Medium: {lockedCandidates, nakedSubsets(2), hiddenSubsets(2), nakedSubsets(3), hiddenSubsets(3)},
	Hard: {
		fish(2), nakedSubsets(4), hiddenSubsets(4), fish(3), turbots, xyWings, xyzWings, wWings,
		uniqueRectangles, bivalueGrave, finnedFish(2), simpleColouring, fish(4),
	},
	Expert:  {finnedFish(3), finnedFish(4), xChains, xyChains, alternatingChains, groupedChains, almostLockedPairs, almostLockedChains, mixedChains},
	Extreme: {forcing(), forcing(lockedCandidates, nakedSubsets(2), hiddenSubsets(2), nakedSubsets(3), hiddenSubsets(3), fish(2)), guess},
}

// first returns a technique's plainest deduction, or nil.
func (b *Board) first(t technique) (found *deduction) {
	t(b, func(d *deduction) bool {
		found = d
		return false
	})
	return found
}

// easiest returns the next deduction of a board that has an empty cell.
func (b *Board) easiest() *deduction {
	for level, techniques := range ladder {
		for _, t := range techniques {
			if d := b.first(t); d != nil {
				d.level = Level(level)
				return d
			}
		}
	}
	panic("logic: no guess for an empty cell")
}

// guess reveals the cell with the fewest candidates.
func guess(b *Board, yield func(*deduction) bool) {
	cell := slices.MinFunc(slices.Collect(b.open.All()), func(x, y int) int { return b.options[x].Count() - b.options[y].Count() })
	digit := int(b.solution[cell])
	yield(&deduction{technique: "guess", place: Mark{cell, digit}, pattern: only(digit, rules.Of(cell)), why: func() string {
		return fmt.Sprintf("No technique here makes progress. A search shows that %s is %d.", b.CellName(cell), digit)
	}})
}

// deduceUntil works on a copy of the board until it is full, or done says so.
func (b Board) deduceUntil(done func(*deduction) bool) (path []*deduction) {
	for !b.open.Empty() {
		before := b // a deduction's words are about the board that it was found on
		d := before.easiest()
		b.apply(d)
		path = append(path, d)
		if done(d) {
			break
		}
	}
	return path
}

// Path returns every step to the solution.
func (b *Board) Path() []Step {
	return b.describeAll(b.deduceUntil(func(*deduction) bool { return false }))
}

// Next returns the steps that the next digit needs.
func (b *Board) Next() []Step {
	return b.describeAll(b.needed(b.deduceUntil(func(d *deduction) bool { return d.place.Digit != 0 })))
}

// To returns the steps that one cell's digit needs, or none if the cell is filled.
func (b *Board) To(cell int) []Step {
	if !b.open.Has(cell) {
		return nil
	}
	var path []*deduction
	for now := *b; ; now.apply(path[len(path)-1]) {
		before := now
		if d := before.singleAt(cell); d != nil {
			return b.describeAll(b.needed(append(path, d)))
		}
		path = append(path, before.easiest())
		if last := path[len(path)-1].place; last.Digit != 0 && last.Cell == cell { // by a guess
			return b.describeAll(b.needed(path))
		}
	}
}

// singleAt returns a single that fills a cell, or nil.
func (b *Board) singleAt(cell int) (found *deduction) {
	for _, t := range ladder[Easy] {
		t(b, func(d *deduction) bool {
			if found == nil && d.place.Cell == cell {
				found = d
			}
			return found == nil
		})
	}
	return found
}

func (b *Board) describeAll(path []*deduction) []Step {
	steps := make([]Step, len(path))
	for i, d := range path {
		steps[i] = b.describe(d)
	}
	return steps
}

// needed returns the last deduction of a path from this board, and those that
// it relies on. Going backward, one is kept only if it rules out something
// wanted that no earlier one does.
func (b *Board) needed(path []*deduction) (kept []*deduction) {
	left := make([]marks, len(path)+1) // the candidates before each deduction
	left[0] = b.places
	for i, d := range path {
		left[i+1] = left[i].minus(b.effect(d))
	}
	var wanted marks
	for i, d := range slices.Backward(path) {
		if i == len(path)-1 || !wanted.and(left[i]).empty() {
			kept = append(kept, d)
			wanted = wanted.minus(b.effect(d)).or(d.needs)
		}
	}
	slices.Reverse(kept)
	return kept
}
