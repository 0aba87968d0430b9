package solver

import "math/bits"

// searchCarefully is for sparse grids that hide a contradiction, in which search
// would try everything else first. Before each guess it tries every candidate in
// turn, drops those that fail, and guesses where failures have been most common.
func (s *searcher) searchCarefully(b *board, changed uint32) {
	var pairs [3]uint32
	for s.found < s.enough && b.propagate(changed, &pairs) && !s.record(b) && b.matchable() {
		changed = s.dropFailures(b)
		if changed != 0 {
			continue
		}
		i, cell := s.mostTroubled(b)
		trial := b.with(i, cell)
		changed = 1 << i
		s.searchCarefully(&trial, changed)
		s.trouble[i/9*27+cell]++
		b.places[i] &^= 1 << cell
	}
}

// dropFailures removes each candidate that leads straight to a contradiction,
// and returns the entries of places that it changed.
func (s *searcher) dropFailures(b *board) (changed uint32) {
	var pairs [3]uint32
	for i := range 27 {
		for cells := b.places[i] & b.open[i/9]; cells != 0; cells &= cells - 1 {
			cell := bits.TrailingZeros32(cells)
			if trial := b.with(i, cell); !trial.propagate(changed|1<<i, &pairs) {
				b.places[i] &^= 1 << cell
				changed |= 1 << i
				s.trouble[i/9*27+cell]++
			}
		}
	}
	return changed
}

// mostTroubled returns a candidate of the open cell with the most failures for its candidates.
func (s *searcher) mostTroubled(b *board) (entry, cell int) {
	best := 0.0
	for i, trouble := range s.trouble {
		if band := i / 27; b.open[band]>>(i%27)&1 != 0 {
			digits := b.candidates(i)
			if score := float64(1+trouble) / float64(bits.OnesCount32(digits)-1); score > best {
				best, entry, cell = score, 9*band+bits.TrailingZeros32(digits), i%27
			}
		}
	}
	return entry, cell
}

func (b *board) candidates(cell int) uint32 {
	return holders((*[9]uint32)(b.places[cell/27*9:]), cell%27)
}

// matchable reports whether every unit can give each of its cells a different digit.
func (b *board) matchable() bool {
	for unit := range 27 {
		var m matching
		for k := range m.choices {
			m.choices[k] = b.candidates(cellOf(unit/9, unit%9, k))
		}
		for k := range m.choices {
			m.tried = 0
			if !m.assign(k) {
				return false
			}
		}
	}
	return true
}

// matching pairs a unit's cells with digits, by augmenting paths.
type matching struct {
	choices [9]uint32
	owner   [9]int // of each digit: one more than its cell, or 0
	tried   uint32
}

func (m *matching) assign(k int) bool {
	for m.choices[k]&^m.tried != 0 {
		digit := bits.TrailingZeros32(m.choices[k] &^ m.tried)
		m.tried |= 1 << digit
		if m.owner[digit] == 0 || m.assign(m.owner[digit]-1) {
			m.owner[digit] = k + 1
			return true
		}
	}
	return false
}
