package geom

import "math"

// Length returns the length of an open path.
func Length(path []Point) float64 {
	sum := 0.0
	for i := 1; i < len(path); i++ {
		sum += path[i].Dist(path[i-1])
	}
	return sum
}

// Resample returns n >= 2 evenly spaced points along an open path, ends included.
func Resample(path []Point, n int) []Point {
	out := append(make([]Point, 0, n), path[0])
	step, walked := Length(path)/float64(n-1), 0.0
	for i := 1; i < len(path); i++ {
		length := path[i].Dist(path[i-1])
		for len(out) < n-1 && float64(len(out))*step < walked+length {
			out = append(out, path[i-1].Lerp(path[i], (float64(len(out))*step-walked)/length))
		}
		walked += length
	}
	for len(out) < n {
		out = append(out, path[len(path)-1])
	}
	return out
}

// Simplify drops points of an open path while staying within tolerance of it (Douglas-Peucker).
func Simplify(path []Point, tolerance float64) []Point {
	if len(path) < 3 {
		return append([]Point(nil), path...)
	}
	return appendSimplified([]Point{path[0]}, path, tolerance)
}

// appendSimplified appends what is kept of a path after its first point.
func appendSimplified(kept, path []Point, tolerance float64) []Point {
	first, last := path[0], path[len(path)-1]
	farthest, worst := 0, tolerance*tolerance
	for i := 1; i < len(path)-1; i++ {
		if d := path[i].Dist2(path[i].NearestOnSegment(first, last)); d > worst {
			farthest, worst = i, d
		}
	}
	if farthest == 0 {
		return append(kept, last)
	}
	return appendSimplified(appendSimplified(kept, path[:farthest+1], tolerance), path[farthest:], tolerance)
}

// Line is an endless line through Origin along the unit vector Dir.
type Line struct{ Origin, Dir Point }

// FitLine returns the least-squares line through the points, directed from the first to the last.
func FitLine(points []Point) Line {
	centre := Mean(points)
	var xx, xy, yy float64
	for _, p := range points {
		d := p.Sub(centre)
		xx, xy, yy = xx+d.X*d.X, xy+d.X*d.Y, yy+d.Y*d.Y
	}
	dir := Polar(math.Atan2(2*xy, xx-yy) / 2)
	if len(points) > 1 && dir.Dot(points[len(points)-1].Sub(points[0])) < 0 {
		dir = dir.Mul(-1)
	}
	return Line{centre, dir}
}

// Offset returns the distance of p from the line, positive on its right.
func (l Line) Offset(p Point) float64 { return l.Dir.Cross(p.Sub(l.Origin)) }

// Meet returns where two lines cross, and false if they are parallel.
func (l Line) Meet(m Line) (Point, bool) {
	sine := l.Dir.Cross(m.Dir)
	if math.Abs(sine) < 1e-9 {
		return Point{}, false
	}
	return l.Origin.Add(l.Dir.Mul(m.Origin.Sub(l.Origin).Cross(m.Dir) / sine)), true
}
