package grid

import (
	"image"
	"slices"
	"testing"
)

func TestHolesAreTheEmptyCellsThatCannotBeReached(t *testing.T) {
	const o = -1
	cells := [][]int{
		{1, o, 1, 1},
		{1, 1, o, 1},
		{o, 1, 1, 1},
	}
	for walled, want := range map[[4]bool][]image.Point{
		{}:                       {{2, 1}},
		{true}:                   {{1, 0}, {2, 1}}, // the top is the puzzle's border
		{true, true, true, true}: {{1, 0}, {2, 1}, {0, 2}},
	} {
		if got := enclosed(cells, walled); !slices.Equal(got, want) {
			t.Errorf("with walls %v: got %v, want %v", walled, got, want)
		}
	}
}
