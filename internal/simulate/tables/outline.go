package tables

import (
	"math"
	"sync"

	"puzzler/internal/geom"
)

// An outline gives the signed distance from (x, y) to a shape that reaches a either way along x and b along y.
// It is negative inside, and need only be exact near the edge.
type outline func(x, y, a, b float64) float64

func length(x, y float64) float64 { return math.Sqrt(x*x + y*y) }

func roundedBox(x, y, a, b, radius float64) float64 {
	dx, dy := math.Abs(x)-a+radius, math.Abs(y)-b+radius
	switch {
	case dx > 0 && dy > 0:
		return length(dx, dy) - radius
	case dx > dy:
		return dx - radius
	}
	return dy - radius
}

func rectangle(x, y, a, b float64) float64 { return roundedBox(x, y, a, b, 0) }
func stadium(x, y, a, b float64) float64   { return roundedBox(x, y, a, b, min(a, b)) }

func diamond(x, y, a, b float64) float64 {
	return (math.Abs(x)*b + math.Abs(y)*a - a*b) / length(a, b)
}

func ellipse(x, y, a, b float64) float64 {
	r, slope := length(x/a, y/b), length(x/(a*a), y/(b*b))
	if r < 0.1 {
		return -min(a, b)
	}
	return r * (r - 1) / slope
}

func triangle(x, y, a, b float64) float64 { return max(diamond(x+a, y, 2*a, b), -a-x) }

// heart has its point towards +x.
func heart(x, y, a, b float64) float64 {
	lobes := ellipse(x+a/2, math.Abs(y)-b/2, a/2, b/2)
	return min(lobes, max(diamond(x+0.3*a, y, 1.3*a, 0.95*b), -0.3*a-x))
}

// spade has its point towards +x.
func spade(x, y, a, b float64) float64 {
	return min(heart(x-0.15*a, y, 0.85*a, b), triangle(x+0.6*a, y, 0.4*a, 0.35*b))
}

func club(x, y, a, b float64) float64 {
	leaves := min(ellipse(x-a/2, y, a/2, b/2), ellipse(x+0.2*a, math.Abs(y)-b/2, a/2, b/2))
	return min(leaves, triangle(x+0.4*a, y, 0.6*a, 0.3*b))
}

// jigsawPiece has a knob at each end and a hole in each side.
func jigsawPiece(x, y, a, b float64) float64 {
	knobs := ellipse(math.Abs(x)-0.78*a, y, 0.22*a, 0.35*b)
	holes := ellipse(x, math.Abs(y)-0.7*b, 0.2*a, 0.38*b)
	return max(min(rectangle(x, y, 0.6*a, b), knobs), -holes)
}

// The squiggle's distances are tabulated, for a squiggle twice as long as it is high.
const (
	squiggleSteps = 24 // table cells in half the squiggle's height
	squiggleCols  = 5 * squiggleSteps
	squiggleRows  = 3 * squiggleSteps
)

var squiggleTable = sync.OnceValue(func() []float64 {
	edge := squiggleEdge()
	table := make([]float64, squiggleCols*squiggleRows)
	for i := range table {
		x, y := float64(i%squiggleCols-squiggleCols/2), float64(i/squiggleCols-squiggleRows/2)
		table[i] = signedDistance(edge, geom.Pt(x/squiggleSteps, y/squiggleSteps))
	}
	return table
})

// squiggleEdge rounds off a coarse polygon by cutting its corners (Chaikin's method).
func squiggleEdge() geom.Polygon {
	edge := geom.Polygon{
		{X: -2.03, Y: 0.7}, {X: -2}, {X: -1.62, Y: -0.65}, {X: -1.1, Y: -0.92}, {X: -0.5, Y: -0.93},
		{Y: -0.73}, {X: 0.55, Y: -0.52}, {X: 1.1, Y: -0.68}, {X: 1.62, Y: -1.1},
	}
	edge = append(edge, edge.Map(geom.Point{}.Sub)...)
	for range 2 {
		var finer geom.Polygon
		for i, p := range edge {
			finer = append(finer, p.Lerp(edge.At(i+1), 0.25), p.Lerp(edge.At(i+1), 0.75))
		}
		edge = finer
	}
	return edge
}

func signedDistance(edge geom.Polygon, at geom.Point) float64 {
	nearest := math.Inf(1)
	for i, p := range edge {
		nearest = min(nearest, at.Dist(at.NearestOnSegment(p, edge.At(i+1))))
	}
	if edge.Contains(at) {
		return -nearest
	}
	return nearest
}

func squiggle(x, y, a, b float64) float64 {
	u, v := 2*x/a*squiggleSteps+squiggleCols/2, y/b*squiggleSteps+squiggleRows/2
	if u < 0 || v < 0 || u >= squiggleCols-1 || v >= squiggleRows-1 {
		return b
	}
	cell := squiggleTable()[int(v)*squiggleCols+int(u):]
	u, v = u-math.Floor(u), v-math.Floor(v)
	return b * ((cell[0]*(1-u)+cell[1]*u)*(1-v) + (cell[squiggleCols]*(1-u)+cell[squiggleCols+1]*u)*v)
}
