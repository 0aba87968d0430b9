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
	const (
		unusual = 3 // times the skew that three pieces in four stay under
		enough  = 8 // pieces to show that
	)
	var skews []float64
	for _, p := range pieces {
		skews = append(skews, p.Corners.Skew())
	}
	if usual := stats.Quantile(skews, 0.75); len(skews) >= enough && usual > DefaultSkewLimit {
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
	Overlapping    Kind = "overlapping" // this and the next two are the causes of a fault, where they are known
	Glare          Kind = "glare"
	RoughGround    Kind = "rough-ground"
	OtherScale     Kind = "other-scale"
	RepeatedScan   Kind = "repeated-scan"
	RepeatedPieces Kind = "repeated-pieces"
	OtherFace      Kind = "other-face"
	NoPieces       Kind = "no-pieces"
	NotParted      Kind = "not-parted"
	LowResolution  Kind = "low-resolution"
)

// Warning is something that a person may want to put right. Package report puts it in words.
type Warning struct {
	Kind   Kind
	Scan   int          // -1 if it is not about one scan
	Scans  []int        // if it stands for like warnings about many
	Pieces []int        // indices
	At     []geom.Point // NotParted: where in the scan
	Origin int          // RepeatedScan: the scan that it repeats
}

const anyScan = -1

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

// cause returns what is likeliest to have given a piece a fault. The ground is the usual brightness of its scan's.
func cause(p *piece.Piece, fault Kind, ground float64) Kind {
	const (
		overlap = 0.1 // of the outline: more than pieces that only touch share
		glare   = 30  // levels brighter than the usual ground
		rough   = 25  // levels of grain, which a faint edge cannot stand out from
	)
	switch {
	case fault == Clipped:
	case p.Setting.Touching > overlap:
		return Overlapping
	case fault == Faint && p.Setting.Ground > ground+glare:
		return Glare
	case fault == Faint && p.Setting.Grain > rough:
		return RoughGround
	}
	return fault
}

// Ground returns the usual brightness round the pieces of a scan, in levels.
func (s *Scan) Ground() float64 {
	var levels []float64
	for _, p := range s.Pieces {
		levels = append(levels, p.Setting.Ground)
	}
	return stats.Median(levels)
}

// Warnings returns what is wrong with the scans.
func (z *Puzzle) Warnings(skewLimit float64) []Warning {
	type topic struct {
		kind Kind
		scan int
	}
	faulty, grounds := map[topic][]int{}, make([]float64, len(z.Scans))
	for i, scan := range z.Scans {
		grounds[i] = scan.Ground()
	}
	for i, p := range z.Pieces {
		if faults := z.Faults(i, skewLimit); len(faults) > 0 {
			kind := cause(p, faults[0], grounds[p.Scan])
			for _, scan := range []int{p.Scan, anyScan} {
				faulty[topic{kind, scan}] = append(faulty[topic{kind, scan}], i)
			}
		}
	}
	warnings := z.warnOfRepeats()
	warnOf := func(scan int, kinds ...Kind) {
		for _, kind := range kinds {
			if pieces := faulty[topic{kind, scan}]; len(pieces) > 0 {
				warnings = append(warnings, Warning{Kind: kind, Scan: scan, Pieces: pieces})
			}
		}
	}
	for i, scan := range z.Scans {
		if len(scan.Heaps) > 0 {
			warnings = append(warnings, Warning{Kind: NotParted, Scan: i, At: scan.Heaps})
		} else if len(z.Sightings[i]) == 0 {
			warnings = append(warnings, Warning{Kind: NoPieces, Scan: i})
		}
		warnOf(i, Clipped, Overlapping, Glare, RoughGround, Faint)
	}
	warnings = append(warnings, z.warnOfScales()...)
	if len(z.TurnedOver) > 0 {
		warnings = append(warnings, Warning{Kind: OtherFace, Scan: anyScan, Pieces: z.TurnedOver})
	}
	warnOf(anyScan, NotFourSided, PoorCorners)
	if size, needed := z.Resolution(); size < needed {
		warnings = append(warnings, Warning{Kind: LowResolution, Scan: anyScan})
	}
	return gathered(warnings)
}

// warnOfRepeats names the scans that show pieces again from the same face. To show the other face is no fault.
func (z *Puzzle) warnOfRepeats() (warnings []Warning) {
	type face struct {
		piece int
		other bool
	}
	first := map[face]int{}
	for scan, sightings := range z.Sightings {
		var again, origins []int
		for _, s := range sightings {
			if origin, ok := first[face{s.Piece, s.OtherFace}]; ok {
				again, origins = append(again, s.Piece), append(origins, origin)
			} else {
				first[face{s.Piece, s.OtherFace}] = scan
			}
		}
		switch {
		case len(again) == 0:
		case len(slices.Compact(origins)) == 1 && len(again) == len(z.Sightings[origins[0]]):
			warnings = append(warnings, Warning{Kind: RepeatedScan, Scan: scan, Origin: origins[0]})
		default:
			warnings = append(warnings, Warning{Kind: RepeatedPieces, Scan: scan, Pieces: again})
		}
	}
	return warnings
}

// scale returns how many times larger a scan shows its pieces than is usual in the puzzle, or 1 if it shows none.
func (z *Puzzle) scale(scan int, usual float64) float64 {
	var sizes []float64
	for _, s := range z.Sightings[scan] {
		sizes = append(sizes, s.Seen.Unit)
	}
	return cmp.Or(stats.Median(sizes)/usual, 1)
}

// warnOfScales names the scans whose pieces differ in size from the rest by more than those of one puzzle do.
func (z *Puzzle) warnOfScales() (warnings []Warning) {
	const unlike = 2.2 // times: more than 150 against 300 dpi
	usual, _ := z.Resolution()
	for i := range z.Scans {
		if scale := z.scale(i, usual); max(scale, 1/scale) > unlike {
			warnings = append(warnings, Warning{Kind: OtherScale, Scan: i})
		}
	}
	return warnings
}

// gathered makes one warning of each kind that is given about many scans.
func gathered(warnings []Warning) (out []Warning) {
	const few = 3
	all := map[Kind]Warning{}
	for _, w := range warnings {
		pieces := slices.Compact(slices.Sorted(slices.Values(slices.Concat(all[w.Kind].Pieces, w.Pieces))))
		all[w.Kind] = Warning{Kind: w.Kind, Scan: anyScan, Scans: append(all[w.Kind].Scans, w.Scan), Pieces: pieces}
	}
	for _, w := range warnings {
		if many := all[w.Kind]; len(many.Scans) <= few {
			out = append(out, w)
		} else if many.Scans[0] == w.Scan {
			out = append(out, many)
		}
	}
	return out
}

// Resolution returns the typical size of a piece, and the size that tells so many pieces apart, in px.
func (z *Puzzle) Resolution() (size, needed float64) {
	const perCubeRoot = 12 // px: look-alike sides grow closer about as the cube root of their number
	var sizes []float64
	for _, p := range z.Pieces {
		sizes = append(sizes, p.Unit)
	}
	return stats.Median(sizes), perCubeRoot * math.Cbrt(float64(len(sizes)))
}
