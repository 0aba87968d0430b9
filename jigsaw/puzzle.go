package jigsaw

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
)

// A Piece says where a piece was seen and, in a Solution, where it goes.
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

	Number  int       // that people know it by, in drawings and texts
	Corners [4]Point  // side k runs clockwise from corner k; they mean nothing on a clump or in an irregular cut
	Faults  []string  // the kinds of Problem with its outline and corners
	Clump   bool      // it is several pieces, already joined
	Gaps    [][]Point // the outlines of a clump's holes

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

// A Problem is something wrong with the pictures.
type Problem struct {
	// Kind is a fixed name, such as "clipped", "faint", "not-four-sided", "poor-corners", "repeated-scan",
	// "repeated-pieces", "other-face", "low-resolution" or "wrong-picture". Later releases may add others.
	Kind   string
	Page   int // -1 if it is not about one page
	Pieces []int
	Text   string // says what to try
}

// A Puzzle is the pieces of some pages, numbered and not yet placed. It is safe for concurrent use, and must not be changed.
type Puzzle struct {
	Pages     []*Page
	Pieces    []Piece // page by page, with clumps last; one that is on several pages counts once
	Problems  []Problem
	Irregular bool // most pieces are far from four-sided

	handle[*puzzle.Puzzle]
	skewLimit float64
}

// CollectOptions adjusts Collect. The zero value numbers the pieces from 1, as text is read.
type CollectOptions struct {
	// Order is the way to count along a line of a page, and then from line to line. Each is "lr", "rl", "tb" or "bt",
	// so "lrtb" is as text is read.
	Order     string
	Skip      int     // added to every number
	Partition float64 // factor on the tolerance for "same line"
	// SkewLimit is how far from a rectangle a piece's corners may be before that is a fault. Unset, it is 300, or
	// more for a puzzle that is cut askew.
	SkewLimit float64

	handle[[]*puzzle.Scan] // that are gone, and whose pieces are to be recognised among these
}

// Collect numbers the pieces of some pages, and makes one piece of any that were seen more than once. It uses all cores.
func Collect(ctx context.Context, pages []*Page, opts CollectOptions) (*Puzzle, error) {
	scans := make([]*puzzle.Scan, len(pages))
	for i, page := range pages {
		if page == nil {
			return nil, fmt.Errorf("page %d: %w", i+1, ErrNoPieces)
		}
		scans[i] = new(inner.Of(page))
		scans[i].Source.File = cmp.Or(scans[i].Source.File, fmt.Sprint("page ", i+1))
	}
	found, err := puzzle.Collect(ctx, scans, puzzle.Numbering{Order: opts.Order, Skip: opts.Skip, Partition: opts.Partition}, inner.Of(&opts)...)
	if err != nil {
		return nil, err
	}
	return newPuzzle(found, slices.Clone(pages), opts.SkewLimit), nil
}

func newPuzzle(found *puzzle.Puzzle, pages []*Page, skewLimit float64) *Puzzle {
	z := &Puzzle{Pages: pages, Pieces: make([]Piece, len(found.Pieces)), Irregular: piece.Irregular(found.Pieces), skewLimit: skewLimit}
	inner.Set(z, found)
	for i, p := range found.Pieces {
		o := pages[p.Scan].origin
		z.Pieces[i] = Piece{
			Page: p.Scan, Center: o.point(p.Centre), Outline: o.points(p.Outline), Group: -1, Twin: -1,
			Number: found.Number(i), Corners: [4]Point(o.points(p.Corners.Points())), Clump: p.Clump, TurnedOver: found.IsTurnedOver(i),
		}
		for _, fault := range found.Faults(i, skewLimit) {
			z.Pieces[i].Faults = append(z.Pieces[i].Faults, string(fault))
		}
		for _, hole := range p.Holes {
			z.Pieces[i].Gaps = append(z.Pieces[i].Gaps, o.points(hole.Outline))
		}
	}
	for page, sightings := range found.Sightings {
		for _, s := range sightings {
			if p := &z.Pieces[s.Piece]; page != p.Page {
				p.Also = append(p.Also, Sighting{page, pages[page].origin.point(s.Seen.Centre), s.OtherFace != p.TurnedOver, s.Doubtful})
			}
		}
	}
	for _, w := range found.Warnings(skewLimit) {
		z.Problems = append(z.Problems, Problem{string(w.Kind), w.Scan, slices.Clone(w.Pieces), report.Warning(found, w)})
	}
	return z
}

// Index returns the piece that has a number, or an error that gives the range.
func (z *Puzzle) Index(number int) (int, error) { return inner.Of(z).Index(number) }

// Summary says in a line how many pieces there are, and of what kinds.
func (z *Puzzle) Summary() string { return report.Found(inner.Of(z)) }

// WithCorners returns the puzzle with some pieces' corners where a person has put them, in any order. A piece whose
// outline they do not suit stays as it was, and is named in the error: the puzzle is never nil.
func (z *Puzzle) WithCorners(corners map[int][4]Point) (*Puzzle, error) {
	edited := inner.Of(z)
	var refused []error
	for _, index := range slices.Sorted(maps.Keys(corners)) {
		p, err := z.cornered(index, corners[index])
		if err != nil {
			refused = append(refused, err)
			continue
		}
		edited = edited.WithPiece(index, p)
	}
	if edited != inner.Of(z) {
		z = newPuzzle(edited, z.Pages, z.skewLimit)
	}
	return z, errors.Join(refused...)
}

func (z *Puzzle) cornered(index int, corners [4]Point) (*piece.Piece, error) {
	if err := z.check(index); err != nil {
		return nil, err
	}
	var points [4]geom.Point
	for k, at := range corners {
		points[k] = z.originOf(index).stagePoint(at)
	}
	p, err := inner.Of(z).Pieces[index].WithCorners(points)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", report.Name(inner.Of(z), index), err)
	}
	return p, nil
}

func (z *Puzzle) check(piece int) error {
	if count := len(inner.Of(z).Pieces); piece < 0 || piece >= count {
		return fmt.Errorf("there is no piece %d among %d pieces", piece, count)
	}
	return nil
}

func (z *Puzzle) originOf(piece int) origin { return z.Pages[inner.Of(z).Pieces[piece].Scan].origin }
