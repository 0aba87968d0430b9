package rules

import (
	"iter"
	"math/bits"
)

// Cells is a set of cells.
type Cells struct{ low, high uint64 }

// Of returns the set of some cells.
func Of(cells ...int) (s Cells) {
	for _, cell := range cells {
		s = s.With(cell)
	}
	return s
}

// With returns s and one more cell. A shift by 64 or more gives zero, so each half takes only its own.
func (s Cells) With(cell int) Cells {
	return Cells{s.low | 1<<uint(cell), s.high | 1<<uint(cell-64)}
}

// Without returns s but for one cell.
func (s Cells) Without(cell int) Cells { return s.Minus(Cells{}.With(cell)) }

// And returns the cells in both sets.
func (s Cells) And(t Cells) Cells { return Cells{s.low & t.low, s.high & t.high} }

// Or returns the cells in either set.
func (s Cells) Or(t Cells) Cells { return Cells{s.low | t.low, s.high | t.high} }

// Minus returns the cells of s that are not in t.
func (s Cells) Minus(t Cells) Cells { return Cells{s.low &^ t.low, s.high &^ t.high} }

// Empty reports whether there is no cell.
func (s Cells) Empty() bool { return s.low|s.high == 0 }

// Has reports whether a cell is in the set.
func (s Cells) Has(cell int) bool { return s.Meets(Cells{}.With(cell)) }

// Meets reports whether the sets share a cell.
func (s Cells) Meets(t Cells) bool { return !s.And(t).Empty() }

// Within reports whether t has every cell of s.
func (s Cells) Within(t Cells) bool { return s.Minus(t).Empty() }

// Count returns the number of cells.
func (s Cells) Count() int { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

// First returns the lowest cell of a set that is not empty.
func (s Cells) First() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

// All yields the cells in order.
func (s Cells) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := s; !rest.Empty(); {
			cell := rest.First()
			if !yield(cell) {
				return
			}
			rest = rest.Without(cell)
		}
	}
}

// Digits is a set of digits, with bit d for the digit d.
type Digits uint16

// Has reports whether a digit is in the set.
func (d Digits) Has(digit int) bool { return d>>digit&1 != 0 }

// Without returns d but for one digit.
func (d Digits) Without(digit int) Digits { return d &^ (1 << digit) }

// Count returns the number of digits.
func (d Digits) Count() int { return bits.OnesCount16(uint16(d)) }

// First returns the lowest digit of a set that is not empty.
func (d Digits) First() int { return bits.TrailingZeros16(uint16(d)) }

// All yields the digits in order.
func (d Digits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for rest := d; rest != 0; rest &= rest - 1 {
			if !yield(rest.First()) {
				return
			}
		}
	}
}
