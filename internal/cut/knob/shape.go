package knob

import (
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// A knob is an oval head on two round fillets, drawn for a head of radius 1 and then scaled:
//
//	      .-"""-.
//	     (   +   )      head: centre at +
//	      '.   .'
//	       )   (        neck
//	___..-'     '-..___
//	^ foot            ^ foot
const (
	fillet     = 0.5 // radius of the curve through the neck
	neckHeight = 1.15 * fillet
	lipAngle   = 1.1 // radians for which the fillet runs on below the neck

	narrowNeck, wideNeck = 0.56, 0.66 // half the neck's width, so that the head always overhangs by half of it
	shortFoot, longFoot  = 1.6, 2.9   // from the axis to where the knob leaves its border
)

// design is one knob, before it is drawn on a border.
type design struct {
	radius float64 // of the head, in mm
	place  float64 // of the axis, from -1 to 1 across the room that the border has
	side   float64 // 1 reaches into the piece on the right, -1 into that on the left
	neck   float64 // half width, in radii
	squash float64 // height of the head over its width
	lean   float64 // sideways shift per unit of height
	sink   float64 // how far the shoulders dip behind the border, in radii
}

// leastRadius returns the radius of the smallest knob whose neck is as wide as gap.
func leastRadius(gap float64) float64 { return gap / (2 * wideNeck) * 1.03 }

// LeastBorder returns the length of the shortest border on which a knob is likely to fit.
func LeastBorder(gap float64) float64 { return 2.6 * shortFoot * leastRadius(gap) }

func between(rng *rand.Rand, low, high float64) float64 { return low + (high-low)*rng.Float64() }

// newDesign draws a knob of the given size at random.
func newDesign(rng *rand.Rand, radius, side, gap, irregularity float64) design {
	lean := 0.08 + 0.17*irregularity
	return design{
		radius: radius,
		place:  between(rng, -1, 1),
		side:   side,
		neck:   max(between(rng, narrowNeck, wideNeck), wideNeck*leastRadius(gap)/radius),
		squash: between(rng, 0.76, 0.92),
		lean:   between(rng, -lean, lean),
		sink:   between(rng, 0.1, 0.3+0.1*irregularity),
	}
}

// draw returns a border with the knob on it, its axis at most roam from the
// middle. It reports false if the border is too short or too bent there.
func (d design) draw(border shape.Track, roam float64) ([]geom.Point, graph.Knob, bool) {
	const (
		stub     = 0.1 // radii: the plain stretch kept at each end, so that corners keep their angle
		sharpest = 0.4 // radii: the tightest turn of a shoulder
	)
	room := border.Length()/2 - (stub+shortFoot)*d.radius
	if room < 0 {
		return nil, graph.Knob{}, false
	}
	axis := border.Length()/2 + d.place*min(roam, room)
	before := min(longFoot*d.radius, axis-stub*d.radius)
	after := min(longFoot*d.radius, border.Length()-axis-stub*d.radius)
	// Short shoulders have no room to dip.
	d.sink *= (min(before, after)/d.radius - shortFoot) / (longFoot - shortFoot)
	frame := d.frame(border, axis)

	// Each side is drawn from its foot to its neck.
	var sides [2][]geom.Point
	for i, sign := range []float64{-1, 1} {
		foot, along := border.At(axis + sign*[]float64{before, after}[i])
		lip := carry(d.lip(make([]geom.Point, 0, 16), sign), frame)
		arm := foot.Dist(lip[0]) / 2.6
		onto := frame(geom.Pt(-sign*math.Sin(lipAngle), math.Cos(lipAngle))).Sub(frame(geom.Point{})).Unit()
		shoulder := shape.Cubic(append(make([]geom.Point, 0, 32), foot), foot.Sub(along.Mul(sign*arm)), lip[0].Sub(onto.Mul(arm)), lip[0], shape.Flatness)
		if tightest(shoulder) < sharpest*d.radius {
			return nil, graph.Knob{}, false
		}
		sides[i] = append(shoulder, lip[1:]...)
	}
	body, centre := d.body(make([]geom.Point, 0, 64))
	lead, tail := border.Between(0, axis-before), border.Between(axis+after, border.Length())
	path := make([]geom.Point, 0, 2+len(lead)+len(sides[0])+len(body)+len(sides[1])+len(tail))
	// Each part is rounded with the point before it, so that no point is repeated.
	add := func(part []geom.Point) {
		from := max(len(path)-1, 0)
		path = append(path, part...)
		path = path[:from+len(shape.RoundPath(path[from:]))]
	}
	add(border.Path[:1])
	add(lead)
	add(sides[0])
	first := len(path) - 1
	add(carry(body[1:], frame))
	last := len(path)
	slices.Reverse(sides[1])
	add(sides[1][1:])
	add(tail)
	add(border.Path[len(border.Path)-1:])
	return path, graph.Knob{Body: path[first:last], Centre: frame(centre)}, true
}

// carry maps points in place.
func carry(points []geom.Point, frame func(geom.Point) geom.Point) []geom.Point {
	for i, p := range points {
		points[i] = frame(p)
	}
	return points
}

// frame returns the map onto a border from the knob's own plane, which is in radii with y away from the border.
func (d design) frame(border shape.Track, axis float64) func(geom.Point) geom.Point {
	left, _ := border.At(axis - shortFoot*d.radius)
	middle, _ := border.At(axis)
	right, _ := border.At(axis + shortFoot*d.radius)
	along := right.Sub(left).Unit().Mul(d.radius)
	up := along.Perp().Mul(d.side)
	origin := left.Lerp(right, 0.5).Lerp(middle, 0.3).Sub(up.Mul(d.sink))
	return func(p geom.Point) geom.Point {
		height := p.Y * d.squash
		return origin.Add(along.Mul(p.X + d.lean*height)).Add(up.Mul(height))
	}
}

// tightest returns the smallest radius on which a smooth path turns.
func tightest(path []geom.Point) float64 {
	least := math.Inf(1)
	for i := 2; i < len(path); i++ {
		in, out := path[i-1].Sub(path[i-2]), path[i].Sub(path[i-1])
		least = min(least, (in.Len()+out.Len())/2/in.Unit().Dist(out.Unit()))
	}
	return least
}

// lip adds to a path the fillet below the neck, on the left for a sign of -1 and the right for 1, from the bottom up.
func (d design) lip(path geom.Polygon, sign float64) geom.Polygon {
	centre, radii := geom.Pt(sign*(d.neck+fillet), neckHeight), geom.Pt(-sign*fillet, fillet)
	return shape.Arc(shape.Arc(path, centre, radii, -lipAngle, -lipAngle, 1), centre, radii, -lipAngle, 0, shape.Flatness/d.radius)
}

// body adds to a path the knob from neck to neck, and also returns the centre of its head.
func (d design) body(path geom.Polygon) (geom.Polygon, geom.Point) {
	reach := d.neck + fillet
	touch := math.Acos(reach / (1 + fillet)) // the direction from a fillet's centre to the head's
	centre := geom.Pt(0, neckHeight+(1+fillet)*math.Sin(touch))
	small, flatness := geom.Pt(fillet, fillet), shape.Flatness/d.radius
	path = append(path, geom.Pt(-d.neck, neckHeight))
	path = shape.Arc(path, geom.Pt(-reach, neckHeight), small, 0, touch, flatness)
	path = shape.Arc(path, centre, geom.Pt(1, 1), math.Pi+touch, -touch, flatness)
	return shape.Arc(path, geom.Pt(reach, neckHeight), small, math.Pi-touch, math.Pi, flatness), centre
}
