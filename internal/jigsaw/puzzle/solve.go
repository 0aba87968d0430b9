package puzzle

import (
	"context"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
)

// SolveOptions adjust Solve. The zero value works.
type SolveOptions struct {
	Limits   match.Limits
	Facts    assemble.Facts
	Progress func(stage string, done, total int)
	Merged   func(assemble.Proposal) // told of each merge of two groups
}

// Solve matches the sides and assembles the pieces. Each assembly teaches how this
// puzzle's true seams look, so it tries again until nothing improves.
func (z *Puzzle) Solve(ctx context.Context, opts SolveOptions) (*Solution, error) {
	const mostPasses = 5
	report := func(done int) {
		if opts.Progress != nil {
			opts.Progress("matching", done, mostPasses+1)
		}
	}
	defer report(mostPasses + 1)
	report(0)
	table, err := match.New(ctx, framesOf(z.Scans), z.Pieces, opts.Limits)
	if err != nil {
		return nil, err
	}
	for pass, before := 1, -1; ; pass++ {
		report(pass)
		board, err := assemble.Solve(ctx, table, opts.Facts, opts.Merged)
		if err != nil {
			return nil, err
		}
		solution := z.arrange(table, board)
		if solution.Solved() || pass == mostPasses {
			return solution, nil
		}
		confirmed, recut := board.Confirmed(), table.Recut(board.Misfits())
		if len(recut) == 0 && len(confirmed) <= before {
			return solution, nil
		}
		before = len(confirmed) + len(confirmed)/200
		if err := table.Relearn(ctx, confirmed, recut); err != nil {
			return nil, err
		}
	}
}

// Reassemble solves again under other facts, with the matches already made.
func (s *Solution) Reassemble(ctx context.Context, facts assemble.Facts) (*Solution, error) {
	board, err := assemble.Solve(ctx, s.Table, facts, nil)
	if err != nil {
		return nil, err
	}
	return s.arrange(s.Table, board), nil
}
