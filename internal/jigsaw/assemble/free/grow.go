package free

import (
	"cmp"
	"context"
	"iter"
	"math"
	"slices"
	"sort"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/stats"
)

// cellPoints is the length of edge, in points, by which its uses are counted.
const cellPoints = 12

// cell is a short stretch of one piece's edge.
type cell struct{ piece, index int32 }

// cells returns those that the middle part of an arc runs through. Its ends may be shared with the next seam.
func (b *board) cells(a contact.Arc) iter.Seq[cell] {
	return func(yield func(cell) bool) {
		const margin = cellPoints
		for n := min(margin, a.Count/2); n < max(a.Count-margin, a.Count/2+1); n += cellPoints - 1 {
			if !yield(cell{int32(a.Piece), int32(b.Shapes[a.Piece].Step(a.From, n) / cellPoints)}) {
				return
			}
		}
	}
}

// propose returns the ways to join something to the open edges of some pieces, or with nil of all, greatest lead first.
// For each stretch of edge it tries its best candidates down to the least odds.
func (b *board) propose(among func(piece int) bool, leastOdds float64) []*proposal {
	const tried = 5 // candidates for each stretch
	var proposals []*proposal
	uses, moves := map[cell]int{}, map[[2]int][]geom.Rigid{}
	for n := range b.matches.candidates {
		c := &b.matches.candidates[n]
		if c.Odds < leastOdds {
			break
		}
		if b.Together(c.A.Piece, c.B.Piece) || among != nil && !among(c.A.Piece) && !among(c.B.Piece) || !b.isOpen(c.A) || !b.isOpen(c.B) {
			continue
		}
		f := b.towardsLarger(*c)
		versions, move := b.versionsOf(&f), b.moveOf(&f)
		at := b.poses[f.A.Piece].Apply(b.Shapes[f.A.Piece].Points[f.Meet[0]].At)
		middleA, middleB := cell{int32(f.A.Piece), int32(f.Meet[0] / (2 * cellPoints))}, cell{int32(f.B.Piece), int32(f.Meet[1] / (2 * cellPoints))}
		if min(uses[middleA], uses[middleB]) >= tried || slices.ContainsFunc(moves[versions], func(old geom.Rigid) bool { return contact.Alike(old, move, at) }) {
			continue
		}
		p := b.weighed[n]
		if p == nil || p.versions != versions {
			p = b.weigh(f, false)
			b.weighed[n] = p
		}
		moves[versions] = append(moves[versions], p.move)
		if !math.IsInf(p.odds, -1) {
			uses[middleA]++
			uses[middleB]++
			proposals = append(proposals, p)
		}
	}
	b.rank(proposals)
	return proposals
}

// rank sets the proposals' leads and sorts by them.
func (b *board) rank(proposals []*proposal) {
	slices.SortStableFunc(proposals, func(p, q *proposal) int { return cmp.Compare(q.odds, p.odds) })
	best := map[cell]*proposal{}
	for _, p := range proposals {
		p.lead = p.odds - (b.Model.Chance - b.slack)
		for n := range p.seams {
			for _, arc := range [2]contact.Arc{p.seams[n].A, p.seams[n].B} {
				for c := range b.cells(arc) {
					first := best[c]
					if first == nil {
						best[c] = p
					} else if first != p && b.rivals(first, p, arc) {
						first.lead, p.lead = min(first.lead, first.odds-p.odds), min(p.lead, p.odds-first.odds)
					}
				}
			}
		}
	}
	slices.SortStableFunc(proposals, func(p, q *proposal) int { return cmp.Compare(q.lead, p.lead) })
}

// rivals reports that one proposal needs an arc of another's, and is not the same one found by another seam.
func (b *board) rivals(p, q *proposal, arc contact.Arc) bool {
	if p.versions == q.versions && contact.Alike(p.move, q.move, b.poses[q.anchor.A.Piece].Shift) {
		return false
	}
	return slices.ContainsFunc(p.seams, func(s seam) bool { return b.Overlap(s.A, arc) || b.Overlap(s.B, arc) })
}

// grow joins groups, surest first, until nothing likelier than chance is left.
func (b *board) grow(ctx context.Context, merged func(assemble.Proposal)) error {
	const (
		fairLead   = 2.5 // log odds at which the better half of the proposals is taken, if none is safe
		leastOdds  = -1  // of a seam worth building a proposal on
		lowering   = 3
		relaxSteps = 25
	)
	// Weak candidates are many, so they are weighed only once the strong ones have covered what they can.
	least := b.Model.Chance - b.slack - 1
	for ctx.Err() == nil {
		b.relaxAll(relaxSteps)
		proposals := slices.DeleteFunc(b.propose(nil, least), func(p *proposal) bool { return p.lead < 0 })
		leading := func(lead float64) int {
			return sort.Search(len(proposals), func(n int) bool { return proposals[n].lead < lead })
		}
		take := leading(assemble.SafeLead)
		if take == 0 {
			take = leading(fairLead) / 2
		}
		if take == 0 && least > leastOdds {
			least = max(least-lowering, leastOdds)
			continue
		}
		if take == 0 && b.worthWidening() {
			if err := b.Widen(ctx); err != nil {
				return err
			}
			continue
		}
		if take == 0 {
			take = int(math.Ceil(assemble.BoldShare * float64(len(proposals))))
		}
		made := b.accept(proposals[:take], merged)
		if made == 0 {
			break
		}
	}
	return ctx.Err()
}

// accept carries out those proposals that the earlier ones have not made worse, and counts them.
func (b *board) accept(proposals []*proposal, merged func(assemble.Proposal)) (count int) {
	for _, p := range proposals {
		now := p
		if b.Together(p.anchor.A.Piece, p.anchor.B.Piece) {
			continue
		}
		if p.versions != b.versionsOf(&p.anchor) {
			now = b.weigh(p.anchor, false)
			now.lead = p.lead
		}
		if now.odds < p.odds-max(assemble.Leeway, p.lead/2) {
			continue
		}
		b.merge(now)
		count++
		if merged != nil {
			merged(b.describe(now))
		}
	}
	return count
}

// openLength returns how much edge could still find a mate, in points. A straight border hardly counts.
func (b *board) openLength() (sum float64) {
	for piece, shape := range b.Shapes {
		for i := range shape.Points {
			if b.open.Has(piece, i) {
				sum += float64(shape.Points[i].Bend * shape.Points[i].Trust)
			}
		}
	}
	return sum
}

// worthWidening reports that so much less edge is open than at the last search that another would find more.
func (b *board) worthWidening() bool {
	const share = 0.4
	return len(b.Group(0)) < len(b.groups) && b.openLength() < share*b.matches.searched
}

// widerWindows are lengths of edge to look up, in points. The shortest finds too many impostors until most edges are taken.
var widerWindows = []int{50, 28, 16}

func (b *board) Widen(ctx context.Context) error {
	const (
		budget   = 60_000 // hits times open points that are quick to fit
		mostHits = 12
	)
	reach, length := contact.Usual, b.openLength()
	reach.Windows, reach.Hits = widerWindows, stats.Clamp(int(budget/(length+1)), reach.Hits, mostHits)
	wider, err := b.matches.widened(ctx, b.open, length, reach)
	if err != nil {
		return err
	}
	b.matches = wider
	clear(b.weighed)
	return nil
}
