package grid

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// proposal is a way to join two groups.
type proposal struct {
	Seams []match.Pair // all that it would make
	Odds  float64      // summed over them
	Lead  float64      // over the best other use of any of their sides, or over leaving them open
}

// OpenSides returns the sides of some pieces that lie against nothing.
func (b *board) OpenSides(pieces []int) []match.Side {
	var open []match.Side
	for _, piece := range pieces {
		for k := range 4 {
			if _, joined := b.Across(match.SideOf(piece, k)); !joined {
				open = append(open, match.SideOf(piece, k))
			}
		}
	}
	return open
}

func (b *board) allPieces() []int {
	pieces := make([]int, len(b.places))
	for i := range pieces {
		pieces[i] = i
	}
	return pieces
}

// propose returns the ways to join something to the given open sides, greatest lead first.
// For each side it tries its best candidates down to the least odds, and keeps the proposals that reach a least total.
func (b *board) propose(open []match.Side, leastOdds, leastTotal float64) []proposal {
	const tried = 8 // open candidates for each side
	var proposals []proposal
	seen := map[merger]bool{}
	for _, s := range open {
		count := 0
		for _, c := range b.evidence.Candidates(s) {
			if c.Odds < leastOdds || count == tried {
				break
			}
			if _, joined := b.Across(c.Side); joined || b.Together(s.Piece(), c.Side.Piece()) || b.evidence.refused(s, c.Side) {
				continue
			}
			count++
			if len(b.Group(s.Piece()))+len(b.Group(c.Side.Piece())) == 2 && c.Odds+perturbation < leastTotal {
				continue
			}
			if m := b.merger(match.Pair{A: s, B: c.Side}); !seen[m] {
				seen[m] = true
				if odds, seams := b.weigh(m); odds > leastTotal {
					proposals = append(proposals, proposal{Seams: seams, Odds: odds})
				}
			}
		}
	}
	b.rank(proposals)
	return proposals
}

// rank sets the proposals' leads and sorts by them.
func (b *board) rank(proposals []proposal) {
	sortBy(proposals, func(p proposal) float64 { return p.Odds })
	uses := map[match.Side][]int{} // the two best proposals that use each side
	for i, p := range proposals {
		for _, seam := range p.Seams {
			for _, s := range [2]match.Side{seam.A, seam.B} {
				if len(uses[s]) < 2 {
					uses[s] = append(uses[s], i)
				}
			}
		}
	}
	for i, p := range proposals {
		rival := b.evidence.Chance() - b.slack
		for _, seam := range p.Seams {
			for _, j := range slices.Concat(uses[seam.A], uses[seam.B]) {
				if j != i {
					rival = max(rival, proposals[j].Odds)
				}
			}
		}
		proposals[i].Lead = p.Odds - rival
	}
	sortBy(proposals, func(p proposal) float64 { return p.Lead })
}

// sortBy puts the greatest first. Ties go by the first seam, which no two proposals share.
func sortBy(proposals []proposal, value func(proposal) float64) {
	slices.SortFunc(proposals, func(p, q proposal) int {
		if order := cmp.Compare(value(q), value(p)); order != 0 {
			return order
		}
		return cmp.Or(cmp.Compare(p.Seams[0].A, q.Seams[0].A), cmp.Compare(p.Seams[0].B, q.Seams[0].B))
	})
}

// grow joins groups, surest first, until nothing likelier than chance is left.
func (b *board) grow(ctx context.Context, joined func(proposal)) error {
	const leastOdds = -2 // of a seam worth building a proposal on
	for widened := false; ctx.Err() == nil; {
		open := b.OpenSides(b.allPieces())
		proposals := slices.DeleteFunc(b.propose(open, leastOdds, b.evidence.Chance()-b.slack), func(p proposal) bool { return p.Lead < 0 })
		take := slices.IndexFunc(append(proposals, proposal{}), func(p proposal) bool { return p.Lead < assemble.SafeLead })
		if take == 0 && !widened {
			if err := b.evidence.Widen(ctx, open); err != nil {
				return err
			}
			widened = true
			continue
		}
		if take == 0 {
			take = int(math.Ceil(assemble.BoldShare * float64(len(proposals))))
		}
		made := b.accept(proposals[:take], joined)
		if made == 0 {
			break
		}
		widened = widened && len(proposals) > take
	}
	return ctx.Err()
}

// accept carries out those proposals that the earlier ones have not made worse, and counts them.
func (b *board) accept(proposals []proposal, joined func(proposal)) int {
	count := 0
	for _, p := range proposals {
		odds, seams := b.weigh(b.merger(p.Seams[0]))
		if odds < p.Odds-assemble.Leeway {
			continue
		}
		b.Join(p.Seams[0])
		count++
		if joined != nil {
			joined(proposal{seams, odds, p.Lead})
		}
	}
	return count
}
