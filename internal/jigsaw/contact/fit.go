package contact

import (
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
)

// Fit is two stretches of edge laid against each other.
type Fit struct {
	A, B   Arc
	Pose   geom.Rigid // takes A's shape to its place against B's
	Odds   float64    // the log of how much likelier its look is for mates than for any two edges
	Colour float64    // the part of that which the print gives
	Meet   [2]int     // a point of each, in the middle, that lie together
	look   look
}

// Reversed returns the fit as seen from its other piece.
func (f Fit) Reversed() Fit {
	f.A, f.B, f.Pose, f.Meet = f.B, f.A, f.Pose.Inverse(), [2]int{f.Meet[1], f.Meet[0]}
	return f
}

// look is what was measured of a fit.
type look struct {
	shape      float32 // log likelihood ratio of the distances between the edges
	residual   float32 // their median, units
	bend       float32 // length of the contact that is not straight, units
	gap, scale float32 // that were fitted
	ends       [2]endKind
	colour     float32 // log odds from the print, were the seam as long as a piece
}

// endKind says how two edges part at one end of a fit.
type endKind uint8

const (
	unknownEnd endKind = iota // it was not seen, or one is a clump's, which hides its corners
	teeEnd                    // one runs on, as at a T-junction
	slippedEnd                // both have a corner, but in different places
	nearEnd
	meetingEnd // their corners meet
	endKinds
)

const (
	pointsPerReading = 7    // neighbouring points share their errors
	mostEachWay      = 72   // points from the seed: a longer seam is not quite rigid, and is fitted in parts
	leastPoints      = 6    // of a seam
	reach            = 0.06 // units between edges that face each other, within which no third piece could lie
	facing           = 0.75 // cosine by which their normals are opposed
	sunk             = 0.03 // units by which a point lies inside the other piece, when it is clearly no mere noise
)

// touch is a point of one shape with its nearest on the other.
type touch struct {
	a, b       int
	at, normal geom.Point // as moved; the normal points from a to b
	apart      float64
	trust      float64
}

// aligner slides one edge along another by iterative closest points, growing the contact from a seed as far as it holds.
type aligner struct {
	a, b        *Shape
	model       *Model
	seed        touch
	taken       []bool     // points of a at which the contact must stop; may be nil
	turn, shift geom.Point // take a point of a, less the seed, to b; the turn includes scale
	gap         float64
	room        [2*mostEachWay + 1]touch
	touches     []touch // in a's order
	overlap     float64 // points that lie well inside b
}

var aligners = sync.Pool{New: func() any { return new(aligner) }}

// start sets the aligner to a pose, and to a point of each shape that then lie together.
func (g *aligner) start(a, b *Shape, m *Model, pose geom.Rigid, seedA, seedB int, taken []bool) {
	g.a, g.b, g.model, g.taken, g.gap = a, b, m, taken, 0
	g.seed, g.turn, g.shift = touch{a: seedA, b: seedB}, pose.Turn, pose.Apply(a.Points[seedA].At)
}

// align improves the pose, and reports false once the edges clearly do not fit. A hasty one gives up on a poor fit too.
func (g *aligner) align(hasty bool) bool {
	const (
		steps       = 5
		stride      = 3    // points between those that steer the pose
		roughFit    = 0.02 // units: the first step's tolerance, before the edges are near
		mostOverlap = 10   // points
	)
	tolerance := roughFit
	for step := range steps {
		g.walk(stride)
		if len(g.touches) < 2 || step > 0 && (g.overlap > mostOverlap || hasty && g.poor(tolerance)) {
			return false
		}
		moved := g.step(max(tolerance, 3*g.model.Noise), stride)
		if moved < g.model.Noise/2 && step > 0 {
			break
		}
		tolerance /= 2
	}
	g.walk(1)
	return len(g.touches) >= leastPoints && g.overlap <= mostOverlap
}

// poor reports that too much of the contact is further off than mates are, or than a tolerance.
func (g *aligner) poor(tolerance float64) bool {
	const mostOff = 0.3 // share of the touches
	limit, off := max(tolerance, 3*g.model.Noise), 0.0
	for n := range g.touches {
		if t := &g.touches[n]; math.Abs(t.apart-g.gap) > limit {
			off += t.trust
		}
	}
	return off > mostOff*float64(len(g.touches))
}

// walk finds the touches of every so many points on both sides of the seed.
func (g *aligner) walk(stride int) {
	most := min(mostEachWay, (g.a.loopOf(g.seed.a).count-1)/2)
	g.overlap = 0
	g.touch(&g.seed, g.seed.a, g.seed.b)
	g.room[mostEachWay] = g.seed
	g.touches = g.room[mostEachWay-g.walkOneWay(-1, stride, most/stride) : mostEachWay+g.walkOneWay(1, stride, most/stride)+1]
}

// walkOneWay returns how many strides on from the seed the edges still face each other, or cross.
func (g *aligner) walkOneWay(way, stride, most int) (count int) {
	const mostSkipped = 3 // points, as at a speck of dust or in the angle of a clump
	i, j := g.seed.a, g.seed.b
	loopA, loopB := g.a.loopOf(i), g.b.loopOf(j)
	for n := 1; n <= most && n <= count+mostSkipped/stride+1; n++ {
		i, j = loopA.wrap(i+way*stride), loopB.wrap(j-way*stride)
		if g.taken != nil && g.taken[i] {
			break
		}
		t := &g.room[mostEachWay+way*n]
		faces := g.touch(t, i, j)
		j = t.b
		if t.apart-g.gap < -sunk {
			g.overlap += t.trust * float64(stride)
			count = n
		} else if faces {
			count = n
		}
	}
	return count
}

// touch finds the partner of point i, starting from point j, and reports whether the two face each other.
func (g *aligner) touch(t *touch, i, j int) bool {
	p := &g.a.Points[i]
	at := p.At.Sub(g.a.Points[g.seed.a].At).Turn(g.turn).Add(g.shift)
	j = g.b.descend(j, at)
	q := &g.b.Points[j]
	own, away := p.Normal.Turn(g.turn), at.Sub(q.At)
	t.a, t.b, t.at, t.trust = i, j, at, float64(p.Trust*q.Trust)
	if own.Dot(q.Normal) > -facing {
		t.normal, t.apart = q.Normal.Mul(-1), away.Dot(q.Normal)
		return false
	}
	// The mean of the two normals makes the distance exact on a circle, so points can be sparse.
	t.normal = own.Sub(q.Normal).Mul(0.5)
	t.apart = -away.Dot(t.normal)
	return away.Dot(away) < square(reach+math.Abs(g.gap))
}

// step improves shift, turn, scale and gap once, and returns about how far that moved the edge.
func (g *aligner) step(tolerance float64, stride int) float64 {
	const (
		stiffness = 0.002 // of each point against sliding, which is all that holds a straight edge
		guessed   = 0.002 // weight of a point that has no trust
	)
	// Each prior counts for as many points as its spread is worth beside theirs.
	prior := func(sigma float64) float64 { return pointsPerReading * square(g.model.Noise/sigma) }
	var system geom.Equations
	for n := range g.touches {
		t := &g.touches[n]
		arm, off := t.at.Sub(g.shift), (t.apart-g.gap)/tolerance
		system.Add(t.normal.X, t.normal.Y, arm.Cross(t.normal), arm.Dot(t.normal), 1, t.apart-g.gap, float64(stride)*(t.trust+guessed)/(1+off*off))
	}
	for k := range 2 {
		system[k][k] += stiffness * float64(stride*len(g.touches))
	}
	system[2][2] += stiffness
	system.Add(0, 0, 0, 1, 0, 1-g.turn.Len(), prior(g.model.Scale))
	system.Add(0, 0, 0, 0, 1, -g.gap, prior(g.model.Gap))
	x := system.Solve()
	g.turn, g.shift, g.gap = g.turn.Turn(geom.Pt(1+x[3], x[2])), g.shift.Add(geom.Pt(x[0], x[1])), g.gap+x[4]
	return math.Abs(x[0]) + math.Abs(x[1]) + (math.Abs(x[2])+math.Abs(x[3]))/2
}

func square(v float64) float64 { return v * v }

// endSkip is the points at each end of a contact that count for nothing: corners are worn.
const endSkip = 2

// shapeOdds returns the log likelihood ratio of the distances between the edges.
func (g *aligner) shapeOdds() float64 {
	const stride = 2
	sum := 0.0
	for n := endSkip; n < len(g.touches)-endSkip; n += stride {
		t := &g.touches[n]
		odds := g.model.pointOdds(t.apart - g.gap)
		if odds > 0 {
			odds *= float64(min(g.a.Points[t.a].Bend, g.b.Points[t.b].Bend))
		}
		sum += t.trust * odds
	}
	return sum * stride / pointsPerReading
}

// fit sums up the finished alignment, between pieces a and b.
func (g *aligner) fit(a, b int, shapeOdds float64) Fit {
	first, middle, last := g.touches[0], g.touches[len(g.touches)/2], g.touches[len(g.touches)-1]
	var rims colour.Comparison
	var offs [len(g.room)]float32
	count, bend := 0, float32(0)
	for n := 1; n < len(g.touches); n += 3 {
		if t := g.touches[n]; t.trust > 0.5 {
			at := &g.b.Points[t.b]
			rims.Add(&g.a.Points[t.a].hue, &g.b.Points[g.b.Points[at.prev].prev].hue, &at.hue, &g.b.Points[g.b.Points[at.next].next].hue)
			offs[count] = float32(math.Abs(t.apart - g.gap))
			count++
			bend += 3 * Spacing * min(g.a.Points[t.a].Bend, g.b.Points[t.b].Bend)
		}
	}
	slices.Sort(offs[:count])
	round, turn := g.b.loopOf(last.b).count, g.turn.Unit()
	f := Fit{
		A: Arc{a, first.a, len(g.touches)}, B: Arc{b, last.b, min((first.b-last.b+round)%round+1, 2*len(g.touches))},
		Pose: geom.Rigid{Turn: turn, Shift: middle.at.Sub(g.a.Points[middle.a].At.Turn(turn))}, Meet: [2]int{middle.a, middle.b},
		look: look{
			shape: float32(shapeOdds), residual: offs[count/2], bend: bend, gap: float32(g.gap), scale: float32(g.turn.Len() - 1),
			ends: [2]endKind{g.end(first, -1), g.end(last, 1)}, colour: float32(colour.Cautious(rims.Odds())),
		},
	}
	g.model.rate(&f)
	return f
}

// end says how the edges part beyond a touch.
func (g *aligner) end(t touch, way int) endKind {
	const (
		leastTurn     = 0.3      // radians, at a corner
		meeting, near = 0.6, 1.3 // points between two corners
	)
	turnA, cornerA := g.a.cornerNear(t.a, way)
	turnB, cornerB := g.b.cornerNear(t.b, -way)
	ahead := g.b.Points[t.b].At.Sub(t.at).Dot(t.normal.Perp()) * float64(way) / Spacing
	switch slip := math.Abs(cornerB + ahead - cornerA); {
	case g.a.clump || g.b.clump || !(math.Abs(turnA+turnB) > leastTurn):
		return unknownEnd
	case min(turnA, turnB) < leastTurn:
		return teeEnd
	case slip > near:
		return slippedEnd
	case slip > meeting:
		return nearEnd
	}
	return meetingEnd
}

// cornerNear returns how far the edge turns inward near point i, and how many strides on from it the turn is centred.
// However worn a corner is, that is where its tip was. The turn is NaN if the edge was not seen there.
func (s *Shape) cornerNear(i, way int) (turn, centre float64) {
	const before, after = 4, 5 // points
	l, inward := s.loopOf(i), 1e-9
	for n := -before; n < after; n++ {
		from, to := &s.Points[l.wrap(i+way*n)], &s.Points[l.wrap(i+way*(n+1))]
		if from.Trust < 0.5 {
			return math.NaN(), 0
		}
		bend := float64(way) * from.Normal.Cross(to.Normal)
		turn, inward, centre = turn+bend, inward+max(bend, 0), centre+max(bend, 0)*(float64(n)+0.5)
	}
	return turn, centre / inward
}
