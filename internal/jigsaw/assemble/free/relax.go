package free

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
)

const springsPerSeam = 6

// spring pulls a point of one piece onto a line of another, where their fit has it. The piece may slide along the line.
type spring struct {
	a, b, normal geom.Point // a on the one's shape; b and the normal on the other's
	weight       float64
}

func (b *board) springs(f *contact.Fit) (springs [springsPerSeam]spring) {
	weight := float64(f.A.Count) * contact.Spacing
	if f.Odds < 0 {
		weight *= assemble.DoubtfulWeight
	}
	for n := range springs {
		p := &b.Shapes[f.A.Piece].Points[b.Along(f.A, (float64(n)+0.5)/springsPerSeam)]
		springs[n] = spring{p.At, f.Pose.Apply(p.At), p.Normal.Turn(f.Pose.Turn), weight}
	}
	return springs
}

// stretch returns how far a spring is from rest, with its pieces at some poses.
func (s spring) stretch(poseA, poseB geom.Rigid) float64 {
	return poseB.Apply(s.b).Sub(poseA.Apply(s.a)).Dot(s.normal.Turn(poseB.Turn))
}

// robust returns a spring's weight, which is less if it is stretched too far to be believed.
func (s spring) robust(stretch float64) float64 {
	const doubt = 0.03 // units
	return s.weight / (1 + square(stretch/doubt))
}

// nudged returns a pose turned a little about a place, and shifted.
func nudged(pose geom.Rigid, about, shift geom.Point, turn float64) geom.Rigid {
	pose.Shift = pose.Shift.Sub(about)
	return pose.Then(geom.NewRigid(turn, about.Add(shift)))
}

// bestMove improves the motion of the group that holds the As of some fits, by one step of Gauss-Newton.
func (b *board) bestMove(fits []contact.Fit, move geom.Rigid) geom.Rigid {
	const damping = 0.01
	var system geom.Equations
	middle := b.middleOf(fits)
	for n := range fits {
		poseA, poseB := b.poses[fits[n].A.Piece].Then(move), b.poses[fits[n].B.Piece]
		for _, s := range b.springs(&fits[n]) {
			normal, stretch := s.normal.Turn(poseB.Turn), s.stretch(poseA, poseB)
			system.Add(normal.X, normal.Y, poseA.Apply(s.a).Sub(middle).Cross(normal), 0, 0, stretch, s.robust(stretch))
		}
	}
	for k := range 3 {
		system[k][k] += damping
	}
	x := system.Solve()
	return nudged(move, middle, geom.Pt(x[0], x[1]), x[2])
}

// relaxAll relaxes the groups that have grown.
func (b *board) relaxAll(steps int) {
	for piece, g := range b.groups {
		if g.pieces[0] == piece && g.bent && len(g.pieces) > 2 {
			b.relax(g, steps)
			b.touch(g)
			g.bent = false
		}
	}
}

// row is one spring's equation, in the shifts and turns of its two pieces.
type row struct {
	a, b            int // first unknown of each
	normal          geom.Point
	armA, armB      float64
	stretch, weight float64
}

func (r *row) dot(x []float64) float64 {
	return r.normal.X*(x[r.a]-x[r.b]) + r.normal.Y*(x[r.a+1]-x[r.b+1]) + r.armA*x[r.a+2] - r.armB*x[r.b+2]
}

func (r *row) addTo(x []float64, times float64) {
	x[r.a], x[r.a+1], x[r.a+2] = x[r.a]+times*r.normal.X, x[r.a+1]+times*r.normal.Y, x[r.a+2]+times*r.armA
	x[r.b], x[r.b+1], x[r.b+2] = x[r.b]-times*r.normal.X, x[r.b+1]-times*r.normal.Y, x[r.b+2]-times*r.armB
}

// relax fits all the poses of a group together, so that the small errors of its seams do not add up.
func (b *board) relax(g *group, steps int) {
	unknown := make(map[int]int, len(g.pieces))
	for n, piece := range g.pieces {
		unknown[piece] = 3 * n
	}
	var rows []row
	for _, piece := range g.pieces {
		for n := range b.seams[piece] {
			f := &b.seams[piece][n].Fit
			if piece > f.B.Piece {
				continue
			}
			poseA, poseB := b.poses[piece], b.poses[f.B.Piece]
			for _, s := range b.springs(f) {
				at, normal, stretch := poseA.Apply(s.a), s.normal.Turn(poseB.Turn), s.stretch(poseA, poseB)
				rows = append(rows, row{unknown[piece], unknown[f.B.Piece], normal, at.Sub(poseA.Shift).Cross(normal), at.Sub(poseB.Shift).Cross(normal), stretch, s.robust(stretch)})
			}
		}
	}
	x := leastSquares(rows, 3*len(g.pieces), steps)
	for n, piece := range g.pieces {
		b.poses[piece] = nudged(b.poses[piece], b.poses[piece].Shift, geom.Pt(x[3*n], x[3*n+1]), x[3*n+2])
	}
}

// leastSquares solves the rows in at most so many steps.
func leastSquares(rows []row, unknowns, steps int) []float64 {
	const damping, tolerance = 1e-4, 1e-11 // which holds what no spring does; squared units for each unknown
	right, diagonal := make([]float64, unknowns), slices.Repeat([]float64{damping}, unknowns)
	for n := range rows {
		r := &rows[n]
		r.addTo(right, r.weight*r.stretch)
		for k, v := range [6]float64{r.normal.X, r.normal.Y, r.armA, r.normal.X, r.normal.Y, r.armB} {
			diagonal[[2]int{r.a, r.b}[k/3]+k%3] += r.weight * v * v
		}
	}
	times := func(image, x []float64) {
		floats.ScaleTo(image, damping, x)
		for n := range rows {
			rows[n].addTo(image, rows[n].weight*rows[n].dot(x))
		}
	}
	return assemble.ConjugateGradients(times, right, diagonal, steps, tolerance*float64(unknowns))
}
