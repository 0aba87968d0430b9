package grid

import (
	"context"
	"math"
	"math/rand/v2"

	"puzzler/internal/jigsaw/match"
)

const mostClosing = 3.5 // log odds: well short of what a stray's bad seam costs

// repair is one way to improve an assembly: take out what is weak, so that it
// can be placed again with all its neighbours known.
type repair struct {
	wide  bool    // also take out the neighbours of weak pieces
	slack float64 // log odds: first try fits that are unlikely alone, and keep those that close rings
}

var repairs = []repair{{false, 0}, {false, 3}, {true, 3}, {true, 6}}

// solve returns the likeliest assembly. It tells joined, if not nil, of each merge.
func solve(ctx context.Context, evidence source, said facts, joined func(proposal)) (*board, error) {
	const (
		mostRepairs = 40
		patience    = 1200 // pieces times failed repairs: a small puzzle can afford more
	)
	from := func(evidence source, seams []match.Pair, slack float64) (*board, error) {
		built := said.bindWith(evidence, seams)
		built.slack = slack
		return built, built.grow(ctx, joined)
	}
	best, err := from(evidence, nil, 0)
	mostFailures := max(len(repairs), min(patience/max(evidence.Len(), 1), mostRepairs/2))
	for attempt, failed := 0, 0; err == nil && attempt < mostRepairs && failed < mostFailures; attempt++ {
		r, tried := repairs[failed%len(repairs)], evidence
		kept := best.sound(r.wide)
		if len(kept) == len(best.Seams()) && (evidence.Len() == 0 || len(best.Group(0)) == evidence.Len()) {
			break
		}
		if failed >= len(repairs) {
			tried, r.slack = perturbed{evidence, uint64(attempt)}, r.slack+1
		}
		var built *board
		if built, err = from(tried, kept, r.slack); err == nil && r.slack > 0 {
			built, err = from(evidence, built.confirmed(), 0)
		}
		if failed++; err == nil && built.Worth() > best.Worth()+1e-6 {
			best, failed = built, 0
		}
	}
	if err != nil {
		return nil, err
	}
	if err := best.finish(ctx, joined); err != nil {
		return nil, err
	}
	if best, err = best.sortOutTwins(ctx, evidence, said); err != nil {
		return nil, err
	}
	return best.orWhole(ctx, evidence, said)
}

// perturbed is evidence with a little fixed noise, which leads the search down another path.
type perturbed struct {
	source
	seed uint64
}

func (s perturbed) Odds(a, b match.Side) float64 {
	const reach = 2 // log odds either way
	noise := rand.NewPCG(s.seed, uint64(min(a, b))<<32|uint64(max(a, b))).Uint64()
	return s.source.Odds(a, b) + reach*float64(int64(noise))/math.MaxInt64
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

// sound returns the confirmed seams among pieces that have no bad seam and no better substitute.
// A wide search also leaves out the neighbours of such pieces.
func (b *board) sound(wide bool) []match.Pair {
	const noise = 0.5 // log odds by which plain twins differ
	suspect := make([]bool, len(b.places))
	for piece := range b.places {
		suspect[piece] = b.weakest(piece) < 0 || min(b.substitute(piece).loss, b.relocation(piece)) < -noise
	}
	return b.ringSeams(func(piece int) bool {
		for k := range 4 {
			if other, ok := b.Across(match.SideOf(piece, k)); wide && ok && suspect[other.Piece()] {
				return false
			}
		}
		return !suspect[piece]
	})
}
