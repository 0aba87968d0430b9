package art

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// A slant is the log of a scale, two terms of stretch and two of perspective.
type slant [5]float64

// How far from straight ahead people photograph a lid, and how far off the first estimate of a table may be.
var (
	lidSigmas   = slant{1, 0.08, 0.08, 0.4, 0.4}
	tableSigmas = slant{1, 0.04, 0.04, 0.25, 0.25}
)

func (s slant) homography() geom.Homography {
	k := math.Exp(s[0])
	return geom.Homography{k * (1 + s[1]), k * s[2], 0, k * s[2], k * (1 - s[1]), 0, s[3], s[4], 1}
}

// A sighting is how a picture shows something whose true shape is known.
type sighting struct {
	toPicture geom.Homography // from that shape, in units from its centre
	rough     bool            // its size is not known to be typical, nor its own photo to be level
}

// unslant returns the map under which sightings are all of their true size and shape. It keeps their middle at the origin.
func unslant(sightings []sighting, diagonal float64, sigmas slant) geom.Homography {
	var sizes []float64
	var places []geom.Point
	for _, s := range sightings {
		sizes, places = append(sizes, s.toPicture.ScaleAt(geom.Point{})), append(places, s.toPicture.Apply(geom.Point{}))
	}
	centred, toUnits := geom.Scaling(1/diagonal, geom.Mean(places).Mul(-1/diagonal)), geom.Scaling(diagonal/stats.Median(sizes), geom.Point{})
	view := func(s slant) geom.Homography { return centred.Then(s.homography()).Then(toUnits) }
	var s slant
	for range 6 {
		s = s.step(func(s slant) []float64 { return s.misfits(sigmas, view(s), sightings) })
	}
	return view(s)
}

// misfits returns, in sigmas, how far the slant is from none and the sightings from true.
func (s slant) misfits(sigmas slant, toFlat geom.Homography, sightings []sighting) (out []float64) {
	const fitSigma, sizeSigma = 0.03, 0.1 // of a fit, and of pieces' sizes
	for k, sigma := range sigmas {
		out = append(out, s[k]/sigma)
	}
	for _, seen := range sightings {
		h, size, stretch := seen.toPicture.Then(toFlat), fitSigma, fitSigma
		if seen.rough {
			size, stretch = sizeSigma, 2*fitSigma
		}
		d := h.DistortionAt(geom.Point{})
		out = append(out, math.Log(h.ScaleAt(geom.Point{}))/size, d.Stretch.X/stretch, d.Stretch.Y/stretch)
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
