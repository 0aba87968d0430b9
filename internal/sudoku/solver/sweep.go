package solver

//go:generate go run gen.go

// sweepGo applies each rule to the whole board, until nothing changes or a cell
// has no digit or two. It has no branch that depends on one digit or cell, so
// the kernels that gen.go writes do just the same to several digits at once.
func sweepGo(b *board) {
	for {
		before := b.places
		for digit := range 9 {
			b.places[digit].lockCandidates()
		}
		var broken uint32
		for band := range 3 {
			broken |= b.fillSingles(band)
		}
		if broken != 0 || b.places == before {
			return
		}
	}
}

// lockCandidates narrows one digit's places. A row and a box share a triad of
// three cells, and the digit takes one triad in each row and each box of a band:
//
//	x.x ... ...      x . .      x . .
//	.x. x.. ..x  ->  x x x  ->  . x x      the first row claims the first box
//	xx. .xx x..      x x x      . x x
//
// So a triad stays only if the other two rows can share out the other two
// boxes. The same holds for the columns and boxes of a stack. That covers
// locked candidates, and hidden singles in every unit.
func (p *bands) lockCandidates() {
	const firstOfTriads = 0b001_001_001 * everyRow
	var columns, turned [3]uint32
	for band, cells := range p[:3] {
		triads := (cells | cells>>1 | cells>>2) & firstOfTriads
		below := nextRow(triads)
		fitting := nextRow(nextBox(triads&nextBox(below)|below&nextBox(triads))) & firstOfTriads
		cells &= fitting * 0b111
		p[band], columns[band] = cells, cells|cells>>rowBits|cells>>(2*rowBits)
		turned[band] = nextColumn(columns[band])
	}
	p[0] &= nextColumn(columns[1]&turned[2]|turned[1]&columns[2]) * everyRow
	p[1] &= nextColumn(columns[2]&turned[0]|turned[2]&columns[0]) * everyRow
	p[2] &= nextColumn(columns[0]&turned[1]|turned[0]&columns[1]) * everyRow
}

// nextRow and nextBox give each triad the bit of the next, round the band.
// What they spill falls on no triad's first bit.
func nextRow(triads uint32) uint32 { return triads>>rowBits | triads<<(2*rowBits) }
func nextBox(triads uint32) uint32 { return triads>>3 | triads<<6 }

// nextColumn gives each column of the first row the bit of the next, round its stack.
func nextColumn(columns uint32) uint32 { return columns>>1&0b011_011_011 | columns<<2&0b100_100_100 }

// wholeRows returns the rows that have any of the cells.
func wholeRows(cells uint32) uint32 {
	carried := (cells + bandMask) & carries
	return carried - carried>>9
}

// fillSingles gives a cell to the digit that has no other in its row, and takes the rest
// of the row from a digit that is alone in a cell. It returns the cells with no digit or two.
func (b *board) fillSingles(band int) (broken uint32) {
	var crowded [9]uint32 // rows with several places
	var filled, once, twice, thrice uint32
	for digit := range crowded {
		cells := b.places[digit][band]
		crowded[digit] = wholeRows(cells & (cells - everyRow))
		filled |= cells &^ crowded[digit]
	}
	for digit := range crowded {
		cells := b.places[digit][band] &^ (filled & crowded[digit])
		b.places[digit][band] = cells
		once, twice, thrice = once|cells, twice|once&cells, thrice|twice&cells
	}
	for digit := range crowded {
		cells := &b.places[digit][band]
		*cells &^= wholeRows(*cells&^twice) & twice
	}
	b.filled[band], b.open[band], b.pairs[band] = filled, twice, twice^thrice
	return once ^ bandMask | filled&twice
}
