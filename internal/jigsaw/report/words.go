// Package report puts what the stages find into words.
package report

import (
	"fmt"
	"strconv"
	"strings"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/stats"
)

// Count returns a number with its noun, such as "1 piece" or "3 pieces".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Name names some pieces by number, such as "pieces 3, 7 and 9". A long list is cut short.
func Name(z *puzzle.Puzzle, pieces ...int) string {
	const mostNamed = 20
	var numbers []string
	for _, i := range pieces[:min(len(pieces), mostNamed)] {
		numbers = append(numbers, strconv.Itoa(z.Number(i)))
	}
	if len(pieces) > mostNamed {
		numbers = append(numbers, fmt.Sprintf("%d more", len(pieces)-mostNamed))
	}
	if len(numbers) == 1 {
		return "piece " + numbers[0]
	}
	return "pieces " + strings.Join(numbers[:len(numbers)-1], ", ") + " and " + numbers[len(numbers)-1]
}

// PartOf names the ninth of a picture that a point is in.
func PartOf(at, size geom.Point) string {
	third := func(at, length float64) int { return stats.Clamp(int(3*at/length), 0, 2) }
	parts := [3][3]string{{"top left", "top", "top right"}, {"left", "middle", "right"}, {"bottom left", "bottom", "bottom right"}}
	return parts[third(at.Y, size.Y)][third(at.X, size.X)]
}

// Found says how many pieces there are, and of what kinds.
func Found(z *puzzle.Puzzle) string {
	found := Count(len(z.Pieces)-z.Clumps(), "piece")
	if z.Clumps() > 0 {
		found += " and " + Count(z.Clumps(), "clump")
	}
	found = fmt.Sprintf("Found %s in %s", found, Count(len(z.Scans), "scan"))
	switch corner, border, inner := z.Counts(); {
	case z.Clumps() == len(z.Pieces):
		return found + "."
	case piece.Irregular(z.Pieces):
		return found + ", of an irregular cut."
	default:
		return fmt.Sprintf("%s: %d corner, %d border, %d inner.", found, corner, border, inner)
	}
}
