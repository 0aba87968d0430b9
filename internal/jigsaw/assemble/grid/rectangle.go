package grid

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
)

// A small puzzle of which no piece is lost can be solved from weak seams, as a person would: the count of flat sides
// gives the rectangle, every cell must be filled, and so even a poor fit must be right if no other is left.

const (
	mostInRectangle = 128                 // pieces
	mostStrays      = 3                   // things among them that may be no piece of the puzzle
	noneLost        = 1.5                 // log odds that each piece gains, on average, as the choices dwindle while the rectangle fills
	offBorder       = match.WorstOdds / 2 // log odds of a side on the border that does not look flat: its outline may be spoilt
)

// orWhole returns the best filling of the rectangle if that is about as likely as the board, and otherwise the board.
func (b *board) orWhole(ctx context.Context, evidence source, said facts) (*board, error) {
	if evidence.Len() > mostInRectangle || b.whole() && b.weakestSeam() > 0 {
		return b, nil
	}
	shapes, toBeat := b.rectangles(), b.Worth()
	if len(shapes) == 0 {
		return b, nil
	}
	gain := noneLost * float64(evidence.Len())
	if !b.whole() {
		toBeat -= gain
	}
	f := newFiller(b.evidence)
	fill := func(shape [2]int, width int) *board {
		return said.bindWith(evidence, f.fill(ctx, shape[0], shape[1], width))
	}
	// A narrow search tells which shape is worth a wide one.
	const narrow, wide = 100, 4000
	likeliest, most := shapes[0], math.Inf(-1)
	for _, shape := range shapes {
		worth := fill(shape, narrow).Worth()
		if worth > most {
			likeliest, most = shape, worth
		}
	}
	if most > toBeat-gain {
		filled := fill(likeliest, wide)
		if filled.Worth() > toBeat+rounding && !filled.holdsStray() && !filled.split() {
			b = filled
		}
	}
	return b, ctx.Err()
}

// holdsStray reports a piece that fits on no side, while others are left over: its place may be that of a lost one.
func (b *board) holdsStray() bool {
	return slices.ContainsFunc(b.allPieces(), func(piece int) bool {
		size := len(b.Group(piece))
		return size > 1 && size < len(b.places) && b.strongest(piece) < 0
	})
}

func (b *board) weakestSeam() float64 {
	least := math.Inf(1)
	for piece := range b.places {
		least = min(least, b.weakest(piece))
	}
	return least
}

// rectangles returns the rows and columns, no more of those than rows, that suit the counts of pieces and of flat sides.
func (b *board) rectangles() (shapes [][2]int) {
	const miscounted = 4 // flat sides
	flats := 0
	for s := range match.Side(4 * len(b.places)) {
		if b.evidence.Flatness(s) > 0.5 {
			flats++
		}
	}
	for cols := 2; cols*cols <= len(b.places); cols++ {
		rows := len(b.places) / cols
		if spare := flats - 2*(rows+cols); len(b.places)%cols <= mostStrays && spare >= -miscounted && spare <= miscounted+len(b.places)%cols {
			shapes = append(shapes, [2]int{rows, cols})
		}
	}
	return shapes
}

// filler holds what each seam and each side on the border costs, in log odds short of the best that its sides could do.
// Costs, unlike odds, do not favour a start that uses up the pieces which fit anywhere.
type filler struct {
	seam   []costs // of lying against each side
	border costs
}

// costs holds one for each side, none of them negative.
type costs struct {
	of       []float32
	cheapest []match.Side // all the sides, in that order
}

// newCosts returns how far the odds of each side fall short of its best, and of that of what it lies against.
func newCosts(odds, best []float32, against float32) costs {
	c := costs{make([]float32, len(odds)), make([]match.Side, len(odds))}
	for s := range odds {
		c.of[s], c.cheapest[s] = max(against+best[s]-odds[s], 0), match.Side(s)
	}
	slices.SortFunc(c.cheapest, func(s, t match.Side) int { return cmp.Compare(c.of[s], c.of[t]) })
	return c
}

func newFiller(evidence bound) *filler {
	const (
		refused     = 5 * match.WorstOdds // by a person
		clearlyFlat = 0.9
		clashing    = 0.35 // sizes: two tabs or two holes are deeper than this together, and need no fit to rule them out
	)
	sides := 4 * evidence.Len()
	depth := make([]float64, sides)
	for s := range match.Side(sides) {
		depth[s] = evidence.Depth(s)
	}
	seam, border, best := make([][]float32, sides), make([]float32, sides), make([]float32, sides)
	for s := range match.Side(sides) {
		seam[s], border[s] = slices.Repeat([]float32{match.WorstOdds}, sides), float32(offBorder*(1-evidence.Flatness(s)))
		for t := range match.Side(sides) {
			possible := math.Abs(depth[s]+depth[t]) < clashing || evidence.given(match.Pair{A: s, B: t}) || evidence.refused(s, t)
			if possible && s.Piece() != t.Piece() && max(evidence.Flatness(s), evidence.Flatness(t)) < clearlyFlat {
				seam[s][t] = float32(max(evidence.Odds(s, t), refused))
			}
		}
		best[s] = max(slices.Max(seam[s])/2, border[s])
	}
	f := &filler{border: newCosts(border, best, 0)}
	for s, odds := range seam {
		f.seam = append(f.seam, newCosts(odds, best, best[s]))
	}
	return f
}

// filling is the cells so far, in reading order: the last, and the filling before it.
type filling struct {
	before *filling
	top    match.Side // of the piece in the last cell
	cost   float32
	used   [mostInRectangle / 64]uint64
}

// back returns the top side of the piece so many cells before the next.
func (g *filling) back(cells int) match.Side {
	for range cells - 1 {
		g = g.before
	}
	return g.top
}

// fill returns the seams of the cheapest filling that a beam search of some width finds. It hurries once the context ends.
func (f *filler) fill(ctx context.Context, rows, cols, width int) (seams []match.Pair) {
	beam := []filling{{}}
	for cell := range rows * cols {
		if ctx.Err() != nil {
			width = 1
		}
		beam = f.extend(beam, cell/cols, cell%cols, rows, cols, width)
	}
	for g, cell := &beam[0], rows*cols-1; cell > 0; g, cell = g.before, cell-1 {
		if cell%cols > 0 {
			seams = append(seams, match.Pair{A: g.before.top.Next(1), B: g.top.Next(3)})
		}
		if cell >= cols {
			seams = append(seams, match.Pair{A: g.before.back(cols).Next(2), B: g.top})
		}
	}
	return seams
}

// move adds a piece to a filling. It packs the cost, the filling's place in the beam and the piece's top side,
// so that moves sort as plain numbers, which is most of the search's work.
type move uint64

func newMove(cost float32, from int, top match.Side) move {
	return move(math.Float32bits(cost))<<32 | move(from)<<16 | move(top)
}

func (m move) cost() float32   { return math.Float32frombits(uint32(m >> 32)) }
func (m move) from() int       { return int(uint16(m >> 16)) }
func (m move) top() match.Side { return match.Side(uint16(m)) }

// extend returns so many of the cheapest fillings that add a cell to one in the beam, cheapest first.
func (f *filler) extend(beam []filling, row, col, rows, cols, width int) []filling {
	var moves []move
	limit := float32(math.Inf(1))
	prune := func() {
		slices.Sort(moves)
		moves = moves[:min(len(moves), width)]
		limit = moves[len(moves)-1].cost()
	}
	ahead := f.farEdges(col == cols-1, row == rows-1)
	for i := 0; i < len(beam) && beam[i].cost < limit; i++ {
		g, above, left := &beam[i], &f.border, &f.border
		if row > 0 {
			above = &f.seam[g.back(cols).Next(2)]
		}
		if col > 0 {
			left = &f.seam[g.top.Next(1)]
		}
		for _, top := range above.cheapest {
			cost := g.cost + above.of[top]
			if cost >= limit {
				break
			}
			cost = cost + left.of[top.Next(3)] + ahead[top]
			if cost < limit && g.used[top.Piece()/64]>>(top.Piece()%64)&1 == 0 {
				moves = append(moves, newMove(cost, i, top))
			}
		}
		if len(moves) > 2*width {
			prune()
		}
	}
	prune()
	next := make([]filling, len(moves))
	for i, m := range moves {
		next[i] = filling{&beam[m.from()], m.top(), m.cost(), beam[m.from()].used}
		next[i].used[m.top().Piece()/64] |= 1 << (m.top().Piece() % 64)
	}
	return next
}

// farEdges returns, for a piece with each side on top, the cost of its right and bottom sides:
// on the border if they are there, and otherwise of looking as if they were.
func (f *filler) farEdges(atRight, atBottom bool) []float32 {
	sums := make([]float32, len(f.seam))
	for top := range match.Side(len(sums)) {
		for k, outside := range [2]bool{atRight, atBottom} {
			border := f.border.of[top.Next(k+1)]
			if outside {
				sums[top] += border
			} else if border < 1 {
				sums[top] -= match.WorstOdds
			}
		}
	}
	return sums
}
