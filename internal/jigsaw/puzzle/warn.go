package puzzle

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// DefaultSkewLimit is the Quad.Skew above which a piece's corners are worth a look.
const DefaultSkewLimit = 300

// skewLimitOf returns DefaultSkewLimit, or more for a puzzle whose pieces are cut askew.
func skewLimitOf(pieces []*piece.Piece) float64 {
	const unusual = 3 // times the skew that three pieces in four stay under
	var skews []float64
	for _, p := range pieces {
		skews = append(skews, p.Corners.Skew())
	}
	if usual := stats.Quantile(skews, 0.75); len(skews) >= 8 && usual > DefaultSkewLimit {
		return unusual * usual
	}
	return DefaultSkewLimit
}

// Warning is something that a person may want to put right.
type Warning struct {
	Text   string
	Pieces []int // indices
}

// Name names some pieces by number, such as "pieces 3, 7 and 9". A long list is cut short.
func (z *Puzzle) Name(pieces ...int) string {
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

// Faults returns a word for each thing that is wrong with a piece. A skew limit of 0 stands for one that suits the puzzle.
func (z *Puzzle) Faults(index int, skewLimit float64) []string {
	var faults []string
	switch p := z.Pieces[index]; {
	case p.Clipped:
		faults = append(faults, "clipped")
	case p.Faint():
		faults = append(faults, "faint")
	case p.Shapeless():
		faults = append(faults, "not-four-sided")
	}
	if z.Pieces[index].Corners.Skew() > cmp.Or(skewLimit, z.skewLimit) {
		faults = append(faults, "poor-corners")
	}
	return faults
}

// Warnings says what is wrong with the scans, and what to try.
func (z *Puzzle) Warnings(skewLimit float64) []Warning {
	var warnings []Warning
	say := func(pieces []int, format string, args ...any) {
		warnings = append(warnings, Warning{fmt.Sprintf(format, args...), pieces})
	}
	for _, text := range z.repeats {
		say(nil, "%s", text)
	}
	var shapeless, skewed []int
	byScan := make([]map[string][]int, len(z.Scans))
	for i, p := range z.Pieces {
		faults := z.Faults(i, skewLimit)
		switch {
		case len(faults) == 0:
		case faults[0] == "not-four-sided":
			shapeless = append(shapeless, i)
		case faults[0] == "poor-corners":
			skewed = append(skewed, i)
		case byScan[p.Scan] == nil:
			byScan[p.Scan] = map[string][]int{faults[0]: {i}}
		default:
			byScan[p.Scan][faults[0]] = append(byScan[p.Scan][faults[0]], i)
		}
	}
	for i, scan := range z.Scans {
		if len(z.Sightings[i]) == 0 && len(scan.Clumps) == 0 {
			say(nil, "%s: no pieces found; it may be blank, or its pieces too small or too like the background", scan.Source)
		}
		for _, at := range scan.Clumps {
			say(nil, "%s: what lies at %.0f, %.0f is too large for one piece; if pieces touch there, move them apart and scan again", scan.Source, at.X, at.Y)
		}
		if pieces := byScan[i]["clipped"]; len(pieces) > 0 {
			say(pieces, "%s: the edge of the scan cuts %s; scan again further in, and add the new scan", scan.Source, z.Name(pieces...))
		}
		if pieces := byScan[i]["faint"]; len(pieces) > 0 {
			backdrop := "black cloth or paper"
			if scan.Dark {
				backdrop = "bright coloured paper"
			}
			say(pieces, "%s: the background hides part of the outline of %s; scan again on %s, and add the new scan", scan.Source, z.Name(pieces...), backdrop)
		}
	}
	switch {
	case z.Irregular():
		say(shapeless, "%d of %d pieces are not four-sided; only puzzles cut in rows and columns can be solved", len(shapeless), len(z.Pieces))
	case len(shapeless) > 0:
		say(shapeless, "not four-sided, so perhaps left unplaced: %s", z.Name(shapeless...))
	}
	if len(skewed) > 0 {
		say(skewed, "corners far from a rectangle: %s; if one stays unplaced, check it with --adjust-corners", z.Name(skewed...))
	}
	if size, needed := z.resolution(); size < needed {
		say(nil, "pieces are only %.0f px across, which is little for %d of them; for sure answers, scan at %.0f px or more", size, len(z.Pieces), needed)
	}
	return warnings
}

// Irregular reports that so many pieces are not four-sided that the puzzle cannot be a grid.
func (z *Puzzle) Irregular() bool {
	count := 0
	for i := range z.Pieces {
		if slices.Contains(z.Faults(i, math.Inf(1)), "not-four-sided") {
			count++
		}
	}
	return 4*count > len(z.Pieces)
}

// resolution returns the typical size of a piece, and the size that tells so many pieces apart, in px.
func (z *Puzzle) resolution() (size, needed float64) {
	const perCubeRoot = 12 // px: look-alike sides grow closer about as the cube root of their number
	var sizes []float64
	for _, p := range z.Pieces {
		sizes = append(sizes, p.Size)
	}
	return stats.Median(sizes), perCubeRoot * math.Cbrt(float64(len(sizes)))
}

// Where says in words where a piece lies in its scan.
func (z *Puzzle) Where(index int) string {
	p := z.Pieces[index]
	frame := z.Scans[p.Scan].Frame.Size
	third := func(at, length float64) int { return stats.Clamp(int(3*at/length), 0, 2) }
	regions := [3][3]string{{"top left", "top", "top right"}, {"left", "middle", "right"}, {"bottom left", "bottom", "bottom right"}}
	return fmt.Sprintf("%s, %s (x %.0f, y %.0f)", z.Source(index), regions[third(p.Centre.Y, frame.Y)][third(p.Centre.X, frame.X)], p.Centre.X, p.Centre.Y)
}
