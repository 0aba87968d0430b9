package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

const (
	leastRuled = 0.3  // mean presence of a grid's inner lines
	leastStrip = 0.15 // the same, within its worst row or column of cells
	// A larger grid, such as a crossword, goes on past the window as plainly as
	// within it. A sudoku on squared paper does too, but has heavier box lines.
	mostBeyond   = 0.8
	leastBoxBias = 0.25 // natural log of the ratio of contrasts
)

// ruling is the contrast of the lines that run one way, by line and then by cell along it.
type ruling [span][span]float64

// window is a 9x9 part of a lattice.
type window struct {
	top, left int
	ruled     float64 // mean presence of the inner lines, from 0 to 1
	border    float64 // the same of the outer ones
	strip     float64 // the same of the lines that cross its worst row or column
	beyond    float64 // the same of the lines that cross the best row or column next to it
	boxBias   float64 // how much heavier every third line is
}

func (w window) score() float64 { return w.ruled + 0.1*w.border + 0.08*stats.Clamp(w.boxBias, -1, 1) }

func (w window) isGrid() bool {
	return w.ruled > leastRuled && w.strip > leastStrip && (w.beyond < mostBeyond*w.ruled || w.boxBias > leastBoxBias)
}

// rulings measures every cell side, and returns the contrast that is typical near the seed.
func (l *lattice) rulings() (both [2]ruling, typical float64) {
	var near []float64
	for line := range span {
		for k := range span - 1 {
			if a, b := l.nodes[line][k], l.nodes[line][k+1]; a.weight > 0 && b.weight > 0 {
				both[0][line][k] = contrast(l.plane, a.at, b.at, a.v)
			}
			if a, b := l.nodes[k][line], l.nodes[k+1][line]; a.weight > 0 && b.weight > 0 {
				both[1][line][k] = contrast(l.plane, a.at, b.at, a.u)
			}
			if max(line-origin-1, origin-line, k-origin, origin-k) <= 1 {
				near = append(near, both[0][line][k], both[1][line][k])
			}
		}
	}
	return both, stats.Median(near)
}

// bestWindow returns the best ruled of the windows that hold the seed.
func (l *lattice) bestWindow() (best window) {
	contrasts, typical := l.rulings()
	half := faintest/2 + typical/6 // the contrast at which a line is half present
	var presence, weight [2]ruling
	for way := range 2 {
		for i := range span * span {
			c := contrasts[way][i/span][i%span]
			presence[way][i/span][i%span], weight[way][i/span][i%span] = c*c/(c*c+half*half), math.Log(c+half)
		}
	}
	for top := origin - 8; top <= origin; top++ {
		for left := origin - 8; left <= origin; left++ {
			w := window{top: top, left: left, strip: 1}
			w.measure(&presence[0], &weight[0], top, left)
			w.measure(&presence[1], &weight[1], left, top)
			if w.score() > best.score() {
				best = w
			}
		}
	}
	return best
}

// measure adds the evidence of the lines that run one way.
func (w *window) measure(presence, weight *ruling, firstLine, firstCell int) {
	for k := -1; k <= 9; k++ {
		cell, strip, bias := firstCell+k, 0.0, 0.0
		for line := 1; line < 9; line++ {
			strip += presence[firstLine+line][cell] / 8
			if line%3 == 0 {
				bias += weight[firstLine+line][cell] / 2
			} else {
				bias -= weight[firstLine+line][cell] / 6
			}
		}
		if k < 0 || k == 9 {
			w.beyond = max(w.beyond, strip)
			continue
		}
		w.ruled += strip / 18
		w.strip = min(w.strip, strip)
		w.boxBias += bias / 18
		w.border += (presence[firstLine][cell] + presence[firstLine+9][cell]) / 36
	}
}

// mesh settles a window's crossings. It forgets the rest of the lattice, which
// may have strayed into text, and looks again for each where the others put it.
func (l *lattice) mesh(w window) (*Mesh, bool) {
	const (
		rounds = 2
		slack  = 0.08 // cells
		stray  = 0.1  // cells from its prediction at which a crossing's weight is halved
	)
	inner := lattice{plane: l.plane}
	for i := range 100 {
		inner.nodes[i/10][i%10] = l.nodes[w.top+i/10][w.left+i%10]
	}
	for range rounds {
		trusted := inner
		for i := range 100 {
			if n := &trusted.nodes[i/10][i%10]; n.weight > 0 {
				miss := n.at.Dist2(inner.predict(i/10, i%10).at) / n.u.Cross(n.v) / (stray * stray)
				n.weight /= 1 + miss*miss
			}
		}
		for i := range 100 {
			n := trusted.predict(i/10, i%10)
			if old := trusted.nodes[i/10][i%10]; old.weight > oneLine {
				n.at = n.at.Lerp(old.at, old.weight)
			}
			inner.nodes[i/10][i%10] = inner.snap(n, slack)
		}
	}
	var m Mesh
	for i := range 100 {
		m[i/10][i%10] = inner.nodes[i/10][i%10].at
	}
	return &m, l.whole(&m)
}

// whole reports whether every cell is of a believable size and has its middle in the picture.
func (l *lattice) whole(m *Mesh) bool {
	mean := m.Outline().Area() / 81
	for i := range 81 {
		corners := m.Cell(i)
		centre, ratio := geom.Mean(corners[:]), geom.Polygon(corners[:]).Area()/mean
		margin := math.Sqrt(mean) / 5 // about half a digit's width
		inside := centre.X > margin && centre.Y > margin && centre.X < float64(l.plane.W)-margin && centre.Y < float64(l.plane.H)-margin
		if !inside || !(ratio > 0.25 && ratio < 4) {
			return false
		}
	}
	return true
}
