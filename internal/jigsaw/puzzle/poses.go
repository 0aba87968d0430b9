package puzzle

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/match"
)

// link asks that the value at node to be more than that at node from by some amount.
type link struct {
	from, to int
	weight   float64
	pose     geom.Rigid // takes the piece to against the piece from
	middle   geom.Point // of their seam, on the latter
}

// fitPoses places all pieces of a group at once, so that small errors at each seam do not add up.
// It settles the angles first, then the positions: each is a linear problem.
func (s *Solution) fitPoses(pieces, turns []int) []geom.Rigid {
	const doubtfulWeight = 0.02 // of a seam that fits badly, which should not bend its neighbours
	node, nominal := make(map[int]int, len(pieces)), make([]float64, len(pieces))
	for n, i := range pieces {
		node[i], nominal[n] = n, float64(turns[n])*math.Pi/2-s.Pieces[i].Corners.Tilt()
	}
	var links []link
	for n, i := range pieces {
		for k := range 4 {
			side := match.SideOf(i, k)
			if other, ok := s.Board.Across(side); ok && side < other {
				l := link{n, node[other.Piece()], 1, s.Table.Pose(side, other), s.Table.Middle(side)}
				if s.Table.Odds(side, other) < 0 {
					l.weight = doubtfulWeight
				}
				links = append(links, l)
			}
		}
	}
	poses := make([]geom.Rigid, len(pieces))
	for n, extra := range settle(len(pieces), links, func(l link) float64 {
		return geom.WrapAngle(l.pose.Angle() + nominal[l.from] - nominal[l.to])
	}) {
		poses[n] = geom.NewRigid(nominal[n]+extra, geom.Point{})
	}
	apart := func(l link) geom.Point {
		return poses[l.from].Apply(l.middle).Sub(poses[l.to].Apply(l.pose.Inverse().Apply(l.middle)))
	}
	xs := settle(len(pieces), links, func(l link) float64 { return apart(l).X })
	ys := settle(len(pieces), links, func(l link) float64 { return apart(l).Y })
	for n := range poses {
		poses[n].Shift = geom.Pt(xs[n], ys[n])
	}
	return poses
}

// settle returns values, averaging zero, whose differences along the links are nearest those wanted.
// It uses conjugate gradients, since a large puzzle has too many nodes for a dense solve.
func settle(nodes int, links []link, wanted func(link) float64) []float64 {
	const tolerance = 1e-12
	values, residual, image := make([]float64, nodes), make([]float64, nodes), make([]float64, nodes)
	for _, l := range links {
		pull := l.weight * wanted(l)
		residual[l.to], residual[l.from] = residual[l.to]+pull, residual[l.from]-pull
	}
	direction := append([]float64(nil), residual...)
	left := floats.Dot(residual, residual)
	for step := 0; step < 2*nodes && left > tolerance; step++ {
		clear(image)
		for _, l := range links {
			pull := l.weight * (direction[l.to] - direction[l.from])
			image[l.to], image[l.from] = image[l.to]+pull, image[l.from]-pull
		}
		length := left / floats.Dot(direction, image)
		floats.AddScaled(values, length, direction)
		floats.AddScaled(residual, -length, image)
		next := floats.Dot(residual, residual)
		floats.AddScaledTo(direction, residual, next/left, direction)
		left = next
	}
	return values
}
