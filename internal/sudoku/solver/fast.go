package solver

import "math/bits"

// quickGuesses is the number of guesses after which the search starts again with
// more care. The hardest proper puzzles take a few hundred.
const quickGuesses = 2000

// solveClassic returns the first solution, and counts them up to enough.
func solveClassic(g *Grid, enough int) (Grid, int) {
	var start board
	if !start.load(g) {
		return Grid{}, 0
	}
	s := searcher{enough: enough, guessesLeft: quickGuesses}
	s.search(&start) // which only propagates it
	if s.guessesLeft < 0 {
		s = searcher{enough: enough, failures: new([81]int)}
		s.searchCarefully(&start)
	}
	return s.solution, s.found
}

type searcher struct {
	solution      Grid
	found, enough int
	guessesLeft   int
	failures      *[81]int // in each cell, for searchCarefully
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

// search is depth first. It tries each candidate of one cell on a copy of the board.
func (s *searcher) search(b *board) {
	if !b.propagate() || s.record(b) {
		return
	}
	s.guessesLeft--
	at := b.choose()
	var trial board // declared in the loop, it would be moved to the heap
	for digits := b.candidates(at); digits != 0 && s.found < s.enough && s.guessesLeft >= 0; digits &= digits - 1 {
		trial.places = b.places
		trial.place(bits.TrailingZeros32(digits), at)
		s.search(&trial)
	}
}

// peers is what a cell sees: its row and box in its own band, and its column in the others.
var peers = func() (peers [32]struct{ along, column uint32 }) {
	for bit := range 3 * rowBits {
		row, column := bit/rowBits, bit%rowBits
		peers[bit].along, peers[bit].column = firstRow<<(row*rowBits)|firstBox<<(column/3*3), everyRow<<column
	}
	return peers
}()

// choose returns the cell to guess: of those with the fewest candidates, the one that sees most open cells.
func (b *board) choose() spot {
	from := &b.pairs
	if from[0]|from[1]|from[2] == 0 {
		from = b.tightestCells()
	}
	best := 0 // the score, then the band and bit, so that choosing takes no branch
	for band, cells := range from[:3] {
		own, next, last := b.open[band], b.open[(band+1)%3], b.open[(band+2)%3]
		for ; cells != 0; cells &= cells - 1 {
			bit := bits.TrailingZeros32(cells)
			sees := peers[bit&31]
			score := bits.OnesCount32(own&sees.along) + bits.OnesCount32(next&sees.column|last&sees.column<<1)
			best = max(best, score<<7|band<<5|bit)
		}
	}
	return spot{best >> 5 & 3, best & 31}
}

// tightestCells returns the open cells with the fewest candidates.
func (b *board) tightestCells() *bands {
	var more [10]bands // cells with more than n candidates
	for digit, places := range b.places[:9] {
		for band, cells := range places {
			for n := digit; n > 0; n-- {
				more[n][band] |= more[n-1][band] & cells
			}
			more[0][band] |= cells
		}
	}
	n := 2
	for more[n] == more[1] {
		n++
	}
	return &bands{more[1][0] &^ more[n][0], more[1][1] &^ more[n][1], more[1][2] &^ more[n][2]}
}
