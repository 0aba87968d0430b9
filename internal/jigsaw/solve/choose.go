package solve

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
)

// Cut says which assembler to use.
type Cut string

// The cuts. The zero value is Auto.
const (
	Auto Cut = "auto" // by what each achieves
	Grid Cut = "grid" // four sides to a piece, in rows and columns: the fast one
	Free Cut = "free" // any shapes, and clumps
)

// Check returns an error unless the cut is known.
func (c Cut) Check() error {
	if !slices.Contains([]Cut{"", Auto, Grid, Free}, c) {
		return fmt.Errorf("unknown cut %q; use auto, grid or free", string(c))
	}
	return nil
}

// byBestCut solves as a grid if the pieces look like one, and freely if that leaves work that a grid cannot do.
func byBestCut(ctx context.Context, z *puzzle.Puzzle, opts Options) (*Solution, error) {
	if slices.ContainsFunc(z.Pieces, func(p *piece.Piece) bool { return p.FreeForm }) {
		return asFree(ctx, z, nil, opts)
	}
	gridded, confirmed, err := asGrid(ctx, z, opts)
	if err != nil || !beyondGrid(gridded, confirmed) {
		return gridded, err
	}
	s, err := asFree(ctx, gridded.Puzzle, sureSeams(gridded), opts)
	if err != nil || improves(s, gridded) {
		return s, err
	}
	return gridded, nil
}

// WithRims returns what the free assembler makes of a grid's solution, even if that is less. Only it knows the
// candidates for a clump's rim.
func (s *Solution) WithRims(ctx context.Context) (*Solution, error) {
	return asFree(ctx, s.Puzzle, sureSeams(s), Options{Facts: s.Facts, Progress: func(string, int, int) {}})
}

// beyondGrid reports a solution that has odd pieces without a sure place, or in which hardly any pieces lie in rings of four.
func beyondGrid(s *Solution, confirmed int) bool {
	const small, large = 0.65, 1.3 // units: half a cell, or two that were never cut apart, may well have four corners
	for i, p := range s.Pieces {
		size := p.Size / s.Placements[i].Unit
		odd := p.Odd() || !p.Poor() && (size < small || size > large)
		if p.Clump || odd && !s.Placements[i].Sure {
			return true
		}
	}
	return !s.Solved() && confirmed < len(s.Pieces)/2
}

// sureSeams returns the seams between ordinary pieces that are sure, and that are likely in themselves.
func sureSeams(s *Solution) (joins []layout.Join) {
	sure := func(i int) bool { return s.Placements[i].Sure && !s.Pieces[i].Odd() }
	for _, seam := range s.Seams {
		if sure(seam.A.Piece) && sure(seam.B.Piece) && seam.Odds > s.Matches.Calibration().Chance {
			joins = append(joins, seam.Join)
		}
	}
	return joins
}

// improves reports that a free solution has a likely seam that a grid's lacks: on a clump, which no grid can place,
// or else among more sure pieces.
func improves(s, gridded *Solution) bool {
	const shattered = 0.9 // of the grid's seams: a free one with fewer has lost more than a clump is worth
	if float64(len(s.Seams)) < shattered*float64(len(gridded.Seams)) {
		return false
	}
	surer := s.Sure() > gridded.Sure()
	return slices.ContainsFunc(s.Seams, func(seam layout.Seam) bool {
		p, q := seam.A.Piece, seam.B.Piece
		gained := surer && s.firm(seam.Join) && !slices.Contains(gridded.Neighbours(p), q)
		return seam.Odds > s.Matches.Calibration().Chance && (s.Pieces[p].Clump || s.Pieces[q].Clump || gained)
	})
}
