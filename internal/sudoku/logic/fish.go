package logic

import (
	"fmt"
	"iter"

	"puzzler/internal/sudoku/rules"
)

var fishNames = [...]string{2: "x-wing", 3: "swordfish", 4: "jellyfish"}

// school is some parallel lines, the base of a fish, and the lines across them in which they hold a digit.
type school struct {
	digit         int
	along, across rules.Shape
	base, crossed digits // indices of lines, as bits
}

// schools yields each n lines that hold a digit in at most limit lines across.
func (b *Board) schools(n, limit int) iter.Seq[school] {
	return func(yield func(school) bool) {
		for digit := range b.Digits.All() {
			var rows, columns [rules.Largest]digits
			for cell := range b.places[digit].All() {
				rows[cell/b.Size] |= 1 << (cell % b.Size)
				columns[cell%b.Size] |= 1 << (cell / b.Size)
			}
			for base, crossed := range subsets(rows[:], n, limit) {
				if !yield(school{digit, rules.Row, rules.Column, base, crossed}) {
					return
				}
			}
			for base, crossed := range subsets(columns[:], n, limit) {
				if !yield(school{digit, rules.Column, rules.Row, base, crossed}) {
					return
				}
			}
		}
	}
}

func (b *Board) linesOf(shape rules.Shape, indices digits) (all cells) {
	for i := range indices.All() {
		all = all.Or(b.Lines(shape)[i].Cells)
	}
	return all
}

// fish finds n lines whose places for a digit lie in n lines across them.
func fish(n int) technique {
	return func(b *Board, yield func(*deduction) bool) {
		for s := range b.schools(n, n) {
			if d := b.covered(s, s.crossed); d != nil && !yield(d) {
				return
			}
		}
	}
}

// finnedFish allows places outside the cover, the fins. Only cells that see them all lose the digit.
func finnedFish(n int) technique {
	const mostFinLines = 2 // a box has room for no more beside a line of the cover
	return func(b *Board, yield func(*deduction) bool) {
		for s := range b.schools(n, n+mostFinLines) {
			for cover := (s.crossed - 1) & s.crossed; cover != 0; cover = (cover - 1) & s.crossed {
				if cover.Count() != n {
					continue
				}
				if d := b.covered(s, cover); d != nil && !yield(d) {
					return
				}
			}
		}
	}
}

// covered returns what a school proves with some lines for its cover, or nil.
func (b *Board) covered(s school, coverLines digits) *deduction {
	base, cover := b.linesOf(s.along, s.base), b.linesOf(s.across, coverLines)
	body, fins := b.places[s.digit].And(base).And(cover), b.places[s.digit].And(base).Minus(cover)
	victims := b.places[s.digit].And(cover).Minus(base).And(b.Seeing(fins))
	if victims.Empty() {
		return nil
	}
	name := fishNames[s.base.Count()]
	if !fins.Empty() {
		prefix := "finned-"
		for i := range s.base.All() {
			if body.And(b.Lines(s.along)[i].Cells).Count() < 2 {
				prefix = "sashimi-"
			}
		}
		name = prefix + name
	}
	return &deduction{
		technique: name, pattern: only(s.digit, body), contrast: only(s.digit, fins), remove: only(s.digit, victims),
		needs: only(s.digit, base.Minus(cover).Minus(fins)), look: atDigit(s.digit) + " in " + nameLines(s.along, s.base),
		why: func() string {
			start := fmt.Sprintf("In %s, %d fits only in %s", nameLines(s.along, s.base), s.digit, nameLines(s.across, coverLines))
			if fins.Empty() {
				return start + fmt.Sprintf(", so those have no %d to spare.", s.digit)
			}
			return start + fmt.Sprintf(", or in the fin at %s. Either the fin holds it or those have no %d to spare, so their other cells that see the fin cannot hold it.",
				b.nameCells(fins, "and"), s.digit)
		},
	}
}
