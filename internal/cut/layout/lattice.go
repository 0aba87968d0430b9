package layout

import (
	"math"
	"math/rand/v2"

	"puzzler/internal/geom"
)

// lattice is the grid of cells that a layout starts from.
type lattice struct {
	cols, rows   int
	origin, size geom.Point // of the first cell
}

// hexAspect is the width of a regular hexagon over the distance between its rows.
const hexAspect = 1.1547

func newLattice(p Plan, rng *rand.Rand) lattice {
	box, aspect := p.Region.Box, 1.0
	if p.Style == Hex {
		aspect = hexAspect
	}
	whole := box.Size()
	cols, rows := p.Cols, p.Rows
	if boxy := p.Region.Area > 0.95*whole.X*whole.Y; cols == 0 && boxy {
		cols, rows = p.divide(whole, aspect)
	}
	if cols > 0 {
		return lattice{cols, rows, box.Min, geom.Pt(whole.X/float64(cols), whole.Y/float64(rows))}
	}
	// Any other outline cuts through the cells, so they may as well have the ideal shape.
	height := math.Sqrt(p.Region.Area / float64(p.Cells) / aspect)
	size := geom.Pt(height*aspect, height)
	cols, rows = int(whole.X/size.X)+1+rng.IntN(2), int(whole.Y/size.Y)+1+rng.IntN(2)
	return lattice{cols, rows, box.Centre().Sub(geom.Pt(size.X*float64(cols), size.Y*float64(rows)).Mul(0.5)), size}
}

// divide chooses the columns and rows that give a rectangle enough cells of
// about the given aspect. Spare cells make double pieces, so an exact count is
// worth cells that are half as long again.
func (p Plan) divide(whole geom.Point, aspect float64) (cols, rows int) {
	best := math.Inf(1)
	for c := 1; c <= p.Cells; c++ {
		r := (p.Cells + c - 1) / c
		width, height := whole.X/float64(c), whole.Y/float64(r)
		cost := math.Abs(math.Log(width / height / aspect))
		if max(width/height, height/width) > 0.8*p.Limits.MaxAspect || min(width, height) < 5*p.Limits.MinWidth {
			cost *= 10
		}
		if c*r+p.Figures() != p.Pieces && p.Style != Voronoi {
			cost += 0.25 + 3*float64(c*r-p.Cells)/float64(p.Cells)
		}
		if cost < best {
			best, cols, rows = cost, c, r
		}
	}
	return cols, rows
}

// at returns the point so many cells from the origin.
func (l lattice) at(col, row float64) geom.Point {
	return l.origin.Add(geom.Pt(col*l.size.X, row*l.size.Y))
}

// locate returns the cell that p is in.
func (l lattice) locate(p geom.Point) (col, row int) {
	p = p.Sub(l.origin)
	return min(max(int(p.X/l.size.X), 0), l.cols-1), min(max(int(p.Y/l.size.Y), 0), l.rows-1)
}

// jitter returns a random number within reach of zero. It is never quite zero,
// which keeps lines from meeting each other or the outline in exact coincidences.
func jitter(rng *rand.Rand, reach float64) float64 { return (2*rng.Float64() - 1) * max(reach, 1e-6) }

// gridNet returns the lines between the cells, run on past the outline.
func (l lattice) gridNet(irregularity float64, rng *rand.Rand) *net {
	const overrun = 0.01 // cells
	reach := 0.08*irregularity + 0.1*irregularity*irregularity*irregularity
	shifted := func(i, last int) float64 {
		switch i {
		case 0:
			return -overrun
		case last:
			return float64(i) + overrun
		}
		return float64(i) + jitter(rng, reach)
	}
	n := &net{}
	for row := 0; row <= l.rows; row++ {
		for col := 0; col <= l.cols; col++ {
			here := len(n.points)
			n.points = append(n.points, l.at(shifted(col, l.cols), shifted(row, l.rows)))
			if col > 0 && row > 0 && row < l.rows {
				n.lines = append(n.lines, [2]int{here - 1, here})
			}
			if row > 0 && col > 0 && col < l.cols {
				n.lines = append(n.lines, [2]int{here - l.cols - 1, here})
			}
		}
	}
	return n
}
