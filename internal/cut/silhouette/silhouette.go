// Package silhouette finds the one closed line round a drawing or a picture, and smooths away what is too fine to cut.
package silhouette

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/raster"
)

// Shape is the largest connected part of what is painted, with its holes filled.
type Shape struct {
	// Ring is clockwise, at no particular scale.
	Ring geom.Polygon
	// Drawn says that Ring follows one of a file's own curves, and was not traced from pixels.
	Drawn bool
	// Ignored counts the other parts and the holes.
	Ignored int
	// Notes tell a person what was not understood or was left out.
	Notes []string

	painted int // pixels within a traced Ring, without its holes
}

const (
	// Side is the longer side of a plane that is fine enough for an outline, in pixels: 0.15 mm each on a 300 mm puzzle.
	Side = 2000
	// margin is the clear edge of such a plane, in pixels.
	margin = 8
	// maxWinding is the most that an outline's length may be, over its diagonal.
	maxWinding = 60
)

var errEmpty = errors.New("it shows nothing with any area; draw a filled or closed shape")

// trace returns the silhouette of a plane of opacity that has a clear margin, in its pixels.
// Parts that less than seam pixels keep apart, such as the counties of a map, count as one.
func trace(opacity *raster.Gray, seam int) (Shape, error) {
	level := slices.Max(opacity.Pix) / 2
	painted := raster.Above(opacity, level)
	whole := raster.FillHoles(painted, math.MaxInt)
	parts := largestFirst(whole)
	if len(parts) == 0 {
		return Shape{}, errEmpty
	}
	// Closing seams would blunt every notch, so it is done only where that gains something.
	const worthwhile = 1.02
	closed := raster.FillHoles(raster.Close(painted, seam/2), math.MaxInt)
	if joined := largestFirst(closed); float64(joined[0].Area) > worthwhile*float64(parts[0].Area) {
		parts = joined
	}
	parts, gap := bridged(parts, painted)
	s := Shape{Ring: edgeOf(parts[0], opacity, float64(level)+0.5)}
	if gap > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("gaps of up to %g%% of its size are closed, to make one shape", 100*gap))
	}
	s.tellOf(parts, painted)
	return s, nil
}

func largestFirst(mask *raster.Gray) []raster.Blob {
	blobs := raster.Blobs(mask, 1)
	slices.SortStableFunc(blobs, func(a, b raster.Blob) int { return cmp.Compare(b.Area, a.Area) })
	return blobs
}

// edgeOf returns a blob's outline, with each point moved to where the plane crosses the level.
func edgeOf(blob raster.Blob, plane *raster.Gray, level float64) geom.Polygon {
	return blob.Outline().Map(func(p geom.Point) geom.Point {
		a, b := geom.Pt(math.Floor(p.X), math.Floor(p.Y)), geom.Pt(math.Ceil(p.X), math.Ceil(p.Y))
		from, to := float64(plane.At(int(a.X), int(a.Y))), float64(plane.At(int(b.X), int(b.Y)))
		if (from < level) != (to < level) {
			p = a.Lerp(b, (level-from)/(to-from))
		}
		return p.FromCorner()
	})
}

// tellOf notes the parts and holes that the silhouette leaves out, unless they are specks.
func (s *Shape) tellOf(parts []raster.Blob, painted *raster.Gray) {
	speck, lost, others := parts[0].Area/5000, 0, 0
	for _, part := range parts[1:] {
		if part.Area > speck {
			lost, others = lost+part.Area, others+1
		}
	}
	if others > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("using the largest of %d separate parts, which has %.1f%% of their area (to keep another, draw a line to it)", others+1, min(100*float64(parts[0].Area)/float64(parts[0].Area+lost), 99.9)))
	}
	inside := raster.New[uint8](painted.W, painted.H)
	parts[0].Paint(inside, image.Point{}, raster.On)
	for i, level := range painted.Pix {
		s.painted += int(inside.Pix[i] & level / raster.On)
		inside.Pix[i] &^= level
	}
	holes := raster.Blobs(inside, 5*speck+1)
	// An outline drawn as a line is all hole.
	if len(holes) > 1 || len(holes) == 1 && holes[0].Area < parts[0].Area*4/5 {
		s.Notes = append(s.Notes, fmt.Sprintf("its holes are filled (%d)", len(holes)))
		others += len(holes)
	}
	s.Ignored = others
}

// finish smooths a traced ring over sigma of its points, and checks that it can be used.
func (s *Shape) finish(sigma float64) error {
	const tolerance = 0.12 // pixels
	s.Ring = shape.Tidy(geom.Simplify(shape.Closed(s.Ring.Smooth(sigma)), tolerance))
	size := geom.Bounds(s.Ring).Size()
	switch {
	case s.Ring.Area() < 1.5*s.Ring.Perimeter(): // a mere line
		return errEmpty
	case s.Ring.Perimeter() > maxWinding*size.Len():
		return fmt.Errorf("its outline is more than %d times as long as it is across; simplify it", maxWinding)
	}
	return nil
}
