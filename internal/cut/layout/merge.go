package layout

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/knob"
	"puzzler/internal/cut/rules"
	"puzzler/internal/geom"
	"puzzler/internal/parallel"
)

func areaOf(g *graph.Graph, piece int) float64 {
	return g.RingInto(make(geom.Polygon, 0, 128), g.Pieces[piece].Sides).Area()
}

// smallestFirst returns the pieces that can be merged: not figures, nor those that are gone.
func smallestFirst(g *graph.Graph) []int {
	var order []int
	areas := make([]float64, len(g.Pieces))
	for i, piece := range g.Pieces {
		if len(piece.Sides) > 0 && piece.Figure == "" {
			order, areas[i] = append(order, i), areaOf(g, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(areas[a], areas[b]) })
	return order
}

// absorb merges a piece into the neighbour with the longest shared border, of
// those with which it makes an acceptable piece. It returns that neighbour, or -1.
func absorb(g *graph.Graph, piece int, acceptable func(union []graph.Side) bool) int {
	for _, neighbour := range g.Neighbours(piece) {
		if g.Pieces[neighbour].Figure != "" {
			continue
		}
		if union := g.Union(neighbour, piece); union != nil && acceptable(union) {
			g.Merge(neighbour, piece, union)
			return neighbour
		}
	}
	return -1
}

func anyShape([]graph.Side) bool { return true }

func mergeCrumbs(g *graph.Graph, area float64) {
	for _, piece := range smallestFirst(g) {
		if areaOf(g, piece) < area {
			absorb(g, piece, anyShape)
		}
	}
}

// merger joins pieces that are unsound or too many.
type merger struct {
	*graph.Graph
	limits rules.Limits
	count  int
}

// merge makes every piece sound, then brings the count down to the plan's. It
// returns the commonest fault that it met. If it gives up, it leaves no pieces.
func merge(ctx context.Context, g *graph.Graph, plan Plan, rng *rand.Rand) (rules.Fault, error) {
	m := merger{Graph: g, limits: plan.Limits}
	// Sockets will take some of each piece, and a runt looks like a mistake.
	m.limits.MinArea = max(1.05*m.limits.MinArea, 0.4*m.limits.Pitch*m.limits.Pitch)
	m.bridgeStraits()
	m.count = len(g.Pieces)
	faults := make([]rules.Fault, len(g.Pieces))
	err := parallel.For(ctx, len(faults), func(i int) { faults[i] = m.faultOf(i) })
	if err != nil {
		return "", err
	}
	if plan.Nudge {
		m.nudge(ctx, faults, rng)
	}
	commonest := commonest(faults)
	if !m.mend(faults) {
		g.Pieces = nil
		return commonest, nil
	}
	for before := 0; plan.Pieces > 0 && m.count > plan.Pieces && m.count != before && ctx.Err() == nil; {
		before = m.count
		order := smallestFirst(g)
		if plan.MergeRandom {
			rng.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		}
		m.reduce(order, plan.Pieces)
	}
	return commonest, ctx.Err()
}

// bridgeStraits removes cuts that cross a narrow part of the outline with no room for a knob, and so would part the puzzle.
func (m *merger) bridgeStraits() {
	onOutline := map[int]bool{}
	for _, b := range m.Borders {
		if !b.Inner() {
			onOutline[b.From] = true
		}
	}
	for i := range m.Borders {
		if b := &m.Borders[i]; b.Inner() && onOutline[b.From] && onOutline[b.To] && geom.Length(b.Path) < 1.4*knob.LeastBorder(m.limits.Gap()) {
			if union := m.Union(b.Right, b.Left); union != nil {
				m.Merge(b.Right, b.Left, union)
			}
		}
	}
	m.Compact()
}

func commonest(faults []rules.Fault) (most rules.Fault) {
	counts := map[rules.Fault]int{}
	for _, f := range faults {
		if f != "" {
			counts[f]++
			if counts[f] > counts[most] {
				most = f
			}
		}
	}
	return most
}

// fault checks the rules, and that the piece has room for its knobs.
func (m *merger) fault(sides []graph.Side) rules.Fault {
	if fault := m.limits.Piece(m.Graph, sides); fault != "" {
		return fault
	}
	roomy := 0
	for _, s := range sides {
		if b := &m.Borders[s.Border]; b.Free() && geom.Length(b.Path) >= knob.LeastBorder(m.limits.Gap()) {
			roomy++
		}
	}
	if roomy < rules.KnobsNeeded(m.Graph, sides) {
		return rules.Loose
	}
	return ""
}

// faultOf is fault for a piece as it stands. A figure has none that merging could mend.
func (m *merger) faultOf(piece int) rules.Fault {
	if m.Pieces[piece].Figure != "" {
		return ""
	}
	return m.fault(m.Pieces[piece].Sides)
}

func (m *merger) sound(sides []graph.Side) bool { return m.fault(sides) == "" }

// mend merges each faulty piece until it is sound, and reports false if one cannot be made so.
func (m *merger) mend(faults []rules.Fault) bool {
	const mostMerges = 4 // in a row; a piece that needs more would be far too large
	for _, piece := range smallestFirst(m.Graph) {
		for tries := 0; faults[piece] != ""; tries++ {
			faults[piece] = ""
			m.count--
			into := absorb(m.Graph, piece, m.sound)
			if into >= 0 {
				faults[into] = ""
				break
			}
			piece = absorb(m.Graph, piece, anyShape)
			if piece < 0 || tries == mostMerges {
				return false
			}
			faults[piece] = rules.Thin
		}
	}
	return true
}

// reduce merges pieces in the given order until only so many are left. A piece
// that has just grown waits for the next pass, and none may grow out of scale.
func (m *merger) reduce(order []int, wanted int) {
	grown, start := map[int]bool{}, m.count
	for _, largest := range []float64{2.3, 4} { // average pieces
		for _, piece := range order {
			if m.count == wanted {
				return
			}
			if grown[piece] {
				continue
			}
			into := absorb(m.Graph, piece, func(union []graph.Side) bool {
				return m.Ring(union).Area() < largest*m.limits.Pitch*m.limits.Pitch && m.sound(union)
			})
			if into >= 0 {
				grown[into] = true
				m.count--
			}
		}
		if m.count < start {
			return
		}
	}
}
