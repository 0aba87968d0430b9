package guide

import (
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
)

// Blocking returns the indices in Steps of the noes and boundaries that alone keep apart two groups that would
// otherwise surely join. When no question is left, such an answer was most likely a slip of the hand.
func (g *Guide) Blocking() (steps []int) {
	board := g.plan.Matches.Board(assemble.Facts{Joined: Facts(g.answers).Joined})
	sure := func(p assemble.Proposal) bool { return p.Lead >= assemble.SureLead }
	refusesSureFit := func(j layout.Join) bool {
		if board.Together(j.A.Piece, j.B.Piece) {
			return false
		}
		proposal, ok := board.Weigh(j)
		return ok && sure(proposal)
	}
	closesSureFit := func(closed layout.Spot) bool {
		there := func(seam assemble.Fit) bool { return g.near(closed, seam.A) || g.near(closed, seam.B) }
		return slices.ContainsFunc(board.Propose([]int{closed.Piece}, longShotOdds), func(p assemble.Proposal) bool {
			return sure(p) && slices.ContainsFunc(p.Seams, there)
		})
	}
	for n, answer := range remains(g.steps) {
		facts := Facts([]Answer{answer})
		if slices.ContainsFunc(facts.Refused, refusesSureFit) || slices.ContainsFunc(facts.Closed, closesSureFit) {
			steps = append(steps, n)
		}
	}
	return steps
}

// near reports whether two spots stand for the same stretch of one piece.
func (g *Guide) near(a, b layout.Spot) bool {
	const reach = 0.15 // units
	return a.Piece == b.Piece && a.At.Dist(b.At) < reach*g.plan.Placements[a.Piece].Unit
}
