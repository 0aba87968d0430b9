package shape

import (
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
		if parts := inflate(ring.Map(frame.Apply), distance); len(parts) == 1 {
			out := Tidy(geom.Simplify(Closed(parts[0].Map(frame.Inverse().Apply)), 2.0/stepsPerMM))
			if isOffset(out, ring, distance) {
				return out, true
			}
		}
	}
	return nil, false
}

func inflate(ring geom.Polygon, distance float64) (parts []geom.Polygon) {
	const scale = 10 * stepsPerMM
	path := make(clipper.Path64, len(ring))
	for i, p := range ring {
		path[i] = clipper.Point64{X: int64(math.Round(p.X * scale)), Y: int64(math.Round(p.Y * scale))}
	}
	for _, part := range clipper.InflatePaths64(clipper.Paths64{path}, distance*scale, clipper.Miter, clipper.Polygon) {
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
			if Within(points, pair[1], gap) {
				return false
			}
		}
	}
	_, crosses := NewRegion(out).SelfCrossing()
	return !crosses
}
