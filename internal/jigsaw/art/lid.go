package art

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// A witness is a piece that was placed beyond doubt, and so shows the box picture's scale and slant there.
type witness struct {
	spot
	sighting
	corners geom.Polygon // on the box picture, if it has any
}

// A lid is how the box picture lies in its photo.
type lid struct {
	toFlat    geom.Homography // to the picture seen from straight ahead, in units
	gridded   bool            // the pieces' sides run along the flat picture's axes
	grid      *grid           // nil until the rows and columns themselves are known
	witnesses int
	seen      geom.Box // the part of the flat picture that they lie in
}

// fitLid returns the view in which the witnesses are all of their true size and shape. The picture's diagonal is in px.
// The corners of pieces that are only likely help to show the grid.
func fitLid(witnesses []witness, likely []geom.Polygon, diagonal float64) *lid {
	const sameLid = 0.5 // difference in log size beyond which no slant explains a witness
	var sizes []float64
	for _, w := range witnesses {
		sizes = append(sizes, w.size)
	}
	size := stats.Median(sizes)
	var sightings []sighting
	var places geom.Polygon
	var quads []geom.Polygon
	for _, w := range witnesses {
		if math.Abs(math.Log(w.size/size)) < sameLid {
			sightings, places, quads = append(sightings, w.sighting), append(places, w.at), append(quads, w.corners)
		}
	}
	quads = slices.DeleteFunc(quads, func(q geom.Polygon) bool { return q == nil })
	l := &lid{toFlat: unslant(sightings, diagonal, lidSigmas), witnesses: len(sightings)}
	l.turnUpright(quads)
	if l.gridded {
		l.grid, l.toFlat = fitGrid(append(quads, likely...), l.toFlat)
	}
	l.seen = geom.Bounds(places.Map(l.toFlat.Apply))
	return l
}

// turnUpright turns the flat picture so that the witnesses' sides run along its axes, if they agree on how.
func (l *lid) turnUpright(quads []geom.Polygon) {
	const agreement, unlikely = 0.5, 5 // length of the mean direction; log odds by Rayleigh's test
	var directions []geom.Point
	for _, q := range quads {
		directions = append(directions, geom.Polar(4*tileOf(q, l.toFlat).tilt()))
	}
	mean := geom.Mean(directions)
	if mean.Len() > agreement && mean.Dot(mean)*float64(len(directions)) > unlikely {
		l.toFlat, l.gridded = l.toFlat.Then(geom.NewRigid(-mean.Angle()/4, geom.Point{}).Homography()), true
	}
}

// favour returns the log odds that its place on the lid adds to a print.
func (l *lid) favour(pr *piecePrint, toBox geom.Homography) float64 {
	const inland = 4 // log odds against a straight side that has pieces beyond it
	odds, toFlat := -l.stray(toBox.Apply(geom.Point{})), toBox.Then(l.toFlat)
	if l.grid != nil && pr.corners != nil {
		odds += l.grid.favour(tileOf(pr.corners, toFlat))
	}
	for _, border := range pr.borders {
		edge := toFlat.Apply(border.Origin)
		if l.gridded && l.hasWitnessBeyond(edge, edge.Sub(toFlat.Apply(border.Origin.Add(border.Dir.Perp())))) {
			odds -= inland
		}
	}
	return odds
}

// hasWitnessBeyond reports that a straight side, through a point of the flat picture, cannot be on the puzzle's border.
func (l *lid) hasWitnessBeyond(edge, outward geom.Point) bool {
	const clearly = 0.3 // units
	axis := 0
	if math.Abs(outward.Y) > math.Abs(outward.X) {
		axis = 1
	}
	if along(outward, axis) > 0 {
		return along(l.seen.Max.Sub(edge), axis) > clearly
	}
	return along(edge.Sub(l.seen.Min), axis) > clearly
}

// stray returns the cost in log odds of a place far from all the witnesses, where the photo may show only the table.
func (l *lid) stray(at geom.Point) float64 {
	const near, few = 3, 8 // units; witnesses, which say nothing of where others may lie
	around, p := l.seen.Grow(near), l.toFlat.Apply(at)
	if p.X > around.Min.X && p.Y > around.Min.Y && p.X < around.Max.X && p.Y < around.Max.Y {
		return 0
	}
	return math.Log(max(float64(l.witnesses)/few, 1))
}

// extent returns the part of the flat picture that a photo of some size shows, short of the horizon.
func (l *lid) extent(size geom.Point) geom.Box {
	const steps, farthest = 32, 1.7 // times smaller than among the witnesses that a piece may look
	usual, toBox := l.toFlat.Inverse().ScaleAt(geom.Point{}), l.toFlat.Inverse()
	side := func(p geom.Point) float64 { return l.toFlat[6]*p.X + l.toFlat[7]*p.Y + l.toFlat[8] }
	seen := []geom.Point{{}}
	for i := range (steps + 1) * (steps + 1) {
		at := geom.Pt(float64(i%(steps+1))*size.X/steps, float64(i/(steps+1))*size.Y/steps)
		if side(at)*side(toBox.Apply(geom.Point{})) > 0 && l.toFlat.ScaleAt(at)*usual < farthest {
			seen = append(seen, l.toFlat.Apply(at))
		}
	}
	return geom.Bounds(seen)
}
