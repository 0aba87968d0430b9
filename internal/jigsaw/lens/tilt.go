package lens

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// camera is a tilt about the picture's two axes, in radians, and the log of the focal length over the usual one.
type camera [3]float64

const usualFocal = 1.25 // half diagonals: a phone's main camera

// homography returns the map that turns the camera to look straight down, keeping the centre in place at the origin.
func (c camera) homography(frame Frame) geom.Homography {
	focal := usualFocal * math.Exp(c[2]) * frame.Size.Len() / 2
	tilt := geom.Pt(c[0], c[1])
	sin, cos := math.Sincos(tilt.Len())
	align := geom.NewRigid(-tilt.Angle(), geom.Point{})
	lean := geom.Homography{1 / cos, 0, 0, 0, 1, 0, sin / cos / focal, 0, 1}
	return geom.Scaling(1, frame.Size.Mul(-0.5)).Then(align.Homography()).Then(lean).Then(align.Inverse().Homography())
}

// level returns the map that takes the perspective out of a picture, and the camera's tilt.
// A picture that shows no clear sign of perspective is left alone.
func level(frame Frame, quads []geom.Polygon) (geom.Homography, float64) {
	const (
		clearSign   = 18  // fall in squared sigmas that chance does not give
		leastPieces = 4   // to tell perspective from without a sheet
		steepest    = 1.0 // radians
		steps       = 8
	)
	var c camera
	if len(quads) < leastPieces && len(frame.Paper) == 0 {
		return c.homography(frame), 0
	}
	var noise rectangleNoise
	for range steps {
		noise = measureNoise(c.homography(frame), quads)
		c = c.step(func(c camera) []float64 { return c.misfits(frame, quads, noise) })
	}
	tilt := math.Hypot(c[0], c[1])
	gain := robustSum(camera{}.misfits(frame, quads, noise)) - robustSum(c.misfits(frame, quads, noise))
	if gain > clearSign && tilt < steepest {
		return c.homography(frame), tilt
	}
	return camera{}.homography(frame), 0
}

// rectangleNoise is how far the pieces of a puzzle are from equal rectangles.
type rectangleNoise struct{ shear, size float64 }

// shear returns the cosine of the angle between a quadrilateral's two directions.
func shear(q geom.Polygon) float64 {
	return q[1].Sub(q[0]).Add(q[2].Sub(q[3])).Unit().Dot(q[3].Sub(q[0]).Add(q[2].Sub(q[1])).Unit())
}

func measureNoise(h geom.Homography, quads []geom.Polygon) rectangleNoise {
	const floor, unknown = 0.02, 0.25 // unknown shrinks as pieces are seen
	var shears, sizes []float64
	for _, quad := range quads {
		q := quad.Map(h.Apply)
		shears, sizes = append(shears, shear(q)), append(sizes, logSize(q))
	}
	_, shearSigma := stats.Spread(shears)
	_, sizeSigma := stats.Spread(sizes)
	least := floor + unknown/float64(len(quads)+1)
	return rectangleNoise{max(shearSigma, least), max(sizeSigma, least)}
}

// misfits returns, in sigmas, how unlike equal rectangles the pieces are through this camera.
func (c camera) misfits(frame Frame, quads []geom.Polygon, noise rectangleNoise) []float64 {
	const (
		tiltSigma  = 0.35  // radians
		focalSigma = 0.25  // log
		paperSigma = 0.008 // radians that a sheet's corner is off square
	)
	h := c.homography(frame)
	out := []float64{c[0] / tiltSigma, c[1] / tiltSigma, c[2] / focalSigma}
	paper := frame.Paper.Map(h.Apply)
	for i, p := range paper {
		out = append(out, paper.At(i-1).Sub(p).Unit().Dot(paper.At(i+1).Sub(p).Unit())/paperSigma)
	}
	sizes := make([]float64, len(quads))
	for i, quad := range quads {
		q := quad.Map(h.Apply)
		out, sizes[i] = append(out, shear(q)/noise.shear), logSize(q)
	}
	mean := stats.Mean(sizes)
	for _, size := range sizes {
		out = append(out, (size-mean)/noise.size)
	}
	return out
}

const outlierSigmas = 4 // misfits beyond this count less and less

func robustSum(misfits []float64) float64 {
	sum := 0.0
	for _, m := range misfits {
		sum += outlierSigmas * outlierSigmas * math.Log1p(m*m/(outlierSigmas*outlierSigmas))
	}
	return sum
}

// step takes one Gauss-Newton step towards smaller misfits.
func (c camera) step(misfits func(camera) []float64) camera {
	const nudge, longest = 1e-4, 0.25
	here := misfits(c)
	var nudged [3][]float64
	for k := range c {
		moved := c
		moved[k] += nudge
		nudged[k] = misfits(moved)
	}
	fit := geom.NewLeastSquares(len(c))
	for i, m := range here {
		slopes := []float64{(nudged[0][i] - m) / nudge, (nudged[1][i] - m) / nudge, (nudged[2][i] - m) / nudge}
		fit.Add(slopes, -m, 1/(1+m*m/(outlierSigmas*outlierSigmas)))
	}
	if change, ok := fit.Solve(); ok {
		for k := range c {
			c[k] += stats.Clamp(change[k], -longest, longest)
		}
	}
	return c
}
