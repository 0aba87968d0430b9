package art

import "slices"

// A belief is a normal distribution over the terms of a linear model. It learns as a Kalman filter does.
type belief struct{ mean, covariance []float64 }

// newBelief returns the belief that each term is near zero, by its own sigma.
func newBelief(sigmas ...float64) belief {
	n := len(sigmas)
	b := belief{make([]float64, n), make([]float64, n*n)}
	for i, sigma := range sigmas {
		b.covariance[i*n+i] = sigma * sigma
	}
	return b
}

// predict returns the mean and the variance of a weighted sum of the terms.
func (b belief) predict(weights []float64) (mean, variance float64) {
	for i, w := range weights {
		if w == 0 {
			continue
		}
		mean += w * b.mean[i]
		for j, v := range weights {
			variance += w * v * b.covariance[i*len(weights)+j]
		}
	}
	return mean, variance
}

// given returns the belief after such a sum has been measured, with noise of some sigma.
func (b belief) given(weights []float64, value, sigma float64) belief {
	n := len(weights)
	mean, variance := b.predict(weights)
	variance += sigma * sigma
	shared := make([]float64, n) // each term's covariance with the sum
	for i := range shared {
		for j, w := range weights {
			shared[i] += w * b.covariance[i*n+j]
		}
	}
	next := belief{slices.Clone(b.mean), slices.Clone(b.covariance)}
	for i := range shared {
		next.mean[i] += shared[i] * (value - mean) / variance
		for j := range shared {
			next.covariance[i*n+j] -= shared[i] * shared[j] / variance
		}
	}
	return next
}
