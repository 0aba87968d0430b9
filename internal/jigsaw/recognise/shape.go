package recognise

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

const shapePoints = 128

// shape is a whole piece on the table, for telling whether two sightings are of one piece.
type shape struct {
	*piece.Piece
	toTable   geom.Homography
	outline   geom.Polygon
	corners   geom.Polygon
	signature [4][3]float32 // for each side: its length, and how far and where its knob stands out
}

func newShape(p *piece.Piece, l *lens.Lens) shape {
	s := shape{Piece: p, toTable: l.Views[p.Scan].ToTable}
	s.corners = p.Corners.Points().Map(s.toTable.Apply)
	for i := range shapePoints {
		s.outline = append(s.outline, s.toTable.Apply(p.Outline[s.source(i)]))
	}
	size := math.Sqrt(math.Abs(s.corners.Area())) + 1e-9
	for k, from := range s.corners {
		chord := s.corners.At(k + 1).Sub(from)
		middle := s.toTable.Apply(geom.Mean(p.Path(k))).Sub(from).Mul(1 / size)
		s.signature[k] = [3]float32{float32(chord.Len() / size), float32(2 * chord.Unit().Cross(middle)), float32(2 * chord.Unit().Dot(middle))}
	}
	return s
}

// source returns the outline point that point i of the shape is.
func (s *shape) source(i int) int { return i * len(s.Outline) / shapePoints }

// resembles is the quick test of whether two pieces may be one.
func (s *shape) resembles(other *shape) (float64, bool) {
	const limit = 0.1 * 0.1 // squared sizes, summed over the signature
	best := float32(limit)
	for turn := range 4 {
		sum := float32(0)
		for k := 0; k < 4 && sum < best; k++ {
			a, b := &s.signature[k], &other.signature[(k+turn)&3]
			sum += (a[0]-b[0])*(a[0]-b[0]) + (a[1]-b[1])*(a[1]-b[1]) + (a[2]-b[2])*(a[2]-b[2])
		}
		if sum < best {
			best = sum
		}
	}
	return float64(best), best < limit
}

// compare lays the clear part of the poorer outline on the other, and reports whether they agree in shape and print.
func compare(a, b *shape) (Likeness, bool) {
	const (
		sameShape = 0.0045 // sizes between the outlines
		leastSeen = 0.35   // of an outline must be clear to recognise it
		samePrint = 16     // levels between the colours, once the light is allowed for
		busyPrint = 10     // levels by which a print varies, for its likeness to mean something
	)
	if b.Poor() && !a.Poor() {
		same, ok := compare(b, a)
		same.ToOther = same.ToOther.Inverse()
		return same, ok
	}
	var plain []int
	for i := 0; i < shapePoints; i += 2 {
		if a.Trust[a.source(i)] > 0.8 {
			plain = append(plain, i)
		}
	}
	if float64(2*len(plain)) < leastSeen*shapePoints {
		return Likeness{}, false
	}
	motion, partners, misfit := register(a, b, plain)
	if misfit > sameShape {
		return Likeness{}, false
	}
	apart, varied := comparePrint(a, b, plain, partners)
	toOther := a.toTable.Then(motion).Then(b.toTable.Inverse())
	return Likeness{ToOther: toOther, misfit: misfit, printed: varied > busyPrint && apart < varied/3}, apart < samePrint
}

// register finds the motion and small change of scale that take some points of a onto b's outline.
// It returns the nearest point of b to each, and how far apart they typically stand.
func register(a, b *shape, points []int) (motion geom.Homography, partners []int, misfit float64) {
	const (
		hopeless = 0.05 // sizes apart at the first try
		steps    = 6
	)
	partners, apart := make([]int, len(points)), make([]float64, len(points))
	best := hopeless
	for start := range 16 {
		turn, corner := start/4, start%4
		spin := geom.NewRigid(b.Corners.Tilt()-a.Corners.Tilt()+float64(turn)*math.Pi/2, geom.Point{})
		spin.Shift = b.corners.At(corner + turn).Sub(spin.Apply(a.corners[corner]))
		sum, count := 0.0, 0.0
		for n := 0; n < len(points); n += 4 {
			at := spin.Apply(a.outline[points[n]])
			sum, count = sum+min(at.Dist(b.outline[b.nearest(at)]), 2*hopeless), count+1
		}
		if sum/count < best {
			best, motion = sum/count, spin.Homography()
		}
	}
	if best == hopeless {
		return motion, nil, math.Inf(1)
	}
	centre := geom.Mean(b.corners)
	for step := range steps {
		fit := geom.NewLeastSquares(5)
		fit.Damp(3, 0.05)
		for n, i := range points {
			at := motion.Apply(a.outline[i])
			partners[n] = b.nearest(at)
			normal, arm := b.outline.Outward(partners[n], 1).Add(a.outline.Outward(i, 1).Turn(geom.Pt(motion[0], motion[3]))).Mul(0.5), at.Sub(centre)
			apart[n] = b.outline[partners[n]].Sub(at).Dot(normal)
			off := apart[n] * float64(step+1) / hopeless
			fit.Add([]float64{normal.X, normal.Y, arm.Cross(normal), arm.Dot(normal), 1}, apart[n], 1/(1+off*off))
			apart[n] = math.Copysign(max(math.Abs(apart[n]), at.Dist(b.outline[partners[n]])-hopeless), apart[n])
		}
		if x, ok := fit.Solve(); ok && step+1 < steps {
			change := geom.Homography{1 + x[3], -x[2], x[0] + centre.X, x[2], 1 + x[3], x[1] + centre.Y, 0, 0, 1}
			motion = motion.Then(geom.Scaling(1, centre.Mul(-1))).Then(change)
		}
	}
	gap := stats.Median(apart)
	for n := range apart {
		apart[n] = math.Abs(apart[n] - gap)
	}
	// A poor outline also has stretches that look clear and are wrong.
	if a.Poor() {
		return motion, partners, stats.Quantile(apart, 0.65)
	}
	return motion, partners, stats.Mean(apart)
}

func (s *shape) nearest(at geom.Point) int {
	best, least := 0, math.Inf(1)
	for i, p := range s.outline {
		if d := p.Dist2(at); d < least {
			best, least = i, d
		}
	}
	return best
}

// comparePrint returns how far the colours of partnered points differ, and how much they vary round the piece.
func comparePrint(a, b *shape, points, partners []int) (apart, varied float64) {
	for channel := range 3 {
		var own, changes []float64
		for n, i := range points {
			level := float64(a.Rim[a.source(i)].Deep[channel])
			own, changes = append(own, level), append(changes, level-float64(b.Rim[b.source(partners[n])].Deep[channel]))
		}
		mean, light := stats.Mean(own), stats.Median(changes)
		for n := range own {
			varied += math.Abs(own[n]-mean) / float64(len(own))
			apart += (math.Abs(changes[n]-light) + math.Abs(light)/4) / float64(len(own))
		}
	}
	return apart, varied
}
