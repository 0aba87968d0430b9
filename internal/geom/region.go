package geom

// Centroid returns the centre of the area that several outlines enclose. One that runs anticlockwise is a hole.
func Centroid(outlines []Polygon) Point {
	if len(outlines) == 1 {
		return outlines[0].Centroid()
	}
	var moment Point
	total := 0.0
	for _, outline := range outlines {
		moment, total = moment.Add(outline.Centroid().Mul(outline.Area())), total+outline.Area()
	}
	return moment.Mul(1 / total)
}
