package segment

import (
	"maps"
	"math"
	"slices"

	"puzzler/internal/geom"
)

// body is a piece without its tabs: how far it reaches in four directions, of which the first two cast shadows.
type body struct {
	normals [4]geom.Point
	reach   [4]float64
}

// beyond returns how far a point lies outside the body, and past which side.
func (b body) beyond(p geom.Point) (far float64, side int) {
	far = math.Inf(-1)
	for k, normal := range b.normals {
		if d := p.Dot(normal) - b.reach[k]; d > far {
			far, side = d, k
		}
	}
	return far, side
}

func (b body) corners() geom.Polygon {
	var corners geom.Polygon
	for k, normal := range b.normals {
		corners = append(corners, normal.Mul(b.reach[k]).Add(b.normals[(k+1)%4].Mul(b.reach[(k+1)%4])))
	}
	return corners
}

// fitBody finds two straight edges that cast shadows and meet square, and completes the rectangle.
func (h haunt) fitBody(shown []geom.Point) (best body, ok bool) {
	const (
		turns             = 45       // tried in a quarter turn
		shortest, longest = 0.6, 1.6 // sizes, of a side
		leastShown        = 0.7      // sizes of the two edges
	)
	most := leastShown * h.size
	for turn := range turns {
		first := h.shadow.Rotate(-math.Pi / 2 * float64(turn) / turns)
		second := first.Rotate(math.Pi / 2)
		a, b := h.straightEdge(shown, first, second), h.straightEdge(shown, second, first)
		width, height := (a.offset-b.start)/h.size, (b.offset-a.start)/h.size
		if length := a.length + b.length; length > most && min(width, height) > shortest && max(width, height) < longest {
			normals := [4]geom.Point{first, second, first.Mul(-1), second.Mul(-1)}
			best, most, ok = body{normals, [4]float64{a.offset, b.offset, -b.start, -a.start}}, length, true
		}
	}
	return best, ok
}

// line is a straight edge: how far it lies along its normal, where it starts, and how much of it shows.
type line struct{ offset, start, length float64 }

// straightEdge returns the longest straight edge that is seen when looking against a normal.
func (h haunt) straightEdge(shown []geom.Point, normal, along geom.Point) (best line) {
	const width = 0.05 // sizes either way that a side wanders
	skyline := map[int]float64{}
	for _, p := range shown {
		if top, ok := skyline[int(math.Floor(p.Dot(along)))]; !ok || p.Dot(normal) > top {
			skyline[int(math.Floor(p.Dot(along)))] = p.Dot(normal)
		}
	}
	var points []geom.Point // along the normal, and along the edge
	for _, place := range slices.Sorted(maps.Keys(skyline)) {
		points = append(points, geom.Pt(skyline[place], float64(place)))
	}
	for i := 0; i < len(points); i += 3 {
		found := line{offset: points[i].X, start: points[i].Y}
		for _, p := range points {
			off := math.Abs(p.X-found.offset) / (width * h.size)
			if found.length += max(1-off*off/2, 0); off < 2 {
				found.start = min(found.start, p.Y)
			}
		}
		if found.length > best.length {
			best = found
		}
	}
	return best
}
