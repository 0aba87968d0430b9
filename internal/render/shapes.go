package render

import (
	"image/color"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// flatness is how far, in pixels, the chords that stand for a curve may stray from it.
const flatness = 0.04

// Fill fills the polygon through points, except for any holes.
func Fill(dc *Canvas, points []geom.Point, c color.Color, holes ...geom.Polygon) {
	loops := []geom.Polygon{dc.inPixels(points)}
	for _, hole := range holes {
		hole = dc.inPixels(hole)
		if (hole.Area() > 0) == (loops[0].Area() > 0) {
			slices.Reverse(hole)
		}
		loops = append(loops, hole)
	}
	dc.fill(c, loops...)
}

// Rectangle fills the rectangle whose top left corner is (x, y).
func Rectangle(dc *Canvas, x, y, width, height float64, c color.Color) {
	Fill(dc, []geom.Point{{X: x, Y: y}, {X: x + width, Y: y}, {X: x + width, Y: y + height}, {X: x, Y: y + height}}, c)
}

// Ellipse fills an upright ellipse.
func Ellipse(dc *Canvas, centre, radii geom.Point, c color.Color) {
	outline := circle(geom.Point{}, 1, max(radii.X, radii.Y)*dc.toPixels[0])
	Fill(dc, outline.Map(func(p geom.Point) geom.Point { return centre.Add(geom.Pt(p.X*radii.X, p.Y*radii.Y)) }), c)
}

// Dot marks a position with a disc that has a dark rim. Its radius is in pixels.
func Dot(dc *Canvas, x, y, radius float64, c color.Color) {
	centre, halfRim := dc.toPixels.Apply(geom.Pt(x, y)), max(1, radius/4)/2
	dc.fill(Ink, circle(centre, radius+halfRim, radius))
	dc.fill(c, circle(centre, radius-halfRim, radius))
}

// circle returns a polygon that looks round when its radius is drawn so many pixels long.
func circle(centre geom.Point, radius, pixels float64) geom.Polygon {
	const fewestChords = 16 // which leave even a speck nearly all of its area
	outline := make(geom.Polygon, max(chords(2*math.Pi, pixels), fewestChords))
	for i := range outline {
		outline[i] = centre.Add(geom.Polar(2 * math.Pi * float64(i) / float64(len(outline))).Mul(radius))
	}
	return outline
}

// chords returns how many chords an arc needs, given its radius in pixels.
func chords(angle, radius float64) int {
	const most = 256
	if needed := angle * math.Sqrt(radius/(8*flatness)); needed < most {
		return 1 + int(needed)
	}
	return most
}

// Polygon strokes the closed outline through points.
func Polygon(dc *Canvas, points []geom.Point, c color.Color, width float64) {
	loop := dc.inPixels(points)
	outer := leftEdge(loop, width/2)
	slices.Reverse(loop)
	dc.fill(c, outer, leftEdge(loop, width/2))
}

// Polyline strokes the open line through points.
func Polyline(dc *Canvas, points []geom.Point, c color.Color, width float64) {
	dc.fill(c, leftEdge(thereAndBack(dc.inPixels(points)), width/2))
}

// Dashed strokes a closed outline in dashes. Like the width, their length and the gap between them are in pixels.
func Dashed(dc *Canvas, points []geom.Point, c color.Color, width, dash, gap float64) {
	const stepsToDash = 4 // so that a dash can turn a corner
	if len(points) < 2 {
		return
	}
	loop, steps := dc.inPixels(points), int(math.Round(stepsToDash*(dash+gap)/dash))
	loop = loop.Resample(steps * max(1, int(loop.Perimeter()/(dash+gap))))
	for i := 0; i < len(loop); i += steps {
		dc.fill(c, leftEdge(thereAndBack(loop[i:min(i+stepsToDash+1, len(loop))]), width/2))
	}
}

func thereAndBack(path []geom.Point) geom.Polygon {
	back := slices.Clone(path)
	slices.Reverse(back)
	return slices.Concat(path, back)
}

// leftEdge returns the edge that a round pen leaves on its left as it goes round a loop.
func leftEdge(loop geom.Polygon, radius float64) geom.Polygon {
	loop = slices.Compact(slices.Clone(loop))
	if last := len(loop) - 1; last > 0 && loop[last] == loop[0] {
		loop = loop[:last]
	}
	if len(loop) < 2 {
		return nil
	}
	edge := make(geom.Polygon, 0, 3*len(loop))
	before := loop.At(-1).Sub(loop[0]).Unit().Perp()
	for i, p := range loop {
		after := p.Sub(loop.At(i + 1)).Unit().Perp()
		edge = append(edge, p.Add(before.Mul(radius)))
		if turn := before.AngleTo(after); turn < 0 && after != before.Mul(-1) {
			edge = append(edge, p) // The inside of a bend: by way of p, short segments leave no gap.
		} else {
			n := chords(math.Abs(turn), radius)
			for k := 1; k < n; k++ {
				edge = append(edge, p.Add(before.Rotate(math.Abs(turn)*float64(k)/float64(n)).Mul(radius)))
			}
		}
		edge, before = append(edge, p.Add(after.Mul(radius))), after
	}
	return edge
}
