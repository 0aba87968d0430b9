package geom

import (
	"cmp"
	"math"
	"slices"
)

// ReadingOrder returns items as text is read: lines by rising Y, and each line by rising X.
// An item continues the line whose last item is most nearly level with it, if that is
// within its tolerance, so lines may slope or sag.
func ReadingOrder[T any](items []T, place func(T) Point, tolerance func(T) float64) []T {
	var lines [][]T
	for _, item := range slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(place(a).X, place(b).X) }) {
		best, leastRise := len(lines), tolerance(item)
		for i, line := range lines {
			if rise := math.Abs(place(item).Y - place(line[len(line)-1]).Y); rise < leastRise {
				best, leastRise = i, rise
			}
		}
		if best == len(lines) {
			lines = append(lines, nil)
		}
		lines[best] = append(lines[best], item)
	}
	level := func(line []T) (mean float64) {
		for _, item := range line {
			mean += place(item).Y / float64(len(line))
		}
		return mean
	}
	slices.SortStableFunc(lines, func(a, b []T) int { return cmp.Compare(level(a), level(b)) })
	return slices.Concat(lines...)
}
