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
	fillet = 0.5 // radius of the curve through the neck

	narrowNeck, wideNeck = 0.56, 0.66 // half the neck's width, so that the head always overhangs by half of it
	shortFoot, longFoot  = 1.5, 2.9   // from the axis to where the knob leaves its border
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
		stub     = 0.15 // of a radius: the plain stretch kept at each end, so that corners keep their angle
		steepest = 0.7  // cosine of the sharpest bend allowed under a knob
	)
	half := border.Length()/2 - stub*d.radius
	if half < shortFoot*d.radius {
		return nil, graph.Knob{}, false
	}
	axis := border.Length()/2 + d.place*min(roam, half-shortFoot*d.radius)
	before := min(longFoot*d.radius, axis-stub*d.radius)
	after := min(longFoot*d.radius, border.Length()-axis-stub*d.radius)
	left, _ := border.At(axis - shortFoot*d.radius)
	right, _ := border.At(axis + shortFoot*d.radius)
	along := right.Sub(left).Unit()
	start, in := border.At(axis - before)
	end, out := border.At(axis + after)
	if in.Dot(along) < steepest || out.Dot(along) < steepest {
		return nil, graph.Knob{}, false
	}

	// Short shoulders have no room to dip.
	sink := d.sink * (min(before, after)/d.radius - shortFoot) / (longFoot - shortFoot)
	middle, _ := border.At(axis)
	up := along.Perp().Mul(d.side)
	origin := left.Lerp(right, 0.5).Lerp(middle, 0.5).Sub(up.Mul(sink * d.radius))
	frame := func(p geom.Point) geom.Point {
		height := p.Y * d.squash
		return origin.Add(along.Mul((p.X + d.lean*height) * d.radius)).Add(up.Mul(height * d.radius))
	}
	outline, centre := d.body()
	body := geom.Polygon(outline).Map(frame)
	rise := frame(geom.Pt(0, fillet)).Sub(origin)

	path := slices.Concat(border.Path[:1], border.Between(0, axis-before), []geom.Point{start})
	path = shape.Cubic(path, start.Add(in.Mul(0.45*before)), body[0].Sub(rise.Mul(1.1)), body[0], shape.Flatness)
	path = shape.RoundPath(path)
	first := len(path) - 1
	path = shape.RoundPath(append(path, body[1:]...))
	last := len(path)
	path = shape.Cubic(path, body[len(body)-1].Sub(rise.Mul(1.1)), end.Sub(out.Mul(0.45*after)), end, shape.Flatness)
	path = shape.RoundPath(slices.Concat(path, border.Between(axis+after, border.Length()), border.Path[len(border.Path)-1:]))
	return path, graph.Knob{Body: path[first:last], Centre: frame(centre)}, true
}

// body returns the knob from neck to neck, and the centre of its head, in radii with y away from the border.
func (d design) body() (path []geom.Point, centre geom.Point) {
	const neckHeight = 1.15 * fillet
	reach := d.neck + fillet
	touch := math.Acos(reach / (1 + fillet)) // the direction from a fillet's centre to the head's
	centre = geom.Pt(0, neckHeight+(1+fillet)*math.Sin(touch))
	small, flatness := geom.Pt(fillet, fillet), shape.Flatness/d.radius
	path = append(make([]geom.Point, 0, 48), geom.Pt(-d.neck, neckHeight))
	path = shape.Arc(path, geom.Pt(-reach, neckHeight), small, 0, touch, flatness)
	path = shape.Arc(path, centre, geom.Pt(1, 1), math.Pi+touch, -touch, flatness)
	return shape.Arc(path, geom.Pt(reach, neckHeight), small, math.Pi-touch, math.Pi, flatness), centre
}
