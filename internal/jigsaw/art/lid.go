package art

import (
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// A witness is a piece that was placed beyond doubt, and so shows the box picture's scale and slant there.
type witness struct {
	fit
	tilt  float64 // of the print's sides, or NaN
	alone bool    // its size is its own, and not known to be typical
}

// A lid is how the box picture lies in its photo.
type lid struct {
	toFlat    geom.Homography // to the picture seen from straight ahead, in units
	gridded   bool            // the pieces' sides run along the flat picture's axes
	witnesses int
	seen      geom.Box // the part of the flat picture that they lie in
}

// slant is the log of a scale, two terms of stretch and two of perspective.
type slant [5]float64

func (s slant) homography() geom.Homography {
	k := math.Exp(s[0])
	return geom.Homography{k * (1 + s[1]), k * s[2], 0, k * s[2], k * (1 - s[1]), 0, s[3], s[4], 1}
}

// fitLid returns the view in which the witnesses are all of their true size and shape. The picture's diagonal is in px.
func fitLid(witnesses []witness, diagonal float64) *lid {
	const sameLid = 0.5 // difference in log size beyond which no slant explains a witness
	var sizes []float64
	var places []geom.Point
	for _, w := range witnesses {
		sizes = append(sizes, w.size())
	}
	size := stats.Median(sizes)
	witnesses = slices.DeleteFunc(slices.Clone(witnesses), func(w witness) bool { return math.Abs(math.Log(w.size()/size)) > sameLid })
	for _, w := range witnesses {
		places = append(places, w.at())
	}
	centred := geom.Scaling(1/diagonal, geom.Mean(places).Mul(-1/diagonal))
	view := func(s slant) geom.Homography {
		return centred.Then(s.homography()).Then(geom.Scaling(diagonal/size, geom.Point{}))
	}
	var s slant
	for range 6 {
		s = s.step(func(s slant) []float64 { return s.misfits(view(s), witnesses) })
	}
	l := &lid{toFlat: view(s), witnesses: len(witnesses)}
	l.findGrid(witnesses)
	l.seen = geom.Bounds(geom.Polygon(places).Map(l.toFlat.Apply))
	return l
}

// misfits returns, in sigmas, how far the slant is from none and the witnesses from true.
func (s slant) misfits(toFlat geom.Homography, witnesses []witness) []float64 {
	const (
		stretchSigma, perspectiveSigma = 0.08, 0.4 // of lids as people photograph them
		fitSigma, sizeSigma            = 0.03, 0.1 // of a fit, and of pieces' sizes
	)
	out := []float64{s[1] / stretchSigma, s[2] / stretchSigma, s[3] / perspectiveSigma, s[4] / perspectiveSigma}
	for _, w := range witnesses {
		d, size, stretch := w.toBox.Then(toFlat).DistortionAt(geom.Point{}), fitSigma, fitSigma
		if w.alone {
			size, stretch = sizeSigma, 2*fitSigma
		}
		out = append(out, math.Log(w.toBox.Then(toFlat).ScaleAt(geom.Point{}))/size, d.Stretch.X/stretch, d.Stretch.Y/stretch)
	}
	return out
}

// step takes one Gauss-Newton step towards smaller misfits, with Cauchy's weights.
func (s slant) step(misfits func(slant) []float64) slant {
	const nudge, outlier = 1e-4, 3
	here := misfits(s)
	var nudged [len(s)][]float64
	for k := range s {
		moved := s
		moved[k] += nudge
		nudged[k] = misfits(moved)
	}
	system, slopes := geom.NewLeastSquares(len(s)), make([]float64, len(s))
	for i, m := range here {
		for k := range s {
			slopes[k] = (nudged[k][i] - m) / nudge
		}
		system.Add(slopes, -m, 1/(1+m*m/(outlier*outlier)))
	}
	change, _ := system.Solve()
	for k, c := range change {
		s[k] += c
	}
	return s
}

// findGrid turns the flat picture upright, if the witnesses' sides agree on how.
func (l *lid) findGrid(witnesses []witness) {
	const leastWitnesses, agreement = 6, 0.8
	var directions []geom.Point
	for _, w := range witnesses {
		if !math.IsNaN(w.tilt) {
			directions = append(directions, geom.Polar(4*(w.tilt+w.toBox.Then(l.toFlat).DistortionAt(geom.Point{}).Turn)))
		}
	}
	if mean := geom.Mean(directions); len(directions) >= leastWitnesses && mean.Len() > agreement {
		l.toFlat, l.gridded = l.toFlat.Then(geom.NewRigid(-mean.Angle()/4, geom.Point{}).Homography()), true
	}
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
