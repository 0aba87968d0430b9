package cut

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// LimitError is a request that cannot be met.
type LimitError struct {
	// Setting is the one to change, named as the command's flag is: "pieces", "size", "min-width".
	Setting string
	// Reason says which limit the request breaks.
	Reason string
	// Try is a value of Setting that keeps that limit.
	Try string
}

func (e *LimitError) Error() string { return fmt.Sprintf("%s; try %s %s", e.Reason, e.Setting, e.Try) }

func refuse(setting, try, reason string, args ...any) error {
	return &LimitError{setting, fmt.Sprintf(reason, args...), try}
}

const (
	minPieces, maxPieces = 2, 20_000
	maxSide              = 10_000 // mm
	maxSubdivide         = 3

	// leastPitch is the side of the smallest average piece, in min-widths: two
	// sockets with their necks, and the material between them.
	leastPitch = 6
	// leastOrganicPitch is the same for lobes, which need room to turn back on themselves.
	leastOrganicPitch = 8
	// largestMinArea is the share of the average piece that every piece can be made to reach.
	largestMinArea = 0.75
	leastMaxAspect = 1.5 // knobs alone stretch a square piece almost this much
)

// span is the range that a setting may take.
type span struct {
	setting          string
	value, low, high float64
	try              string
}

func checkSpans(spans ...span) error {
	for _, s := range spans {
		if !(s.value >= s.low && s.value <= s.high) { // written so as to refuse NaN
			return refuse(s.setting, s.try, "%s must be from %s to %s, not %s", s.setting, number(s.low), number(s.high), number(s.value))
		}
	}
	return nil
}

// checkSettings refuses values that are wrong whatever the others are.
func (o Options) checkSettings() error {
	cells := float64(o.Columns) * float64(o.Rows)
	switch {
	case !slices.Contains([]Style{Voronoi, Grid, Hex, Organic}, o.Style):
		return refuse("style", "voronoi", "there is no style %q, only voronoi, grid, hex and organic", o.Style)
	case o.Merge != MergeSmallest && o.Merge != MergeRandom:
		return refuse("merge", "smallest", "there is no way to merge called %q, only smallest and random", o.Merge)
	case o.Pieces != 0 && (o.Pieces < minPieces || o.Pieces > maxPieces):
		return refuse("pieces", strconv.Itoa(min(max(o.Pieces, defaultPieces), maxPieces)), "a puzzle has from %d to %d pieces, not %d", minPieces, maxPieces, o.Pieces)
	case (o.Columns != 0 || o.Rows != 0) && (o.Columns < 1 || cells < minPieces || cells > maxPieces):
		return refuse("grid", "25x20", "a grid has from %d to %d cells, not %dx%d", minPieces, maxPieces, o.Columns, o.Rows)
	case o.Columns > 0 && o.Pieces > o.Columns*o.Rows:
		return refuse("pieces", strconv.Itoa(o.Columns*o.Rows), "a grid of %dx%d cannot give %d pieces", o.Columns, o.Rows, o.Pieces)
	case o.Size != Size{} && !(o.Size.Width > 0 && o.Size.Width <= maxSide && o.Size.Height >= 0 && o.Size.Height <= maxSide):
		return refuse("size", "600x400", "each side must be more than 0 and at most %d mm, not %s", maxSide, o.Size)
	case o.Picture != nil && o.Picture.Bounds().Empty():
		return refuse("picture", "photo.jpg", "the picture has no pixels")
	case o.CornerRadius != 0 && (o.Outline.ellipse || o.Outline.ring != nil):
		return refuse("corner-radius", "0", "only a rectangle has corners to round")
	}
	return checkSpans(
		span{"knob-size", cmp.Or(o.KnobSize, 1), 0.6, 1.4, "1"},
		span{"zoom", o.Zoom, 1, 20, "1"},
		span{"focus", 100*o.Pan.X + 50, 0, 100, "50,50"},
		span{"focus", 100*o.Pan.Y + 50, 0, 100, "50,50"},
		span{"irregularity", o.Irregularity, 0, 1, "0.5"},
		span{"subdivide", float64(o.Subdivide), 0, maxSubdivide, "1"},
		span{"min-width", o.MinWidth, 0.5, 100, "2"},
		span{"max-aspect", o.MaxAspect, leastMaxAspect, 100, "3"},
		span{"min-area", o.MinArea, 0, maxSide * maxSide, "100"},
	)
}

// region returns the outline at its true size, if that can be cut.
func (o Options) region() (*shape.Region, error) {
	size := o.extent()
	short, least := min(size.X, size.Y), leastPitch*o.MinWidth
	if max(size.X, size.Y) > maxSide {
		return nil, refuse("size", scaled(size, 0.9*maxSide/max(size.X, size.Y)), "each side must be at most %d mm, not %s", maxSide, Size{size.X, size.Y})
	}
	if area := size.X * size.Y * o.Outline.coverage(); short < least || area < minPieces*least*least {
		return nil, refuse("size", o.roomySize(size), "%s mm is too small: a piece with %s mm necks needs %s mm each way", Size{size.X, size.Y}, number(o.MinWidth), number(least))
	}
	if err := checkSpans(span{"corner-radius", o.CornerRadius, 0, short / 2, number(math.Floor(short / 20))}); err != nil {
		return nil, err
	}
	return shape.NewRegion(o.Outline.fit(size, o.CornerRadius)), nil
}

// roomySize returns a size that holds the pieces asked for, in the proportions of the given one if those make sense.
func (o Options) roomySize(size geom.Point) string {
	least := leastPitch * o.MinWidth
	if aspect, fixed := o.proportions(); fixed || !(max(size.X, size.Y) < 10*min(size.X, size.Y)) {
		size = geom.Pt(aspect, 1)
	}
	area := float64(max(o.Pieces, o.Columns*o.Rows, 4)) * least * least / o.Outline.coverage()
	return scaled(size, 1.15*max(math.Sqrt(area/(size.X*size.Y)), least/min(size.X, size.Y)))
}

func scaled(size geom.Point, factor float64) string {
	return Size{math.Ceil(size.X * factor), math.Ceil(size.Y * factor)}.String()
}

// count returns how many pieces the puzzle will have, or about how many if only a grid is given.
func (o Options) count(region *shape.Region) int {
	size := region.Box.Size()
	switch {
	case o.Pieces > 0:
		return o.Pieces
	case o.Columns > 0:
		return max(minPieces, int(math.Round(float64(o.Columns*o.Rows)*region.Area/(size.X*size.Y))))
	case o.Size == Size{}:
		return defaultPieces
	}
	pitch := max(min(defaultPitch, size.X, size.Y), 8*o.MinWidth, o.lobeRoom(), math.Sqrt(2*o.MinArea))
	return min(max(int(math.Round(region.Area/(pitch*pitch))), minPieces), maxPieces)
}

// checkRoom refuses a count of pieces that the outline cannot hold within the limits.
func (o Options) checkRoom(region *shape.Region, count int) error {
	size, least := region.Box.Size(), leastPitch*o.MinWidth
	whole, average := Size{size.X, size.Y}, region.Area/float64(count)
	if o.Columns > 0 {
		width, height := size.X/float64(o.Columns), size.Y/float64(o.Rows)
		pitch := max(math.Sqrt(width*height), 1.15*least)
		try := fmt.Sprintf("%dx%d", max(int(size.X/pitch), 1), max(int(size.Y/pitch), 1))
		if min(width, height) < 0.85*least || width*height < least*least {
			return refuse("grid", try, "cells of %s mm are too small: a piece with %s mm necks needs %s mm each way", Size{width, height}, number(o.MinWidth), number(least))
		}
		if max(width/height, height/width) > o.MaxAspect {
			return refuse("grid", try, "cells of %s mm are over the max-aspect of %s", Size{width, height}, number(o.MaxAspect))
		}
	}
	if most := int(region.Area / (least * least)); count > most && o.Columns == 0 {
		return refuse("pieces", strconv.Itoa(max(most*3/4, minPieces)),
			"%d pieces on %s mm would have %.1f mm² each, and a piece with %s mm necks needs %s mm²: at most %d fit, or all on %s mm",
			count, whole, average, number(o.MinWidth), number(least*least), most, o.roomySize(size))
	}
	lobed := leastOrganicPitch * o.MinWidth
	if most := int(region.Area / (lobed * lobed)); o.Style == Organic && count > most {
		return refuse("size", scaled(size, 1.3*math.Sqrt(float64(count)/float64(max(most, 1)))),
			"%d pieces on %s mm would have %.0f mm² each, and lobes with %s mm necks need %s mm²", count, whole, average, number(o.MinWidth), number(lobed*lobed))
	}
	if o.MinArea > largestMinArea*average {
		return refuse("min-area", number(math.Floor(average/2)), "%d pieces on %s mm average %.0f mm², and min-area can be at most %.0f%% of that", count, whole, average, 100*largestMinArea)
	}
	if strip := max(size.X/size.Y, size.Y/size.X); strip/float64(count) > o.MaxAspect {
		return refuse("pieces", strconv.Itoa(int(0.8*strip)+1), "%d pieces on %s mm would be over the max-aspect of %s", count, whole, number(o.MaxAspect))
	}
	return nil
}
