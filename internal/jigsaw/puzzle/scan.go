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
	"puzzler/internal/raster"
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
	Clumps   []geom.Point // where pieces lie too close to be parted
	Dark     bool         // the background is nearly black
	Overview piece.Sprite // the whole picture, small
}

// Stages are the planes that the pieces were found in, shrunk as the overview is.
type Stages struct{ Difference, Mask *raster.Gray }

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
	scan.Frame.Paper, scan.Clumps, scan.Dark = found.Sheet, found.Clumps, found.Dark
	scan.Overview = piece.NewSprite(found.View, image.Point{}, found.Factor)
	for _, readings := range found.Pieces {
		if err := ctx.Err(); err != nil {
			return nil, Stages{}, err
		}
		if p := piece.New(img, readings, opts.Corners); plausible(p, size) {
			scan.Pieces = append(scan.Pieces, p)
		}
	}
	return scan, Stages{found.Difference, found.Mask}, nil
}

// plausible reports that an outline is not a label's or a coin's, nor that of a picture with no background.
func plausible(p *piece.Piece, frame image.Point) bool {
	if (p.Shapeless() || p.Flats() == 4) && 2*p.Size*p.Size > float64(frame.X*frame.Y) {
		return false
	}
	return !p.Convex() || p.Faint() && !p.Clipped
}
