package geom

import "math"

// axesAt returns where a map takes small steps across and down from a point: the columns of its Jacobian.
func (h Homography) axesAt(at Point) (across, down Point) {
	to, w := h.Apply(at), h[6]*at.X+h[7]*at.Y+h[8]
	return Pt(h[0]-to.X*h[6], h[3]-to.Y*h[6]).Mul(1 / w), Pt(h[1]-to.X*h[7], h[4]-to.Y*h[7]).Mul(1 / w)
}

// ScaleAt returns the root of the factor by which a map enlarges areas round a point.
func (h Homography) ScaleAt(at Point) float64 {
	across, down := h.axesAt(at)
	return math.Sqrt(math.Abs(across.Cross(down)))
}

// Distortion is what a map that does not mirror does round a point, besides scaling.
type Distortion struct {
	Turn    float64
	Stretch Point // the share by which it lengthens one way and shortens the other, at twice the angle of that way
}

// DistortionAt returns the distortion round a point.
func (h Homography) DistortionAt(at Point) Distortion {
	across, down := h.axesAt(at)
	even, odd := across.Sub(down.Perp()), across.Add(down.Perp())
	return Distortion{even.Angle(), odd.Turn(even.Unit()).Mul(1 / even.Len())}
}
