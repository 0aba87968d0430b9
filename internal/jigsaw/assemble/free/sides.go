package free

import (
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
)

// Sides divides an edge as the plan's seams do, and what they leave open as its best candidates do.
func (m *Matches) Sides(index int, plan *layout.Layout, said assemble.Facts) []assemble.Side {
	const shortest = 16 // points of a side worth listing
	t, vetoes := m.table, facts{}
	vetoes.add(t, said)
	var fits []contact.Fit
	for s := range plan.SeamsOf(index) {
		fits = append(fits, t.Join(s.Join))
	}
	placed := len(fits)
	for c := range m.of(index) {
		if !vetoes.forbid(t, &c) && !slices.ContainsFunc(fits[:placed], func(f contact.Fit) bool { return t.Same(&f, &c) }) {
			fits = append(fits, c)
		}
	}
	var arcs []contact.Arc
	for n, f := range fits {
		if (n < placed || f.Odds > 0 && f.A.Count >= shortest) && !slices.ContainsFunc(arcs, func(a contact.Arc) bool { return t.Overlap(a, f.A) }) {
			arcs = append(arcs, f.A)
		}
	}
	slices.SortStableFunc(arcs, func(a, b contact.Arc) int { return a.From - b.From })
	sides := make([]assemble.Side, len(arcs))
	for n, arc := range arcs {
		sides[n] = assemble.Side{Path: t.Path(arc), Facing: m.outward(arc).Angle() + math.Pi/2, Kind: m.kindOf(arc)}
	}
	for _, f := range fits {
		best, most := -1, f.A.Count/3
		for n, arc := range arcs {
			if shared := t.Shared(arc, f.A); shared > most {
				best, most = n, shared
			}
		}
		if best >= 0 {
			sides[best].Candidates = append(sides[best].Candidates, assemble.Fit{Join: t.JoinOf(&f), Odds: f.Odds})
		}
	}
	return sides
}

// kindOf classes an arc by where it strays furthest from its chord.
func (m *Matches) kindOf(a contact.Arc) piece.Kind {
	const flat = 0.03 // units
	points, outward, furthest := m.table.Shapes[a.Piece].Points, m.outward(a), 0.0
	for i := range m.table.Points(a) {
		if off := points[i].At.Sub(points[a.From].At).Dot(outward); math.Abs(off) > math.Abs(furthest) {
			furthest = off
		}
	}
	switch {
	case furthest > flat:
		return piece.Tab
	case furthest < -flat:
		return piece.Hole
	}
	return piece.Flat
}
