package recognise

import (
	"math"

	"puzzler/internal/geom"
)

// An overlay is one form laid on another.
type overlay struct {
	own, other *form
	entry      int // the other's index in its catalogue
	toOther    geom.Homography
	misfit     float64 // sizes between the outlines: a geometric mean, which a wrongly read stretch hardly sways
}

// refine moves the overlay by iterative closest points, using one in every so many points.
//
// Besides a perspective map it allows the outline to stand off the other by an amount that depends on its direction,
// as shadows, side walls and the blade's bevel make it do.
func (o *overlay) refine(every, steps int) {
	const (
		grain    = 0.0015 // sizes, within which outlines cannot be told apart
		farthest = 0.1    // sizes, beyond which a point is merely wrong
		guessed  = 0.1    // weight of a point that is no clear edge
	)
	// For shift, turn, scale, two stretches, two of perspective and three of standing off.
	damping := [...]float64{0, 0, 0, 0, 0.002, 0.002, 0.1, 0.1, 0.002, 0.02, 0.02}
	var standOff [3]float64
	for step := 0; ; step++ {
		system, scale := geom.NewLeastSquares(len(damping)), max(0.05/float64(1+step*step), 0.006)
		logs, weights := 0.0, 1e-9
		for i := 0; i < formPoints; i += every {
			at := o.toOther.Apply(o.own.points[i])
			partner := o.other.nearest(at, o.toOther.Apply(o.own.points[i].Add(o.own.normals[i].Mul(0.01))).Sub(at))
			n, gap := o.other.normals[partner], o.other.points[partner].Sub(at)
			twice := n.Turn(n)
			apart := gap.Dot(n) - standOff[0] - standOff[1]*twice.X - standOff[2]*twice.Y
			distance := min(max(math.Abs(apart), gap.Len()-0.04), farthest)
			weight := guessed + o.own.trust[i]*o.other.trust[partner]
			logs, weights = logs+weight*math.Log(distance+grain), weights+weight
			system.Add([]float64{
				n.X, n.Y, at.Cross(n), at.Dot(n), n.X*at.X - n.Y*at.Y, n.X*at.Y + n.Y*at.X, -at.X * at.Dot(n), -at.Y * at.Dot(n), 1, twice.X, twice.Y,
			}, apart, weight*float64(every)/formPoints/(1+distance*distance/(scale*scale)))
		}
		o.misfit = math.Exp(logs / weights)
		if step == steps {
			return
		}
		for k, weight := range damping {
			system.Damp(k, weight)
		}
		x, ok := system.Solve()
		if !ok {
			return
		}
		o.toOther = o.toOther.Then(geom.Homography{1 + x[3] + x[4], x[5] - x[2], x[0], x[5] + x[2], 1 + x[3] - x[4], x[1], x[6], x[7], 1})
		standOff = [3]float64{standOff[0] + x[8], standOff[1] + x[9], standOff[2] + x[10]}
	}
}

// nearest returns the point of a form that is nearest to a place, among those that face its way.
func (f *form) nearest(at, facing geom.Point) int {
	best, least := 0, math.Inf(1)
	for i, p := range f.points {
		if d := p.Dist2(at); d < least && f.normals[i].Dot(facing) > 0 {
			best, least = i, d
		}
	}
	return best
}
