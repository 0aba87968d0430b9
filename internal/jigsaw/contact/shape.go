package contact

import (
	"math"
	"slices"
	"sort"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// Spacing is the distance between the points of a shape, in units.
const Spacing = 1.0 / 48

// Point is one point of a shape's edge.
type Point struct {
	At, Normal geom.Point // the normal points outward
	Trust      float32    // from 0, a guess, to 1
	Bend       float32    // from 0 on a long straight, which fits any other, to 1
	next, prev int32      // round its loop
	hue        colour.Point
}

// loop is the points of one closed edge: the outline, or a hole's.
type loop struct{ first, count int }

// Shape is a piece as it lies on the table, less its centre. Its loops run with the piece on their right.
type Shape struct {
	Points []Point
	Centre geom.Point // on the table
	Radius float64    // of the circle about the centre that holds it
	loops  []loop
	clump  bool
	field  field
}

func newShape(p *piece.Piece, l *lens.Lens, palette *colour.Palette) *Shape {
	s := &Shape{Centre: l.Views[p.Scan].ToTable.Apply(p.Centre), clump: p.Clump}
	for _, edge := range p.Loops() {
		placed := make(geom.Polygon, len(edge.Outline))
		for i, at := range edge.Outline {
			placed[i] = l.Place(p.Scan, at, edge.Outline.Outward(i, 2)).Sub(s.Centre)
		}
		s.addLoop(placed, edge, palette.Edge(edge))
	}
	s.field = newField(s)
	return s
}

// addLoop resamples an edge, whose points have been placed on the table.
func (s *Shape) addLoop(placed geom.Polygon, edge *piece.Piece, printed colour.Edge) {
	const leastPoints, mostPoints = 12, 1 << 17
	perimeter := placed.Perimeter()
	l := loop{len(s.Points), stats.Clamp(int(math.Round(perimeter/Spacing)), leastPoints, mostPoints)}
	even, source, walked := placed.Resample(l.count), 0, 0.0
	s.Points = slices.Grow(s.Points, l.count)
	for i, at := range even {
		for ; source+1 < len(placed) && walked < perimeter*float64(i)/float64(l.count); source++ {
			walked += placed[source].Dist(placed[source+1])
		}
		s.Points = append(s.Points, Point{
			At: at, Normal: even.Outward(i, 1), Trust: edge.Trust[source], hue: printed.Point(source),
			next: int32(l.wrap(l.first + i + 1)), prev: int32(l.wrap(l.first + i - 1)),
		})
		s.Radius = max(s.Radius, at.Len())
	}
	s.loops = append(s.loops, l)
	s.measureBends(l)
}

func (l loop) wrap(i int) int {
	if uint(i-l.first) < uint(l.count) {
		return i
	}
	return l.first + ((i-l.first)%l.count+l.count)%l.count
}

func (s *Shape) loopOf(i int) loop {
	if i < s.loops[0].count {
		return s.loops[0]
	}
	return s.loops[sort.Search(len(s.loops), func(n int) bool { return s.loops[n].first > i })-1]
}

// Step returns the point so many places on from point i, or back from it.
func (s *Shape) Step(i, places int) int { return s.loopOf(i).wrap(i + places) }

// headings returns the direction of a loop at each point from some margin before its first to that margin after its last, without jumps.
func (s *Shape) headings(l loop, margin int) []float32 {
	turns := make([]float32, l.count)
	for i := range turns {
		p := &s.Points[l.first+i]
		turns[i] = float32(p.Normal.AngleTo(s.Points[p.next].Normal))
	}
	headings := make([]float32, l.count+2*margin)
	for i := 1; i < len(headings); i++ {
		headings[i] = headings[i-1] + turns[l.wrap(l.first+i-1-margin)-l.first]
	}
	return headings
}

// measureBends rates each point by how far the edge turns near it. A corner at the end of a straight does not count.
func (s *Shape) measureBends(l loop) {
	const (
		reach            = 14        // points
		straight, curved = 0.06, 0.3 // radians between the quartiles of the directions there
	)
	headings := s.headings(l, reach)
	var near [reach + 1]float32
	for i := range l.count {
		for k := range near {
			near[k] = headings[i+2*k]
		}
		slices.Sort(near[:])
		spread := near[len(near)*3/4] - near[len(near)/4]
		s.Points[l.first+i].Bend = stats.Clamp((spread-straight)/(curved-straight), 0, 1)
	}
}

// descend returns the point nearest to a place, of those that can be reached from point i by always coming nearer.
func (s *Shape) descend(i int, at geom.Point) int {
	points := s.Points
	best := at.Dist2(points[i].At)
	for k := int(points[i].next); ; k = int(points[k].next) {
		d := at.Dist2(points[k].At)
		if !(d < best) {
			break
		}
		i, best = k, d
	}
	for k := int(points[i].prev); ; k = int(points[k].prev) {
		d := at.Dist2(points[k].At)
		if !(d < best) {
			return i
		}
		i, best = k, d
	}
}

// Nearest returns the point nearest to a place.
func (s *Shape) Nearest(at geom.Point) int {
	if near := s.field.at(at); near >= 0 {
		return s.descend(near, at)
	}
	best := 0
	for i := range s.Points {
		if s.Points[i].At.Dist2(at) < s.Points[best].At.Dist2(at) {
			best = i
		}
	}
	return best
}

// Outlines returns the shape's loops.
func (s *Shape) Outlines() []geom.Polygon {
	outlines := make([]geom.Polygon, len(s.loops))
	for n, l := range s.loops {
		for _, p := range s.Points[l.first:][:l.count] {
			outlines[n] = append(outlines[n], p.At)
		}
	}
	return outlines
}

// field says, for any place, which point of a shape is nearest, or else whether it is inside or outside.
type field struct {
	origin geom.Point
	cells  *raster.Plane[int32]
}

const (
	cellSide   = 0.04 // units
	fieldReach = 3    // cells from an edge

	farOutside, deepInside = -1, -2
)

func newField(s *Shape) field {
	const mostCells = 4096 // a side: any more is no piece, but a fault of the lens
	outlines := s.Outlines()
	box := geom.Bounds(outlines[0]).Grow((fieldReach + 1) * cellSide)
	width, height := stats.Clamp(int(box.Size().X/cellSide)+1, 1, mostCells), stats.Clamp(int(box.Size().Y/cellSide)+1, 1, mostCells)
	f := field{box.Min, &raster.Plane[int32]{W: width, H: height, Pix: slices.Repeat([]int32{farOutside}, width*height)}}
	toCells := func(at geom.Point) geom.Point { return at.Sub(f.origin).Mul(1 / cellSide).FromCentre() }
	for n, outline := range outlines {
		level := int32(farOutside)
		if n == 0 {
			level = deepInside
		}
		for _, run := range raster.Fill(outline.Map(toCells), f.cells.Bounds()).Runs {
			for x := run.X0; x < run.X1; x++ {
				f.cells.Pix[int(run.Y)*width+int(x)] = level
			}
		}
	}
	least := slices.Repeat([]float32{fieldReach * fieldReach}, width*height)
	for i := 0; i < len(s.Points); i += 2 {
		at := toCells(s.Points[i].At)
		for y := max(int(at.Y)-fieldReach+1, 0); y <= min(int(at.Y)+fieldReach, height-1); y++ {
			for x := max(int(at.X)-fieldReach+1, 0); x <= min(int(at.X)+fieldReach, width-1); x++ {
				if d := float32(at.Dist2(geom.Pt(float64(x), float64(y)))); d < least[y*width+x] {
					least[y*width+x], f.cells.Pix[y*width+x] = d, int32(i)
				}
			}
		}
	}
	return f
}

func (f field) at(at geom.Point) int {
	x, y := int((at.X-f.origin.X)*(1/cellSide)), int((at.Y-f.origin.Y)*(1/cellSide))
	if uint(x) >= uint(f.cells.W) || uint(y) >= uint(f.cells.H) {
		return farOutside
	}
	return int(f.cells.Pix[y*f.cells.W+x])
}
