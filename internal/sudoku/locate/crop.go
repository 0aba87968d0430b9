package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// crop returns the crossings of a window's cells, from row and column 0, without
// the rest of the lattice, which may have strayed into text. Boxes are divided evenly.
func (l *lattice) crop(w window) *lattice {
	kept := lattice{plane: l.plane, size: w.size}
	for r, c := range crossings(w.size) {
		kept.nodes[r][c] = l.nodes[w.top+r][w.left+c]
	}
	if w.size != boxesASide {
		return &kept
	}
	kept.size = 9
	var at [4][4]geom.Point
	for r, c := range crossings(boxesASide) {
		at[r][c] = kept.snap(kept.predict(r, c), growthSlack/3).at
		if n := kept.nodes[r][c]; n.weight == bothLines {
			at[r][c] = n.at
		}
	}
	for row, column := range crossings(9) {
		r, c := min(row/3, 2), min(column/3, 2)
		x, y := float64(column-3*c)/3, float64(row-3*r)/3
		left, right := at[r][c].Lerp(at[r+1][c], y), at[r][c+1].Lerp(at[r+1][c+1], y)
		down := at[r+1][c].Sub(at[r][c]).Mul(1.0 / 3)
		kept.nodes[row][column] = node{at: left.Lerp(right, x), u: right.Sub(left).Mul(1.0 / 3), v: down, weight: bothLines, placed: true}
	}
	return &kept
}

// refine looks again for each crossing of a cropped lattice, where the others put it.
func (l *lattice) refine() {
	const (
		rounds = 2
		slack  = 0.08 // cells
		stray  = 0.1  // cells from its prediction at which a crossing's weight is halved
	)
	for range rounds {
		trusted := *l
		for r, c := range crossings(l.size) {
			if n := &trusted.nodes[r][c]; n.weight > 0 {
				miss := n.at.Dist2(l.predict(r, c).at) / n.u.Cross(n.v) / (stray * stray)
				n.weight /= 1 + miss*miss
			}
		}
		for r, c := range crossings(l.size) {
			n := trusted.predict(r, c)
			if old := trusted.nodes[r][c]; old.weight > oneLine {
				n.at = n.at.Lerp(old.at, old.weight)
			}
			l.nodes[r][c] = l.snap(n, slack)
		}
	}
}

func (l *lattice) mesh() *Mesh {
	return NewMesh(l.size, func(r, c int) geom.Point { return l.nodes[r][c].at })
}

// whole reports whether every cell is of a believable size and has its middle in the picture.
func (l *lattice) whole(m *Mesh) bool {
	mean := m.Outline().Area() / float64(m.Cells())
	for i := range m.Cells() {
		corners := m.Cell(i)
		centre, ratio := geom.Mean(corners[:]), geom.Polygon(corners[:]).Area()/mean
		margin := math.Sqrt(mean) / 5 // about half a digit's width
		inside := centre.X > margin && centre.Y > margin && centre.X < float64(l.plane.W)-margin && centre.Y < float64(l.plane.H)-margin
		if !inside || !believable(ratio) {
			return false
		}
	}
	return true
}

// divide lays an even lattice within an outline.
func (l *lattice) divide(outline geom.Polygon) bool {
	l.size = 9
	toPicture, ok := geom.FitHomography([]geom.Point{{}, {X: 9}, {X: 9, Y: 9}, {Y: 9}}, outline)
	for r, c := range crossings(l.size) {
		place := geom.Pt(float64(c), float64(r))
		at := toPicture.Apply(place)
		u, v := toPicture.Apply(place.Add(geom.Pt(1, 0))).Sub(at), toPicture.Apply(place.Add(geom.Pt(0, 1))).Sub(at)
		l.nodes[r][c] = node{at: at, u: u, v: v, weight: bothLines, placed: true}
	}
	return ok
}

// boxed reports whether a cropped lattice of nine cells a side has lines between
// its boxes, and none as plain through its middle, as a grid of an even size has.
func (l *lattice) boxed() bool {
	const plainShare = 0.3 // of the contrast of the lines between boxes
	m := l.mesh()
	contrasts := func(line float64) (weaker float64) {
		var across, down [9]float64
		for k := range 9 {
			from, to := float64(k), float64(k+1)
			a, b := m.At(geom.Pt(from, line)), m.At(geom.Pt(line, from))
			across[k] = contrast(l.plane, a, m.At(geom.Pt(to, line)), l.nodes[int(line)][k].v)
			down[k] = contrast(l.plane, b, m.At(geom.Pt(line, to)), l.nodes[k][int(line)].u)
		}
		return min(stats.Median(across[:]), stats.Median(down[:]))
	}
	between := min(contrasts(3), contrasts(6))
	return between >= faintest && contrasts(4.5) < max(faintest, plainShare*between)
}
