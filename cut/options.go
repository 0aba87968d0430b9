package cut

import (
	"cmp"
	"image"
	"math"

	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

// Style is the pattern that pieces start from.
type Style string

// The styles.
const (
	Voronoi Style = "voronoi" // irregular cells, in no rows
	Grid    Style = "grid"    // the classic cut
	Hex     Style = "hex"     // a honeycomb
	Organic Style = "organic" // branching lobes that lock with no knobs
)

// Merge says which pieces are joined to a neighbour to reach the wanted count.
type Merge string

// The ways to merge.
const (
	MergeSmallest Merge = "smallest" // keeps sizes even
	MergeRandom   Merge = "random"   // gives a mix of single and double pieces
)

// Options says what puzzle to make. The zero value gives 100 even Voronoi pieces on a rectangle.
type Options struct {
	// Pieces is the exact count. Unset, it follows from Columns and Rows, or
	// else from Size, at about 25 mm a piece.
	Pieces int
	// Size is the extent of the puzzle. Unset, it gives about 25 mm to a piece.
	// With no Height, Width is the longer side. A Picture, without Crop, a Disc or an outline
	// from a file keeps its proportions, and is made as large as fits.
	Size Size
	// Columns and Rows set the grid of cells to start from.
	Columns, Rows int

	Style Style // Voronoi if unset
	// Irregularity runs from 0, regular, to 1, wild. At 0.5 a Grid looks die-cut.
	Irregularity float64
	// Subdivide is the number of rounds, up to 3, that make borders wander.
	Subdivide int
	Merge     Merge // MergeSmallest if unset

	// KnobSize, from 0.6 to 1.4, gives all knobs one size, of which 1 is the usual.
	// Unset, each knob suits the length of its border, unless there are Figures, Text
	// or areas to KeepWhole. It also scales Organic lobes.
	KnobSize float64

	MinArea   float64 // of a piece, in mm²; a quarter of the average if unset
	MinWidth  float64 // of any neck, in mm; 2 if unset
	MaxAspect float64 // a piece's length over its width; 3 if unset

	Outline      Outline // a rectangle if unset
	CornerRadius float64 // of a rectangle, in mm

	// Figures each become one piece, as does each letter of Text, of which each string is a line. All count among the Pieces.
	Figures []Figure
	Text    []string
	// KeepWhole are areas, such as faces, that no cut enters.
	KeepWhole []Circle

	// Picture sets the proportions, shows in the preview and gives a print file.
	Picture image.Image
	// Crop makes the puzzle fill Size whatever the Picture's proportions, and leaves out the rest of the Picture.
	Crop bool
	// Zoom, from 1 to 20, enlarges the Picture beyond what covers the puzzle.
	Zoom float64
	// Pan is the point of the Picture to have in the middle, as far as its edges allow. It is
	// measured from the Picture's centre, in shares of its width and height: -0.5 to 0.5.
	Pan Point

	Seed uint64
}

const (
	defaultPieces    = 100
	defaultPitch     = 25.0 // mm: comfortable to hold
	defaultAspect    = 1.5
	defaultMinWidth  = 2.0
	defaultMaxAspect = 3.0
)

func (o Options) withDefaults() Options {
	o.Style, o.Merge = cmp.Or(o.Style, Voronoi), cmp.Or(o.Merge, MergeSmallest)
	o.MinWidth, o.MaxAspect = cmp.Or(o.MinWidth, defaultMinWidth), cmp.Or(o.MaxAspect, defaultMaxAspect)
	o.Zoom = cmp.Or(o.Zoom, 1)
	if o.inlaid() {
		o.KnobSize = cmp.Or(o.KnobSize, 1)
	}
	return o
}

// inlaid reports whether the cut must go round anything.
func (o Options) inlaid() bool { return len(o.Figures)+len(o.Text)+len(o.KeepWhole) > 0 }

// lobeRoom returns the side of a piece on which Organic lobes can branch, and 0 for other styles.
func (o Options) lobeRoom() float64 {
	if o.Style == Organic {
		return 14 * o.MinWidth
	}
	return 0
}

// proportions returns the width over the height, and whether the puzzle must keep to it.
func (o Options) proportions() (aspect float64, fixed bool) {
	switch {
	case o.Outline.ring != nil:
		size := geom.Bounds(o.Outline.ring).Size()
		return size.X / size.Y, true
	case o.Outline.round:
		return 1, true
	case o.Picture != nil:
		size := o.Picture.Bounds().Size()
		return float64(size.X) / float64(size.Y), !o.Crop
	case o.Columns > 0:
		return float64(o.Columns) / float64(o.Rows), false
	case o.Outline.ellipse:
		return 1, false
	}
	return defaultAspect, false
}

// extent returns the puzzle's true width and height.
func (o Options) extent() geom.Point {
	aspect, fixed := o.proportions()
	width, height := o.Size.Width, o.Size.Height
	if width == 0 {
		pitch := max(defaultPitch, 10*o.MinWidth, o.lobeRoom(), math.Sqrt(2*o.MinArea))
		area := float64(cmp.Or(o.Pieces, o.Columns*o.Rows, defaultPieces)) * pitch * pitch / o.Outline.coverage()
		width = math.Round(math.Sqrt(area * max(aspect, 1/aspect)))
	}
	if height == 0 {
		height, fixed = width, true
	}
	if fixed {
		width, height = min(width, height*aspect), min(height, width/aspect)
	}
	return shape.Round(geom.Pt(width, height))
}
