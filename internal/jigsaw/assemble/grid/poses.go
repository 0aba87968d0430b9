package grid

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// tie is a seam, as the pose that it asks of one piece against another. The pieces are counted within their group.
type tie struct {
	from, to int
	weight   float64
	pose     geom.Rigid // takes the piece to against the piece from
	middle   geom.Point // of their seam, on the latter
}

// fitPoses places all pieces of a group at once, so that small errors at each seam do not add up.
// It settles the angles first, then the positions: each is a linear problem.
func (a *assembly) fitPoses(pieces, turns []int) []geom.Rigid {
	node, nominal := make(map[int]int, len(pieces)), make([]float64, len(pieces))
	for n, i := range pieces {
		node[i], nominal[n] = n, float64(turns[n])*math.Pi/2-a.found.Pieces[i].Corners.Tilt()
	}
	var ties []tie
	for n, i := range pieces {
		for k := range 4 {
			side := match.SideOf(i, k)
			if other, ok := a.Across(side); ok && side < other {
				t := tie{n, node[other.Piece()], 1, a.found.Pose(side, other), a.found.Middle(side)}
				if a.found.Odds(side, other) < 0 {
					t.weight = assemble.DoubtfulWeight
				}
				ties = append(ties, t)
			}
		}
	}
	poses := make([]geom.Rigid, len(pieces))
	for n, extra := range integrate(len(pieces), ties, func(t tie) float64 {
		return geom.WrapAngle(t.pose.Angle() + nominal[t.from] - nominal[t.to])
	}) {
		poses[n] = geom.NewRigid(nominal[n]+extra, geom.Point{})
	}
	apart := func(t tie) geom.Point {
		return poses[t.from].Apply(t.middle).Sub(poses[t.to].Apply(t.pose.Inverse().Apply(t.middle)))
	}
	xs := integrate(len(pieces), ties, func(t tie) float64 { return apart(t).X })
	ys := integrate(len(pieces), ties, func(t tie) float64 { return apart(t).Y })
	for n := range poses {
		poses[n].Shift = geom.Pt(xs[n], ys[n])
	}
	return poses
}

// integrate returns values, averaging zero, whose differences along the ties are nearest those wanted.
func integrate(nodes int, ties []tie, wanted func(tie) float64) []float64 {
	const tolerance = 1e-12
	pull := func(sums []float64, by func(tie) float64) []float64 {
		clear(sums)
		for _, t := range ties {
			force := t.weight * by(t)
			sums[t.to], sums[t.from] = sums[t.to]+force, sums[t.from]-force
		}
		return sums
	}
	times := func(image, x []float64) { pull(image, func(t tie) float64 { return x[t.to] - x[t.from] }) }
	even := slices.Repeat([]float64{1}, nodes) // Any other preconditioner would move the average.
	return assemble.ConjugateGradients(times, pull(make([]float64, nodes), wanted), even, 2*nodes, tolerance)
}
