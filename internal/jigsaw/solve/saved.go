package solve

import (
	"context"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/assemble/free"
	"puzzler/internal/jigsaw/assemble/grid"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
)

// Saved is a solution in a form that can be encoded, less the puzzle that it is of.
type Saved struct {
	Recut   map[int]*piece.Piece // those that the solver replaced
	Grid    *match.Saved         // this or the next is nil
	Free    *free.Saved
	Facts   assemble.Facts
	Layout  *layout.Layout
	Picture *Picture
}

// Save returns a solution that was reached from a puzzle. It shares memory with the solution.
func Save(z *puzzle.Puzzle, s *Solution) Saved {
	saved := Saved{Recut: map[int]*piece.Piece{}, Facts: s.Facts, Layout: s.Layout, Picture: s.Picture}
	for i, p := range s.Pieces {
		if p != z.Pieces[i] {
			saved.Recut[i] = p
		}
	}
	switch matches := s.Matches.(type) {
	case *grid.Matches:
		saved.Grid = new(matches.Table().Save())
	case *free.Matches:
		saved.Free = new(matches.Save())
	}
	return saved
}

// Restore returns a solution that was saved from a puzzle with the same pieces.
func (saved Saved) Restore(ctx context.Context, z *puzzle.Puzzle) (*Solution, error) {
	pieces := slices.Clone(z.Pieces)
	for i, p := range saved.Recut {
		pieces[i] = p
	}
	if saved.Free != nil {
		matches, err := saved.Free.Restore(ctx, pieces)
		if err != nil {
			return nil, err
		}
		return saved.with(z, matches), nil
	}
	table, err := saved.Grid.Restore(ctx, pieces)
	if err != nil {
		return nil, err
	}
	return saved.with(z, grid.New(table)), nil
}

func (saved Saved) with(z *puzzle.Puzzle, matches assemble.Matches) *Solution {
	s := newSolution(z, matches, saved.Layout, saved.Facts)
	s.Picture = saved.Picture
	return s
}

// Settled returns the likely mates of the sure pieces' sides, for Options.Settled once pieces have been added.
// Each saved piece has the index given now, or -1 if it is gone or changed. Only a grid has any.
func (saved Saved) Settled(now []int) map[match.Side][]match.Side {
	const leastKept = 4 // candidates, so that a side still knows its rivals
	if saved.Grid == nil {
		return nil
	}
	settled := map[match.Side][]match.Side{}
	for old, candidates := range saved.Grid.Candidates {
		side := match.Side(old)
		if now[side.Piece()] < 0 || !saved.Layout.Placements[side.Piece()].Sure || saved.Recut[side.Piece()] != nil {
			continue
		}
		var mates []match.Side
		for rank, c := range candidates {
			if index := now[c.Side.Piece()]; index >= 0 && (rank < leastKept || c.Odds > 0) {
				mates = append(mates, match.SideOf(index, c.Side.Index()))
			}
		}
		settled[match.SideOf(now[side.Piece()], side.Index())] = mates
	}
	return settled
}
