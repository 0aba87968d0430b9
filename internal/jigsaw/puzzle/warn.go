package puzzle

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/geom"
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

// Kind is what is wrong.
type Kind string

// The kinds of warning. The first four are also faults of single pieces.
const (
	Clipped        Kind = "clipped"
	Faint          Kind = "faint"
	NotFourSided   Kind = "not-four-sided"
	PoorCorners    Kind = "poor-corners"
	RepeatedScan   Kind = "repeated-scan"
	RepeatedPieces Kind = "repeated-pieces"
	NoPieces       Kind = "no-pieces"
	NotParted      Kind = "not-parted"
	LowResolution  Kind = "low-resolution"
)

// Warning is something that a person may want to put right. Package report puts it in words.
type Warning struct {
	Kind   Kind
	Scan   int        // -1 if it is not about one scan
	Pieces []int      // indices
	At     geom.Point // NotParted: where in the scan
	Origin int        // RepeatedScan: the scan that it repeats
}

// Faults returns what is wrong with a piece. A skew limit of 0 stands for one that suits the puzzle.
func (z *Puzzle) Faults(index int, skewLimit float64) []Kind {
	var faults []Kind
	p := z.Pieces[index]
	switch {
	case p.Clump: // often partly out of the picture, and no worse for that
	case p.Clipped:
		faults = append(faults, Clipped)
	case p.Faint():
		faults = append(faults, Faint)
	case p.Shapeless():
		faults = append(faults, NotFourSided)
	}
	if !p.Clump && !p.FreeForm && p.Corners.Skew() > cmp.Or(skewLimit, z.skewLimit) {
		faults = append(faults, PoorCorners)
	}
	return faults
}

// Warnings returns what is wrong with the scans.
func (z *Puzzle) Warnings(skewLimit float64) []Warning {
	const anyScan = -1
	type topic struct {
		kind Kind
		scan int
	}
	faulty := map[topic][]int{}
	for i, p := range z.Pieces {
		if faults := z.Faults(i, skewLimit); len(faults) > 0 {
			for _, scan := range []int{p.Scan, anyScan} {
				faulty[topic{faults[0], scan}] = append(faulty[topic{faults[0], scan}], i)
			}
		}
	}
	warnings := slices.Clone(z.repeats)
	warnOf := func(scan int, kinds ...Kind) {
		for _, kind := range kinds {
			if pieces := faulty[topic{kind, scan}]; len(pieces) > 0 {
				warnings = append(warnings, Warning{Kind: kind, Scan: scan, Pieces: pieces})
			}
		}
	}
	for i, scan := range z.Scans {
		if len(z.Sightings[i]) == 0 && len(scan.Clumps) == 0 {
			warnings = append(warnings, Warning{Kind: NoPieces, Scan: i})
		}
		for _, at := range scan.Clumps {
			warnings = append(warnings, Warning{Kind: NotParted, Scan: i, At: at})
		}
		warnOf(i, Clipped, Faint)
	}
	warnOf(anyScan, NotFourSided, PoorCorners)
	if size, needed := z.Resolution(); size < needed {
		warnings = append(warnings, Warning{Kind: LowResolution, Scan: anyScan})
	}
	return warnings
}

// Resolution returns the typical size of a piece, and the size that tells so many pieces apart, in px.
func (z *Puzzle) Resolution() (size, needed float64) {
	const perCubeRoot = 12 // px: look-alike sides grow closer about as the cube root of their number
	var sizes []float64
	for _, p := range z.Pieces {
		sizes = append(sizes, p.Size)
	}
	return stats.Median(sizes), perCubeRoot * math.Cbrt(float64(len(sizes)))
}
