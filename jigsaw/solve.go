package jigsaw

import (
	"context"
	"fmt"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
)

// Options adjusts Solve. The zero value works.
type Options struct {
	// Progress, if not nil, is told that done of total steps are finished.
	Progress func(done, total int)
	// Picture, if not nil, is the box picture: artwork or a photo of the lid. It settles twins and weak seams, turns
	// the solution upright and lays separate groups where they belong. One of another puzzle only gives a Problem.
	Picture image.Image
	// Cut chooses the assembler. Unset, that goes by what each achieves.
	Cut Cut
	// ChordLimit vetoes a fit whose squared difference in corner-to-corner length is over it, and EdgeLimit one whose
	// summed nearest-point distance is. Both are in pixels, and setting either asks for a grid.
	ChordLimit, EdgeLimit float64

	handle[inner.Solving]
}

// A Cut is a way in which a puzzle may be cut.
type Cut string

// The cuts.
const (
	GridCut Cut = "grid" // four sides to a piece, in rows and columns
	FreeCut Cut = "free" // any shapes, and clumps
)

// A Pose is a perspective map from a picture to where pieces lie together, as a 3x3 matrix in row order.
// There, y points down and a typical piece has an area of 1.
type Pose [9]float64

// Apply returns where a point of the picture goes.
func (p Pose) Apply(at Point) Point { return Point(geom.Homography(p).Apply(geom.Point(at))) }

// A Group is pieces that are joined.
type Group struct {
	Pieces     []int // in rising order
	Rows, Cols int
	Holes      []Hole
}

// A Hole is an empty place that a group surrounds.
type Hole struct {
	At       Point // its middle
	Row, Col int   // in a GridCut
}

// A Solution is a puzzle assembled as far as its pieces allow. It is not safe for concurrent use, together with its
// guides and their solutions. Changing its fields affects no method, except that Puzzle, Turned and Guide.Built
// return the same outlines, and not copies.
type Solution struct {
	Pieces   []Piece   // page by page, in reading order; one that is on several pages counts once
	Warnings []string  // what is wrong with the pictures, and what to try
	Problems []Problem // the same, for programs
	Groups   []Group   // largest first

	handle[*solve.Solution]
	puzzle *Puzzle
	steps  []guide.Answer  // that bind it
	rims   *solve.Solution // that knows the candidates of clumps, once they are asked for
}

// Solve assembles the pieces of some pages, on all cores. It needs no dimensions, no border and
// not every piece: leftovers give several groups, and what fits nowhere stays unplaced.
func Solve(ctx context.Context, pages []*Page, opts Options) (*Solution, error) {
	for i, page := range pages {
		if page == nil || page.Len() == 0 {
			return nil, fmt.Errorf("page %d: %w", i+1, ErrNoPieces)
		}
	}
	z, err := Collect(ctx, pages, CollectOptions{})
	if err != nil {
		return nil, err
	}
	return z.Solve(ctx, opts)
}

// Solve assembles the pieces, as the function Solve does.
func (z *Puzzle) Solve(ctx context.Context, opts Options) (*Solution, error) {
	if len(z.Pieces) == 0 {
		return nil, ErrNoPieces
	}
	how := inner.Of(&opts)
	how.Picture, how.Cut, how.Facts = opts.Picture, solve.Cut(opts.Cut), guide.Facts(how.Answers)
	how.Limits = match.Limits{Chord: opts.ChordLimit, Edge: opts.EdgeLimit}
	if opts.Progress != nil {
		how.Progress = func(stage string, done, total int) {
			if stage == "matching" {
				opts.Progress(done, total)
			}
		}
	}
	var solved *solve.Solution
	var err error
	if how.Saved != nil {
		solved, err = how.Saved.Restore(ctx, inner.Of(z))
	} else {
		solved, err = solve.Solve(ctx, inner.Of(z), how.Options)
	}
	if err != nil {
		return nil, err
	}
	return z.solvedAs(solved, how.Answers), nil
}

// solvedAs describes the pieces afresh, since the solver may have chosen other corners, and places them.
func (z *Puzzle) solvedAs(solved *solve.Solution, steps []guide.Answer) *Solution {
	return newPuzzle(solved.Puzzle, z.Pages, z.skewLimit).placedAs(solved, steps)
}

func (z *Puzzle) placedAs(solved *solve.Solution, steps []guide.Answer) *Solution {
	s := &Solution{Pieces: slices.Clone(z.Pieces), Problems: slices.Clone(z.Problems), puzzle: z, steps: steps}
	inner.Set(s, solved)
	for i, place := range solved.Placements {
		p := &s.Pieces[i]
		p.Group, p.Row, p.Col, p.Angle, p.Sure, p.Twin = place.Group, place.Row, place.Col, place.Angle, place.Sure, place.Twin
		p.At, p.Pose, p.Neighbours = Point(place.At), z.originOf(i).pose(place.ToGroup), solved.Neighbours(i)
	}
	for _, g := range solved.Groups {
		group := Group{Pieces: slices.Clone(g.Pieces), Rows: g.Rows, Cols: g.Cols}
		for _, hole := range g.Holes {
			group.Holes = append(group.Holes, Hole{Point(hole.At), hole.Row, hole.Col})
		}
		s.Groups = append(s.Groups, group)
	}
	if solved.Picture != nil && solved.Picture.Wrong {
		s.Problems = append(s.Problems, Problem{Kind: "wrong-picture", Page: -1, Text: solve.WrongPicture})
	}
	for _, problem := range s.Problems {
		s.Warnings = append(s.Warnings, problem.Text)
	}
	return s
}

// Puzzle returns the pieces without their places, and with the corners that the solver chose.
func (s *Solution) Puzzle() *Puzzle { return s.puzzle }

// Solved reports that one group holds every piece, and all are sure. It may have holes.
// Beside a puzzle that lacks nothing, a few strays may be left in no group.
func (s *Solution) Solved() bool { return inner.Of(s).Solved() }

// Summary says in a few lines how far the puzzle is solved, and what is in doubt.
func (s *Solution) Summary() string { return report.Summary(inner.Of(s)) }

// Cut returns how the puzzle was taken to be cut. For a FreeCut, rows and columns only count the pieces as text is read.
func (s *Solution) Cut() Cut {
	if inner.Of(s).Gridded {
		return GridCut
	}
	return FreeCut
}

// Grids returns each group's pieces row by row, with -1 in an empty cell.
func (s *Solution) Grids() [][][]int {
	grids := make([][][]int, len(inner.Of(s).Groups))
	for group := range grids {
		grids[group] = inner.Of(s).Grid(group)
	}
	return grids
}

// Turned returns the solution with every group turned clockwise by so many quarters. The solver cannot tell which way is up.
func (s *Solution) Turned(quarters int) *Solution {
	if quarters&3 == 0 {
		return s
	}
	solved := inner.Of(s)
	return s.puzzle.placedAs(solved.With(solved.Turned(quarters&3)), s.steps)
}

// DrawOptions adjusts Solution.Draw. The zero value works.
type DrawOptions struct {
	Mirror bool // show pictured backs as seen from the front
	Bare   bool // leave out the numbers, and the marks on doubtful pieces and holes
	Only   *int // if not nil, a piece whose group alone is shown
}

// Draw returns the pictured pieces fitted together.
func (s *Solution) Draw(ctx context.Context, opts DrawOptions) (image.Image, error) {
	if opts.Only != nil {
		if err := s.puzzle.check(*opts.Only); err != nil {
			return nil, err
		}
	}
	img, err := draw.Assembly(ctx, inner.Of(s), draw.View(opts))
	if err != nil {
		return nil, err
	}
	return img, nil
}
