// Package contact says how likely two stretches of edge are to be mates, whatever the cut. It needs no corners.
//
// Short windows of every edge are indexed. Two that are alike seed an alignment, which grows along both edges for as
// long as they face each other, so a sliver or an overlap counts against it. How mates and impostors score is learned
// from the puzzle itself, so every score is log odds. Lengths are in units, the size of a typical piece.
package contact

import (
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// Table holds the shapes of a puzzle and the model that rates their fits. It never changes.
type Table struct {
	Pieces []*piece.Piece
	Shapes []*Shape
	Lens   *lens.Lens
	Model  Model
	toScan []geom.Homography
}

// Lay puts the pieces on the table through a lens.
func Lay(ctx context.Context, pieces []*piece.Piece, l *lens.Lens, m Model) (*Table, error) {
	palette := colour.NewPalette(pieces, colour.Near)
	m.Print = palette.Worth()
	t := &Table{Pieces: pieces, Shapes: make([]*Shape, len(pieces)), Lens: l, Model: m}
	for _, view := range l.Views {
		t.toScan = append(t.toScan, view.ToTable.Inverse())
	}
	return t, parallel.For(ctx, len(pieces), func(i int) { t.Shapes[i] = newShape(pieces[i], l, palette) })
}

// poseFrom returns the pose that lays so many points on either side of two seeds together.
func poseFrom(a, b *Shape, seedA, seedB, half int) geom.Rigid {
	const samples = 9
	var from, to [samples]geom.Point
	loopA, loopB := a.loopOf(seedA), b.loopOf(seedB)
	for n := range samples {
		along := (2*n - samples + 1) * half / (samples - 1)
		from[n], to[n] = a.Points[loopA.wrap(seedA+along)].At, b.Points[loopB.wrap(seedB-along)].At
	}
	return geom.FitRigid(from[:], to[:])
}

// fitFrom lays the edges round two seeds together, and reports false if the fit has less than the least odds.
func (t *Table) fitFrom(a, b, seedA, seedB, half int, leastOdds float64) (Fit, bool) {
	g := aligners.Get().(*aligner)
	defer aligners.Put(g)
	g.start(t.Shapes[a], t.Shapes[b], &t.Model, poseFrom(t.Shapes[a], t.Shapes[b], seedA, seedB, half), seedA, seedB, nil)
	if !g.align(leastOdds > WorstOdds) {
		return Fit{}, false
	}
	odds := g.shapeOdds()
	if odds < leastOdds*t.Model.Temperature {
		return Fit{}, false
	}
	f := g.fit(a, b, odds)
	return f, f.Odds >= leastOdds
}

// Join returns the best fit in which two spots lie together, or near it. However bad that is, it has a pose.
func (t *Table) Join(j layout.Join) Fit {
	const half, slip, slack = 14, 3, 6 // points
	a, b := t.ArcAt(j.A), t.ArcAt(j.B)
	own, other := t.Shapes[a.Piece], t.Shapes[b.Piece]
	best := Fit{
		A: Arc{a.Piece, own.Step(a.From, -half), 2*half + 1}, B: Arc{b.Piece, other.Step(b.From, -half), 2*half + 1},
		Pose: poseFrom(own, other, a.From, b.From, half), Odds: WorstOdds, Meet: [2]int{a.From, b.From},
	}
	for _, try := range [][2]int{{0, half}, {0, slip}, {-slip, half}, {slip, half}} {
		f, ok := t.fitFrom(a.Piece, b.Piece, a.From, other.Step(b.From, try[0]), try[1], WorstOdds)
		if ok && f.Odds > best.Odds && f.Pose.Apply(own.Points[a.From].At).Dist(other.Points[b.From].At) < slack*Spacing {
			best = f
		}
		if best.Odds > t.Model.Chance {
			break
		}
	}
	return best
}

// JoinOf returns the spots that name a fit.
func (t *Table) JoinOf(f *Fit) layout.Join {
	spot := func(piece, point int) layout.Spot { return layout.Spot{Piece: piece, At: t.InScan(piece, point)} }
	return layout.Join{A: spot(f.A.Piece, f.Meet[0]), B: spot(f.B.Piece, f.Meet[1])}
}

// Alike reports whether two poses put a place nearly alike, and are turned nearly alike.
func Alike(p, q geom.Rigid, at geom.Point) bool {
	const near, parallel = 0.1, 0.98 // units; cosine
	return p.Turn.Dot(q.Turn) > parallel && p.Apply(at).Dist2(q.Apply(at)) < near*near
}

// Agree reports whether two fits, with the same piece as A, lay the same two pieces together in the same way.
func (t *Table) Agree(f, g *Fit) bool {
	return f.B.Piece == g.B.Piece && Alike(f.Pose, g.Pose, t.Shapes[f.A.Piece].Points[f.Meet[0]].At)
}

// Overlap reports whether two arcs have much in common: one neighbour could not have one and another the other.
func (t *Table) Overlap(a, b Arc) bool {
	const worn = 5 // points by which the seams at a junction may run into each other
	return t.Shared(a, b) > max(min(a.Count, b.Count)/3, worn)
}

// Same reports whether two fits, with the same piece as A, are of one seam.
func (t *Table) Same(f, g *Fit) bool { return t.Agree(f, g) && t.Overlap(f.A, g.A) }

// MostOverlap is the length of edge, in units, past which one piece lies on another, and not just on a fault of its outline.
const MostOverlap = 1.5

// Contacts appends the seams that two pieces have when a's shape lies at a pose against b's. Each is fitted on its own,
// so that small errors of the pose do not count against it. It also returns the length of edge that is sunk in the other piece.
func (t *Table) Contacts(seams []Fit, a, b int, pose geom.Rigid) (_ []Fit, overlap float64) {
	const (
		stride = 3    // points between those that are looked at
		near   = 0.08 // units
	)
	own, other := t.Shapes[a], t.Shapes[b]
	if len(own.Points) > len(other.Points) {
		return t.Contacts(seams, b, a, pose.Inverse())
	}
	// Runs of points that face the other piece.
	var runs []Arc
	for i := 0; i < len(own.Points) && overlap < MostOverlap; i += stride {
		p := &own.Points[i]
		at := pose.Apply(p.At)
		j := other.field.at(at)
		if j == deepInside {
			overlap += stride * Spacing * float64(max(p.Trust, 0.5))
		}
		if j < 0 {
			continue
		}
		q := &other.Points[other.descend(j, at)]
		switch last := len(runs) - 1; {
		case p.Normal.Turn(pose.Turn).Dot(q.Normal) > -facing || at.Dist2(q.At) > near*near:
			// Edges that coincide and face the same way are of two pieces in one place.
			if depth := q.At.Sub(at).Dot(q.Normal); depth > sunk || depth > -sunk && p.Normal.Turn(pose.Turn).Dot(q.Normal) > facing {
				overlap += stride * Spacing * float64(p.Trust*q.Trust)
			}
		case last >= 0 && runs[last].From+runs[last].Count == i && runs[last].Count < 2*mostEachWay:
			runs[last].Count += stride
		default:
			runs = append(runs, Arc{a, i, stride})
		}
	}
	if overlap >= MostOverlap || len(runs) == 0 {
		return seams, overlap
	}
	return t.fitRuns(seams, runs, b, pose), overlap
}

// fitRuns appends a fit for each run of a piece's points that no longer run's fit has taken in.
func (t *Table) fitRuns(seams []Fit, runs []Arc, b int, pose geom.Rigid) []Fit {
	a := runs[0].Piece
	own, other := t.Shapes[a], t.Shapes[b]
	g := aligners.Get().(*aligner)
	defer aligners.Put(g)
	slices.SortStableFunc(runs, func(p, q Arc) int { return q.Count - p.Count })
	var taken []bool
	for n, run := range runs {
		seed := min(run.From+run.Count/2-1, len(own.Points)-1)
		if run.Count < leastPoints || taken != nil && taken[seed] {
			continue
		}
		partner := other.Nearest(pose.Apply(own.Points[seed].At))
		g.start(own, other, &t.Model, pose, seed, partner, taken)
		fits := g.align(false)
		if !fits {
			// The seam is still there, and counts against the pose.
			g.start(own, other, &t.Model, pose, seed, partner, taken)
			g.walk(1)
		}
		if len(g.touches) < leastPoints {
			continue
		}
		f := g.fit(a, b, g.shapeOdds())
		seams = append(seams, f)
		if taken == nil && n+1 < len(runs) {
			taken = make([]bool, len(own.Points))
		}
		for i := range t.Points(f.A) {
			if taken != nil {
				taken[i] = true
			}
		}
	}
	return seams
}
