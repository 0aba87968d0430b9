package solver

import "math/bits"

// searchCarefully is for sparse grids that hide a contradiction, in which search
// would try everything else first. Before each guess it tries every candidate in
// turn, drops those that fail, and guesses where failures have been most common.
func (s *searcher) searchCarefully(b *board) {
	for s.found < s.enough && b.propagate() && !s.record(b) && b.matchable() {
		if s.dropFailures(b) {
			continue
		}
		at := s.mostFailed(b)
		trial, digit := *b, bits.TrailingZeros32(b.candidates(at))
		trial.place(digit, at)
		s.searchCarefully(&trial)
		s.drop(b, digit, at)
	}
}

func (s *searcher) drop(b *board, digit int, at spot) {
	b.places[digit][at.band] &^= 1 << at.bit
	s.failures[at.cell()]++
}

// dropFailures is failed-literal probing: it removes each candidate that leads straight to a contradiction,
// and reports whether any did.
func (s *searcher) dropFailures(b *board) (dropped bool) {
	for band := range 3 {
		for digit := range 9 {
			for cells := b.places[digit][band] & b.open[band]; cells != 0; cells &= cells - 1 {
				trial, at := *b, spot{band, bits.TrailingZeros32(cells)}
				trial.place(digit, at)
				if !trial.propagate() {
					s.drop(b, digit, at)
					dropped = true
				}
			}
		}
	}
	return dropped
}

// mostFailed returns the open cell with the most failures for its candidates.
func (s *searcher) mostFailed(b *board) (best spot) {
	most := 0.0
	for cell, failures := range s.failures {
		at := spotOf(cell)
		choices := bits.OnesCount32(b.candidates(at))
		if score := float64(1+failures) / float64(choices-1); choices > 1 && score > most {
			most, best = score, at
		}
	}
	return best
}

// matchable reports whether every unit can give each of its cells a different digit.
func (b *board) matchable() bool {
	for unit := range 27 {
		var m matching
		for k := range m.choices {
			m.choices[k] = b.candidates(spotOf(cellOf(unit/9, unit%9, k)))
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
