// Package jigsaw assembles a jigsaw from scans or photos of its loose pieces.
//
// [Scan] finds the pieces in one picture, [Solve] puts those of all pictures together, and a
// [Guide] goes through the fits with a person. Sizes and thresholds are measured, never given.
//
// Positions are in the coordinates of the picture that a piece came from, and angles are degrees
// clockwise. Pieces are known by their index in [Solution.Pieces]; drawings number them from 1.
package jigsaw

import (
	"context"
	"errors"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
)

// ErrNoPieces is the error for a picture, or a list of pages, without jigsaw pieces.
var ErrNoPieces = errors.New("no jigsaw pieces found")

// A Page is what Scan keeps of one picture, which is far smaller than its pixels. It never changes.
type Page struct {
	scan   puzzle.Scan
	origin image.Point
}

// corner is where the stages' origin, the centre of the first pixel, lies in the picture.
func (p *Page) corner() geom.Point {
	return geom.Pt(float64(p.origin.X), float64(p.origin.Y)).FromCorner()
}

func (p *Page) point(at geom.Point) Point { return Point(at.Add(p.corner())) }

func (p *Page) points(path []geom.Point) []Point {
	points := make([]Point, len(path))
	for i, at := range path {
		points[i] = p.point(at)
	}
	return points
}

// Len returns the number of pieces on the page.
func (p *Page) Len() int { return len(p.scan.Pieces) }

// Scan finds the pieces in a scan, or in a photo of the table as it is. It uses one core, and is safe for concurrent use.
func Scan(ctx context.Context, img image.Image) (*Page, error) {
	if img == nil {
		return nil, ErrNoPieces
	}
	scan, _, err := puzzle.Extract(ctx, img, puzzle.ScanOptions{})
	if err != nil {
		return nil, err
	}
	if len(scan.Pieces) == 0 {
		return nil, ErrNoPieces
	}
	return &Page{*scan, img.Bounds().Min}, nil
}
