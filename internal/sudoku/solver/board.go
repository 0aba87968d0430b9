package solver

// The fast solver keeps, for each digit and band, a mask of the cells where
// that digit may go. Each of the band's rows takes nine bits, and a tenth that
// stays clear to catch carries, so that sums work on all three rows at once.
const (
	rowBits  = 10
	firstRow = 1<<9 - 1
	everyRow = 1 | 1<<rowBits | 1<<(2*rowBits) // times a set of columns, gives their cells
	bandMask = firstRow * everyRow
	carries  = everyRow << 9
	firstBox = 0b111 * everyRow
)

// bands is a set of cells. The fourth mask is empty, and pads it to a vector.
type bands [4]uint32

// board is small enough to copy at every guess. The kernels know its layout.
type board struct {
	places [10]bands // by digit - 1; the last is padding
	// What the last sweep found:
	filled bands // cells that are some digit's only place in their row
	open   bands // cells with several candidates
	pairs  bands // cells with just two
}

// spot is a cell, as its band and its bit there.
type spot struct{ band, bit int }

func spotOf(cell int) spot { return spot{cell / 27, cell%27 + cell%27/9} }

func (s spot) cell() int { return 27*s.band + s.bit - s.bit/rowBits }

// load sets up the board, and reports false if a cell holds no digit from 0 to 9.
func (b *board) load(g *Grid) bool {
	var given [16]bands
	var highest uint8
	for bit, cell := 0, 0; cell < 27; cell++ {
		top, middle, bottom := g[cell], g[cell+27], g[cell+54]
		given[top&15][0] |= 1 << bit
		given[middle&15][1] |= 1 << bit
		given[bottom&15][2] |= 1 << bit
		highest = max(highest, top, middle, bottom)
		bit += 1 + int(carries>>(bit+1)&1)
	}
	empty := &given[0]
	for digit := range 9 {
		cells := &given[digit+1]
		b.places[digit] = bands{cells[0] | empty[0], cells[1] | empty[1], cells[2] | empty[2]}
	}
	return highest <= 9
}

// columnOf is the place of a row's one cell. On AMD processors a look-up is much faster than counting zeros.
var columnOf = [firstRow + 1]uint8{1 << 1: 1, 1 << 2: 2, 1 << 3: 3, 1 << 4: 4, 1 << 5: 5, 1 << 6: 6, 1 << 7: 7, 1 << 8: 8}

// grid returns the digits of a full board.
func (b *board) grid() (g Grid) {
	for band := range 3 {
		rows := g[27*band:][:27]
		for digit := range uint8(9) {
			cells := b.places[digit][band]
			rows[columnOf[cells&firstRow]] = digit + 1
			rows[9+columnOf[cells>>rowBits&firstRow]] = digit + 1
			rows[18+columnOf[cells>>(2*rowBits)&firstRow]] = digit + 1
		}
	}
	return g
}

// candidates has bit d-1 set for each digit d that may go in a cell.
func (b *board) candidates(at spot) (digits uint32) {
	for digit := 8; digit >= 0; digit-- {
		digits = digits<<1 | b.places[digit][at.band&3]>>(at.bit&31)&1
	}
	return digits
}

// place leaves a digit, counted from 0, no other cell in a row. Propagation does the rest.
func (b *board) place(digit int, at spot) {
	b.places[digit][at.band] &^= firstRow<<(at.bit/rowBits*rowBits) ^ 1<<at.bit
}

// propagate fills all that singles and locked candidates can, and reports false on a contradiction.
func (b *board) propagate() bool {
	sweep(b)
	return b.isConsistent()
}

// isConsistent reports whether, after the sweeps, each cell is either filled or open, and each digit has places.
func (b *board) isConsistent() bool {
	if (b.filled[0]^b.open[0])&(b.filled[1]^b.open[1])&(b.filled[2]^b.open[2]) != bandMask {
		return false
	}
	for digit := range 9 {
		if b.places[digit][0] == 0 {
			return false
		}
	}
	return true
}
