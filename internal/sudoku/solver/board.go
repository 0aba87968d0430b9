package solver

import (
	"math/bits"
	"sync"
)

// The fast solver keeps, for each digit and band, a 27-bit mask of the cells
// where that digit may go. A row and a box share a triad of three cells, and a
// digit takes one triad in each row and each box of a band:
//
//	x.x ... ...      x . .      x . .
//	.x. x.. ..x  ->  x x x  ->  . x x      the first row claims the first box
//	xx. .xx x..      x x x      . x x
//
// One look-up on the nine triads applies that rule, which covers hidden singles
// and locked candidates in rows and boxes.
const (
	bandMask  = 1<<27 - 1
	rowMask   = 1<<9 - 1
	everyRow  = 1 | 1<<9 | 1<<18 // times a set of columns, gives their cells
	firstBox  = 0b111 * everyRow
	allPlaces = 1<<27 - 1
)

// board is small enough to copy at every guess.
type board struct {
	places [32]uint32 // by 9*band + digit - 1; the spare ones let a mask stand in for bounds checks
	open   [4]uint32  // cells not yet filled, by band
}

var tables struct {
	once      sync.Once
	triads    [512]uint8  // a row's cells -> its triads that have any
	possible  [512]uint32 // a band's triads -> the cells of those that fit some arrangement
	elsewhere [512]uint32 // a band's columns -> the cells left to the other bands
	peers     [32]uint32  // a cell -> the others of its row and box
	next      [32]uint8   // an entry of places -> the same digit's in the next band
}

func buildTables() {
	arrangements := [6]int{0o124, 0o142, 0o214, 0o241, 0o412, 0o421}
	for i := range 512 {
		tables.elsewhere[i] = bandMask
		for box := range 3 {
			if columns := i & (7 << (3 * box)); columns != 0 {
				tables.triads[i] |= 1 << box
				if columns&(columns-1) == 0 {
					tables.elsewhere[i] &^= uint32(columns) * everyRow
				}
			}
		}
		for _, triads := range arrangements {
			for rest := uint(triads); i&triads == triads && rest != 0; rest &= rest - 1 {
				tables.possible[i] |= 7 << (3 * bits.TrailingZeros(rest))
			}
		}
	}
	for cell := range 27 {
		tables.peers[cell] = (rowMask<<(cell/9*9) | firstBox<<(cell%9/3*3)) &^ (1 << cell)
		tables.next[cell] = uint8((cell + 9) % 27)
	}
}

// load sets up the board, and reports false if a cell holds no digit from 0 to 9.
func (b *board) load(g *Grid) bool {
	for band := range 3 {
		var given, ruledOut [16]uint32
		var seen uint32
		for cell, digit := range g[27*band:][:27] {
			given[digit&15] |= 1 << cell
			ruledOut[digit&15] |= tables.peers[cell]
			seen |= 1 << min(digit, 10)
		}
		if seen>>10 != 0 {
			return false
		}
		b.open[band] = bandMask
		for digit := 1; digit <= 9; digit++ {
			b.places[9*band+digit-1] = (given[0] | given[digit]) &^ ruledOut[digit]
			if given[digit]&ruledOut[digit] != 0 {
				return false
			}
		}
	}
	return true
}

func (b *board) grid() (g Grid) {
	for i, cells := range b.places[:27] {
		for ; cells != 0; cells &= cells - 1 {
			g[i/9*27+bits.TrailingZeros32(cells)] = uint8(i%9 + 1)
		}
	}
	return g
}

// nonzero is 1 or 0, without a branch, for a mask of up to 31 bits.
func nonzero(mask uint32) uint32 { return -mask >> 31 }

// narrow applies the triad rule to the entries of places marked in changed, and
// to all that this changes in turn. It reports false on a contradiction.
func (b *board) narrow(changed uint32) bool {
	for changed != 0 {
		for sweep := changed; sweep != 0; sweep &= sweep - 1 {
			i := uint(bits.TrailingZeros32(sweep)) & 31
			m := b.places[i]
			m &= tables.possible[(uint(tables.triads[m&rowMask])|uint(tables.triads[m>>9&rowMask])<<3|uint(tables.triads[m>>18&rowMask])<<6)&511]
			if m == 0 {
				return false
			}
			allowed := tables.elsewhere[(m|m>>9|m>>18)&rowMask]
			j := uint(tables.next[i]) & 31
			k := uint(tables.next[j]) & 31
			changed |= nonzero(b.places[j]&^allowed)<<j | nonzero(b.places[k]&^allowed)<<k
			b.places[j] &= allowed
			b.places[k] &= allowed

			// No row is empty, so the subtraction borrows nothing from the next.
			extra := m & (m - everyRow)
			crowded := ((extra&(0xff*everyRow) + 0xff*everyRow) | extra) >> 8 & everyRow
			band := i * 57 >> 9 // i/9
			if filled := m &^ (crowded * rowMask) & b.open[band]; filled != 0 {
				b.open[band] &^= filled
				changed |= strike((*[9]uint32)(b.places[9*band:]), filled) << (9 * band & 31)
			}
			b.places[i] = m
			changed &^= 1 << i
		}
	}
	return true
}

// strike removes cells from every digit of a band, and returns the digits that had any.
func strike(p *[9]uint32, cells uint32) uint32 {
	had := nonzero(p[0]&cells) | nonzero(p[1]&cells)<<1 | nonzero(p[2]&cells)<<2 |
		nonzero(p[3]&cells)<<3 | nonzero(p[4]&cells)<<4 | nonzero(p[5]&cells)<<5 |
		nonzero(p[6]&cells)<<6 | nonzero(p[7]&cells)<<7 | nonzero(p[8]&cells)<<8
	p[0], p[1], p[2] = p[0]&^cells, p[1]&^cells, p[2]&^cells
	p[3], p[4], p[5] = p[3]&^cells, p[4]&^cells, p[5]&^cells
	p[6], p[7], p[8] = p[6]&^cells, p[7]&^cells, p[8]&^cells
	return had
}

// propagate fills all that singles and locked candidates can. It leaves in
// pairs the cells with two candidates, and reports false on a contradiction.
func (b *board) propagate(changed uint32, pairs *[3]uint32) bool {
	for changed != 0 {
		if !b.narrow(changed) {
			return false
		}
		changed = 0
		for band := range 3 {
			p := (*[9]uint32)(b.places[9*band:])
			var once, twice, thrice uint32
			for _, m := range p {
				thrice |= twice & m
				twice |= once & m
				once |= m
			}
			if once != bandMask {
				return false
			}
			pairs[band] = twice &^ thrice
			for singles := b.open[band] &^ twice; singles != 0; singles &= singles - 1 {
				cell := bits.TrailingZeros32(singles)
				digits := holders(p, cell)
				if digits == 0 {
					return false
				}
				p[bits.TrailingZeros32(digits)] &^= tables.peers[cell&31]
				changed |= digits << (9 * band)
			}
		}
		if changed == 0 {
			changed = b.claimColumns()
		}
	}
	return true
}

// claimColumns handles a column that only one band can give a digit: the rest
// of that box cannot have it. It returns the entries that it changed.
func (b *board) claimColumns() (changed uint32) {
	// Each band's columns lie side by side, as the rows of one mask.
	for digit := range 9 {
		p, q, r := b.places[digit], b.places[digit+9], b.places[digit+18]
		columns := (p|p>>9|p>>18)&rowMask | (q<<9|q|q>>9)&(rowMask<<9) | (r<<18|r<<9|r)&(rowMask<<18)
		sole := columns &^ (columns>>9 | columns>>18 | columns<<9 | columns<<18)
		lost := (sole | sole>>1 | sole>>2) & (0o111 * everyRow) * 7 & columns &^ sole
		if lost != 0 {
			for band := range 3 {
				cells := lost >> (9 * band) & rowMask * everyRow
				b.places[digit+9*band] &^= cells
				changed |= nonzero(cells) << (digit + 9*band)
			}
		}
	}
	return changed
}

// holders has bit d-1 set for each digit d that may go in a cell of a band.
func holders(p *[9]uint32, cell int) uint32 {
	c := uint(cell) & 31
	return p[0]>>c&1 | p[1]>>c&1<<1 | p[2]>>c&1<<2 | p[3]>>c&1<<3 | p[4]>>c&1<<4 |
		p[5]>>c&1<<5 | p[6]>>c&1<<6 | p[7]>>c&1<<7 | p[8]>>c&1<<8
}
