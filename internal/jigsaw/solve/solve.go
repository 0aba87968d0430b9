// Package solve turns a puzzle's pieces into a solution. It is a loop: match, assemble, learn from the assembly
// how this puzzle's true seams look, and again, until nothing improves.
package solve

import (
	"context"
	"image"

	"puzzler/internal/jigsaw/art"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/assemble/free"
	"puzzler/internal/jigsaw/assemble/grid"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
)

// Options adjust Solve. The zero value works.
type Options struct {
	Cut      Cut
	Limits   match.Limits // on the fits of sides, so setting one asks for a grid
	Facts    assemble.Facts
	Settled  map[match.Side][]match.Side // from an earlier solution, to spare those sides the search
	Picture  image.Image                 // the box picture, if there is one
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
	s, err := byShape(ctx, z, opts)
	if err != nil || opts.Picture == nil || opts.Picture.Bounds().Empty() || len(z.Pieces) == 0 {
		return s, err
	}
	return s.withPicture(ctx, art.New(opts.Picture, 0), opts.Progress)
}

// byShape solves from the pieces alone.
func byShape(ctx context.Context, z *puzzle.Puzzle, opts Options) (*Solution, error) {
	defer opts.Progress("matching", mostPasses+1, mostPasses+1)
	opts.Progress("matching", 0, mostPasses+1)
	switch {
	case opts.Cut == Free && len(z.Pieces) > 0:
		return asFree(ctx, z, nil, opts)
	case opts.Cut == Grid || opts.Limits != match.Limits{} || len(z.Pieces) == 0:
		s, _, err := asGrid(ctx, z, opts)
		return s, err
	}
	return byBestCut(ctx, z, opts)
}

// asFree solves by poses, starting from some seams that are sure.
func asFree(ctx context.Context, z *puzzle.Puzzle, sure []layout.Join, opts Options) (*Solution, error) {
	matches, err := free.Match(ctx, z.Frames(), z.Pieces, sure)
	if err != nil {
		return nil, err
	}
	s, _, err := loop(ctx, z, matches, opts, always)
	return s, err
}

// asGrid solves in rows and columns, ever more warily. It first takes the puzzle to be whole, if it has print that could
// then lead; next allows that pieces are lost; and last, that few of those that are there are neighbours.
func asGrid(ctx context.Context, z *puzzle.Puzzle, opts Options) (s *Solution, confirmed int, err error) {
	const (
		promising, whole = 0.7, 0.9 // share of the sides that have a mate, after one pass and at the end
		convincing       = 7        // seams in rings: two rings side by side are hardly ever false
	)
	try := func(how match.Options, goOn func(*Solution) bool) {
		var matches *grid.Matches
		how.Limits, how.Settled = opts.Limits, opts.Settled
		matches, err = grid.Match(ctx, z.Frames(), z.Pieces, how)
		if err == nil {
			s, confirmed, err = loop(ctx, z, matches, opts, goOn)
		}
	}
	if colour.NewPalette(z.Pieces, colour.Near).Worth() > 0 {
		try(match.Options{Whole: true}, func(s *Solution) bool { return s.matedShare() >= promising })
		if err != nil || s.matedShare() >= whole {
			return s, confirmed, err
		}
	}
	try(match.Options{}, always)
	if err == nil && confirmed < convincing && (confirmed == 0 || !s.Solved()) {
		try(match.Options{Wary: true}, always)
	}
	return s, confirmed, err
}

func always(*Solution) bool { return true }

// matedShare returns the share of the sides of four-sided pieces, those on the border apart, that have a mate.
func (s *Solution) matedShare() float64 {
	sides := 0
	for _, p := range s.Pieces {
		sides += 4 - p.Flats()
	}
	return float64(2*len(s.Seams)) / float64(max(sides, 1))
}

// loop returns the last solution, and how many of its seams their neighbours confirm.
func loop(ctx context.Context, z *puzzle.Puzzle, matches assemble.Matches, opts Options, goOn func(*Solution) bool) (*Solution, int, error) {
	for pass := 1; ; pass++ {
		opts.Progress("matching", pass, mostPasses+1)
		board, err := matches.Assemble(ctx, opts.Facts, opts.Merged)
		if err != nil {
			return nil, 0, err
		}
		s := newSolution(z, board.Matches(), board.Layout(), opts.Facts)
		if s.Solved() || pass == mostPasses || !goOn(s) {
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
