package geom

// FromCorner returns p as measured from the picture's top left corner, which is how
// drawing, SVG and browsers count. This package counts from the centre of the first pixel.
func (p Point) FromCorner() Point { return Point{p.X + 0.5, p.Y + 0.5} }

// FromCentre undoes FromCorner.
func (p Point) FromCentre() Point { return Point{p.X - 0.5, p.Y - 0.5} }

// Resizing returns the map from a picture to a copy that is scale times as large. Their corners coincide.
func Resizing(scale float64) Homography {
	return Scaling(scale, Point{}.FromCorner().Mul(scale).FromCentre())
}
