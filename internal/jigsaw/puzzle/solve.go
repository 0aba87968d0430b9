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

const mostPasses = 5 // of matching and assembling

// Solve matches the sides and assembles the pieces.
func (z *Puzzle) Solve(ctx context.Context, opts SolveOptions) (*Solution, error) {
	const convincing = 7 // seams in rings: two rings side by side are hardly ever false
	if opts.Progress == nil {
		opts.Progress = func(string, int, int) {}
	}
	defer opts.Progress("matching", mostPasses+1, mostPasses+1)
	opts.Progress("matching", 0, mostPasses+1)
	solution, err := z.solve(ctx, opts, false)
	if err != nil || solution.Solved() || len(solution.Board.Confirmed()) >= convincing {
		return solution, err
	}
	return z.solve(ctx, opts, true)
}

// solve learns from each assembly how this puzzle's true seams look, and tries again until nothing improves.
func (z *Puzzle) solve(ctx context.Context, opts SolveOptions, wary bool) (*Solution, error) {
	table, err := match.New(ctx, framesOf(z.Scans), z.Pieces, match.Options{Limits: opts.Limits, Wary: wary})
	if err != nil {
		return nil, err
	}
	for pass, before := 1, 0; ; pass++ {
		opts.Progress("matching", pass, mostPasses+1)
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
