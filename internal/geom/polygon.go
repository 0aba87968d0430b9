package geom

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Polygon is a closed outline. The first point is not repeated at the end.
type Polygon []Point

// At returns vertex i, counting round and round in either direction.
func (g Polygon) At(i int) Point {
	if uint(i) < uint(len(g)) {
		return g[i] // which spares a slow division
	}
	i %= len(g)
	if i < 0 {
		i += len(g)
	}
	return g[i]
}

// Area is positive for a clockwise outline and negative otherwise.
func (g Polygon) Area() float64 {
	sum := 0.0
	for i := 2; i < len(g); i++ {
		sum += g[i-1].Sub(g[0]).Cross(g[i].Sub(g[0]))
	}
	return sum / 2
}

// Centroid returns the centre of the enclosed area.
func (g Polygon) Centroid() Point {
	var moment Point
	total := 0.0
	for i := 2; i < len(g); i++ {
		a, b := g[i-1].Sub(g[0]), g[i].Sub(g[0])
		moment = moment.Add(a.Add(b).Mul(a.Cross(b)))
		total += a.Cross(b)
	}
	if total == 0 {
		return Mean(g)
	}
	return g[0].Add(moment.Mul(1 / (3 * total)))
}

// Perimeter returns the length all the way round.
func (g Polygon) Perimeter() float64 {
	if len(g) == 0 {
		return 0
	}
	return Length(g) + g[0].Dist(g[len(g)-1])
}

// Contains reports whether p is inside, by the even-odd rule.
func (g Polygon) Contains(p Point) bool {
	inside := false
	for i, j := 0, len(g)-1; i < len(g); j, i = i, i+1 {
		a, b := g[i], g[j]
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(p.Y-a.Y)*(b.X-a.X)/(b.Y-a.Y) {
			inside = !inside
		}
	}
	return inside
}

// Map returns the polygon with f applied to each vertex.
func (g Polygon) Map(f func(Point) Point) Polygon {
	out := make(Polygon, len(g))
	for i, p := range g {
		out[i] = f(p)
	}
	return out
}

// Resample returns n evenly spaced points round the outline, starting at its first.
func (g Polygon) Resample(n int) Polygon {
	return Resample(append(slices.Clip(g), g[0]), n+1)[:n]
}

// Smooth blurs the outline with a Gaussian whose sigma is counted in vertices.
func (g Polygon) Smooth(sigma float64) Polygon {
	reach := int(math.Ceil(2.5 * sigma))
	if reach == 0 || len(g) == 0 {
		return slices.Clone(g)
	}
	weights, total := make([]float64, 2*reach+1), 0.0
	for k := range weights {
		d := float64(k-reach) / sigma
		weights[k] = math.Exp(-d * d / 2)
		total += weights[k]
	}
	padded := make(Polygon, len(g)+2*reach)
	for i := range padded {
		padded[i] = g.At(i - reach)
	}
	out := make(Polygon, len(g))
	for i := range out {
		var sum Point
		for k, p := range padded[i : i+len(weights)] {
			sum = sum.Add(p.Mul(weights[k]))
		}
		out[i] = sum.Mul(1 / total)
	}
	return out
}

// Outward returns the unit normal at vertex i of a clockwise outline,
// measured between the vertices reach places before and after it.
func (g Polygon) Outward(i, reach int) Point {
	return g.At(i - reach).Sub(g.At(i + reach)).Perp().Unit()
}

// Hull returns the convex hull of the points, clockwise (Andrew's monotone chain).
func Hull(points []Point) Polygon {
	sorted := slices.Clone(points)
	slices.SortFunc(sorted, func(a, b Point) int {
		if a.X != b.X {
			return cmp.Compare(a.X, b.X)
		}
		return cmp.Compare(a.Y, b.Y)
	})
	if len(sorted) < 3 {
		return sorted
	}
	var hull Polygon
	for range 2 {
		start := len(hull)
		for _, p := range sorted {
			for n := len(hull); n >= start+2 && hull[n-1].Sub(hull[n-2]).Cross(p.Sub(hull[n-2])) <= 0; n-- {
				hull = hull[:n-1]
			}
			hull = append(hull, p)
		}
		hull = hull[:len(hull)-1]
		slices.Reverse(sorted)
	}
	return hull
}

// Box is an upright rectangle.
type Box struct{ Min, Max Point }

// Bounds returns the smallest box round the points.
func Bounds(points []Point) Box {
	if len(points) == 0 {
		return Box{}
	}
	box := Box{points[0], points[0]}
	for _, p := range points[1:] {
		box = box.Union(Box{p, p})
	}
	return box
}

// Size returns the width and height.
func (b Box) Size() Point { return b.Max.Sub(b.Min) }

// Centre returns the middle of the box.
func (b Box) Centre() Point { return b.Min.Lerp(b.Max, 0.5) }

// Grow moves every edge outward by margin.
func (b Box) Grow(margin float64) Box {
	return Box{b.Min.Sub(Point{margin, margin}), b.Max.Add(Point{margin, margin})}
}

// Union returns the smallest box round both.
func (b Box) Union(c Box) Box {
	return Box{Point{min(b.Min.X, c.Min.X), min(b.Min.Y, c.Min.Y)}, Point{max(b.Max.X, c.Max.X), max(b.Max.Y, c.Max.Y)}}
}

// Pixels returns the pixels that the box touches.
func (b Box) Pixels() image.Rectangle {
	return image.Rect(int(math.Floor(b.Min.X)), int(math.Floor(b.Min.Y)), int(math.Ceil(b.Max.X))+1, int(math.Ceil(b.Max.Y))+1)
}
