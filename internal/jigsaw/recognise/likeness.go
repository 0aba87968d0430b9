package recognise

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/nearest"
	"puzzler/internal/parallel"
)

// A likeness is two sightings that look like one piece. They may be twins.
type likeness struct {
	a, b    int // a is the later
	flipped bool
	toB     geom.Homography // from a's scan to b's
	odds    float64         // from shape and print
	printed float64         // the part that is from print
}

// alikeMisfit is the most that two readings of one outline differ by, in sizes, unless one is poor.
const alikeMisfit = 0.0075

// likenessOf weighs an overlay of sighting a against the chance of some misfit.
func (s *sightings) likenessOf(a int, o overlay, chance float64) likeness {
	const mostForShape = 3 // log odds, when print speaks against it: twins have the shape too
	company := min(s.pages[s.scanOf(a)].count, s.pages[s.scanOf(o.entry)].count)
	l := likeness{a: a, b: o.entry, flipped: o.flipped, toB: o.toScan(), odds: o.shapeOdds(chance, company)}
	if l.odds > -mostForShape {
		l.printed = o.printOdds()
	}
	if l.printed < -1 {
		l.odds = min(l.odds, mostForShape) + 2*l.printed
	} else {
		l.odds += l.printed
	}
	if l.a < l.b {
		l.a, l.b, l.toB = l.b, l.a, l.toB.Inverse()
	}
	return l
}

// likenesses returns the pairs of single pieces that look alike, in one scan or in two, the closest first.
func (s *sightings) likenesses(ctx context.Context) ([]likeness, error) {
	const (
		shortlisted, tried = 16, 8 // pieces by their signatures, and overlays of those
		alikeSpectra       = 0.025 // squared distance, for clear outlines
		widerIfPoor        = 6     // times all three
	)
	signatures := make([][]float32, len(s.forms))
	for i, f := range s.forms {
		signatures[i] = f.signature()
	}
	list, found := nearest.NewList(len(signatures), func(i int) []float32 { return signatures[i] }), make([][]likeness, len(s.forms))
	err := parallel.For(ctx, len(s.forms), func(a int) {
		wide, chance := 1, alikeMisfit
		if s.forms[a].poor {
			wide, chance = widerIfPoor, chanceMisfit
		}
		entries := list.Nearest(signatures[a], wide*shortlisted, func(b int) bool { return b != a })
		for _, o := range s.overlays(s.forms[a], entries, wide*tried, float64(wide)*alikeSpectra) {
			if l := s.likenessOf(a, o, chance); l.odds > 0 {
				found[a] = append(found[a], l)
			}
		}
	})
	return closestFirst(slices.Concat(found...)), err
}

// closestFirst sorts likenesses, and keeps the best for each two sightings and each way up.
func closestFirst(all []likeness) []likeness {
	slices.SortStableFunc(all, func(l, m likeness) int { return cmp.Compare(m.odds, l.odds) })
	seen := map[likeness]bool{}
	return slices.DeleteFunc(all, func(l likeness) bool {
		key := likeness{a: l.a, b: l.b, flipped: l.flipped}
		again := seen[key]
		seen[key] = true
		return again
	})
}
