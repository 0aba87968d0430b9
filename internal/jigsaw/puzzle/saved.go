package puzzle

import (
	"context"
	"slices"

	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/piece"
)

// Saved is a solution in a form that can be encoded, less the puzzle that it is of.
type Saved struct {
	Recut      map[int]*piece.Piece // those that the solver replaced
	Table      match.Saved
	Facts      assemble.Facts
	Seams      []match.Pair
	Placements []Placement
	Groups     []Group
}

// Save returns a solution that was reached from this puzzle under some facts. It shares memory with the solution.
func (z *Puzzle) Save(s *Solution, facts assemble.Facts) Saved {
	recut := map[int]*piece.Piece{}
	for i, p := range s.Pieces {
		if p != z.Pieces[i] {
			recut[i] = p
		}
	}
	return Saved{recut, s.Table.Save(), facts, s.Board.Seams(), s.Placements, s.Groups}
}

// Restore returns a solution that was saved from a puzzle with the same pieces.
func (z *Puzzle) Restore(ctx context.Context, saved Saved) (*Solution, error) {
	used := *z
	used.Pieces = slices.Clone(z.Pieces)
	for i, p := range saved.Recut {
		used.Pieces[i] = p
	}
	table, err := saved.Table.Restore(ctx, used.Pieces)
	if err != nil {
		return nil, err
	}
	board := saved.Facts.Bind(table)
	for _, seam := range saved.Seams {
		board.Join(seam)
	}
	return &Solution{&used, saved.Placements, saved.Groups, table, board}, nil
}
