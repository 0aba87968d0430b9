// Package solve turns a puzzle's pieces into a solution. It is a loop: match, assemble, learn from the assembly
// how this puzzle's true seams look, and again, until nothing improves.
package solve

import (
	"context"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/assemble/free"
	"puzzler/internal/jigsaw/assemble/grid"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
)

// Options adjust Solve. The zero value works.
type Options struct {
	Cut      Cut
	Limits   match.Limits // on the fits of sides, so setting one asks for a grid
	Facts    assemble.Facts
	Progress func(stage string, done, total int)
	Merged   func(assemble.Proposal) // told of each merge of two groups
}

const mostPasses = 5 // of the loop

// Solve matches and assembles the pieces.
func Solve(ctx context.Context, z *puzzle.Puzzle, opts Options) (*Solution, error) {
	if err := opts.Cut.Check(); err != nil {
		return nil, err
	}
	if opts.Progress == nil {
		opts.Progress = func(string, int, int) {}
	}
	defer opts.Progress("matching", mostPasses+1, mostPasses+1)
	opts.Progress("matching", 0, mostPasses+1)
	switch {
	case opts.Cut == Free:
		return asFree(ctx, z, nil, opts)
	case opts.Cut == Grid || opts.Limits != match.Limits{}:
		s, _, err := asGrid(ctx, z, opts)
		return s, err
	}
	return either(ctx, z, opts)
}

// asFree solves by poses, starting from some seams that are sure.
func asFree(ctx context.Context, z *puzzle.Puzzle, sure []layout.Join, opts Options) (*Solution, error) {
	matches, err := free.Match(ctx, z.Frames(), z.Pieces, sure)
	if err != nil {
		return nil, err
	}
	s, _, err := loop(ctx, z, matches, opts)
	return s, err
}

// asGrid solves in rows and columns. If that shows that few pieces are neighbours, it starts again more warily.
func asGrid(ctx context.Context, z *puzzle.Puzzle, opts Options) (s *Solution, confirmed int, err error) {
	const convincing = 7 // seams in rings: two rings side by side are hardly ever false
	for _, wary := range []bool{false, true} {
		matches, err := grid.Match(ctx, z.Frames(), z.Pieces, match.Options{Limits: opts.Limits, Wary: wary})
		if err != nil {
			return nil, 0, err
		}
		s, confirmed, err = loop(ctx, z, matches, opts)
		if err != nil || s.Solved() || confirmed >= convincing {
			return s, confirmed, err
		}
	}
	return s, confirmed, nil
}

// loop returns the last solution, and how many of its seams their neighbours confirm.
func loop(ctx context.Context, z *puzzle.Puzzle, matches assemble.Matches, opts Options) (*Solution, int, error) {
	for pass := 1; ; pass++ {
		opts.Progress("matching", pass, mostPasses+1)
		board, err := matches.Assemble(ctx, opts.Facts, opts.Merged)
		if err != nil {
			return nil, 0, err
		}
		s := newSolution(z, board.Matches(), board.Layout(), opts.Facts)
		if s.Solved() || pass == mostPasses {
			return s, board.Confirmed(), nil
		}
		matches, err = board.Learn(ctx)
		if err != nil {
			return nil, 0, err
		}
		if matches == nil {
			return s, board.Confirmed(), nil
		}
	}
}
