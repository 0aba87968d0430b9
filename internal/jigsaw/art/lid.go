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
	upright   bool            // the pieces' sides run along the flat picture's axes
	grid      *grid           // nil until the rows and columns themselves are known
	witnesses int
	seen      geom.Box // the part of the flat picture that they lie in
}

// fitLid returns the view in which the witnesses are all of their true size and shape. The picture's diagonal is in px.
// Hearsay, from pieces that are only likely, helps to show the slant and the grid.
func fitLid(witnesses, hearsay []witness, diagonal float64) *lid {
	const sameLid = 0.5 // difference in log size beyond which no slant explains a witness
	var sizes []float64
	for _, w := range witnesses {
		sizes = append(sizes, w.size)
	}
	slices.Sort(sizes)
	size := sizes[len(sizes)/2] // one's own, so that at least that one is kept
	var sightings []sighting
	var places geom.Polygon
	var quads []geom.Polygon
	for i, w := range slices.Concat(witnesses, hearsay) {
		if math.Abs(math.Log(w.size/size)) >= sameLid {
			continue
		}
		sightings = append(sightings, w.sighting)
		if w.corners != nil {
			quads = append(quads, w.corners)
		}
		if i < len(witnesses) {
			places = append(places, w.at)
		}
	}
	l := &lid{toFlat: unslant(sightings, diagonal, lidSigmas), witnesses: len(places)}
	l.turnUpright(quads)
	if l.upright {
		l.grid, l.toFlat = fitGrid(quads, l.toFlat)
	}
	l.seen = geom.Bounds(places.Map(l.toFlat.Apply))
	return l
}

// sizeOf returns the median size that some witnesses have on the flat picture. Its own have a size of 1.
func (l *lid) sizeOf(witnesses []witness) float64 {
	var sizes []float64
	for _, w := range witnesses {
		sizes = append(sizes, w.size*l.toFlat.ScaleAt(w.at))
	}
	return stats.Median(sizes)
}

// turnUpright turns the flat picture so that the witnesses' sides run along its axes, if they agree on how.
func (l *lid) turnUpright(quads []geom.Polygon) {
	const (
		sigma, askew = 0.08, 0.15 // radians by which they differ; share whose corners mislead
		convincing   = 3          // log odds, against their lying at any angle
	)
	var directions []geom.Point
	for _, q := range quads {
		directions = append(directions, geom.Polar(4*tileOf(q, l.toFlat).tilt()))
	}
	mean, peak := geom.Mean(directions).Angle(), math.Pi/2/(sigma*math.Sqrt(2*math.Pi))
	odds := -math.Log(peak) // any one agrees with itself
	for _, d := range directions {
		off := geom.WrapAngle(d.Angle()-mean) / 4 / sigma
		odds += math.Log((1-askew)*peak*math.Exp(-off*off/2) + askew)
	}
	if odds > convincing {
		l.toFlat, l.upright = l.toFlat.Then(geom.NewRigid(-mean/4, geom.Point{}).Homography()), true
	}
}

// favour returns the log odds that its place on the lid adds to a print.
func (l *lid) favour(pr *piecePrint, toBox geom.Homography) float64 {
	const inland = 4 // log odds against a straight side that has pieces beyond it
	odds, toFlat := -l.stray(toBox.Apply(geom.Point{})), toBox.Then(l.toFlat)
	for _, border := range pr.borders {
		edge := toFlat.Apply(border.Origin)
		if l.upright && l.hasWitnessBeyond(edge, edge.Sub(toFlat.Apply(border.Origin.Add(border.Dir.Perp())))) {
			odds -= inland
		}
	}
	return odds
}

// gridFavour returns those that lying in a cell adds, if the grid and the print's corners are known.
func (l *lid) gridFavour(pr *piecePrint, toBox geom.Homography) float64 {
	if l.grid == nil || pr.corners == nil {
		return 0
	}
	return l.grid.favour(tileOf(pr.corners, toBox.Then(l.toFlat)))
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
