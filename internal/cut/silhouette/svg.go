package silhouette

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/svg"
	"puzzler/internal/geom"
)

// OfSVG returns the silhouette that a browser draws of a file, traced on a plane of side pixels.
func OfSVG(data []byte, side float64) (Shape, error) {
	drawing, err := svg.Read(data)
	if err != nil {
		return Shape{}, err
	}
	s, toPixels, err := traceWithin(drawing, drawing.Box, side)
	if err != nil {
		return Shape{}, err
	}
	// Loose threads, such as a trail of flight or two stems, can cross and so enclose an area that is no part of the shape.
	const thread, muchEnclosed = 4, 1.05 // pixels, and a ratio of areas
	if bare, differs := drawing.WithoutLines(thread / toPixels[0]); differs && s.Ring.Area() > muchEnclosed*float64(s.painted) {
		if body, _, err := traceWithin(bare, drawing.Box, side); err == nil && isBodyOf(body, s, muchEnclosed) {
			body.Notes = append(body.Notes, "fine lines that only enclose an empty area are left out")
			s, drawing = body, bare
		}
	}
	// Far-off islands or captions can leave the shape few pixels, so it is drawn again, alone.
	if box := geom.Bounds(s.Ring).Grow(margin); max(box.Size().X, box.Size().Y) < side/2 {
		toPage := toPixels.Inverse()
		closer, zoomed, err := traceWithin(drawing, geom.Box{Min: toPage.Apply(box.Min), Max: toPage.Apply(box.Max)}, side)
		// Seams that were closed can open in the closer view.
		if zoom := zoomed[0] / toPixels[0]; err == nil && math.Abs(closer.Ring.Area()/(s.Ring.Area()*zoom*zoom)-1) < 0.05 {
			s.Ring, toPixels = closer.Ring, zoomed
		}
	}
	s.Notes = append(drawing.Notes, s.Notes...)
	if err := s.finish(1); err != nil {
		return Shape{}, err
	}
	for _, sub := range drawing.Subpaths {
		if ring := ownCurve(sub, toPixels, s.Ring); ring != nil {
			s.Ring, s.Drawn = ring, true
			break
		}
	}
	return s, nil
}

// isBodyOf reports whether a shape has nearly all the paint of the whole, and most of its area, though less by the given ratio.
func isBodyOf(body, whole Shape, ratio float64) bool {
	area := body.Ring.Area()
	return float64(body.painted) > 0.9*float64(whole.painted) && 2*area > whole.Ring.Area() && ratio*area < whole.Ring.Area()
}

func traceWithin(drawing *svg.Drawing, box geom.Box, side float64) (Shape, geom.Homography, error) {
	const seam = 4 // pixels
	size := box.Size()
	scale := side / max(size.X, size.Y)
	if !(scale > 0) || math.IsInf(scale, 0) {
		return Shape{}, geom.Homography{}, errEmpty
	}
	toPixels := geom.Scaling(scale, box.Min.Mul(-scale).Add(geom.Pt(margin, margin)))
	opacity, err := drawing.Paint(image.Pt(int(size.X*scale)+2*margin, int(size.Y*scale)+2*margin), toPixels)
	if err != nil {
		return Shape{}, toPixels, err
	}
	s, err := trace(opacity, seam)
	return s, toPixels, err
}

// ownCurve returns a subpath as a ring if it is the whole of the traced silhouette, and otherwise nil.
// It has sharper corners and truer curves than any tracing.
func ownCurve(sub svg.Subpath, toPixels geom.Homography, traced geom.Polygon) geom.Polygon {
	const (
		extent     = 5000 // the diagonal to which it is scaled: a large puzzle's, in mm, so that it is smooth enough for any
		mostCurves = 10_000
		blur       = 2.5 // pixels by which a tracing can be off
		thinStroke = 12  // pixels: a stroke up to this wide only marks the line
	)
	controls := geom.Polygon(sub.Points).Map(toPixels.Apply)
	near := blur + min(sub.Stroke*toPixels[0], thinStroke)
	if box := geom.Bounds(controls).Grow(near); box.Union(geom.Bounds(traced)) != box || len(controls)/3 > mostCurves {
		return nil
	}
	onPlane := sub.Subpath
	onPlane.Points = controls
	line := geom.Polygon(shape.Closed(onPlane.Flatten(0.1)))
	strays := func(p geom.Point) bool { return !shape.Within([]geom.Point{p}, near, line) }
	if math.Abs(math.Abs(line.Area())-traced.Area()) > min(near*traced.Perimeter(), traced.Area()/4) || slices.ContainsFunc(traced.Resample(2000), strays) {
		return nil
	}
	box := geom.Bounds(sub.Points)
	sub.Points = geom.Polygon(sub.Points).Map(func(p geom.Point) geom.Point { return p.Sub(box.Min).Mul(extent / box.Size().Len()) })
	ring := shape.Tidy(geom.Simplify(sub.Flatten(shape.Flatness), shape.Flatness/2))
	// Exporters round their numbers, which leaves the last point a hair from the first.
	for len(ring) > 3 && ring[0].Dist(ring[len(ring)-1]) < extent*2e-4 {
		ring = ring[:len(ring)-1]
	}
	if _, crosses := shape.NewRegion(ring).SelfCrossing(); crosses {
		return nil
	}
	return ring
}
