package shape

import (
	"math"

	clipper "github.com/bolom009/go-clipper2"

	"puzzler/internal/geom"
)

// Offset moves every side of a clockwise ring outward by distance, or inward if
// that is negative. It reports false if the result is not one ring.
func Offset(ring geom.Polygon, distance float64) (geom.Polygon, bool) {
	if distance == 0 {
		return ring, true
	}
	const scale = 10 * stepsPerMM
	origin := ring[0] // small coordinates keep the library's products far from overflow
	path := make(clipper.Path64, len(ring))
	for i, p := range ring {
		path[i] = clipper.Point64{X: int64(math.Round((p.X - origin.X) * scale)), Y: int64(math.Round((p.Y - origin.Y) * scale))}
	}
	var found []geom.Polygon
	for _, part := range clipper.InflatePaths64(clipper.Paths64{path}, distance*scale, clipper.Miter, clipper.Polygon) {
		out := make(geom.Polygon, len(part))
		for i, p := range part {
			out[i] = geom.Pt(float64(p.X)/scale, float64(p.Y)/scale).Add(origin)
		}
		if math.Abs(out.Area()) > Flatness*Flatness {
			found = append(found, out)
		}
	}
	if len(found) != 1 {
		return nil, false
	}
	return Tidy(geom.Simplify(Closed(found[0]), 2.0/stepsPerMM)), true
}
