package locate

import (
	"math"

	"puzzler/internal/stats"
)

const (
	boxesASide = 3 // the size of a window whose cells are whole boxes

	leastRuled    = 0.3  // mean presence of a grid's inner lines
	leastBoxRuled = 0.75 // the same of the four lines between boxes, when they are all there is
	leastStrip    = 0.15 // mean presence within its worst row or column of cells
	// A larger grid, such as a crossword, goes on past the window as plainly as
	// within it. A sudoku on squared paper does too, but has heavier box lines.
	mostBeyond   = 0.8
	leastBoxBias = 0.25 // natural log of the ratio of contrasts
)

// ruling is the contrast of the lines that run one way, by line and then by cell along it.
type ruling [span][span]float64

// window is a square part of a lattice: so many cells a side, or three boxes.
type window struct {
	top, left, size int
	ruled           float64    // mean presence of the inner lines, from 0 to 1
	border          float64    // the same of the outer ones
	strip           float64    // the same of the lines that cross its worst row or column
	beyond          float64    // the same of the lines that cross the best row or column next to it
	boxBias         [2]float64 // how much heavier every third line is, each way
}

func (w window) score() float64 {
	const borderWeight, biasWeight = 0.1, 0.15 // enough only to choose among windows that are ruled alike
	bias := (w.boxBias[0] + w.boxBias[1]) / 2
	return w.ruled + borderWeight*w.border + biasWeight*bias/(1+math.Abs(bias))
}

// goesOn reports whether the lines are as plain beside the window as in it.
func (w window) goesOn() bool { return w.beyond > mostBeyond*w.ruled }

func (w window) isGrid() bool {
	switch {
	case w.size == boxesASide:
		return w.ruled > leastBoxRuled && !w.goesOn()
	case w.size < 9: // which must not be a piece of a faint larger one
		return w.ruled > leastBoxRuled && w.beyond < w.ruled/2
	}
	return w.ruled > leastRuled && w.strip > leastStrip && (!w.goesOn() || min(w.boxBias[0], w.boxBias[1]) > leastBoxBias)
}

// rulings is how plainly each side of each cell is ruled, for the rows' lines and then the columns'.
type rulings struct {
	presence [2]ruling // from 0 to 1
	weight   [2]ruling // natural log of the contrast
}

func (l *lattice) rulings() *rulings {
	var contrasts [2]ruling
	var near []float64 // the seed
	for line := range span {
		for k := range span - 1 {
			if a, b := l.nodes[line][k], l.nodes[line][k+1]; a.weight > 0 && b.weight > 0 {
				contrasts[0][line][k] = contrast(l.plane, a.at, b.at, a.v)
			}
			if a, b := l.nodes[k][line], l.nodes[k+1][line]; a.weight > 0 && b.weight > 0 {
				contrasts[1][line][k] = contrast(l.plane, a.at, b.at, a.u)
			}
			if max(line-origin-1, origin-line, k-origin, origin-k) <= 1 {
				near = append(near, contrasts[0][line][k], contrasts[1][line][k])
			}
		}
	}
	// Among irregular regions most of those lines may be thick.
	const thinShare = 0.35
	half := faintest/2 + stats.Quantile(near, thinShare)/6 // the contrast at which a line is half present
	var r rulings
	for way := range 2 {
		for i := range span * span {
			c := contrasts[way][i/span][i%span]
			r.presence[way][i/span][i%span], r.weight[way][i/span][i%span] = c*c/(c*c+half*half), math.Log(c+half)
		}
	}
	return &r
}

// bestWindow returns the best ruled of the windows that hold the seed.
func (r *rulings) bestWindow(size int) (best window) {
	for top := origin + 1 - size; top <= origin; top++ {
		for left := origin + 1 - size; left <= origin; left++ {
			w := window{top: top, left: left, size: size, strip: 1}
			w.boxBias[0] = w.measure(&r.presence[0], &r.weight[0], top, left)
			w.boxBias[1] = w.measure(&r.presence[1], &r.weight[1], left, top)
			if w.score() > best.score() {
				best = w
			}
		}
	}
	return best
}

// measure adds the evidence of the lines that run one way, and returns their box bias.
func (w *window) measure(presence, weight *ruling, firstLine, firstCell int) (boxBias float64) {
	n := float64(w.size)
	var weights [10]float64
	for k := -1; k <= w.size; k++ {
		cell, strip := firstCell+k, 0.0
		for line := 1; line < w.size; line++ {
			strip += presence[firstLine+line][cell] / (n - 1)
		}
		if k < 0 || k == w.size {
			w.beyond = max(w.beyond, strip)
			continue
		}
		w.ruled += strip / (2 * n)
		w.strip = min(w.strip, strip)
		w.border += (presence[firstLine][cell] + presence[firstLine+w.size][cell]) / (4 * n)
		for line := 1; line < w.size; line++ {
			weights[line] += weight[firstLine+line][cell] / n
		}
	}
	if w.size != 9 {
		return 0
	}
	return min(weights[3], weights[6]) - (weights[1]+weights[2]+weights[4]+weights[5]+weights[7]+weights[8])/6
}
