package grid

import (
	"slices"

	"puzzler/internal/jigsaw/match"
	"puzzler/internal/stats"
)

// lines returns the seams of each line between two rows or columns of a group that has at least so many.
func (b *board) lines(leastLength int) (lines [][]match.Pair) {
	type line struct{ group, way, at int }
	index := map[line]int{}
	for _, seam := range b.Seams() {
		cell, way := b.Beyond(seam.A)
		own := b.places[seam.A.Piece()].Cell
		l := line{b.owner[seam.A.Piece()], way % 2, [2]int{min(cell.Y, own.Y), min(cell.X, own.X)}[way%2]}
		if _, ok := index[l]; !ok {
			index[l], lines = len(lines), append(lines, nil)
		}
		lines[index[l]] = append(lines[index[l]], seam)
	}
	return slices.DeleteFunc(lines, func(seams []match.Pair) bool { return len(seams) < leastLength })
}

// faults returns the seams of each line that fits far worse than the others.
// Where two halves were parted by a blade whose knobs are all alike, they also fit a few pieces further along.
func (b *board) faults() (seams []match.Pair) {
	const leastLength, weak = 6, 0.6 // seams; share of the usual line's odds
	lines := b.lines(leastLength)
	strengths := make([]float64, len(lines))
	for n, line := range lines {
		for _, seam := range line {
			strengths[n] += min(b.evidence.Odds(seam.A, seam.B), 2*b.evidence.Chance()) / float64(len(line))
		}
	}
	usual := stats.Median(strengths)
	for n, line := range lines {
		if strengths[n] < weak*usual {
			seams = append(seams, line...)
		}
	}
	return seams
}

// split reports a line on which no seam is likely, as where a whole row is lost.
func (b *board) split() bool {
	const leastLength = 2 // seams
	return slices.ContainsFunc(b.lines(leastLength), func(line []match.Pair) bool {
		return !slices.ContainsFunc(line, func(seam match.Pair) bool { return b.evidence.Odds(seam.A, seam.B) > 0 })
	})
}
