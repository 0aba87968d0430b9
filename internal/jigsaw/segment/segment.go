// Package segment finds the outlines of jigsaw pieces, loose or joined, among anything else.
//
// It works twice. A net looks at a shrunken view and tells what is one piece. Each outline
// is then moved onto the sub-pixel edge in the picture itself.
package segment

import (
	"context"
	"errors"
	"image"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/spot"
	"puzzler/internal/raster"
	"puzzler/internal/stats"
)

const (
	// LeastSize is the smallest piece that is looked for, in px a side.
	LeastSize = 24
	// MostPieces is the most that one scan may hold.
	MostPieces = 10_000
)

// ErrTooMany reports a scan with more than MostPieces pieces.
var ErrTooMany = errors.New("more than 10,000 pieces in one picture; lay them out in several")

// Options override what is otherwise measured. The zero value measures everything.
type Options struct {
	Binary     bool // part piece from background at Threshold
	Threshold  int  // the highest grey level of the darker one
	MinSize    int  // least width and height of a piece, px
	Median     int  // window of a median filter on the mask, px
	Morphology bool // close and open the mask in place of that filter

	Area  geom.Polygon // if not nil, only what has its middle here counts
	Marks []Mark       // of those on one piece, the last counts
}

// Mark is a place that a person has pointed at, to say that a piece is or is not there.
type Mark struct {
	At    geom.Point
	Piece bool
}

// Cutout is the outline of one piece.
type Cutout struct {
	Outline geom.Polygon // clockwise, in the scan's pixels
	Trust   []float32    // for each point, from 0 (a guess) to 1 (a clear edge)
	Clipped bool         // the scan's edge cuts the piece
	Setting Setting
}

// Seen returns the share of the outline that is a clear edge.
func (c Cutout) Seen() float64 { return stats.Mean(c.Trust) }

// Setting is how a piece lies, which tells why its outline is unclear if it is.
type Setting struct {
	Ground   float64 // brightness round it, in levels
	Grain    float64 // levels by which the ground alone differs
	Touching float64 // share of its outline that lies against or under another piece
}

// Clump is pieces that are joined. Its outlines have more points than a piece's, at the same spacing.
type Clump struct {
	Cutout
	Holes []Cutout // clockwise too
}

// Result is what one scan holds.
type Result struct {
	Pieces []Cutout // the loose ones
	Joined []Clump
	Heaps  []geom.Point // where loose pieces could not be told apart
	Size   float64      // root of a typical piece's area, px
	Sheet  geom.Polygon // corners of the paper or table under the pieces, if it is wholly in view

	// Shrunk returns the scan shrunk by a factor, more quickly than it could be afresh.
	Shrunk func(factor int) raster.Color

	// The scan as the net saw it, what it makes of that, and the mask of all pieces.
	View raster.Color
	Maps spot.Maps
	Mask *raster.Gray
}

// Find returns the pieces of a scan that is not empty.
func Find(ctx context.Context, img image.Image, opts Options) (Result, error) {
	p := newPyramid(img)
	s, err := survey(ctx, p, opts)
	if err != nil {
		return Result{}, err
	}
	v := s.net
	if len(v.pieces) > MostPieces {
		return Result{}, ErrTooMany
	}
	result := Result{Shrunk: p.at, View: v.color, Maps: v.maps, Mask: v.mask}
	s.openGaps(opts)
	v.chooseShadowSlope(img)
	v.placeContacts(img)
	var pieces []traced
	for _, piece := range v.pieces {
		if err := ctx.Err(); err != nil {
			return result, err
		}
		_, marked := v.verdict(piece.Blob, opts)
		pieces = append(pieces, traced{piece, v.tracePiece(img, piece), marked})
	}
	pieces = v.vetted(pieces)
	shown := v.showsJigsaw(pieces, opts)
	if shown || s.branching || v.onlyClumps {
		pieces, result.Joined = s.takeLone(ctx, img, pieces, opts)
		v.pieces = nil
		for _, piece := range pieces {
			v.pieces = append(v.pieces, piece.region)
		}
		shown = shown || v.showsJigsaw(pieces, opts)
	}
	if len(pieces) > MostPieces {
		return Result{}, ErrTooMany
	}
	if !shown {
		result.Joined = nil
		result.Pieces, result.Size = fragments(p, opts)
		return result, ctx.Err()
	}
	result.Size, result.Sheet = v.size*float64(v.factor), v.sheet()
	for _, piece := range pieces {
		result.Pieces = append(result.Pieces, piece.Cutout)
	}
	joined, heaps := v.leftovers(opts)
	for _, blob := range joined {
		if clump := v.traceClump(img, blob); clump.clear() {
			result.Joined = append(result.Joined, clump)
		}
	}
	for _, blob := range heaps {
		result.Heaps = append(result.Heaps, v.toScan(blob.Centroid()))
	}
	return result, ctx.Err()
}

// survey returns what the net and colour make of a picture, at the scale of its pieces.
func survey(ctx context.Context, p pyramid, opts Options) (silhouettes, error) {
	v, err := look(ctx, p, opts)
	if err != nil {
		return silhouettes{}, err
	}
	s, err := v.silhouettes(p, opts).atTrueScale(ctx, p, opts)
	if err != nil || s.net != v || !v.inDoubt() {
		return s, err
	}
	err = v.lookAgain(ctx, opts)
	return v.silhouettes(p, opts), err
}
