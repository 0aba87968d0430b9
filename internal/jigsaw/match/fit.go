package match

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
)

// fit is how well two sides meet. Lengths are in units of a piece's size.
type fit struct {
	pose     geom.Rigid // takes the first side's points onto the second's
	residual float32    // typical distance between the outlines, once gap and scale are fitted
	gap      float32    // by which they stand apart
	scale    float32    // by which the first had to grow
	slip     [2]float32 // between the corners at each end
	seen     float32    // share of the seam at which both outlines are clear
	border   float32    // log odds from the sides round the corners
	colour   float32    // log odds from the print, if the sides' mates are there
	rough    float32    // mean of the two sides'
}

// aligner slides one side onto another by iterative closest points.
type aligner struct {
	a, b    *profile
	model   *Model
	turn    geom.Point // rotation, times scale
	shift   geom.Point
	gap     float64
	partner [samples]int8 // for each point of a, the nearest of b
}

const (
	pointsPerReading = 7.5  // neighbouring points share their errors
	endSkip          = 2    // points at each end that are left out: corners are worn
	roughFit         = 0.02 // units: the first step's tolerance, before the sides are near
	strayReach       = 0.03 // units: a point further off than this is dirt or damage, however far
)

// align fits shift, turn, scale and gap.
func align(a, b *profile, m *Model) aligner {
	const steps = 5
	g := aligner{a: a, b: b, model: m}
	var sum geom.Point
	for i, p := range a.points {
		g.partner[i] = int8(samples - 1 - i)
		q := b.points[samples-1-i]
		sum = sum.Add(geom.Pt(p.Dot(q), p.Cross(q)))
	}
	g.turn = sum.Unit()
	if g.turn == (geom.Point{}) {
		g.turn.X = 1
	}
	tolerance := roughFit
	for step := range steps {
		// Sides that stay far apart need not be placed exactly.
		moved, apart := g.step(max(tolerance, 3*m.noise))
		if step > 0 && moved < max(m.noise, apart)/2 {
			break
		}
		tolerance /= 2
	}
	return g
}

// touch returns point i of a as moved, the normal between it and its partner, and how far apart they stand along it.
func (g *aligner) touch(i int) (at, normal geom.Point, apart float64) {
	at = g.a.points[i].Turn(g.turn).Add(g.shift)
	points := &g.b.points
	j := int(g.partner[i])
	best := at.Dist2(points[j])
	for _, way := range [2]int{1, -1} {
		for k := j + way; uint(k) < samples; k += way {
			d := at.Dist2(points[k])
			if d >= best {
				break
			}
			j, best = k, d
		}
	}
	g.partner[i] = int8(j)
	// The mean of the two normals makes the distance exact on a circle, so points can be sparse.
	normal = g.a.normals[i].Turn(g.turn).Sub(g.b.normals[j]).Mul(0.5)
	return at, normal, points[j].Sub(at).Dot(normal)
}

// step improves the fit once, and returns about how far that moved the side, and how far apart the two mostly were.
func (g *aligner) step(tolerance float64) (moved, apart float64) {
	const guessedPoint, guessedCorner = 0.002, 0.01 // weights of those that have no trust
	// Each prior counts for as many points as its spread is worth beside theirs.
	prior := func(sigma float64) float64 { return pointsPerReading * square(g.model.noise/sigma) }
	var system geom.Equations
	var weights float64
	for i := endSkip; i < samples-endSkip; i++ {
		at, n, off := g.touch(i)
		off -= g.gap
		weight := float64(g.a.trust[i]*g.b.trust[g.partner[i]]+guessedPoint) / (1 + square(off/tolerance))
		system.Add(n.X, n.Y, at.Cross(n), at.Dot(n), 1, off, weight)
		apart, weights = apart+weight*math.Abs(off), weights+weight
	}
	for e, i := range [2]int{0, samples - 1} {
		at := g.a.points[i].Turn(g.turn).Add(g.shift)
		miss := g.b.points[samples-1-i].Sub(at)
		weight := prior(g.model.slip) * (g.a.ends[e].trust*g.b.ends[1-e].trust + guessedCorner) / (1 + miss.Dot(miss)/square(2*g.model.slip))
		system.Add(1, 0, -at.Y, at.X, 0, miss.X, weight)
		system.Add(0, 1, at.X, at.Y, 0, miss.Y, weight)
	}
	system.Add(0, 0, 0, 1, 0, 1-g.turn.Len(), prior(g.model.scale))
	system.Add(0, 0, 0, 0, 1, -g.gap, prior(g.model.gap))
	x := system.Solve()
	change := geom.Pt(1+x[3], x[2])
	g.turn, g.shift, g.gap = g.turn.Turn(change), g.shift.Turn(change).Add(geom.Pt(x[0], x[1])), g.gap+x[4]
	return math.Abs(x[0]) + math.Abs(x[1]) + (math.Abs(x[2])+math.Abs(x[3]))/2, apart / weights
}

// measure sums up the finished alignment.
func (g *aligner) measure() fit {
	const faint = 0.02 // weight of a guessed point, so that a side of guesses still has a residual
	var off, weights float64
	var rims colour.Comparison
	for i := endSkip; i < samples-endSkip; i++ {
		at, _, apart := g.touch(i)
		j := g.partner[i]
		d := max(math.Abs(apart-g.gap), at.Dist(g.b.points[j])-g.b.spacing-math.Abs(g.gap))
		weight := float64(g.a.trust[i]*g.b.trust[j]) + faint
		off, weights = off+weight*d/(1+d/strayReach), weights+weight
		if i%2 == 0 {
			rims.Add(&g.a.rim[i], &g.b.rim[max(j-2, 0)], &g.b.rim[j], &g.b.rim[min(j+2, samples-1)])
		}
	}
	const count = samples - 2*endSkip
	f := fit{
		pose:     geom.Rigid{Turn: g.turn.Unit(), Shift: g.shift},
		residual: float32(off / weights), gap: float32(g.gap), scale: float32(g.turn.Len() - 1),
		seen:   float32(weights/count - faint),
		colour: float32(rims.Odds()),
		rough:  (g.a.rough + g.b.rough) / 2,
	}
	for e, i := range [2]int{0, samples - 1} {
		endA, endB := g.a.ends[e], g.b.ends[1-e]
		at := g.a.points[i].Turn(g.turn).Add(g.shift)
		f.slip[e] = float32(at.Dist(g.b.points[samples-1-i]) * (endA.trust*endB.trust + faint))
		f.border += float32(borderOdds(endA, endB, f.pose.Turn))
	}
	return f
}

// borderOdds is the evidence of the sides round one end of a seam: the border runs on straight, or is not there.
func borderOdds(a, b end, turn geom.Point) float64 {
	const (
		slipUp    = 0.002 // chance that a clear flat meets a clear tab or hole
		onBorder  = 6     // times likelier that two flats meet at a true seam than at a false one
		kinkSigma = 0.035 // radians
	)
	kink := a.away.Turn(turn).Cross(b.away) / kinkSigma
	both, neither := a.flatness*b.flatness, (1-a.flatness)*(1-b.flatness)
	return a.trust * b.trust * math.Log(both*onBorder/(1+kink*kink)+neither+slipUp)
}
