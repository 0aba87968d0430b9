package stats

import "testing"

func TestOutliersDoNotSway(t *testing.T) {
	sample := []float64{1000, 2, 3, 1, 4}
	if median, sigma := Spread(sample); median != 3 || sigma != 1.4826 || sample[0] != 1000 {
		t.Errorf("median %v, sigma %v, sample %v", median, sigma, sample)
	}
	if Quantile(sample, 1) != 1000 || Quantile(sample, 0) != 1 || Median([]int(nil)) != 0 || Mean([]int{1, 2}) != 1.5 {
		t.Error("the ends of a sample, or an empty one, are misread")
	}
}
