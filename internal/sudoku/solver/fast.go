package solver

import "math/bits"

// patience is the number of guesses after which the search starts again with
// more care. The hardest proper puzzles take a few hundred.
const patience = 2000

// Solve returns the number of solutions, stopping at 2, and the first of them.
func Solve(g *Grid) (solution Grid, count int) { return solve(g, 2) }

func solve(g *Grid, enough int) (Grid, int) {
	tables.once.Do(buildTables)
	var start board
	if !start.load(g) {
		return Grid{}, 0
	}
	s, b := searcher{enough: enough, guessesLeft: patience}, start
	s.search(&b, allPlaces)
	if s.guessesLeft < 0 {
		s = searcher{enough: enough, trouble: new([81]int)}
		s.searchCarefully(&start, allPlaces)
	}
	return s.solution, s.found
}

type searcher struct {
	solution      Grid
	found, enough int
	guessesLeft   int
	trouble       *[81]int // failures in each cell, for searchCarefully
}

// record notes the board if it is full, and reports whether it was.
func (s *searcher) record(b *board) bool {
	if b.open[0]|b.open[1]|b.open[2] != 0 {
		return false
	}
	s.found++
	if s.found == 1 {
		s.solution = b.grid()
	}
	return true
}

// search tries a digit in a cell on a copy of the board, then goes on without it.
func (s *searcher) search(b *board, changed uint32) {
	var pairs [3]uint32
	var trial board // declared in the loop, it would be moved to the heap
	for s.found < s.enough && b.propagate(changed, &pairs) && !s.record(b) {
		s.guessesLeft--
		if s.guessesLeft < 0 {
			return
		}
		i, cell := b.choose(&pairs)
		trial = b.with(i, cell)
		changed = 1 << i
		s.search(&trial, changed)
		b.places[i] &^= 1 << cell
	}
}

// with returns the board with the digit of an entry of places put in a cell, not yet propagated.
func (b *board) with(entry, cell int) board {
	trial := *b
	trial.places[entry&31] &^= tables.peers[cell&31]
	return trial
}

// choose returns an entry of places, and the cell of it to guess: of those with
// the fewest candidates, the one that sees most open cells.
func (b *board) choose(pairs *[3]uint32) (entry, cell int) {
	from := pairs
	if pairs[0]|pairs[1]|pairs[2] == 0 {
		from = b.tightestCells()
	}
	best, bestBand := -1, 0
	for band, cells := range from {
		along, next, last := b.open[band], b.open[(band+1)%3], b.open[(band+2)%3]
		for ; cells != 0; cells &= cells - 1 {
			c := bits.TrailingZeros32(cells)
			column := uint32(everyRow) << (c % 9)
			score := bits.OnesCount32(along&tables.peers[c&31]) + bits.OnesCount32(next&column|last&column<<1)
			if score > best {
				best, bestBand, cell = score, band, c
			}
		}
	}
	return 9*bestBand + bits.TrailingZeros32(holders((*[9]uint32)(b.places[9*bestBand:]), cell)), cell
}

// tightestCells returns the open cells with the fewest candidates.
func (b *board) tightestCells() *[3]uint32 {
	var more [10][3]uint32 // cells with more than n candidates
	for i, m := range b.places[:27] {
		for n := i % 9; n > 0; n-- {
			more[n][i/9] |= more[n-1][i/9] & m
		}
		more[0][i/9] |= m
	}
	n := 2
	for more[n] == more[1] {
		n++
	}
	return &[3]uint32{more[1][0] &^ more[n][0], more[1][1] &^ more[n][1], more[1][2] &^ more[n][2]}
}
