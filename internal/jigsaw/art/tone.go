package art

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/stats"
)

// A tone is how the colours of one photo's pieces come out on the box picture: the light, the camera and the ink differ.
type tone struct {
	gain, offset [3]float64
	sigma        [3]float64 // levels by which they then differ
}

func (p pixel) channels() [3]float64 { return [3]float64{float64(p.y), float64(p.cb), float64(p.cr)} }

// fitTone learns from the colours of prints, each with that of the picture where it surely goes. It needs none.
func fitTone(pairs [][2]pixel) tone {
	const (
		priorPairs = 2   // that the unlearned spread is worth
		gainSigma  = 0.3 // of the contrast from 1
	)
	unlearned, least, middle := [3]float64{45, 11, 11}, [3]float64{8, 2.5, 2.5}, [3]float64{128, 0, 0}
	t := tone{gain: [3]float64{1, 1, 1}}
	for k := range 3 {
		system := geom.NewLeastSquares(2)
		system.Damp(0, 1/(gainSigma*gainSigma))
		system.Damp(1, 1/(unlearned[k]*unlearned[k]))
		for _, pair := range pairs {
			own, there := pair[0].channels()[k], pair[1].channels()[k]
			system.Add([]float64{own - middle[k], 1}, there-own, 1/(4*least[k]*least[k]))
		}
		if x, ok := system.Solve(); ok {
			t.gain[k], t.offset[k] = 1+x[0], x[1]-x[0]*middle[k]
		}
		var misfits []float64
		for _, pair := range pairs {
			misfits = append(misfits, pair[1].channels()[k]-t.gain[k]*pair[0].channels()[k]-t.offset[k])
		}
		_, spread := stats.Spread(misfits)
		n := float64(len(pairs))
		t.sigma[k] = math.Sqrt((priorPairs*unlearned[k]*unlearned[k]+n*spread*spread)/(priorPairs+n) + least[k]*least[k])
	}
	return t
}

// misfit returns a measure of how far a colour of the picture is from a print's, in squared sigmas.
func (t tone) misfit(own pixel) func(there pixel) float32 {
	const vividness = 0.12 // share of a chroma by which it may be off as well
	c := own.channels()
	var expected, weight [3]float32
	for k := range c {
		sigma := t.sigma[k]
		if k > 0 {
			sigma = math.Hypot(sigma, vividness*math.Hypot(c[1], c[2]))
		}
		expected[k], weight[k] = float32(t.gain[k]*c[k]+t.offset[k]), float32(1/sigma)
	}
	return func(there pixel) float32 {
		d := pixel{y: (there.y - expected[0]) * weight[0], cb: (there.cb - expected[1]) * weight[1], cr: (there.cr - expected[2]) * weight[2]}
		return d.dot(d)
	}
}
