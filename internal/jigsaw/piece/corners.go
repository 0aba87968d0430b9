package piece

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// Lengths here are fractions of the piece's size, the root of its area.
const (
	armStart       = 0.03 // from a tip: nearer than this it is bruised or rounded
	armEnd         = 0.13 // a side runs straight for at least this far
	leastSpacing   = 0.4  // between corners
	mostCandidates = 16
	keptChoices    = 4 // the best four corners, and runners-up to retry
)

// Corner is where two sides meet.
type Corner struct {
	Index int        // of the nearest outline point
	At    geom.Point // where the two sides' lines cross
}

// Quad is a choice of four corners, clockwise.
type Quad [4]Corner

// Points returns where the corners lie.
func (q Quad) Points() geom.Polygon { return geom.Polygon{q[0].At, q[1].At, q[2].At, q[3].At} }

// Skew says how far the corners are from a rectangle: the sum of the squared degrees
// off square and the squared per cent by which opposite sides differ.
func (q Quad) Skew() float64 {
	p, sum := q.Points(), 0.0
	for i := range p {
		sum += square(geom.Degrees(p[i].Sub(p.At(i-1)).AngleTo(p.At(i+1).Sub(p[i]))) - 90)
	}
	for i := range 2 {
		a, b := p[i].Dist(p[i+1]), p[i+2].Dist(p.At(i+3))
		sum += square(200 * (a - b) / max(a+b, 1e-9))
	}
	return sum
}

func square(v float64) float64 { return v * v }

// candidate is a convex point of an outline that may be a corner.
type candidate struct {
	Corner
	in, out geom.Point // directions of the arms, going clockwise
	cost    float64
}

// cornerFinder chooses the corners of one outline.
type cornerFinder struct {
	outline geom.Polygon
	centre  geom.Point
	size    float64 // px
	step    float64 // between the outline's points, px
	window  float64 // multiplies the length of arms
	spacing float64 // least distance between corners, px
}

func newCornerFinder(outline geom.Polygon, opts Options) cornerFinder {
	f := cornerFinder{outline: outline, centre: outline.Centroid(), size: math.Sqrt(outline.Area()), window: 1}
	f.step = outline.Perimeter() / float64(len(outline))
	if opts.CornerWindow > 0 {
		f.window = min(float64(opts.CornerWindow)/(armEnd*f.size), 4)
	}
	f.spacing = max(leastSpacing*f.size, float64(opts.CornerSpacing))
	return f
}

// points converts a length to a count of outline points.
func (f cornerFinder) points(length float64) int {
	return max(int(math.Round(length*f.window*f.size/f.step)), 1)
}

// candidates returns the likeliest corners, in the outline's order: the sharpest convex points,
// and the middles of the wide arcs that are the outer corners of children's puzzles.
func (f cornerFinder) candidates() []candidate {
	const (
		roundCost                    = 5    // a sharp corner is the commoner kind
		roundArm                     = 0.15 // past an arc, a side runs straight for at least this far
		sharp, arc                   = 0.06, 0.2
		smallArc, middleArc, wideArc = 0.12, 0.2, 0.3 // from the middle of each to its end
	)
	round := func(i int, starts ...float64) (best candidate) {
		for k, start := range starts {
			if c := f.measure(i, start, start+roundArm); k == 0 || c.cost < best.cost {
				best = c
			}
		}
		best.cost += roundCost
		return best
	}
	var found []candidate
	for _, i := range f.bends(sharp) {
		c := f.measure(i, armStart, armEnd)
		c.cost += f.bluntness(i)
		if other := round(i, smallArc); other.cost < c.cost {
			c = other
		}
		found = append(found, c)
	}
	for _, i := range f.bends(arc) {
		if !slices.ContainsFunc(found, func(c candidate) bool { return f.outline[c.Index].Dist(f.outline[i]) < arc*f.size }) {
			found = append(found, round(i, smallArc, middleArc, wideArc))
		}
	}
	slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
	found = found[:min(len(found), mostCandidates)]
	slices.SortFunc(found, func(a, b candidate) int { return a.Index - b.Index })
	return found
}

// bends returns the points at which the outline turns most sharply outward, as seen over a length.
func (f cornerFinder) bends(length float64) (indices []int) {
	const leastTurn = 0.45 // radians
	n, reach := len(f.outline), f.points(length)
	turns := make([]float64, n)
	for i, p := range f.outline {
		var bends [3]geom.Point // whose angles are the turns over three lengths
		for k, r := range [3]int{(reach + 1) / 2, reach, 2 * reach} {
			in, out := p.Sub(f.outline.At(i-r)), f.outline.At(i+r).Sub(p)
			bends[k] = geom.Pt(in.Dot(out), in.Cross(out))
		}
		// A tangent is over its angle, so most points need no trigonometry.
		if slices.ContainsFunc(bends[:], func(b geom.Point) bool { return b.Y > max(leastTurn*b.X, 0) }) {
			turns[i] = (bends[0].Angle() + bends[1].Angle() + bends[2].Angle()) / 3
		}
	}
	for i, turn := range turns {
		highest := turn > leastTurn
		for k := 1; k <= reach && highest; k++ {
			highest = turn > turns[(i+k)%n] && turn >= turns[(i+n-k%n)%n]
		}
		if highest {
			indices = append(indices, i)
		}
	}
	return indices
}

// bluntness rates how little of the turn near outline point i is made at its very tip, as on a knob.
func (f cornerFinder) bluntness(i int) float64 {
	const (
		sharpShare, shareSigma = 0.85, 0.15
		tipReach, wholeReach   = 0.035, 0.1
		leastTurn              = 0.1 // radians
	)
	turn := func(i, reach int) float64 {
		return f.outline.At(i).Sub(f.outline.At(i - reach)).AngleTo(f.outline.At(i + reach).Sub(f.outline.At(i)))
	}
	near := f.points(tipReach)
	tip := max(turn(i-1, near), turn(i, near), turn(i+1, near))
	return softSquare(max(sharpShare-tip/max(turn(i, f.points(wholeReach)), leastTurn), 0) / shareSigma)
}

// measure fits a line to each arm of outline point i, and rates the corner that they make.
func (f cornerFinder) measure(i int, start, end float64) candidate {
	const (
		angleSigma  = 0.4    // radians off square
		facingSigma = 0.35   // radians between the corner's axis and the way to the centre
		bendSigma   = 0.0025 // sizes that an arm strays from its line
		bendWeight  = 1.5
	)
	near := f.points(start)
	far := max(f.points(end), near+2)
	var arms [2]geom.Line
	bend := 0.0
	for a, first := range [2]int{i - far, i + near} {
		arm := make([]geom.Point, far-near+1)
		for k := range arm {
			arm[k] = f.outline.At(first + k)
		}
		arms[a] = geom.FitLine(arm)
		for _, p := range arm {
			bend += square(arms[a].Offset(p)/f.size) / float64(2*len(arm))
		}
	}
	c := candidate{Corner: Corner{i, f.outline[i]}, in: arms[0].Dir, out: arms[1].Dir}
	if tip, ok := arms[0].Meet(arms[1]); ok && tip.Dist(c.At) < (start+armStart)*f.size {
		c.At = tip
	}
	c.cost = softSquare((c.in.AngleTo(c.out)-math.Pi/2)/angleSigma) +
		softSquare(c.out.Sub(c.in).AngleTo(f.centre.Sub(c.At))/facingSigma) +
		bendWeight*math.Log1p(bend/square(bendSigma))
	return c
}

// softSquare is half the square of a small deviation, and grows more slowly for a large one.
func softSquare(sigmas float64) float64 { return 4 * math.Log1p(sigmas*sigmas/8) }

// choose returns the best choices of four corners, and the cost of the first.
func (f cornerFinder) choose() ([]Quad, float64) {
	type choice struct {
		quad Quad
		cost float64
	}
	found := f.candidates()
	sides := make([][]float64, len(found))
	for a := range found {
		sides[a] = make([]float64, len(found))
		for b := range found {
			sides[a][b] = found[a].cost + f.sideCost(found[a], found[b])
		}
	}
	var choices []choice
	worstKept := math.Inf(1)
	keep := func(c choice) {
		choices = append(choices, c)
		slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(a.cost, b.cost) })
		if len(choices) >= keptChoices {
			choices, worstKept = choices[:keptChoices], choices[keptChoices-1].cost
		}
	}
	for a := range found {
		for b := a + 1; b < len(found); b++ {
			for c := b + 1; c < len(found); c++ {
				for d := c + 1; d < len(found); d++ {
					if cost := sides[a][b] + sides[b][c] + sides[c][d] + sides[d][a]; cost < worstKept {
						quad := Quad{found[a].Corner, found[b].Corner, found[c].Corner, found[d].Corner}
						keep(choice{quad, cost + f.quadCost(quad)})
					}
				}
			}
		}
	}
	if len(choices) == 0 {
		return []Quad{f.quarters()}, hopelessCost
	}
	var quads []Quad
	for _, c := range choices {
		quads = append(quads, c.quad)
	}
	return quads, choices[0].cost
}

// sideCost rates the outline from a to b as one side: its ends run along the line between them.
func (f cornerFinder) sideCost(a, b candidate) float64 {
	const (
		armSigma    = 0.25 // radians between an arm and that line
		longestPath = 2.6  // times that line, for the deepest tab
		pathSigma   = 0.2
	)
	chord := b.At.Sub(a.At)
	if chord.Len() < f.spacing {
		return math.Inf(1)
	}
	n := len(f.outline)
	path := float64((b.Index-a.Index+n)%n) * f.step
	return softSquare(a.out.AngleTo(chord)/armSigma) + softSquare(b.in.AngleTo(chord)/armSigma) +
		softSquare(max(path/chord.Len()-longestPath, 0)/pathSigma)
}

// quadCost rates four corners as a whole: near a rectangle, and about as large as the piece.
func (f cornerFinder) quadCost(q Quad) float64 {
	const (
		skewSigma  = 14   // root of Skew
		areaSigma  = 0.2  // log of the ratio of areas
		midSigma   = 0.07 // sizes between the two centres
		skewWeight = 1.5
	)
	p := q.Points()
	return skewWeight*softSquare(math.Sqrt(q.Skew())/skewSigma) +
		softSquare(math.Log(max(p.Area(), 1)/square(f.size))/areaSigma) +
		softSquare(geom.Mean(p).Dist(f.centre)/f.size/midSigma)
}

// quarters stands in for the corners of an outline that has none.
func (f cornerFinder) quarters() Quad {
	var q Quad
	for k := range q {
		i := k * len(f.outline) / 4
		q[k] = Corner{i, f.outline[i]}
	}
	return q
}
