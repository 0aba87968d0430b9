// Package jigsaw assembles a jigsaw from scans or photos of its loose pieces.
//
// [Scan] finds the pieces in one picture, [Solve] puts those of all pictures together, a [Guide] goes through the
// fits with a person, and a [Locator] says where a photographed piece goes. Sizes and thresholds are measured, and
// need never be given. To override them, or to see the pieces before they are solved, take the same steps one by
// one: [ScanWith], [Collect] and [Puzzle.Solve].
//
// Positions are in the coordinates of the picture that a piece came from, and angles are degrees
// clockwise. Pieces are known by their index in [Solution.Pieces]; drawings show their [Piece.Number].
package jigsaw

import (
	"context"
	"errors"
	"fmt"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
)

// handle holds the stages' value behind a public one. Package inner says who else may reach it, and why.
type handle[T any] = inner.Handle[T]

// ErrNoPieces is the error for a picture, or a list of pages, without jigsaw pieces.
var ErrNoPieces = errors.New("no jigsaw pieces found")

// A Point is a position in a picture.
type Point struct{ X, Y float64 }

// An origin is the top left pixel of a picture. The stages count from its centre.
type origin image.Point

func (o origin) centre() geom.Point { return geom.Pt(float64(o.X), float64(o.Y)).FromCorner() }

func (o origin) stagePoint(at Point) geom.Point { return geom.Point(at).Sub(o.centre()) }

func (o origin) point(at geom.Point) Point { return Point(at.Add(o.centre())) }

func (o origin) points(path []geom.Point) []Point {
	points := make([]Point, len(path))
	for i, at := range path {
		points[i] = o.point(at)
	}
	return points
}

func (o origin) pose(h geom.Homography) Pose {
	return Pose(geom.Scaling(1, o.centre().Mul(-1)).Then(h))
}

// A Page is what Scan keeps of one picture, which is far smaller than its pixels. It never changes.
type Page struct {
	handle[puzzle.Scan]
	origin origin
}

// Len returns the number of pieces on the page.
func (p *Page) Len() int { return len(inner.Of(p).Pieces) }

// Scan finds the pieces in a scan, or in a photo of the table as it is. It uses one core, and is safe for concurrent use.
func Scan(ctx context.Context, img image.Image) (*Page, error) {
	page, err := ScanWith(ctx, img, ScanOptions{})
	if err == nil && page.Len() == 0 {
		return nil, ErrNoPieces
	}
	return page, err
}

// ScanOptions overrides what is otherwise measured, and corrects what is found. The zero value does neither.
type ScanOptions struct {
	Binary       bool // part the pieces from the background at Threshold
	Threshold    int  // the highest grey level of the darker of the two, from 0 to 254
	MinSize      int  // least width and height of a piece, and least distance between its corners, in pixels
	Median       int  // window of a median filter on the mask, up to 999 pixels
	Morphology   bool // close and open the mask in place of that filter
	CornerWindow int  // length of outline over which a corner is measured, in pixels

	Area  []Point // if not empty, a polygon: only what has its middle there counts
	Marks []Mark  // of those on one piece, the last counts

	handle[*puzzle.Stages] // if not nil, gets what the pieces were found in
}

// A Mark is a place that a person has pointed at, to say that a piece is or is not there.
type Mark struct {
	At    Point
	Piece bool
}

// ScanWith is Scan with options. A picture without pieces gives an empty page, of which a Puzzle says what to try.
func ScanWith(ctx context.Context, img image.Image, opts ScanOptions) (*Page, error) {
	const highestThreshold, widestMedian = 254, 999
	switch {
	case opts.Threshold < 0 || opts.Threshold > highestThreshold:
		return nil, fmt.Errorf("the threshold is %d; give one from 0 to %d", opts.Threshold, highestThreshold)
	case opts.Median > widestMedian:
		return nil, fmt.Errorf("the median's window is %d px; give at most %d", opts.Median, widestMedian)
	case img == nil:
		return &Page{}, nil
	}
	page := &Page{origin: origin(img.Bounds().Min)}
	how := puzzle.ScanOptions{
		Segment: segment.Options{Binary: opts.Binary, Threshold: opts.Threshold, MinSize: opts.MinSize, Median: opts.Median, Morphology: opts.Morphology},
		Corners: piece.Options{CornerWindow: opts.CornerWindow, CornerSpacing: opts.MinSize},
	}
	for _, at := range opts.Area {
		how.Segment.Area = append(how.Segment.Area, page.origin.stagePoint(at))
	}
	for _, mark := range opts.Marks {
		how.Segment.Marks = append(how.Segment.Marks, segment.Mark{At: page.origin.stagePoint(mark.At), Piece: mark.Piece})
	}
	scan, stages, err := puzzle.Extract(ctx, img, how)
	if err != nil {
		return nil, err
	}
	if wanted := inner.Of(&opts); wanted != nil {
		*wanted = stages
	}
	inner.Set(page, *scan)
	return page, nil
}
