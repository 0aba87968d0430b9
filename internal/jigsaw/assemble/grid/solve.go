package grid

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"puzzler/internal/jigsaw/match"
)

const mostClosing = 3.5 // log odds: well short of what a stray's bad seam costs

// repair is one way to improve an assembly: take out what is weak, so that it
// can be placed again with all its neighbours known.
type repair struct {
	reach int     // how many pieces round the weak ones are taken out too
	slack float64 // log odds: first try fits that are unlikely alone, and keep those that close rings
}

// repairs are tried in turn, gentlest first, since that is cheap and keeps most of what is right.
var repairs = []repair{
	{reach: 0, slack: 0}, // a weak piece only needed its other neighbours
	{reach: 0, slack: 3}, // or its own place fits it poorly
	{reach: 1, slack: 3}, // or a neighbour that looks sound is wrong
	{reach: 1, slack: 6}, // or an edge is damaged
	{reach: 3, slack: 4}, // or a whole patch is in the wrong place
}

// solve returns the likeliest assembly, grown afresh or from the seams of an earlier one. It tells joined, if not nil, of each merge.
func solve(ctx context.Context, evidence source, said facts, earlier []match.Pair, joined func(proposal)) (*board, error) {
	const (
		mostRepairs = 40
		patience    = 1200 // pieces times failed repairs: a small puzzle can afford more
	)
	from := func(evidence source, seams []match.Pair, slack float64) (*board, error) {
		built := said.bindWith(evidence, seams)
		built.slack = slack
		return built, built.grow(ctx, joined)
	}
	best, err := from(evidence, earlier, 0)
	if err == nil && len(earlier) > 0 && !best.whole() {
		var fresh *board
		fresh, err = from(evidence, nil, 0)
		if fresh.Worth() >= best.Worth() {
			best = fresh
		}
	}
	mostFailures := max(len(repairs), min(patience/max(evidence.Len(), 1), mostRepairs/2))
	for attempt, failed := 0, 0; err == nil && attempt < mostRepairs && failed < mostFailures; attempt++ {
		r, tried := repairs[failed%len(repairs)], evidence
		kept := best.sound(r.reach)
		if len(kept) == len(best.Seams()) && (evidence.Len() == 0 || len(best.Group(0)) == evidence.Len()) {
			break
		}
		if failed >= len(repairs) {
			tried, r.slack = perturbed{evidence, uint64(attempt)}, r.slack+1
		}
		var built *board
		built, err = from(tried, kept, r.slack)
		if err == nil && r.slack > 0 {
			built, err = from(evidence, built.confirmed(), 0)
		}
		failed++
		if err == nil && built.Worth() > best.Worth()+rounding {
			best, failed = built, 0
		}
	}
	if err != nil {
		return nil, err
	}
	if err := best.finish(ctx, joined); err != nil {
		return nil, err
	}
	best, err = best.sortOutTwins(ctx, evidence, said)
	if err != nil {
		return nil, err
	}
	return best.orWhole(ctx, evidence, said)
}

const perturbation = 2 // log odds either way

// perturbed is evidence with a little fixed noise, which leads the search down another path.
type perturbed struct {
	source
	seed uint64
}

func (s perturbed) Odds(a, b match.Side) float64 {
	noise := rand.NewPCG(s.seed, uint64(min(a, b))<<32|uint64(max(a, b))).Uint64()
	return s.source.Odds(a, b) + perturbation*float64(int64(noise))/math.MaxInt64
}

// finish places the last pieces by elimination: the fewer sides are left open, the less a fit has to show.
func (b *board) finish(ctx context.Context, joined func(proposal)) error {
	const mostOpen = 2 // sides for each piece: with more, most mates are simply not here
	for before := math.Inf(1); ; {
		open := 1 + b.unmated(b.allPieces())
		if open > before-1 || open > mostOpen*float64(len(b.places)) {
			b.slack, b.closing = 0, 0
			return nil
		}
		before, b.slack = open, b.evidence.Chance()-math.Log(open)
		b.closing = min(b.slack, mostClosing)
		if err := b.grow(ctx, joined); err != nil {
			return err
		}
	}
}

// sound returns the confirmed seams among pieces that have no bad seam and no better substitute, less any obstacles and faults.
// It also leaves out the pieces within some reach of such pieces and, once the puzzle is nearly done, of its gaps.
func (b *board) sound(reach int) []match.Pair {
	const (
		noise   = 0.5 // log odds by which plain twins differ
		fewOpen = 0.2 // sides for each piece
	)
	nearlyDone := b.unmated(b.allPieces()) < fewOpen*float64(len(b.places))
	suspect := make([]bool, len(b.places))
	for piece := range b.places {
		suspect[piece] = b.weakest(piece) < 0 || min(b.substitute(piece).loss, b.relocation(piece)) < -noise ||
			reach > 0 && nearlyDone && b.unmated([]int{piece}) > 0.5
	}
	seams := b.Seams()
	for range reach {
		before := slices.Clone(suspect)
		for _, seam := range seams {
			p, q := seam.A.Piece(), seam.B.Piece()
			suspect[p], suspect[q] = suspect[p] || before[q], suspect[q] || before[p]
		}
	}
	seams = b.ringSeams(func(piece int) bool { return !suspect[piece] })
	cuts := b.obstacles()
	for _, seam := range b.faults() {
		cuts[seam] = true
	}
	return slices.DeleteFunc(seams, func(seam match.Pair) bool { return cuts[seam] })
}
