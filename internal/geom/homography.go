package geom

import "math"

// Homography is a perspective map, as a 3x3 matrix in row order.
type Homography [9]float64

// Scaling returns the map that scales about the origin and then shifts.
func Scaling(scale float64, shift Point) Homography {
	return Homography{scale, 0, shift.X, 0, scale, shift.Y, 0, 0, 1}
}

// Homography returns the motion as a general map.
func (r Rigid) Homography() Homography {
	return Homography{r.Turn.X, -r.Turn.Y, r.Shift.X, r.Turn.Y, r.Turn.X, r.Shift.Y, 0, 0, 1}
}

// Apply maps p.
func (h Homography) Apply(p Point) Point {
	w := 1 / (h[6]*p.X + h[7]*p.Y + h[8])
	return Point{(h[0]*p.X + h[1]*p.Y + h[2]) * w, (h[3]*p.X + h[4]*p.Y + h[5]) * w}
}

// Then returns the map that does h first and next second.
func (h Homography) Then(next Homography) Homography {
	var out Homography
	for i := range out {
		row, col := i/3*3, i%3
		out[i] = next[row]*h[col] + next[row+1]*h[3+col] + next[row+2]*h[6+col]
	}
	return out
}

// Inverse returns the map that undoes h.
func (h Homography) Inverse() Homography {
	out := Homography{
		h[4]*h[8] - h[5]*h[7], h[2]*h[7] - h[1]*h[8], h[1]*h[5] - h[2]*h[4],
		h[5]*h[6] - h[3]*h[8], h[0]*h[8] - h[2]*h[6], h[2]*h[3] - h[0]*h[5],
		h[3]*h[7] - h[4]*h[6], h[1]*h[6] - h[0]*h[7], h[0]*h[4] - h[1]*h[3],
	}
	det := h[0]*out[0] + h[1]*out[3] + h[2]*out[6]
	for i := range out {
		out[i] /= det
	}
	return out
}

// FitHomography returns the map that takes each from[i] nearest to to[i].
// It needs four or more points, and reports false if they do not fix a map.
func FitHomography(from, to []Point) (Homography, bool) {
	if len(from) < 4 {
		return Homography{}, false
	}
	before, after := normalising(from), normalising(to)
	fit := NewLeastSquares(8)
	for i := range from {
		p, q := before.Apply(from[i]), after.Apply(to[i])
		fit.Add([]float64{p.X, p.Y, 1, 0, 0, 0, -p.X * q.X, -p.Y * q.X}, q.X, 1)
		fit.Add([]float64{0, 0, 0, p.X, p.Y, 1, -p.X * q.Y, -p.Y * q.Y}, q.Y, 1)
	}
	x, ok := fit.Solve()
	if !ok {
		return Homography{}, false
	}
	return before.Then(Homography(append(x, 1))).Then(after.Inverse()), true
}

// normalising centres the points and scales them to unit spread, which keeps the fit well conditioned.
func normalising(points []Point) Homography {
	centre, spread := Mean(points), 0.0
	for _, p := range points {
		spread += p.Dist2(centre)
	}
	scale := 1 / math.Sqrt(max(spread/float64(len(points)), 1e-18))
	return Scaling(scale, centre.Mul(-scale))
}

// Mirror exchanges left and right.
var Mirror = Homography{-1, 0, 0, 0, 1, 0, 0, 0, 1}

// AffineAt returns the map with no perspective that agrees with h round a point.
func (h Homography) AffineAt(near Point) Homography {
	across, down := h.axesAt(near)
	origin := h.Apply(near).Sub(across.Mul(near.X)).Sub(down.Mul(near.Y))
	return Homography{across.X, down.X, origin.X, across.Y, down.Y, origin.Y, 0, 0, 1}
}
