package match

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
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
	colour   [2]float32 // log mismatch of the print: plain, and relative to how busy it is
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
	if g.turn = sum.Unit(); g.turn == (geom.Point{}) {
		g.turn.X = 1
	}
	tolerance := roughFit
	for step := range steps {
		if moved := g.step(max(tolerance, 3*m.noise)); step > 0 && moved < m.noise/2 {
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

// step improves the fit once, and returns about how far that moved the side.
func (g *aligner) step(tolerance float64) float64 {
	// Each prior counts for as many points as its spread is worth beside theirs.
	prior := func(sigma float64) float64 { return pointsPerReading * square(g.model.noise/sigma) }
	var system normalEquations
	for i := endSkip; i < samples-endSkip; i++ {
		at, n, apart := g.touch(i)
		off := (apart - g.gap) / tolerance
		weight := float64(g.a.trust[i]*g.b.trust[g.partner[i]]+0.002) / (1 + off*off)
		system.add([5]float64{n.X, n.Y, at.Cross(n), at.Dot(n), 1}, apart-g.gap, weight)
	}
	for e, i := range [2]int{0, samples - 1} {
		at := g.a.points[i].Turn(g.turn).Add(g.shift)
		miss := g.b.points[samples-1-i].Sub(at)
		weight := prior(g.model.slip) * (g.a.ends[e].trust*g.b.ends[1-e].trust + 0.01) / (1 + miss.Dot(miss)/square(2*g.model.slip))
		system.add([5]float64{1, 0, -at.Y, at.X, 0}, miss.X, weight)
		system.add([5]float64{0, 1, at.X, at.Y, 0}, miss.Y, weight)
	}
	system.add([5]float64{3: 1}, 1-g.turn.Len(), prior(g.model.scale))
	system.add([5]float64{4: 1}, -g.gap, prior(g.model.gap))
	x := system.solve()
	change := geom.Pt(1+x[3], x[2])
	g.turn, g.shift, g.gap = g.turn.Turn(change), g.shift.Turn(change).Add(geom.Pt(x[0], x[1])), g.gap+x[4]
	return math.Abs(x[0]) + math.Abs(x[1]) + (math.Abs(x[2])+math.Abs(x[3]))/2
}

// normalEquations is geom.LeastSquares for five unknowns, without allocation: this is the solver's inner loop.
type normalEquations [5][6]float64

func (m *normalEquations) add(row [5]float64, value, weight float64) {
	a, b, c, d, e := row[0], row[1], row[2], row[3], row[4]
	w := weight * a
	m[0] = [6]float64{m[0][0] + w*a, m[0][1] + w*b, m[0][2] + w*c, m[0][3] + w*d, m[0][4] + w*e, m[0][5] + w*value}
	w = weight * b
	m[1][1], m[1][2], m[1][3], m[1][4], m[1][5] = m[1][1]+w*b, m[1][2]+w*c, m[1][3]+w*d, m[1][4]+w*e, m[1][5]+w*value
	w = weight * c
	m[2][2], m[2][3], m[2][4], m[2][5] = m[2][2]+w*c, m[2][3]+w*d, m[2][4]+w*e, m[2][5]+w*value
	w = weight * d
	m[3][3], m[3][4], m[3][5] = m[3][3]+w*d, m[3][4]+w*e, m[3][5]+w*value
	w = weight * e
	m[4][4], m[4][5] = m[4][4]+w*e, m[4][5]+w*value
}

func (m *normalEquations) solve() (x [5]float64) {
	for k := range x {
		m[k][k] += 1e-9
		for i := k + 1; i < len(x); i++ {
			ratio := m[k][i] / m[k][k]
			for j := i; j <= len(x); j++ {
				m[i][j] -= ratio * m[k][j]
			}
		}
	}
	for k := len(x) - 1; k >= 0; k-- {
		for j := k + 1; j < len(x); j++ {
			m[k][5] -= m[k][j] * x[j]
		}
		x[k] = m[k][5] / m[k][k]
	}
	return x
}

// measure sums up the finished alignment.
func (g *aligner) measure() fit {
	const faint = 0.02 // weight of a guessed point, so that a side of guesses still has a residual
	var off, weights, plain, relative float64
	for i := endSkip; i < samples-endSkip; i++ {
		at, _, apart := g.touch(i)
		j := g.partner[i]
		d := max(math.Abs(apart-g.gap), at.Dist(g.b.points[j])-g.b.spacing-math.Abs(g.gap))
		weight := float64(g.a.trust[i]*g.b.trust[j]) + faint
		off, weights = off+weight*d/(1+d/strayReach), weights+weight
		if i%2 == 0 {
			p, r := mismatch(&g.a.rim[i], &g.b.rim[j])
			plain, relative = plain+p, relative+r
		}
	}
	const count = samples - 2*endSkip
	f := fit{
		pose:     geom.Rigid{Turn: g.turn.Unit(), Shift: g.shift},
		residual: float32(off / weights), gap: float32(g.gap), scale: float32(g.turn.Len() - 1),
		seen:   float32(weights/count - faint),
		colour: [2]float32{float32(2 * math.Log(plain/(count/2))), float32(2 * math.Log(relative/(count/2)))},
	}
	for e, i := range [2]int{0, samples - 1} {
		endA, endB := g.a.ends[e], g.b.ends[1-e]
		at := g.a.points[i].Turn(g.turn).Add(g.shift)
		f.slip[e] = float32(at.Dist(g.b.points[samples-1-i]) * (endA.trust*endB.trust + faint))
		f.border += float32(borderOdds(endA, endB, f.pose.Turn))
	}
	return f
}

// mismatch returns the root of how far two colours differ, alone and relative to how fast the print changes there.
func mismatch(a, b *piece.Rim) (plain, relative float64) {
	const grain = 3 // levels of noise in a scan
	apart := colourDistance(a.Near, b.Near) + grain/2.0
	busy := (colourDistance(a.Near, a.Deep)+colourDistance(b.Near, b.Deep))/2 + 2*grain
	return math.Sqrt(apart), math.Sqrt(apart / busy)
}

func colourDistance(a, b [3]uint8) float64 {
	y, cb, cr := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
	return math.Sqrt(float64(y*y + 4*(cb*cb+cr*cr))) // light changes brightness more than hue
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
