package logic

import (
	"fmt"
	"iter"
	"slices"

	"puzzler/internal/sudoku/rules"
)

// rectangle is four empty cells that must not end up holding only a pair of
// digits: those could be swapped, which would make a second solution.
type rectangle struct {
	*Board
	corners [4]int // in order round it
	all     cells
	pair    digits
	roof    cells // the corners with other candidates too
}

// rectangles yields each rectangle from each corner that has only its pair, as the first.
func (b *Board) rectangles() iter.Seq[rectangle] {
	return func(yield func(rectangle) bool) {
		for first := range b.holding(2).All() {
			pair := b.options[first]
			row, column := first/b.Size, first%b.Size
			for far := range b.open.Minus(b.Peers[first]).All() {
				r := rectangle{Board: b, corners: [4]int{first, row*b.Size + far%b.Size, far, far/b.Size*b.Size + column}, pair: pair}
				r.all = rules.Of(r.corners[:]...)
				if !r.isDeadly() {
					continue
				}
				for _, cell := range r.corners {
					if b.options[cell]&^pair != 0 {
						r.roof = r.roof.With(cell)
					}
				}
				if !yield(r) {
					return
				}
			}
		}
	}
}

// isDeadly reports whether each corner may take one of the pair, and no unit would notice the swap.
func (r rectangle) isDeadly() bool {
	for _, cell := range r.corners {
		if r.options[cell]&r.pair == 0 {
			return false
		}
	}
	for _, unit := range r.Units {
		if unit.And(r.all).Count()%2 != 0 {
			return false
		}
	}
	return true
}

func uniqueRectangles(b *Board, yield func(*deduction) bool) {
	if !b.unique {
		return
	}
	all := slices.Collect(b.rectangles())
	for _, test := range []func(rectangle) []*deduction{rectangle.oneRoof, rectangle.oneExtra, rectangle.lockedRoof, rectangle.roofSubset, rectangle.crossed, rectangle.hidden} {
		for _, r := range all {
			for _, d := range test(r) {
				if !d.remove.empty() && !yield(d) {
					return
				}
			}
		}
	}
}

func (r rectangle) conclude(name string, remove, needs marks, format string, args ...any) *deduction {
	return &deduction{
		technique: name, pattern: r.present(r.pair, r.all), remove: remove.and(r.places), needs: needs.or(r.absent(r.Digits&^r.pair, r.all.Minus(r.roof))),
		why: func() string {
			return fmt.Sprintf("If %s held only %s, those could be swapped for a second solution. ", r.nameCells(r.all, "and"), nameDigits(r.pair, "and")) +
				fmt.Sprintf(format, args...)
		},
	}
}

func (r rectangle) extras() digits { return r.digitsIn(r.roof) &^ r.pair }

// oneRoof is type 1.
func (r rectangle) oneRoof() []*deduction {
	if r.roof.Count() != 1 {
		return nil
	}
	return []*deduction{r.conclude("unique-rectangle-1", marksOf(r.pair, r.roof), marks{}, "Only %s can be something else, so it must be.", r.nameCells(r.roof, ""))}
}

// oneExtra is type 2, or type 5 if the roof is not one side.
func (r rectangle) oneExtra() []*deduction {
	if r.extras().Count() != 1 || r.roof.Count() < 2 {
		return nil
	}
	name, extra := "unique-rectangle-5", r.extras().First()
	if r.unitOf(r.roof) != nil {
		name = "unique-rectangle-2"
	}
	d := r.conclude(name, only(extra, r.Seeing(r.roof)), r.absent(r.Digits&^r.pair, r.roof), "So one of %s is %d.", r.nameCells(r.roof, "and"), extra)
	d.contrast = only(extra, r.roof)
	return []*deduction{d}
}

// roofUnits returns the units that hold a roof of two cells.
func (r rectangle) roofUnits() (units []rules.Unit) {
	for _, unit := range r.Units {
		if r.roof.Count() == 2 && r.roof.Within(unit.Cells) {
			units = append(units, unit)
		}
	}
	return units
}

// roofSubset is type 3: the roof's other candidates act as one cell of a naked subset.
func (r rectangle) roofSubset() (found []*deduction) {
	const largest = 4 // cells beside the roof
	for _, unit := range r.roofUnits() {
		for n := 1; n <= largest; n++ {
			for in, ds := range r.cellSubsets(unit.Minus(r.roof), n, n+1) {
				ds |= r.extras()
				if ds.Count() != n+1 || ds&r.pair != 0 {
					continue
				}
				both := in.Or(r.roof)
				d := r.conclude("unique-rectangle-3", marksOf(ds, r.Seeing(both)), marksOf(r.Digits&^ds, in).or(marksOf(r.Digits&^ds&^r.pair, r.roof)),
					"So one of %s is %s, and with %s that uses up %s in %s.", r.nameCells(r.roof, "and"), nameDigits(r.extras(), "or"), r.nameCells(in, "and"), nameDigits(ds, "and"), unit.Name)
				d.contrast = r.present(ds, both)
				found = append(found, d)
			}
		}
	}
	return found
}

// lockedRoof is type 4.
func (r rectangle) lockedRoof() (found []*deduction) {
	for _, unit := range r.roofUnits() {
		for digit := range r.pair.All() {
			other := r.pair.Without(digit).First()
			if r.confines(unit, digit) {
				found = append(found, r.conclude("unique-rectangle-4", only(other, r.roof), only(digit, unit.Minus(r.all)),
					"In %s, %d must be in %s, so neither can be %d.", unit.Name, digit, r.nameCells(r.roof, "or"), other))
			}
		}
	}
	return found
}

// confines reports whether a unit has places for a digit, and all are corners.
func (r rectangle) confines(unit rules.Unit, digit int) bool {
	at := r.places[digit].And(unit.Cells)
	return !at.Empty() && at.Within(r.all)
}

func (r rectangle) linesThrough(cell int) (row, column rules.Unit) {
	return r.Lines(rules.Row)[cell/r.Size], r.Lines(rules.Column)[cell%r.Size]
}

// crossed is type 6: the roof is two opposite corners, and one digit of the pair is an X-wing.
func (r rectangle) crossed() (found []*deduction) {
	if r.roof != rules.Of(r.corners[1], r.corners[3]) {
		return nil
	}
	row, column := r.linesThrough(r.corners[0])
	farRow, farColumn := r.linesThrough(r.corners[2])
	for _, lines := range [][2]rules.Unit{{row, farRow}, {column, farColumn}} {
		for digit := range r.pair.All() {
			if r.confines(lines[0], digit) && r.confines(lines[1], digit) {
				found = append(found, r.conclude("unique-rectangle-6", only(digit, r.roof), only(digit, lines[0].Or(lines[1].Cells).Minus(r.all)),
					"In %s and %s, %d fits only in those corners, so %[3]d in %s would bring that about.", lines[0].Name, lines[1].Name, digit, r.nameCells(r.roof, "or")))
			}
		}
	}
	return found
}

// hidden looks at the corner opposite one that has only the pair.
func (r rectangle) hidden() (found []*deduction) {
	far := r.corners[2]
	row, column := r.linesThrough(far)
	for digit := range r.pair.All() {
		other := r.pair.Without(digit).First()
		if r.confines(row, digit) && r.confines(column, digit) {
			found = append(found, r.conclude("hidden-rectangle", only(other, rules.Of(far)), only(digit, row.Or(column.Cells).Minus(r.all)),
				"In %s and %s, %d fits only in those corners, so %d in %s would bring that about.", row.Name, column.Name, digit, other, r.CellName(far)))
		}
	}
	return found
}

// bivalueGrave is BUG+1. If every cell had two candidates and every digit two
// places in each unit, each solution would have a twin.
func bivalueGrave(b *Board, yield func(*deduction) bool) {
	odd := b.open.Minus(b.holding(2))
	if !b.unique || odd.Count() != 1 || b.digitsIn(odd).Count() != 3 {
		return
	}
	for digit := range b.digitsIn(odd).All() {
		if b.inPairs(b.places.minus(only(digit, odd))) {
			yield(&deduction{
				technique: "bug+1", pattern: only(digit, odd), remove: b.present(b.Digits.Without(digit), odd), needs: b.absent(b.Digits, b.Cells),
				why: func() string {
					return fmt.Sprintf("Without %d in %s, every empty cell would have two candidates and every digit two places in each unit, which never gives just one solution. So it is %[1]d.",
						digit, b.nameCells(odd, ""))
				},
			})
			return
		}
	}
}

func (b *Board) inPairs(m marks) bool {
	for _, unit := range b.Units {
		for _, at := range m {
			if n := at.And(unit.Cells).Count(); n != 0 && n != 2 {
				return false
			}
		}
	}
	return true
}
