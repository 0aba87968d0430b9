package contact

import (
	"iter"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
)

// Arc is a stretch of one piece's edge: so many points of its shape, from one onward.
type Arc struct {
	Piece       int
	From, Count int
}

// Points returns the indices of an arc's points, in order.
func (t *Table) Points(a Arc) iter.Seq[int] {
	return func(yield func(int) bool) {
		points := t.Shapes[a.Piece].Points
		for n, i := 0, a.From; n < a.Count && yield(i); n++ {
			i = int(points[i].next)
		}
	}
}

// Along returns the point that lies some share of the way along an arc.
func (t *Table) Along(a Arc, share float64) int {
	return t.Shapes[a.Piece].Step(a.From, int(share*float64(a.Count)))
}

// Shared counts the points that two arcs have in common.
func (t *Table) Shared(a, b Arc) int {
	if a.Piece != b.Piece {
		return 0
	}
	l := t.Shapes[a.Piece].loopOf(a.From)
	if b.From < l.first || b.From >= l.first+l.count {
		return 0
	}
	start := (b.From - a.From + l.count) % l.count
	return max(min(a.Count-start, b.Count), 0) + max(min(start+b.Count-l.count, a.Count), 0)
}

// InScan returns where a point of a piece lies in its scan.
func (t *Table) InScan(piece, point int) geom.Point {
	s := t.Shapes[piece]
	return t.toScan[t.Pieces[piece].Scan].Apply(s.Points[point].At.Add(s.Centre))
}

// Spot returns the middle of an arc.
func (t *Table) Spot(a Arc) layout.Spot {
	return layout.Spot{Piece: a.Piece, At: t.InScan(a.Piece, t.Along(a, 0.5))}
}

// Path returns an arc in its scan's pixels.
func (t *Table) Path(a Arc) []geom.Point {
	path := make([]geom.Point, 0, a.Count)
	for i := range t.Points(a) {
		path = append(path, t.InScan(a.Piece, i))
	}
	return path
}

// ArcAt returns the one point that a spot names.
func (t *Table) ArcAt(s layout.Spot) Arc {
	return Arc{s.Piece, t.Shapes[s.Piece].Nearest(t.ToShape(s.Piece).Apply(s.At)), 1}
}

// ToShape returns the map from a piece's scan to its shape.
func (t *Table) ToShape(piece int) geom.Homography {
	return t.Lens.Views[t.Pieces[piece].Scan].ToTable.Then(geom.Scaling(1, t.Shapes[piece].Centre.Mul(-1)))
}

// Straight reports an arc that keeps to its chord, but for its ends, where corners are worn.
func (t *Table) Straight(a Arc) bool {
	const worn, flat = 4, 0.015 // points; units
	if a.Count <= 2*worn+1 {
		return true
	}
	s := t.Shapes[a.Piece]
	inner := Arc{a.Piece, s.Step(a.From, worn), a.Count - 2*worn}
	from, to := s.Points[inner.From].At, s.Points[s.Step(inner.From, inner.Count-1)].At
	for i := range t.Points(inner) {
		if at := s.Points[i].At; at.Dist(at.NearestOnSegment(from, to)) > flat {
			return false
		}
	}
	return true
}
