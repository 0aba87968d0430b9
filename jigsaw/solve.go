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
}

// A Cut is a way in which a puzzle may be cut.
type Cut string

// The cuts.
const (
	GridCut Cut = "grid" // four sides to a piece, in rows and columns
	FreeCut Cut = "free" // any shapes, and clumps
)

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

	At         Point // its centre within its group
	Pose       Pose  // takes its picture to its group
	Neighbours []int // the pieces that it is joined to, in rising order

	Clump bool      // it is several pieces, already joined
	Gaps  [][]Point // the outlines of a clump's holes

	Also []Sighting // where else it was seen
	// TurnedOver says that it lies the other way up than the rest. Its outline, angle and pose are
	// those that it has once it is turned over where it lies, from left to right.
	TurnedOver bool
}

// A Sighting is a further place where a piece was seen.
type Sighting struct {
	Page      int
	Center    Point
	OtherFace bool
	Doubtful  bool // it may as well be the other face of a twin
}

// A Pose is a perspective map from a picture to a group, as a 3x3 matrix in row order.
// Within a group, y points down and a typical piece has an area of 1.
type Pose [9]float64

// Apply returns where a point of the picture goes.
func (p Pose) Apply(at Point) Point { return Point(geom.Homography(p).Apply(geom.Point(at))) }

// A Group is pieces that are joined.
type Group struct {
	Pieces []int   // in rising order
	Holes  []Point // the middle of each empty place that they surround
}

// A Problem is something wrong with the pictures.
type Problem struct {
	// Kind is a fixed name, such as "clipped", "faint", "not-four-sided", "poor-corners", "repeated-scan",
	// "repeated-pieces", "other-face" or "low-resolution". Later releases may add others.
	Kind   string
	Page   int // -1 if it is not about one page
	Pieces []int
	Text   string // says what to try
}

// A Solution is a puzzle assembled as far as its pieces allow. It is not safe for concurrent
// use, together with its guides and their solutions. Changing its fields affects no method.
type Solution struct {
	Pieces   []Piece   // page by page, in reading order; one that is on several pages counts once
	Warnings []string  // what is wrong with the pictures, and what to try
	Problems []Problem // the same, for programs
	Groups   []Group   // largest first

	inner   *solve.Solution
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
	solved, err := solve.Solve(ctx, z, solve.Options{Picture: opts.Picture, Cut: solve.Cut(opts.Cut), Progress: func(stage string, done, total int) {
		if opts.Progress != nil && stage == "matching" {
			opts.Progress(done, total)
		}
	}})
	if err != nil {
		return nil, err
	}
	return newSolution(solved, slices.Clone(pages)), nil
}

func newSolution(inner *solve.Solution, pages []*Page) *Solution {
	s := &Solution{inner: inner, pages: pages}
	for i, p := range inner.Pieces {
		page, place := pages[p.Scan], inner.Placements[i]
		s.Pieces = append(s.Pieces, Piece{
			Page: p.Scan, Center: page.point(p.Centre), Outline: page.points(p.Outline),
			Group: place.Group, Row: place.Row, Col: place.Col, Angle: place.Angle, Sure: place.Sure, Twin: place.Twin,
			At: Point(place.At), Pose: Pose(geom.Scaling(1, page.corner().Mul(-1)).Then(place.ToGroup)), Neighbours: inner.Neighbours(i), Clump: p.Clump,
			TurnedOver: inner.IsTurnedOver(i),
		})
		for _, hole := range p.Holes {
			s.Pieces[i].Gaps = append(s.Pieces[i].Gaps, page.points(hole.Outline))
		}
	}
	for page, sightings := range inner.Sightings {
		for _, seen := range sightings {
			if p := &s.Pieces[seen.Piece]; page != p.Page {
				p.Also = append(p.Also, Sighting{page, pages[page].point(seen.Seen.Centre), seen.OtherFace != p.TurnedOver, seen.Doubtful})
			}
		}
	}
	for _, g := range inner.Groups {
		group := Group{Pieces: slices.Clone(g.Pieces)}
		for _, hole := range g.Holes {
			group.Holes = append(group.Holes, Point(hole.At))
		}
		s.Groups = append(s.Groups, group)
	}
	for _, w := range inner.Warnings(0) {
		text := report.Warning(inner.Puzzle, w)
		s.Warnings = append(s.Warnings, text)
		s.Problems = append(s.Problems, Problem{string(w.Kind), w.Scan, slices.Clone(w.Pieces), text})
	}
	if inner.Picture != nil && inner.Picture.Wrong {
		s.Warnings = append(s.Warnings, solve.WrongPicture)
		s.Problems = append(s.Problems, Problem{Kind: "wrong-picture", Page: -1, Text: solve.WrongPicture})
	}
	return s
}

// Solved reports that one group holds every piece, and all are sure. It may have holes.
// Beside a puzzle that lacks nothing, a few strays may be left in no group.
func (s *Solution) Solved() bool { return s.inner.Solved() }

// Cut returns how the puzzle was taken to be cut. For a FreeCut, rows and columns only count the pieces as text is read.
func (s *Solution) Cut() Cut {
	if s.inner.Gridded {
		return GridCut
	}
	return FreeCut
}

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
