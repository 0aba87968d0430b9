// Package stats holds robust summaries of samples. No function changes its input,
// and the summary of an empty sample is zero.
package stats

import (
	"math"
	"slices"
)

// Number is any type that can be summarised.
type Number interface {
	~uint8 | ~int | ~int32 | ~float32 | ~float64
}

// Quantile returns the value that a fraction q of the sample lies below.
func Quantile[T Number](sample []T, q float64) T {
	if len(sample) == 0 {
		return 0
	}
	var room [32]T // spares small samples an allocation
	sorted := append(room[:0], sample...)
	slices.Sort(sorted)
	return sorted[max(0, min(int(q*float64(len(sorted))), len(sorted)-1))]
}

// Median returns the middle value, or the upper of the two middle ones.
func Median[T Number](sample []T) T { return Quantile(sample, 0.5) }

// Mean returns the average.
func Mean[T Number](sample []T) float64 {
	sum := 0.0
	for _, v := range sample {
		sum += float64(v)
	}
	return sum / float64(max(len(sample), 1))
}

// Spread returns the median and a standard deviation that outliers do not sway.
func Spread[T Number](sample []T) (median, sigma float64) {
	const sigmasPerDeviation = 1.4826 // of a normal distribution
	median = float64(Median(sample))
	deviations := make([]float64, len(sample))
	for i, v := range sample {
		deviations[i] = math.Abs(float64(v) - median)
	}
	return median, sigmasPerDeviation * Median(deviations)
}

// Clamp limits v to the range from low to high.
func Clamp[T Number](v, low, high T) T { return max(low, min(v, high)) }
