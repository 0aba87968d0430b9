package sheet

import (
	"cmp"
	"slices"

	"puzzler/internal/geom"
)

// split groups pieces, each of which fits the bed, into blocks that fit it.
func split(boxes []geom.Box, bed geom.Point) [][]int {
	all := make([]int, len(boxes))
	for i := range all {
		all[i] = i
	}
	var blocks [][]int
	for _, band := range evenBands(all, bed.Y, func(i int) (float64, float64) { return boxes[i].Min.Y, boxes[i].Max.Y }) {
		blocks = append(blocks, evenBands(band, bed.X, func(i int) (float64, float64) { return boxes[i].Min.X, boxes[i].Max.X })...)
	}
	for _, block := range blocks {
		slices.Sort(block)
	}
	return blocks
}

// evenBands is bands, narrowed as far as gives no more of them, so that the last is not a remnant.
func evenBands(pieces []int, width float64, span func(int) (low, high float64)) [][]int {
	best := bands(pieces, width, span)
	for low, high := 0.0, width; len(best) > 1 && high-low > 1; {
		if try := bands(pieces, (low+high)/2, span); len(try) <= len(best) {
			best, high = try, (low+high)/2
		} else {
			low = (low + high) / 2
		}
	}
	return best
}

// bands groups pieces along one axis: each band takes all that end within width of where the rest begin.
func bands(pieces []int, width float64, span func(int) (low, high float64)) [][]int {
	rest := slices.SortedStableFunc(slices.Values(pieces), func(a, b int) int {
		lowA, _ := span(a)
		lowB, _ := span(b)
		return cmp.Compare(lowA, lowB)
	})
	var out [][]int
	for len(rest) > 0 {
		start, _ := span(rest[0])
		band := []int{rest[0]}
		rest = slices.DeleteFunc(rest[1:], func(i int) bool {
			_, high := span(i)
			if high-start <= width {
				band = append(band, i)
			}
			return high-start <= width
		})
		out = append(out, band)
	}
	return out
}
