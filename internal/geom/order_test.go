package geom

import (
	"slices"
	"testing"
)

func TestReadingOrderFollowsSlopingLines(t *testing.T) {
	// The first line ends below the start of the second.
	want := []Point{{0, 0}, {10, 4}, {20, 8}, {30, 12}, {1, 10}, {11, 14}, {21, 18}}
	shuffled := slices.Concat(want[5:], want[2:5], want[:2])
	got := ReadingOrder(shuffled, func(p Point) Point { return p }, func(Point) float64 { return 5 })
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
