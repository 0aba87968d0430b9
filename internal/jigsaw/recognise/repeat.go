// Package recognise tells when two sightings are of one piece.
package recognise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// Scan is what recognition needs to know of a picture.
type Scan struct {
	Frame   lens.Frame
	Content string // the same for copies of one picture; empty if unknown
}

// Likeness says that a piece looks just like another.
type Likeness struct {
	Other   int
	ToOther geom.Homography // from its scan's pixels to the other's
	misfit  float64
	printed bool // they share a picture, not just a shape
}

// Repeats returns, for each piece that was scanned before, its earlier sighting.
//
// A die used twice also gives equal shapes. So equal shapes are one piece only with a further sign: the same
// print, an outline that needed scanning again, or a whole scan that holds nothing new.
func Repeats(ctx context.Context, scans []Scan, pieces []*piece.Piece) (map[int]Likeness, error) {
	const (
		wholeScan = 0.8  // share of a scan's pieces
		fewTwins  = 0.15 // share of all pieces: a repeated die gives far more
	)
	alike, err := lookAlikes(ctx, scans, pieces)
	if err != nil {
		return nil, err
	}
	total, repeated, fromScan := make([]float64, len(scans)), make([]float64, len(scans)), map[[2]int]float64{}
	all := 0.0
	for i, p := range pieces {
		if total[p.Scan]++; alike[i].Other >= 0 {
			// However many copies there are, all are of the first.
			if before := alike[alike[i].Other]; before.Other >= 0 {
				alike[i].Other, alike[i].ToOther = before.Other, alike[i].ToOther.Then(before.ToOther)
			}
			repeated[p.Scan]++
			fromScan[[2]int{p.Scan, pieces[alike[i].Other].Scan}]++
			all++
		}
	}
	earlier, taken := map[int]Likeness{}, map[[2]int]bool{}
	for i, p := range pieces {
		same := alike[i]
		if same.Other < 0 || taken[[2]int{p.Scan, same.Other}] {
			continue
		}
		old, n := pieces[same.Other], total[p.Scan]
		sameFile := scans[p.Scan].Content != "" && scans[p.Scan].Content == scans[old.Scan].Content
		samePage := n >= 3 && fromScan[[2]int{p.Scan, old.Scan}] >= wholeScan*max(n, total[old.Scan])
		nothingNew := n >= 2 && repeated[p.Scan] >= wholeScan*n && all < fewTwins*float64(len(pieces))
		if sameFile || samePage || nothingNew || same.printed && all < float64(len(pieces))*wholeScan && n == repeated[p.Scan] || p.Poor() != old.Poor() {
			earlier[i], taken[[2]int{p.Scan, same.Other}] = same, true
		}
	}
	for i, p := range pieces {
		if _, ok := earlier[i]; ok || repeated[p.Scan] < wholeScan*total[p.Scan] {
			continue
		}
		if same, ok := samePlace(i, pieces, earlier); ok && !taken[[2]int{p.Scan, same.Other}] {
			earlier[i], taken[[2]int{p.Scan, same.Other}] = same, true
		}
	}
	return earlier, nil
}

// samePlace recognises a piece of a repeated page, whose outline was read differently, by where it lies among the others.
func samePlace(index int, pieces []*piece.Piece, earlier map[int]Likeness) (Likeness, bool) {
	const near, witnesses = 0.25, 2 // sizes, and other pieces that must agree
	p, votes := pieces[index], map[int]int{}
	for i, beside := range pieces {
		same, ok := earlier[i]
		if !ok || beside.Scan != p.Scan {
			continue
		}
		at, origin := same.ToOther.Apply(p.Centre), pieces[same.Other].Scan
		same.Other = slices.IndexFunc(pieces, func(q *piece.Piece) bool { return q.Scan == origin && q.Centre.Dist(at) < near*q.Size })
		if votes[same.Other]++; same.Other >= 0 && votes[same.Other] == witnesses {
			return same, true
		}
	}
	return Likeness{}, false
}

// lookAlikes returns, for each piece, the most alike piece of an earlier scan, if one is alike enough.
func lookAlikes(ctx context.Context, scans []Scan, pieces []*piece.Piece) ([]Likeness, error) {
	const (
		closest    = 3      // by signature, that are compared in full
		blindPairs = 30_000 // that can be compared with no signature, because an outline is poor
	)
	frames := make([]lens.Frame, len(scans))
	for i, scan := range scans {
		frames[i] = scan.Frame
	}
	estimate := lens.Estimate
	if piece.Irregular(pieces) {
		estimate = lens.For
	}
	l := estimate(frames, pieces)
	shapes := make([]shape, len(pieces))
	if err := parallel.For(ctx, len(pieces), func(i int) { shapes[i] = newShape(pieces[i], l) }); err != nil {
		return nil, err
	}
	isPoor, poorOnes := make([]bool, len(pieces)), 0
	for i, p := range pieces {
		if isPoor[i] = p.Poor(); isPoor[i] {
			poorOnes++
		}
	}
	// A scan made to replace poor outlines most likely comes last.
	blindFrom := len(pieces) - blindPairs/max(poorOnes, 1)
	alike := make([]Likeness, len(pieces))
	err := parallel.For(ctx, len(pieces), func(i int) {
		before, _ := slices.BinarySearchFunc(pieces, pieces[i].Scan, func(p *piece.Piece, scan int) int { return p.Scan - scan })
		var near []Likeness
		for j := range before {
			if apart, ok := shapes[i].resembles(&shapes[j]); ok {
				near = append(near, Likeness{Other: j, misfit: apart})
			}
		}
		slices.SortStableFunc(near, func(a, b Likeness) int { return cmp.Compare(a.misfit, b.misfit) })
		near = near[:min(len(near), closest)]
		for j := range before {
			if i >= blindFrom && isPoor[i] != isPoor[j] && (isPoor[j] || j >= blindFrom) {
				near = append(near, Likeness{Other: j})
			}
		}
		alike[i] = Likeness{Other: -1, misfit: math.Inf(1)}
		for _, candidate := range near {
			if same, ok := compare(&shapes[i], &shapes[candidate.Other]); ok && same.misfit < alike[i].misfit {
				same.Other = candidate.Other
				alike[i] = same
			}
		}
	})
	return alike, err
}
