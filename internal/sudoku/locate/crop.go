package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// crop returns the crossings of a window's cells, from row and column 0, without
// the rest of the lattice, which may have strayed into text. Boxes are divided evenly.
func (l *lattice) crop(w window) *lattice {
	var kept lattice
	for i := range (w.size + 1) * (w.size + 1) {
		r, c := i/(w.size+1), i%(w.size+1)
		kept.nodes[r][c] = l.nodes[w.top+r][w.left+c]
	}
	if kept.plane = l.plane; w.size == 9 {
		return &kept
	}
	var at [4][4]geom.Point
	for i := range 16 {
		at[i/4][i%4] = kept.snap(kept.predict(i/4, i%4), growthSlack/3).at
		if n := kept.nodes[i/4][i%4]; n.weight == bothLines {
			at[i/4][i%4] = n.at
		}
	}
	for i := range 100 {
		r, c := min(i/10/3, 2), min(i%10/3, 2)
		x, y := float64(i%10-3*c)/3, float64(i/10-3*r)/3
		left, right := at[r][c].Lerp(at[r+1][c], y), at[r][c+1].Lerp(at[r+1][c+1], y)
		down := at[r+1][c].Sub(at[r][c]).Mul(1.0 / 3)
		kept.nodes[i/10][i%10] = node{at: left.Lerp(right, x), u: right.Sub(left).Mul(1.0 / 3), v: down, weight: bothLines, placed: true}
	}
	return &kept
}

// settle looks again for each crossing of a cropped lattice, where the others put it.
func (l *lattice) settle() {
	const (
		rounds = 2
		slack  = 0.08 // cells
		stray  = 0.1  // cells from its prediction at which a crossing's weight is halved
	)
	for range rounds {
		trusted := *l
		for i := range 100 {
			if n := &trusted.nodes[i/10][i%10]; n.weight > 0 {
				miss := n.at.Dist2(l.predict(i/10, i%10).at) / n.u.Cross(n.v) / (stray * stray)
				n.weight /= 1 + miss*miss
			}
		}
		for i := range 100 {
			n := trusted.predict(i/10, i%10)
			if old := trusted.nodes[i/10][i%10]; old.weight > oneLine {
				n.at = n.at.Lerp(old.at, old.weight)
			}
			l.nodes[i/10][i%10] = l.snap(n, slack)
		}
	}
}

func (l *lattice) mesh() *Mesh {
	var m Mesh
	for i := range 100 {
		m[i/10][i%10] = l.nodes[i/10][i%10].at
	}
	return &m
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

// divide lays an even lattice within an outline.
func (l *lattice) divide(outline geom.Polygon) bool {
	toPicture, ok := geom.FitHomography([]geom.Point{{}, {X: 9}, {X: 9, Y: 9}, {Y: 9}}, outline)
	for i := range 100 {
		place := geom.Pt(float64(i%10), float64(i/10))
		at := toPicture.Apply(place)
		u, v := toPicture.Apply(place.Add(geom.Pt(1, 0))).Sub(at), toPicture.Apply(place.Add(geom.Pt(0, 1))).Sub(at)
		l.nodes[i/10][i%10] = node{at: at, u: u, v: v, weight: bothLines, placed: true}
	}
	return ok
}

// boxed reports whether the four lines between a cropped lattice's boxes show along most of their length.
func (l *lattice) boxed() bool {
	for _, line := range []int{3, 6} {
		var across, down [9]float64
		for k := range 9 {
			a, b := l.nodes[line][k], l.nodes[k][line]
			across[k], down[k] = contrast(l.plane, a.at, l.nodes[line][k+1].at, a.v), contrast(l.plane, b.at, l.nodes[k+1][line].at, b.u)
		}
		if min(stats.Median(across[:]), stats.Median(down[:])) < faintest {
			return false
		}
	}
	return true
}
