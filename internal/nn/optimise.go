package nn

import (
	"math"
	"slices"
)

const (
	momentumDecay = 0.9
	varianceDecay = 0.99
	adamEpsilon   = 1e-8
	warmUp        = 0.03 // share of the run over which the rate climbs to its peak
)

// Schedule sets up a training run.
type Schedule struct {
	Steps       int     // length of the run, over which the rate falls to zero
	Rate        float64 // peak learning rate; 0.002 suits most nets
	WeightDecay float64 // share of each weight removed per unit of rate
	Smoothing   float64 // probability spread over all classes, against overconfidence
}

// block is a matrix among the weights.
type block struct{ offset, rows, columns int }

// optimiser changes weights by AdamW with a cosine schedule.
type optimiser struct {
	schedule                             Schedule
	step                                 int
	weights, momentum, variance, changes []float32
	gradients                            [][]float32 // summed in order
	matrices                             []block     // changed by Muon instead (Jordan and others, 2024)
}

func newOptimiser(weights []float32, schedule Schedule) *optimiser {
	zeros := func() []float32 { return make([]float32, len(weights)) }
	return &optimiser{schedule: schedule, weights: weights, momentum: zeros(), variance: zeros(), changes: zeros()}
}

func (o *optimiser) rate() float64 {
	done := min(1, (float64(o.step)-0.5)/float64(max(1, o.schedule.Steps)))
	return o.schedule.Rate * min(1, done/warmUp) * (1 + math.Cos(math.Pi*done)) / 2
}

// update takes one step. The gradients are sums over so many examples.
func (o *optimiser) update(examples int) {
	o.step++
	age := float64(o.step)
	unbias := math.Sqrt(1-math.Pow(varianceDecay, age)) / (1 - math.Pow(momentumDecay, age))
	stride, keep := float32(o.rate()*unbias), float32(1-o.rate()*o.schedule.WeightDecay)
	// A gradient is never quite zero, or a dead unit's averages would decay into slow denormals.
	const floor = 1e-15
	share := 1 / float32(examples)
	for i := range o.weights {
		var g float32
		for _, gradient := range o.gradients {
			g += gradient[i]
		}
		g = g*share + floor
		m := momentumDecay*o.momentum[i] + (1-momentumDecay)*g
		v := varianceDecay*o.variance[i] + (1-varianceDecay)*g*g
		o.momentum[i], o.variance[i] = m, v
		o.changes[i] = stride * m / (float32(math.Sqrt(float64(v))) + adamEpsilon)
	}
	for _, b := range o.matrices {
		const adamLike = 0.2 // root mean square of a step of Adam, in rates
		length := float32(o.rate() * adamLike * math.Sqrt(float64(max(b.rows, b.columns))))
		for i, v := range orthogonal(o.momentum[b.offset:][:b.rows*b.columns], b.rows, b.columns) {
			o.changes[b.offset+i] = length * v
		}
	}
	for i, change := range o.changes {
		o.weights[i] = o.weights[i]*keep - change
	}
}

// orthogonal returns a matrix with its singular values brought near 1, by the Newton-Schulz iteration.
func orthogonal(values []float32, rows, columns int) []float32 {
	const rounds, a, b, c = 5, 3.4445, -4.7750, 2.0315 // Muon's polynomial
	squares := 0.0
	for _, v := range values {
		squares += float64(v) * float64(v)
	}
	scaled := func(m []float32, k float32) []float32 {
		m = slices.Clone(m)
		for i := range m {
			m[i] *= k
		}
		return m
	}
	x := scaled(values, float32(1/math.Sqrt(squares)))
	for range rounds {
		gram := make([]float32, columns*columns)
		mulAdd(gram, rowMajor(x, rows, columns).transposed(), x, columns)
		factor := scaled(gram, b)
		mulAdd(factor, rowMajor(gram, columns, columns), scaled(gram, c), columns)
		next := scaled(x, a)
		mulAdd(next, rowMajor(x, rows, columns), factor, columns)
		x = next
	}
	return x
}
