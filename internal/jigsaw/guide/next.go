package guide

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// tier is how good a proposal is. Lower ones are asked first.
type tier int

const (
	sureFit  tier = iota // the plan has it, beyond doubt
	likely               // the plan has it, or it is about as likely as not
	longShot             // possible, and asked only when nothing else is left
	never
)

const (
	likelyLead   = -2 // log odds against the best alternative
	longShotOdds = -3 // log odds of a lone seam
	holeOdds     = -5 // log odds of each seam, on average, in a hole: few pieces are left to fill it
	patience     = 3  // noes about a side, after which no long shot on that side alone is offered
	planBonus    = 4  // log odds for agreeing with the whole assembly
)

// option is a proposal as it would be asked.
type option struct {
	tier        tier
	merit       float64
	left, right match.Side
}

// Next returns the question to ask, and false when no plausible fit is left.
func (g *Guide) Next(ctx context.Context) (Question, bool, error) {
	if g.planned < 0 {
		if _, err := g.Plan(ctx); err != nil {
			return Question{}, false, err
		}
	}
	best := option{tier: never}
	if g.focus >= 0 {
		best = g.best(g.board.Group(g.focus))
	}
	if best.tier > likely && (!g.chosen || best.tier == never) {
		everywhere, err := g.bestAnywhere(ctx)
		if err != nil {
			return Question{}, false, err
		}
		if everywhere.tier < best.tier {
			best = everywhere
		}
	}
	return g.question(best.left, best.right, best.tier == sureFit), best.tier != never, nil
}

// bestAnywhere starts another group: at a corner of the plan if it can, as a person would.
func (g *Guide) bestAnywhere(ctx context.Context) (option, error) {
	all := make([]int, len(g.plan.Pieces))
	for i := range all {
		all[i] = i
	}
	for _, piece := range slices.SortedStableFunc(slices.Values(all), g.readingOrder) {
		for _, s := range g.board.OpenSides([]int{piece}) {
			if o := g.planOption(s); o.tier == sureFit {
				return g.best(g.board.Group(piece)), nil
			}
		}
	}
	best := g.best(all)
	// The fewer sides are open, the further a search among them looks.
	if open := g.board.OpenSides(all); best.tier >= longShot && (g.widened == 0 || len(open) < g.widened*3/4) {
		if err := g.plan.Table.Widen(ctx, open); err != nil {
			return best, err
		}
		g.widened, best = len(open), g.best(all)
	}
	if best.tier != never && len(g.board.Group(best.left.Piece())) < len(g.board.Group(best.right.Piece())) {
		best.left, best.right = best.right, best.left
	}
	return best, nil
}

func (g *Guide) readingOrder(p, q int) int {
	a, b := g.plan.Placements[p], g.plan.Placements[q]
	return cmp.Or(cmp.Compare(uint(a.Group), uint(b.Group)), a.Row-b.Row, a.Col-b.Col)
}

// best returns the best way to add to some pieces.
func (g *Guide) best(pieces []int) option {
	best := option{tier: never}
	consider := func(o option) {
		if o.tier < best.tier || o.tier == best.tier && o.merit > best.merit {
			best = o
		}
	}
	open := g.board.OpenSides(slices.Sorted(slices.Values(pieces)))
	for _, s := range open {
		consider(g.planOption(s))
	}
	if best.tier == sureFit {
		return best
	}
	for _, proposal := range g.board.Propose(open, holeOdds) {
		consider(g.rate(proposal, pieces[0]))
	}
	return best
}

// planOption returns what the plan would put against an open side.
func (g *Guide) planOption(s match.Side) option {
	other, ok := g.plan.Board.Across(s)
	if !ok {
		return option{tier: never}
	}
	proposal, ok := g.board.Weigh(match.Pair{A: s, B: other})
	if !ok {
		return option{tier: never}
	}
	sure := g.sure(s.Piece()) && g.sure(other.Piece())
	for _, seam := range proposal.Seams {
		if !g.inPlan(seam) { // the person has built something else round this hole
			if sure = false; g.impossible(seam) {
				return option{tier: never}
			}
		}
	}
	if !sure {
		return option{likely, min(proposal.Lead, 0) + planBonus, s, other}
	}
	// Row by row, as a table is filled: the hands stay near the last piece, and most pieces meet two others.
	at := g.plan.Placements[other.Piece()]
	return option{sureFit, -float64(at.Row*len(g.plan.Pieces) + at.Col), s, other}
}

// rate turns a proposal into a question about its best seam, with the left side in the given piece's group.
func (g *Guide) rate(proposal assemble.Proposal, home int) option {
	odds := func(p match.Pair) float64 { return g.plan.Table.Odds(p.A, p.B) }
	byOdds := func(p, q match.Pair) int { return cmp.Compare(odds(p), odds(q)) }
	seam := slices.MaxFunc(proposal.Seams, byOdds)
	if g.board.Together(seam.B.Piece(), home) {
		seam = match.Pair{A: seam.B, B: seam.A}
	}
	o := option{longShot, proposal.Lead, seam.A, seam.B}
	switch {
	case slices.ContainsFunc(proposal.Seams, g.impossible):
		if proposal.Odds < g.plan.Table.Chance() { // or the other seams bear out a damaged edge
			o.tier = never
		}
	case g.inPlan(seam):
		o.tier, o.merit = likely, o.merit+planBonus
	case proposal.Lead > likelyLead && !g.spokenFor(seam.A) && !g.spokenFor(seam.B):
		o.tier = likely
	case !g.worthATry(proposal):
		o.tier = never
	}
	return o
}

// worthATry reports whether an unlikely proposal is still worth a person's time.
func (g *Guide) worthATry(proposal assemble.Proposal) bool {
	if len(proposal.Seams) > 1 {
		return proposal.Odds >= holeOdds*float64(len(proposal.Seams))
	}
	seam := proposal.Seams[0]
	return proposal.Odds >= longShotOdds && max(g.noes[seam.A], g.noes[seam.B]) < patience
}

// impossible reports a seam whose sides cannot fit. One in the plan is borne out by its neighbours, however it looks.
func (g *Guide) impossible(seam match.Pair) bool {
	return !g.inPlan(seam) && g.plan.Table.Odds(seam.A, seam.B) <= match.WorstOdds
}

// spokenFor reports that the plan is sure of another mate for a side.
func (g *Guide) spokenFor(s match.Side) bool {
	other, ok := g.plan.Board.Across(s)
	return ok && g.sure(s.Piece()) && g.sure(other.Piece())
}
