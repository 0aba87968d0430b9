// Package puzzle turns pictures into numbered pieces: Extract for each scan, then Collect for all of them.
package puzzle

import (
	"context"
	"fmt"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

// ScanOptions override what Extract otherwise measures. The zero value measures everything.
type ScanOptions struct {
	Segment segment.Options
	Corners piece.Options
}

// Source says where a scan came from.
type Source struct {
	File string // base name
	Page int    // from 1, or 0 if the file has one page
	Hash string // of the file's content
}

func (s Source) String() string {
	if s.Page > 0 {
		return fmt.Sprintf("%s, page %d", s.File, s.Page)
	}
	return s.File
}

// Scan is all that is kept of one picture. It depends on nothing but the pixels and the options.
type Scan struct {
	Source   Source
	Frame    lens.Frame
	Pieces   []*piece.Piece
	Heaps    []geom.Point // where pieces lie on one another, and could not be told apart
	Overview piece.Sprite // the whole picture, small
}

// Stages are what the pieces were found in: the picture shrunk, what the net makes of it, and the mask.
type Stages struct {
	View raster.Color
	Maps spot.Maps
	Mask *raster.Gray
}

// Extract finds the pieces of one picture.
func Extract(ctx context.Context, img image.Image, opts ScanOptions) (*Scan, Stages, error) {
	size := img.Bounds().Size()
	scan := &Scan{Frame: lens.Frame{Size: geom.Pt(float64(size.X), float64(size.Y))}}
	if img.Bounds().Empty() {
		return scan, Stages{}, nil
	}
	found, err := segment.Find(ctx, img, opts.Segment)
	if err != nil {
		return nil, Stages{}, err
	}
	scan.Frame.Paper, scan.Heaps, scan.Overview = found.Sheet, found.Heaps, overviewOf(size, found)
	for _, cutout := range found.Pieces {
		if err := ctx.Err(); err != nil {
			return nil, Stages{}, err
		}
		scan.Pieces = append(scan.Pieces, piece.New(img, cutout, opts.Corners))
	}
	for _, clump := range found.Joined {
		scan.Pieces = append(scan.Pieces, piece.NewClump(img, clump.Cutout, clump.Holes, found.Size))
	}
	return scan, Stages{found.View, found.Maps, found.Mask}, nil
}

// overviewOf shrinks a picture no further than lets a person judge the outlines of its pieces, or look for pieces if it has none.
func overviewOf(size image.Point, found segment.Result) piece.Sprite {
	const (
		leastPiece = 62   // px a side
		leastSide  = 1200 // px, of a picture with no pieces
		mostFactor = 4    // so that a few large pieces, or a wrong size, still give a picture worth looking at
	)
	factor := int(found.Size / leastPiece)
	if found.Size == 0 {
		factor = max(size.X, size.Y) / leastSide
	}
	factor = stats.Clamp(factor, 1, mostFactor)
	return piece.NewSprite(found.Shrunk(factor), image.Point{}, factor)
}
