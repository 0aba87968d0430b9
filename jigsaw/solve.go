package jigsaw

import (
	"context"
	"fmt"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/puzzle"
)

// Options adjusts Solve. The zero value works.
type Options struct {
	// Progress, if not nil, is told that done of total steps are finished.
	Progress func(done, total int)
}

// A Point is a position in a picture.
type Point struct{ X, Y float64 }

// A Piece says where a piece was seen and where it goes.
type Piece struct {
	Page    int // index of the page that shows it best
	Center  Point
	Outline []Point // clockwise

	Group    int     // 0 for the largest group, and -1 for a piece that fits nowhere
	Row, Col int     // within the group, from 0, seen from the pictured face
	Angle    float64 // turns the piece as pictured into its place
	Sure     bool    // its place among its neighbours is beyond doubt
	Twin     int     // a piece of the same shape that could lie there just as well, or -1
}

// A Solution is a puzzle assembled as far as its pieces allow. It is not safe for concurrent
// use, together with its guides and their solutions. Changing its fields affects no method.
type Solution struct {
	Pieces   []Piece  // page by page, in reading order; one that is on several pages counts once
	Warnings []string // what is wrong with the pictures, and what to try

	inner   *puzzle.Solution
	pages   []*Page
	answers []guide.Answer // that bind it
}

// Solve assembles the pieces of some pages, on all cores. It needs no dimensions, no border and
// not every piece: leftovers give several groups, and what fits nowhere stays unplaced.
func Solve(ctx context.Context, pages []*Page, opts Options) (*Solution, error) {
	scans := make([]*puzzle.Scan, len(pages))
	for i, page := range pages {
		if page == nil || page.Len() == 0 {
			return nil, fmt.Errorf("page %d: %w", i+1, ErrNoPieces)
		}
		scans[i] = new(page.scan)
		scans[i].Source.File = fmt.Sprint("page ", i+1)
	}
	if len(pages) == 0 {
		return nil, ErrNoPieces
	}
	z, err := puzzle.Collect(ctx, scans, puzzle.Numbering{})
	if err != nil {
		return nil, err
	}
	solved, err := z.Solve(ctx, puzzle.SolveOptions{Progress: func(_ string, done, total int) {
		if opts.Progress != nil {
			opts.Progress(done, total)
		}
	}})
	if err != nil {
		return nil, err
	}
	return newSolution(solved, slices.Clone(pages)), nil
}

func newSolution(inner *puzzle.Solution, pages []*Page) *Solution {
	s := &Solution{inner: inner, pages: pages}
	for i, p := range inner.Pieces {
		origin, place := pages[p.Scan].origin, inner.Placements[i]
		// Within, whole numbers are the centres of pixels.
		inPicture := func(at geom.Point) Point {
			return Point{at.X + float64(origin.X) + 0.5, at.Y + float64(origin.Y) + 0.5}
		}
		outline := make([]Point, len(p.Outline))
		for k, at := range p.Outline {
			outline[k] = inPicture(at)
		}
		s.Pieces = append(s.Pieces, Piece{p.Scan, inPicture(p.Centre), outline, place.Group, place.Row, place.Col, place.Angle, place.Sure, place.Twin})
	}
	for _, warning := range inner.Warnings(0) {
		s.Warnings = append(s.Warnings, warning.Text)
	}
	return s
}

// Solved reports that one group holds every piece, and all are sure. It may have holes.
func (s *Solution) Solved() bool { return s.inner.Solved() }

// Grids returns each group's pieces row by row, with -1 in an empty cell.
func (s *Solution) Grids() [][][]int {
	grids := make([][][]int, len(s.inner.Groups))
	for group := range grids {
		grids[group] = s.inner.Grid(group)
	}
	return grids
}

// DrawOptions adjusts Solution.Draw. The zero value works.
type DrawOptions struct {
	Mirror bool // show pictured backs as seen from the front
	Bare   bool // leave out the numbers, and the marks on doubtful pieces and holes
}

// Draw returns the pictured pieces fitted together.
func (s *Solution) Draw(ctx context.Context, opts DrawOptions) (image.Image, error) {
	img, err := draw.Assembly(ctx, s.inner, draw.View{Mirror: opts.Mirror, Bare: opts.Bare})
	if err != nil {
		return nil, err
	}
	return img, nil
}
