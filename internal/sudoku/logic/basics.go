package logic

import (
	"fmt"

	"puzzler/internal/sudoku/rules"
)

func single(technique string, cell, digit int, needs marks, look string, why func() string) *deduction {
	return &deduction{technique: technique, place: Mark{cell, digit}, pattern: only(digit, rules.Of(cell)), needs: needs, look: look, why: why}
}

func fullHouses(b *Board, yield func(*deduction) bool) {
	for _, unit := range b.Units {
		if last := unit.And(b.open); last.Count() == 1 {
			cell := last.First()
			digit := b.options[cell].First()
			// Its cells count as filled once they have lost every candidate.
			if !yield(single("full-house", cell, digit, marksOf(b.Digits, unit.Minus(last)), "in "+unit.Name, func() string {
				return fmt.Sprintf("%s is the last empty cell of %s, which lacks only %d.", b.CellName(cell), unit.Name, digit)
			})) {
				return
			}
		}
	}
}

func hiddenSingles(b *Board, yield func(*deduction) bool) {
	for u := range b.Units {
		unit := &b.Units[u]
		for digit := range b.Digits.All() {
			if at := b.places[digit].And(unit.Cells); at.Count() == 1 {
				if !yield(single("hidden-single", at.First(), digit, only(digit, unit.Minus(at)), "in "+unit.Name, func() string {
					return fmt.Sprintf("%s is the only place for %d in %s.", b.CellName(at.First()), digit, unit.Name)
				})) {
					return
				}
			}
		}
	}
}

func nakedSingles(b *Board, yield func(*deduction) bool) {
	for cell := range b.holding(1).All() {
		digit := b.options[cell].First()
		if !yield(single("naked-single", cell, digit, b.absent(b.Digits, rules.Of(cell)), "", func() string {
			return fmt.Sprintf("%d is the only candidate left in %s.", digit, b.CellName(cell))
		})) {
			return
		}
	}
}

// lockedCandidates finds a digit whose places in one unit all lie in another.
// From a region it is called pointing, and from a line claiming.
func lockedCandidates(b *Board, yield func(*deduction) bool) {
	for u := range b.Units {
		unit := &b.Units[u]
		for digit := range b.Digits.All() {
			at := b.places[digit].And(unit.Cells)
			victims := b.Seeing(at).And(b.places[digit])
			if at.Count() < 2 || victims.Empty() {
				continue
			}
			d := &deduction{
				technique: "locked-candidates-claiming", pattern: only(digit, at), remove: only(digit, victims),
				needs: only(digit, unit.Minus(at)), look: atDigit(digit) + " in " + unit.Name,
			}
			if unit.Shape == rules.Region {
				d.technique = "locked-candidates-pointing"
			}
			d.why = func() string {
				others := "no cell that sees them all can hold it"
				if other := b.unitOf(at.Or(victims)); other != nil {
					others = "the rest of " + other.Name + " cannot hold it"
				}
				return fmt.Sprintf("In %s, %d must be in %s, so %s.", unit.Name, digit, b.nameCells(at, "or"), others)
			}
			if !yield(d) {
				return
			}
		}
	}
}

// unitOf returns the first unit that holds all of some cells, or nil.
func (b *Board) unitOf(in cells) *rules.Unit {
	for u := range b.Units {
		if in.Within(b.Units[u].Cells) {
			return &b.Units[u]
		}
	}
	return nil
}

var subsetNames = [...]string{2: "pair", 3: "triple", 4: "quad"}

// nakedSubsets finds n cells of a unit with only n candidates between them.
func nakedSubsets(n int) technique {
	return func(b *Board, yield func(*deduction) bool) {
		for _, unit := range b.Units {
			for in, ds := range b.cellSubsets(unit.Cells, n, n) {
				remove := b.present(ds, b.Seeing(in))
				if remove.empty() {
					continue
				}
				if !yield(&deduction{
					technique: "naked-" + subsetNames[n], pattern: b.present(ds, in), remove: remove,
					needs: marksOf(b.Digits&^ds, in), look: "in " + unit.Name, why: func() string {
						return fmt.Sprintf("In %s, %s can hold only %s, and so use them up.", unit.Name, b.nameCells(in, "and"), nameDigits(ds, "and"))
					},
				}) {
					return
				}
			}
		}
	}
}

// hiddenSubsets finds n digits with only n places between them in a unit.
func hiddenSubsets(n int) technique {
	return func(b *Board, yield func(*deduction) bool) {
		for _, unit := range b.Units {
			var positions [10]digits // of each digit along the unit
			k := 0
			for cell := range unit.And(b.open).All() {
				for digit := range b.options[cell].All() {
					positions[digit] |= 1 << k
				}
				k++
			}
			for ds := range subsets(positions[:], n, n) {
				pattern := b.present(ds, unit.Cells)
				in := pattern.cells()
				remove := b.present(b.Digits&^ds, in)
				if remove.empty() {
					continue
				}
				if !yield(&deduction{
					technique: "hidden-" + subsetNames[n], pattern: pattern, remove: remove,
					needs: marksOf(ds, unit.Minus(in)), look: "in " + unit.Name, why: func() string {
						return fmt.Sprintf("In %s, %s fit only in %s, and so fill them.", unit.Name, nameDigits(ds, "and"), b.nameCells(in, "and"))
					},
				}) {
					return
				}
			}
		}
	}
}
