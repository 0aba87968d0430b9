// Package logic solves sudoku as a person does, one named step at a time.
//
// A candidate is a digit that an empty cell may still take. Two cells see each
// other if they share a unit. Only singles place a digit: every other technique
// removes candidates. Each step records which absent candidates it relies on,
// so that the steps that a conclusion does not need can be left out.
package logic

import (
	"iter"

	"puzzler/internal/sudoku/rules"
)

type (
	cells  = rules.Cells
	digits = rules.Digits
)

// marks is a set of candidates, as the cells of each digit.
type marks [10]cells

// marksOf returns each of some digits in each of some cells.
func marksOf(ds digits, in cells) (m marks) {
	for digit := range ds.All() {
		m[digit] = in
	}
	return m
}

func only(digit int, in cells) (m marks) {
	m[digit] = in
	return m
}

func (m marks) or(other marks) marks {
	for digit := range m {
		m[digit] = m[digit].Or(other[digit])
	}
	return m
}

func (m marks) minus(other marks) marks {
	for digit := range m {
		m[digit] = m[digit].Minus(other[digit])
	}
	return m
}

func (m marks) and(other marks) marks { return m.minus(m.minus(other)) }

func (m marks) empty() bool { return m == marks{} }

func (m marks) cells() (all cells) {
	for _, in := range m {
		all = all.Or(in)
	}
	return all
}

// Board is a grid with its candidates.
type Board struct {
	*rules.Rules
	grid, solution rules.Grid
	open           cells
	places         marks
	options        rules.Candidates // the same candidates, by cell
	// unique says that the digits alone allow one solution, as unique rectangles assume.
	unique bool
}

// NewBoard starts from the candidates given, less those that the digits rule
// out. A cell whose candidates lack its solution starts afresh.
func NewBoard(r *rules.Rules, grid, solution *rules.Grid, candidates *rules.Candidates, unique bool) *Board {
	b := &Board{Rules: r, solution: *solution, open: r.Cells, places: marksOf(r.Digits, r.Cells), unique: unique}
	for cell := range r.Cells.All() {
		b.options[cell] = r.Digits
		if candidates[cell].Has(int(solution[cell])) {
			b.remove(marksOf(r.Digits&^candidates[cell], rules.Of(cell)))
		}
	}
	for cell := range r.Cells.All() {
		if grid[cell] != 0 {
			b.place(cell, int(grid[cell]))
		}
	}
	return b
}

// Candidates returns what each empty cell may still take.
func (b *Board) Candidates() rules.Candidates { return b.options }

func (b *Board) remove(m marks) {
	for digit, from := range m {
		for cell := range from.And(b.places[digit]).All() {
			b.options[cell] = b.options[cell].Without(digit)
		}
		b.places[digit] = b.places[digit].Minus(from)
	}
}

// ruledOutBy returns the candidates that go when a digit is placed, itself among them.
func (b *Board) ruledOutBy(cell, digit int) marks {
	m := marksOf(b.Digits, rules.Of(cell))
	m[digit] = m[digit].Or(b.Peers[cell])
	return m
}

func (b *Board) place(cell, digit int) {
	b.remove(b.ruledOutBy(cell, digit))
	b.grid[cell], b.open = uint8(digit), b.open.Without(cell)
}

// holding returns the empty cells that have n candidates.
func (b *Board) holding(n int) (found cells) {
	for cell := range b.open.All() {
		if b.options[cell].Count() == n {
			found = found.With(cell)
		}
	}
	return found
}

// digitsIn returns the candidates that some cells have between them.
func (b *Board) digitsIn(in cells) (found digits) {
	for cell := range in.All() {
		found |= b.options[cell]
	}
	return found
}

// absent returns what some cells cannot hold of some digits.
func (b *Board) absent(ds digits, in cells) marks { return marksOf(ds, in).minus(b.places) }

// present returns the candidates that some cells have of some digits.
func (b *Board) present(ds digits, in cells) marks { return marksOf(ds, in).and(b.places) }

// subsets yields each choice of n items whose union has at most limit bits: the
// items' indices as bits, and that union. Items with no bits are passed over.
func subsets(items []digits, n, limit int) iter.Seq2[digits, digits] {
	return func(yield func(chosen, union digits) bool) {
		var extend func(from int, chosen, union digits) bool
		extend = func(from int, chosen, union digits) bool {
			if chosen.Count() == n {
				return yield(chosen, union)
			}
			for i := from; i < len(items); i++ {
				if items[i] != 0 && (union|items[i]).Count() <= limit && !extend(i+1, chosen|1<<i, union|items[i]) {
					return false
				}
			}
			return true
		}
		extend(0, 0, 0)
	}
}

// cellSubsets yields each choice of n of some cells of a unit that have at most limit candidates between them.
func (b *Board) cellSubsets(among cells, n, limit int) iter.Seq2[cells, digits] {
	return func(yield func(cells, digits) bool) {
		var members [rules.Largest]int
		var options [rules.Largest]digits
		count := 0
		for cell := range among.And(b.open).All() {
			members[count], options[count] = cell, b.options[cell]
			count++
		}
		for chosen, union := range subsets(options[:count], n, limit) {
			var in cells
			for i := range chosen.All() {
				in = in.With(members[i])
			}
			if !yield(in, union) {
				return
			}
		}
	}
}
