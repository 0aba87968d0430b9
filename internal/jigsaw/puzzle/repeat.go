package puzzle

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

// likeness says that a piece looks just like another.
type likeness struct {
	other   int
	toOther geom.Homography // from its scan's pixels to the other's
	misfit  float64
	printed bool // they share a picture, not just a shape
}

// findRepeats returns, for each piece that was scanned before, its earlier sighting.
//
// A die used twice also gives equal shapes. So equal shapes are one piece only with a further sign: the same
// print, an outline that needed scanning again, or a whole scan that holds nothing new.
func findRepeats(ctx context.Context, scans []*Scan, pieces []*piece.Piece) (map[int]likeness, error) {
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
		if total[p.Scan]++; alike[i].other >= 0 {
			// However many copies there are, all are of the first.
			if before := alike[alike[i].other]; before.other >= 0 {
				alike[i].other, alike[i].toOther = before.other, alike[i].toOther.Then(before.toOther)
			}
			repeated[p.Scan]++
			fromScan[[2]int{p.Scan, pieces[alike[i].other].Scan}]++
			all++
		}
	}
	earlier, taken := map[int]likeness{}, map[[2]int]bool{}
	for i, p := range pieces {
		same := alike[i]
		if same.other < 0 || taken[[2]int{p.Scan, same.other}] {
			continue
		}
		old, n := pieces[same.other], total[p.Scan]
		sameFile := scans[p.Scan].Source.Hash != "" && scans[p.Scan].Source.Hash == scans[old.Scan].Source.Hash && scans[p.Scan].Source.Page == scans[old.Scan].Source.Page
		samePage := n >= 3 && fromScan[[2]int{p.Scan, old.Scan}] >= wholeScan*max(n, total[old.Scan])
		nothingNew := n >= 2 && repeated[p.Scan] >= wholeScan*n && all < fewTwins*float64(len(pieces))
		if sameFile || samePage || nothingNew || same.printed && all < float64(len(pieces))*wholeScan && n == repeated[p.Scan] || poor(p) != poor(old) {
			earlier[i], taken[[2]int{p.Scan, same.other}] = same, true
		}
	}
	for i, p := range pieces {
		if _, ok := earlier[i]; ok || repeated[p.Scan] < wholeScan*total[p.Scan] {
			continue
		}
		if same, ok := samePlace(i, pieces, earlier); ok && !taken[[2]int{p.Scan, same.other}] {
			earlier[i], taken[[2]int{p.Scan, same.other}] = same, true
		}
	}
	return earlier, nil
}

// samePlace recognises a piece of a repeated page, whose outline was read differently, by where it lies among the others.
func samePlace(index int, pieces []*piece.Piece, earlier map[int]likeness) (likeness, bool) {
	const near, witnesses = 0.25, 2 // sizes, and other pieces that must agree
	p, votes := pieces[index], map[int]int{}
	for i, beside := range pieces {
		same, ok := earlier[i]
		if !ok || beside.Scan != p.Scan {
			continue
		}
		at, origin := same.toOther.Apply(p.Centre), pieces[same.other].Scan
		same.other = slices.IndexFunc(pieces, func(q *piece.Piece) bool { return q.Scan == origin && q.Centre.Dist(at) < near*q.Size })
		if votes[same.other]++; same.other >= 0 && votes[same.other] == witnesses {
			return same, true
		}
	}
	return likeness{}, false
}

// lookAlikes returns, for each piece, the most alike piece of an earlier scan, if one is alike enough.
func lookAlikes(ctx context.Context, scans []*Scan, pieces []*piece.Piece) ([]likeness, error) {
	const (
		closest    = 3      // by signature, that are compared in full
		blindPairs = 30_000 // that can be compared with no signature, because an outline is poor
	)
	l := lens.Estimate(framesOf(scans), pieces)
	shapes := make([]shape, len(pieces))
	if err := parallel.For(ctx, len(pieces), func(i int) { shapes[i] = newShape(pieces[i], l) }); err != nil {
		return nil, err
	}
	isPoor, poorOnes := make([]bool, len(pieces)), 0
	for i, p := range pieces {
		if isPoor[i] = poor(p); isPoor[i] {
			poorOnes++
		}
	}
	// A scan made to replace poor outlines most likely comes last.
	blindFrom := len(pieces) - blindPairs/max(poorOnes, 1)
	alike := make([]likeness, len(pieces))
	err := parallel.For(ctx, len(pieces), func(i int) {
		before, _ := slices.BinarySearchFunc(pieces, pieces[i].Scan, func(p *piece.Piece, scan int) int { return p.Scan - scan })
		var near []likeness
		for j := range before {
			if apart, ok := shapes[i].resembles(&shapes[j]); ok {
				near = append(near, likeness{other: j, misfit: apart})
			}
		}
		slices.SortStableFunc(near, func(a, b likeness) int { return cmp.Compare(a.misfit, b.misfit) })
		near = near[:min(len(near), closest)]
		for j := range before {
			if i >= blindFrom && isPoor[i] != isPoor[j] && (isPoor[j] || j >= blindFrom) {
				near = append(near, likeness{other: j})
			}
		}
		alike[i] = likeness{other: -1, misfit: math.Inf(1)}
		for _, candidate := range near {
			if same, ok := compare(&shapes[i], &shapes[candidate.other]); ok && same.misfit < alike[i].misfit {
				same.other = candidate.other
				alike[i] = same
			}
		}
	})
	return alike, err
}
