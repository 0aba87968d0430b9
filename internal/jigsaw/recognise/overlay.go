package recognise

import (
	"math"

	"puzzler/internal/geom"
)

// chanceMisfit is about the least that two different pieces have, among many of varied shapes.
const chanceMisfit = 0.011

// An overlay is one form laid on another.
type overlay struct {
	own, other *form
	entry      int  // the other's index in its catalogue
	flipped    bool // own is the other face of what was pictured
	toOther    geom.Homography
	misfit     float64 // sizes between the outlines: a geometric mean, which a wrongly read stretch hardly sways
}

// toScan returns the map from the pixels of one piece's picture to the other's.
func (o *overlay) toScan() geom.Homography {
	return o.own.fromScan.Then(o.toOther).Then(o.other.fromScan.Inverse())
}

// shapeOdds returns the log odds of the fit against one with the misfit of chance.
// The pictured piece has so many in its company to show its picture's scale and slant.
func (o *overlay) shapeOdds(chance float64, company int) float64 {
	const (
		features = 20 // independent ones, of an outline
		// Spreads of the log of size, and of stretch: in any picture, and besides for a piece that is alone.
		anySize, loneSize, anyStretch, loneStretch = 0.03, 0.15, 0.02, 0.06
	)
	sizeSigma, stretchSigma := anySize+loneSize/math.Sqrt(float64(company)), anyStretch+loneStretch/math.Sqrt(float64(company))
	logSize, stretch := math.Log(o.toOther.ScaleAt(geom.Point{})*o.other.size/o.own.size), o.toOther.DistortionAt(geom.Point{}).Stretch.Len()
	return features*math.Log(chance/o.misfit) - 2*math.Log1p((square(logSize/sizeSigma)+square(stretch/stretchSigma))/4)
}

// refine moves the overlay by iterative closest points.
//
// Besides a perspective map it allows the outline to stand off the other by an amount that depends on its direction,
// as shadows, side walls and the blade's bevel make it do.
func (o *overlay) refine() {
	const (
		steps       = 4
		every       = 3           // one point in so many is used
		sliding     = 4           // points by which a partner may move in one step
		grain       = 0.0015      // sizes, within which outlines cannot be told apart
		farthest    = 0.1         // sizes, beyond which a point is merely wrong
		guessed     = 0.1         // weight of a point that is no clear edge
		rough, fine = 0.05, 0.006 // sizes off at which a point has half its weight: at the first step, and at the last
		spacing     = 0.04        // sizes between points, at most
	)
	// For shift, turn, scale, two stretches, two of perspective and three of standing off.
	damping := [...]float64{0, 0, 0, 0, 0.002, 0.002, 0.1, 0.1, 0.002, 0.02, 0.02}
	var standOff [3]float64
	var partners [formPoints]int
	for step := 0; ; step++ {
		system, scale := geom.NewLeastSquares(len(damping)), max(rough/float64(1+step*step), fine)
		logs, weights := 0.0, 1e-9
		for i := 0; i < formPoints; i += every {
			at := o.toOther.Apply(o.own.points[i])
			facing := o.toOther.Apply(o.own.points[i].Add(o.own.normals[i].Mul(0.01))).Sub(at)
			if step == 0 {
				partners[i] = o.other.nearest(at, facing, 0, formPoints/2, sliding)
			}
			partners[i] = o.other.nearest(at, facing, partners[i], sliding, 1)
			n, gap := o.other.normals[partners[i]], o.other.points[partners[i]].Sub(at)
			twice := n.Turn(n)
			apart := gap.Dot(n) - standOff[0] - standOff[1]*twice.X - standOff[2]*twice.Y
			distance := min(max(math.Abs(apart), gap.Len()-spacing), farthest)
			weight := guessed + o.own.trust[i]*o.other.trust[partners[i]]
			if step == steps {
				logs, weights = logs+weight*math.Log(distance+grain), weights+weight
				continue
			}
			system.Add([]float64{
				n.X, n.Y, at.Cross(n), at.Dot(n), n.X*at.X - n.Y*at.Y, n.X*at.Y + n.Y*at.X, -at.X * at.Dot(n), -at.Y * at.Dot(n), 1, twice.X, twice.Y,
			}, apart, weight*every/formPoints/(1+distance*distance/(scale*scale)))
		}
		if step == steps {
			o.misfit = math.Exp(logs / weights)
			return
		}
		for k, weight := range damping {
			system.Damp(k, weight)
		}
		if x, ok := system.Solve(); ok {
			o.toOther = o.toOther.Then(geom.Homography{1 + x[3] + x[4], x[5] - x[2], x[0], x[5] + x[2], 1 + x[3] - x[4], x[1], x[6], x[7], 1})
			standOff = [3]float64{standOff[0] + x[8], standOff[1] + x[9], standOff[2] + x[10]}
		}
	}
}

// nearest returns the point of a form that is nearest to a place, among one in every stride within reach of one that face its way.
func (f *form) nearest(at, facing geom.Point, around, reach, stride int) int {
	best, least := around, math.Inf(1)
	for k := around - reach; k <= around+reach; k += stride {
		i := (k + formPoints) % formPoints
		if d := f.points[i].Dist2(at); d < least && f.normals[i].Dot(facing) > 0 {
			best, least = i, d
		}
	}
	return best
}
