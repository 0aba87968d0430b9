package locate

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

const (
	// A lattice reaches one cell past any 9x9 window that holds its seed.
	span   = 20
	origin = span/2 - 1 // row and column of the seed's top left crossing

	growthSlack = 0.16 // cells by which a crossing may miss its prediction

	// Weights of a crossing in predicting others.
	bothLines = 1.0
	oneLine   = 0.2
	// Growth goes this many crossings along a lone line, which is enough to
	// cross a box whose thin lines do not show.
	longestGap = 2
)

// node is a crossing, with the local steps to the next column and the next row.
type node struct {
	at, u, v geom.Point
	weight   float64
	placed   bool
	gap      int // steps from the nearest crossing with both lines
}

type lattice struct {
	plane *raster.Gray
	nodes [span][span]node
	size  int // cells a side, once it is cropped
}

// plant snaps a seed's sides outward onto the lines round it.
func (l *lattice) plant(s seed) bool {
	const lineHalf = 0.1 // cells from a gap's edge to the middle of its line, typically
	var reach [4]float64
	for i, out := range [4]geom.Point{s.u, s.v, s.u.Mul(-1), s.v.Mul(-1)} {
		along := [2]geom.Point{s.v, s.u}[i%2]
		start := s.centre.Add(out.Mul(0.5 + lineHalf)).Sub(along.Mul(0.5))
		offset, found := peak(2*growthSlack, probe(l.plane, start, along, out, farthest))
		if !found {
			return false
		}
		reach[i] = 0.5 + lineHalf + offset
	}
	corner := s.centre.Sub(s.u.Mul(reach[2])).Sub(s.v.Mul(reach[3]))
	u, v := s.u.Mul(reach[0]+reach[2]), s.v.Mul(reach[1]+reach[3])
	for i := range 4 {
		n := node{at: corner.Add(u.Mul(float64(i % 2))).Add(v.Mul(float64(i / 2))), u: u, v: v}
		l.nodes[origin+i/2][origin+i%2] = l.snap(n, growthSlack)
	}
	return true
}

// snap moves a predicted crossing onto the lines near it.
func (l *lattice) snap(n node, slack float64) node {
	reach := min(farthest, int(2*slack*stepsPerCell))
	find := func(along, across geom.Point) (float64, bool) {
		return peak(slack, probe(l.plane, n.at, along, across, reach), probe(l.plane, n.at, along.Mul(-1), across, reach))
	}
	down, row := find(n.u, n.v)
	right, column := find(n.v, n.u)
	n.at, n.placed, n.weight = n.at.Add(n.u.Mul(right)).Add(n.v.Mul(down)), true, 0
	switch {
	case row && column:
		n.weight, n.gap = bothLines, 0
	case row || column:
		n.weight = oneLine
	}
	return n
}

// around calls visit for each place within radius of (r, c), itself aside.
func around(r, c, radius int, visit func(r, c int)) {
	for i := max(0, r-radius); i <= min(span-1, r+radius); i++ {
		for j := max(0, c-radius); j <= min(span-1, c+radius); j++ {
			if i != r || j != c {
				visit(i, j)
			}
		}
	}
}

// grow places crossings, the best supported first, until the lines run out.
func (l *lattice) grow() {
	var support [span][span]float64
	offer := func(r, c int) {
		if n := l.nodes[r][c]; n.gap <= longestGap {
			around(r, c, 1, func(i, j int) { support[i][j] += n.weight / float64((i-r)*(i-r)+(j-c)*(j-c)) })
		}
	}
	for i := range 4 {
		offer(origin+i/2, origin+i%2)
	}
	for {
		r, c, most := 0, 0, 0.0
		for i := range span {
			for j, s := range &support[i] {
				if s > most && !l.nodes[i][j].placed {
					r, c, most = i, j, s
				}
			}
		}
		if most == 0 {
			return
		}
		n := l.predict(r, c)
		n.placed = true
		if l.plausible(n) {
			n = l.snap(n, growthSlack)
		}
		l.nodes[r][c] = n
		offer(r, c)
	}
}

// recentre grows the lattice afresh from one of its cells.
func (l *lattice) recentre(r, c int) {
	moved := lattice{plane: l.plane}
	for i := range 4 {
		moved.nodes[origin+i/2][origin+i%2] = l.nodes[r+i/2][c+i%2]
	}
	*l = moved
	l.grow()
}

// believable reports whether perspective could make one cell so many times as large as another.
func believable(areaRatio float64) bool { return areaRatio > 0.25 && areaRatio < 4 }

// plausible reports whether a crossing is in the picture, and its cell not so
// unlike the seed that the lattice has lost its way.
func (l *lattice) plausible(n node) bool {
	first := l.nodes[origin][origin]
	ratio := n.u.Cross(n.v) / first.u.Cross(first.v)
	margin := n.u.Len() / 3
	return believable(ratio) &&
		n.at.X > -margin && n.at.Y > -margin && n.at.X < float64(l.plane.W)+margin && n.at.Y < float64(l.plane.H)+margin
}

// predict fits a parallelogram lattice to the crossings near (r, c), itself aside, by weighted least squares.
func (l *lattice) predict(r, c int) node {
	const (
		radius    = 3
		stiffness = 0.02 // pull toward the neighbours' steps, for when they all lie in one line
		unseen    = 1e-3 // weight of a crossing that is itself only predicted
	)
	var total, sx, sy, sxx, sxy, syy float64
	var sp, sxp, syp, u, v geom.Point
	gap := span
	around(r, c, radius, func(i, j int) {
		n := &l.nodes[i][j]
		if !n.placed {
			return
		}
		x, y := float64(j-c), float64(i-r)
		w := max(n.weight, unseen) / ((x*x + y*y) * math.Sqrt(x*x+y*y))
		total, sx, sy, sxx, sxy, syy = total+w, sx+w*x, sy+w*y, sxx+w*x*x, sxy+w*x*y, syy+w*y*y
		sp, sxp, syp = sp.Add(n.at.Mul(w)), sxp.Add(n.at.Mul(w*x)), syp.Add(n.at.Mul(w*y))
		u, v = u.Add(n.u.Mul(w)), v.Add(n.v.Mul(w))
		gap = min(gap, n.gap+max(i-r, r-i, j-c, c-j))
	})
	if total == 0 {
		return node{gap: gap}
	}
	mx, my, mean := sx/total, sy/total, sp.Mul(1/total)
	xx, xy, yy := sxx-sx*mx+stiffness*total, sxy-sx*my, syy-sy*my+stiffness*total
	xp, yp := sxp.Sub(mean.Mul(sx)).Add(u.Mul(stiffness)), syp.Sub(mean.Mul(sy)).Add(v.Mul(stiffness))
	k := 1 / (xx*yy - xy*xy)
	u, v = xp.Mul(yy*k).Sub(yp.Mul(xy*k)), yp.Mul(xx*k).Sub(xp.Mul(xy*k))
	return node{at: mean.Sub(u.Mul(mx)).Sub(v.Mul(my)), u: u, v: v, gap: gap}
}

// covers reports whether the lattice found lines all round a point.
func (l *lattice) covers(p geom.Point) bool {
	near := 0
	for r := range span {
		for _, n := range &l.nodes[r] {
			if n.weight == bothLines && n.at.Dist2(p) < n.u.Cross(n.v) {
				near++
			}
		}
	}
	return near >= 4
}
