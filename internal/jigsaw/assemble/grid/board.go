package grid

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
)

// steps leads to the neighbouring cell in each direction: up, right, down, left.
var steps = [4]image.Point{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}

// seat is where a piece lies in its group. Side k faces direction k+Turn.
type seat struct {
	Cell image.Point // column and row
	Turn int         // quarter turns clockwise, 0 to 3
}

// Then returns the seat after its group is turned about the origin and shifted, as move says.
func (p seat) Then(move seat) seat {
	for range move.Turn {
		p.Cell = image.Pt(-p.Cell.Y, p.Cell.X)
	}
	return seat{p.Cell.Add(move.Cell), (p.Turn + move.Turn) & 3}
}

// group is pieces that are joined.
type group struct {
	pieces []int
	cells  map[image.Point]int
	reach  [4]int     // furthest cell in each direction
	flats  [4]float64 // how many flat sides face that way from there
}

// board is the pieces, in groups. Each starts in a group of its own.
type board struct {
	evidence bound
	places   []seat
	across   []match.Side // the side that lies against each, or noSide
	owner    []int        // the group of each piece
	slack    float64      // log odds by which a fit may be less likely than none, and still be made
	closing  float64      // log odds for each further seam of a merger, once so few sides are open that each must find its mate
	groups   []*group     // nil once merged into another
}

const noSide = match.Side(-1)

// newBoard returns a board of loose pieces.
func newBoard(evidence bound) *board {
	n := evidence.Len()
	b := &board{evidence: evidence, places: make([]seat, n), across: slices.Repeat([]match.Side{noSide}, 4*n), owner: make([]int, n), groups: make([]*group, n)}
	for i := range n {
		b.groups[i] = &group{cells: map[image.Point]int{}}
		b.put(i, i, seat{})
	}
	return b
}

func (b *board) put(piece, into int, place seat) {
	g := b.groups[into]
	b.places[piece], b.owner[piece] = place, into
	g.pieces, g.cells[place.Cell] = append(g.pieces, piece), piece
	for way, step := range steps {
		far := place.Cell.X*step.X + place.Cell.Y*step.Y
		if far > g.reach[way] {
			g.reach[way], g.flats[way] = far, 0
		}
		if far == g.reach[way] {
			g.flats[way] += b.evidence.Flatness(b.Facing(piece, way))
		}
	}
}

// Group returns the pieces joined to a piece, itself included. The slice must not be changed.
func (b *board) Group(piece int) []int { return b.groups[b.owner[piece]].pieces }

// Together reports whether two pieces are in one group.
func (b *board) Together(p, q int) bool { return b.owner[p] == b.owner[q] }

// Facing returns the side of a piece that faces in a direction.
func (b *board) Facing(piece, way int) match.Side {
	return match.SideOf(piece, way-b.places[piece].Turn)
}

// Beyond returns the cell that a side faces, and the direction in which it does.
func (b *board) Beyond(s match.Side) (image.Point, int) {
	place := b.places[s.Piece()]
	way := (s.Index() + place.Turn) & 3
	return place.Cell.Add(steps[way]), way
}

// Across returns the side that lies against s, if any does.
func (b *board) Across(s match.Side) (match.Side, bool) { return b.across[s], b.across[s] != noSide }

// Seams returns every pair of sides that lie against each other.
func (b *board) Seams() []match.Pair {
	var seams []match.Pair
	for s := range match.Side(4 * len(b.places)) {
		if other, ok := b.Across(s); ok && s < other {
			seams = append(seams, match.Pair{A: s, B: other})
		}
	}
	return seams
}

// merger is one way to join two groups. It is the same whichever of their seams it was found by.
type merger struct {
	into, from int
	move       seat
}

// merger returns the way to lay two sides together, moving the smaller group.
func (b *board) merger(pair match.Pair) merger {
	fixed, loose := pair.A, pair.B
	into, from := b.owner[fixed.Piece()], b.owner[loose.Piece()]
	if n, m := len(b.groups[into].pieces), len(b.groups[from].pieces); n < m || n == m && into > from {
		fixed, loose, into, from = loose, fixed, from, into
	}
	cell, way := b.Beyond(fixed)
	move := seat{Turn: (way + 2 - loose.Index() - b.places[loose.Piece()].Turn) & 3}
	move.Cell = cell.Sub(b.places[loose.Piece()].Then(move).Cell)
	return merger{into, from, move}
}

// contacts returns the seams that a merger would make, and false if two pieces would share a cell.
func (b *board) contacts(m merger) ([]match.Pair, bool) {
	if m.into == m.from {
		return nil, false
	}
	into := b.groups[m.into]
	var seams []match.Pair
	for _, piece := range b.groups[m.from].pieces {
		place := b.places[piece].Then(m.move)
		if _, taken := into.cells[place.Cell]; taken {
			return nil, false
		}
		for way, step := range steps {
			if other, ok := into.cells[place.Cell.Add(step)]; ok {
				seams = append(seams, match.Pair{A: b.Facing(other, way+2), B: match.SideOf(piece, way-place.Turn)})
			}
		}
	}
	return seams, true
}

// Join lays two sides together, and reports false if that cannot be done.
func (b *board) Join(pair match.Pair) bool {
	if other, ok := b.Across(pair.A); ok {
		return other == pair.B
	}
	m := b.merger(pair)
	seams, ok := b.contacts(m)
	if !ok {
		return false
	}
	for _, seam := range seams {
		b.across[seam.A], b.across[seam.B] = seam.B, seam.A
	}
	for _, piece := range b.groups[m.from].pieces {
		b.put(piece, m.into, b.places[piece].Then(m.move))
	}
	b.groups[m.from] = nil
	return true
}

// weigh returns the log odds of a merger, over all the seams it would make, and those seams.
func (b *board) weigh(m merger) (float64, []match.Pair) {
	seams, ok := b.contacts(m)
	if !ok {
		return math.Inf(-1), nil
	}
	odds := b.trespass(m) + b.closing*float64(len(seams)-1)
	for _, seam := range seams {
		odds += b.evidence.Odds(seam.A, seam.B)
	}
	// A damaged edge also keeps its rings from closing, which must not count twice against the last pieces.
	if len(seams) > 1 && odds > 0 && b.closing == 0 {
		odds += b.closures(seams)
	}
	return odds, seams
}

// trespass is the log odds against a merger that puts pieces beyond the puzzle's border.
func (b *board) trespass(m merger) float64 {
	const perFlat, most = -5, 4 // log odds for each flat side that marks the border, and how many count
	into, from, flats := b.groups[m.into], b.groups[m.from], 0.0
	for way, step := range steps {
		old := (way - m.move.Turn) & 3
		switch reach := from.reach[old] + m.move.Cell.X*step.X + m.move.Cell.Y*step.Y; {
		case reach > into.reach[way]:
			flats += min(into.flats[way], most)
		case reach < into.reach[way]:
			flats += min(from.flats[old], most)
		}
	}
	return perFlat * flats
}

// closures is the log odds against new seams whose pieces meet on paper but not on the table.
func (b *board) closures(seams []match.Pair) float64 {
	fresh := make(map[match.Side]match.Side, 2*len(seams))
	for _, seam := range seams {
		fresh[seam.A], fresh[seam.B] = seam.B, seam.A
	}
	across := func(s match.Side) (match.Side, bool) {
		if other, ok := fresh[s]; ok {
			return other, true
		}
		return b.Across(s)
	}
	odds := 0.0
	for _, seam := range seams {
		// A ring crosses from one group to the other exactly once, so each is met once.
		if ring, ok := ringFrom(seam.A, across); ok {
			odds += b.evidence.Closure(ring)
		}
	}
	return odds
}

// ringFrom walks round the corner at the start of a side, and returns the four seams that meet there.
func ringFrom(s match.Side, across func(match.Side) (match.Side, bool)) (ring [4]match.Pair, ok bool) {
	for k := range ring {
		other, ok := across(s)
		if !ok {
			return ring, false
		}
		ring[k], s = match.Pair{A: s, B: other}, other.Next(1)
	}
	return ring, s == ring[0].A
}
