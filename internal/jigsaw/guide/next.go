package guide

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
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
	layout.Join // with A on the left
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
	if best.tier == never {
		return Question{}, false, nil
	}
	return Question{best.Join, best.tier == sureFit}, true, nil
}

// bestAnywhere starts another group: at the finished part or a corner of the plan if it can, as a person would.
func (g *Guide) bestAnywhere(ctx context.Context) (option, error) {
	all := make([]int, len(g.plan.Pieces))
	for i := range all {
		all[i] = i
	}
	for _, piece := range slices.SortedStableFunc(slices.Values(all), g.startingOrder) {
		for seam := range g.plan.SeamsOf(piece) {
			if g.planOption(seam.Join).tier == sureFit {
				return g.best(g.board.Group(piece)), nil
			}
		}
	}
	best := g.best(all)
	// The fewer sides are open, the further a search among them looks.
	made, needed := g.Joins()
	if left := needed - made; best.tier >= longShot && (g.widened == 0 || left < g.widened*3/4) {
		if err := g.board.Widen(ctx); err != nil {
			return best, err
		}
		g.widened, best = left, g.best(all)
	}
	if best.tier != never && len(g.board.Group(best.A.Piece)) < len(g.board.Group(best.B.Piece)) {
		best.Join = best.Reversed()
	}
	return best, nil
}

// startingOrder goes group by group: its clumps, largest first, and then its other pieces as text is read.
func (g *Guide) startingOrder(p, q int) int {
	bulk := func(piece int) float64 {
		if g.plan.Pieces[piece].Clump {
			return g.plan.Pieces[piece].Size
		}
		return 0
	}
	a, b := g.plan.Placements[p], g.plan.Placements[q]
	return cmp.Or(cmp.Compare(uint(a.Group), uint(b.Group)), cmp.Compare(bulk(q), bulk(p)), a.Row-b.Row, a.Col-b.Col)
}

// best returns the best way to add to some pieces.
func (g *Guide) best(pieces []int) option {
	best := option{tier: never}
	consider := func(o option) {
		if o.tier < best.tier || o.tier == best.tier && o.merit > best.merit {
			best = o
		}
	}
	pieces = slices.Sorted(slices.Values(pieces))
	for _, piece := range pieces {
		for seam := range g.plan.SeamsOf(piece) {
			consider(g.planOption(seam.Join))
		}
	}
	if best.tier == sureFit {
		return best
	}
	for _, proposal := range g.board.Propose(pieces, holeOdds) {
		consider(g.rate(proposal, pieces[0]))
	}
	return best
}

// planOption rates one of the plan's seams.
func (g *Guide) planOption(j layout.Join) option {
	if g.board.Together(j.A.Piece, j.B.Piece) {
		return option{tier: never}
	}
	proposal, ok := g.board.Weigh(j)
	if !ok {
		return option{tier: never}
	}
	sure := g.sure(j.A.Piece) && g.sure(j.B.Piece)
	for _, seam := range proposal.Seams {
		if g.impossible(seam) {
			return option{tier: never}
		}
		// Otherwise the person has built something else round this hole.
		sure = sure && slices.Contains(g.plan.Neighbours(seam.A.Piece), seam.B.Piece)
	}
	if !g.plan.Gridded {
		// A short seam, such as where two corners touch, is nothing that a person can try.
		j = g.strongest(proposal, j.A.Piece)
		sure = sure && proposal.Odds > g.plan.Matches.Calibration().Chance && g.plan.Has(j)
	}
	if !sure {
		return option{likely, min(proposal.Lead, 0) + planBonus, j}
	}
	// Row by row, as a table is filled: the hands stay near the last piece, and most pieces meet two others.
	at := g.plan.Placements[j.B.Piece]
	return option{sureFit, -float64(at.Row*len(g.plan.Pieces) + at.Col), j}
}

// strongest returns a proposal's best seam, with A in the given piece's group.
func (g *Guide) strongest(proposal assemble.Proposal, home int) layout.Join {
	seam := slices.MaxFunc(proposal.Seams, func(p, q assemble.Fit) int { return cmp.Compare(p.Odds, q.Odds) }).Join
	if g.board.Together(seam.B.Piece, home) {
		return seam.Reversed()
	}
	return seam
}

// rate turns a proposal into a question about its best seam, with the left side in the given piece's group.
func (g *Guide) rate(proposal assemble.Proposal, home int) option {
	seam := g.strongest(proposal, home)
	o := option{longShot, proposal.Lead, seam}
	switch {
	case slices.ContainsFunc(proposal.Seams, g.impossible):
		if proposal.Odds < g.plan.Matches.Calibration().Chance { // or the other seams bear out a damaged edge
			o.tier = never
		}
	case g.plan.Has(seam):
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
	return proposal.Odds >= longShotOdds && max(g.noes(seam.A), g.noes(seam.B)) < patience
}

// impossible reports a seam whose sides cannot fit. One in the plan is borne out by its neighbours, however it looks.
func (g *Guide) impossible(seam assemble.Fit) bool {
	return seam.Odds <= assemble.WorstOdds && !g.plan.Has(seam.Join)
}

// spokenFor reports that the plan is sure of another mate for a side.
func (g *Guide) spokenFor(s layout.Spot) bool {
	seam, ok := g.plan.Across(s)
	return ok && g.sure(s.Piece) && g.sure(seam.B.Piece)
}
