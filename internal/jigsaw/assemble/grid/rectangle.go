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
	try := func(shape [2]int, width int) (*board, float64) {
		filled := said.bindWith(evidence, f.fill(ctx, shape[0], shape[1], width))
		return filled, filled.Worth()
	}
	// A narrow search tells which shape is worth a wide one.
	const narrow, wide = 100, 4000
	likeliest, most := shapes[0], math.Inf(-1)
	for _, shape := range shapes {
		if _, worth := try(shape, narrow); worth > most {
			likeliest, most = shape, worth
		}
	}
	if most > toBeat-gain {
		if filled, worth := try(likeliest, wide); worth > toBeat+1e-6 && !filled.holdsStray() && !filled.split() {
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
	seam   [][]float32
	border []float32
}

func newFiller(evidence bound) *filler {
	const refused = 5 * match.WorstOdds // by a person
	sides := 4 * evidence.Len()
	f, best := &filler{seam: make([][]float32, sides), border: make([]float32, sides)}, make([]float32, sides)
	for s := range match.Side(sides) {
		f.seam[s], f.border[s] = make([]float32, sides), float32(offBorder*(1-evidence.Flatness(s)))
		for t := range match.Side(sides) {
			f.seam[s][t] = match.WorstOdds
			if s.Piece() != t.Piece() && max(evidence.Flatness(s), evidence.Flatness(t)) < 0.9 {
				f.seam[s][t] = float32(max(evidence.Odds(s, t), refused))
			}
		}
		best[s] = max(slices.Max(f.seam[s])/2, f.border[s])
	}
	for s, row := range f.seam {
		for t, odds := range row {
			row[t] = best[s] + best[t] - odds
		}
		f.border[s] = best[s] - f.border[s]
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
		var next []filling
		limit := float32(math.Inf(1))
		prune := func() {
			slices.SortStableFunc(next, func(a, b filling) int { return cmp.Compare(a.cost, b.cost) })
			next = next[:min(len(next), width)]
			limit = next[len(next)-1].cost
		}
		ahead := f.farEdges(cell%cols == cols-1, cell/cols == rows-1)
		for i := range beam {
			g, above, left := &beam[i], f.border, f.border
			if cell >= cols {
				above = f.seam[g.back(cols).Next(2)]
			}
			if cell%cols > 0 {
				left = f.seam[g.top.Next(1)]
			}
			for top := range match.Side(len(ahead)) {
				piece := top.Piece()
				if cost := g.cost + above[top] + left[top.Next(3)] + ahead[top]; cost < limit && g.used[piece/64]>>(piece%64)&1 == 0 {
					next = append(next, filling{g, top, cost, g.used})
					next[len(next)-1].used[piece/64] |= 1 << (piece % 64)
				}
			}
			if len(next) > 2*width {
				prune()
			}
		}
		prune()
		beam = slices.Clone(next)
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

// farEdges returns, for a piece with each side on top, the cost of its right and bottom sides:
// on the border if they are there, and otherwise of looking as if they were.
func (f *filler) farEdges(atRight, atBottom bool) []float32 {
	costs := make([]float32, len(f.border))
	for top := range match.Side(len(costs)) {
		for k, outside := range [2]bool{atRight, atBottom} {
			border := f.border[top.Next(k+1)]
			if outside {
				costs[top] += border
			} else if border < 1 {
				costs[top] -= match.WorstOdds
			}
		}
	}
	return costs
}
