package shape

import (
	"cmp"
	"math"
	"slices"

	clipper "github.com/bolom009/go-clipper2"

	"puzzler/internal/geom"
)

// Offset moves every side of a clockwise ring outward by distance, or inward if
// that is negative. It reports false if the result is not one ring.
func Offset(ring geom.Polygon, distance float64) (geom.Polygon, bool) {
	if distance == 0 {
		return ring, true
	}
	// The library now and then loses part of a ring. It sweeps from top to bottom,
	// so a result that fails the check comes out right with the ring turned.
	for turn := range 12 {
		frame := geom.NewRigid(float64(turn), ring[0].Rotate(float64(turn)).Mul(-1))
		if parts := inflate([]geom.Polygon{ring.Map(frame.Apply)}, distance, clipper.Miter); len(parts) == 1 {
			out := Tidy(geom.Simplify(Closed(parts[0].Map(frame.Inverse().Apply)), 2.0/stepsPerMM))
			if isOffset(out, ring, distance) {
				return out, true
			}
		}
	}
	return nil, false
}

// Surround returns a ring that keeps play from the clockwise rings, which must overlap,
// and round which no material has a neck under width. It reports false if it finds none.
func Surround(rings []geom.Polygon, play, width float64) (geom.Polygon, bool) {
	largest := func(parts []geom.Polygon) []geom.Polygon {
		slices.SortStableFunc(parts, func(a, b geom.Polygon) int { return cmp.Compare(b.Area(), a.Area()) })
		return parts[:min(len(parts), 1)]
	}
	for turn := range 24 { // as in Offset
		frame, radius := geom.NewRigid(float64(turn), geom.Point{}), width*(0.6+0.1*float64(turn))
		turned := make([]geom.Polygon, len(rings))
		for i, ring := range rings {
			turned[i] = ring.Map(frame.Apply)
		}
		parts := largest(inflate(largest(inflate(turned, play+radius, clipper.Round)), -radius, clipper.Round))
		if len(parts) == 0 {
			continue
		}
		out := Tidy(geom.Simplify(Closed(parts[0].Map(frame.Inverse().Apply)), Flatness/2))
		region := NewRegion(out)
		touches := func(p geom.Point) bool { return !region.Contains(p) || Within([]geom.Point{p}, 0.7*play, Closed(out)) }
		_, crosses := region.SelfCrossing()
		if neck, _ := Neck(Reversed(out), width); !crosses && neck >= width && !slices.ContainsFunc(slices.Concat(rings...), touches) {
			return out, true
		}
	}
	return nil, false
}

func inflate(rings []geom.Polygon, distance float64, join clipper.JoinType) (parts []geom.Polygon) {
	const scale = 10 * stepsPerMM
	paths := make(clipper.Paths64, len(rings))
	for i, ring := range rings {
		for _, p := range ring {
			paths[i] = append(paths[i], clipper.Point64{X: int64(math.Round(p.X * scale)), Y: int64(math.Round(p.Y * scale))})
		}
	}
	for _, part := range clipper.InflatePaths64(paths, distance*scale, join, clipper.Polygon, clipper.WithArcTolerance(Flatness*scale/2)) {
		out := make(geom.Polygon, len(part))
		for i, p := range part {
			out[i] = geom.Pt(float64(p.X)/scale, float64(p.Y)/scale)
		}
		if math.Abs(out.Area()) > Flatness*Flatness {
			parts = append(parts, out)
		}
	}
	return parts
}

// isOffset reports whether out is simple, keeps the distance from ring, and has the area that this should give.
func isOffset(out, ring geom.Polygon, distance float64) bool {
	if len(out) < 3 {
		return false
	}
	band := distance * (ring.Perimeter() + out.Perimeter()) / 2
	if math.Abs(out.Area()-ring.Area()-band) > 0.03*math.Abs(band)+2.0/stepsPerMM*ring.Perimeter() {
		return false
	}
	gap := max(math.Abs(distance)-Flatness, 0)
	for _, pair := range [][2][]geom.Point{{out, Closed(ring)}, {ring, Closed(out)}} {
		for points := range slices.Chunk(pair[0], 16) {
			if Within(points, gap, pair[1]) {
				return false
			}
		}
	}
	_, crosses := NewRegion(out).SelfCrossing()
	return !crosses
}
