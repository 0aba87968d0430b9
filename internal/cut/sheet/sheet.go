// Package sheet arranges a puzzle for a machine: which lines go on which sheet, where, and in what order.
package sheet

import (
	"context"
	"fmt"
	"math"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
	"puzzler/internal/parallel"
)

// Layer is a kind of line. Layers are worked in this order, so that nothing moves before it is finished.
type Layer int

// The layers.
const (
	Engrave Layer = iota
	Cut
	Outline
	Layers // how many there are
)

func (l Layer) String() string { return [Layers]string{"engrave", "cut", "outline"}[l] }

// Stroke is a line drawn without lifting the pen. A closed one ends on its first point.
type Stroke = []geom.Point

// Sheet is one piece of material.
type Sheet struct {
	Size    geom.Point
	Strokes [Layers][]Stroke
	Pieces  []Piece
	// Covers is the part of the assembled puzzle that the pieces come from.
	Covers geom.Box
}

// CutLength returns the length of all that is cut through.
func (s Sheet) CutLength() (length float64) {
	for _, stroke := range slices.Concat(s.Strokes[Cut], s.Strokes[Outline]) {
		length += geom.Length(stroke)
	}
	return length
}

// Edge returns the lines round the sheet's pieces, as they lie in the assembled puzzle.
func (s Sheet) Edge(g *graph.Graph) []Stroke {
	members := make([]int, len(s.Pieces))
	for i, piece := range s.Pieces {
		members[i] = piece.Index
	}
	_, outer := shared(g, members, shift(geom.Point{}))
	return outer
}

// Middle returns a point well inside the most central of the sheet's pieces, in the assembled puzzle.
func (s Sheet) Middle() geom.Point {
	centres := make([]geom.Point, len(s.Pieces))
	for i, piece := range s.Pieces {
		centres[i] = geom.Bounds(piece.outline(piece.Index)).Centre()
	}
	central := s.Pieces[newIndex(centres).Nearest(geom.Mean(centres), func(int) bool { return true })]
	middle, _ := shape.Roomiest(central.outline(central.Index))
	return middle
}

// Piece is a piece where it lies on a sheet.
type Piece struct {
	Index int
	Place geom.Homography // from the assembled puzzle to the sheet

	outline func(index int) geom.Polygon // in the assembled puzzle
}

// Ring returns the piece's outline on the sheet, clockwise. It is made on demand, since most formats need only the strokes.
func (p Piece) Ring() geom.Polygon { return shape.Tidy(p.outline(p.Index).Map(p.Place.Apply)) }

// Options says how to arrange a puzzle.
type Options struct {
	Separate bool
	Offset   float64 // mm by which each side of a separate piece moves outward
	Mirror   bool
	Numbers  bool
	Marks    bool       // registration marks, for shared lines
	Bed      geom.Point // zero for no limit
}

// BedError says that some piece is larger than the bed.
type BedError struct{ Needed geom.Point }

func (e *BedError) Error() string {
	return fmt.Sprintf("the largest pieces need %.0fx%.0f mm", e.Needed.X, e.Needed.Y)
}

// Arrange lays out a puzzle of the given size.
func Arrange(g *graph.Graph, size geom.Point, o Options) ([]Sheet, error) {
	outline, err := outlines(g, o.Offset)
	if err != nil {
		return nil, err
	}
	face := o.face()
	sheets, err := o.arrange(g, outline, face, size)
	// The bed may hold more with the puzzle turned a quarter.
	if o.Bed != (geom.Point{}) && len(sheets) != 1 && !o.Separate {
		turned, turnedErr := o.arrange(g, outline, face.Then(quarterTurn), size)
		if turnedErr == nil && (err != nil || len(turned) < len(sheets)) {
			sheets, err = turned, nil
		}
	}
	for i := range sheets {
		if o.Numbers {
			sheets[i].Strokes[Engrave] = append(sheets[i].Strokes[Engrave], numbers(sheets[i].Pieces)...)
		}
	}
	return sheets, err
}

// face returns the map that turns the puzzle face down, if that is asked for.
func (o Options) face() geom.Homography {
	face := shift(geom.Point{})
	if o.Mirror {
		face[0] = -1
	}
	return face
}

// outlines returns a function that gives each piece's outline, offset by a distance.
func outlines(g *graph.Graph, offset float64) (func(int) geom.Polygon, error) {
	plain := func(i int) geom.Polygon { return g.Ring(g.Pieces[i].Sides) }
	if offset == 0 {
		return plain, nil
	}
	rings := make([]geom.Polygon, len(g.Pieces))
	err := parallel.For(context.Background(), len(rings), func(i int) { rings[i], _ = shape.Offset(plain(i), offset) })
	if i := slices.IndexFunc(rings, func(ring geom.Polygon) bool { return ring == nil }); i >= 0 {
		return nil, fmt.Errorf("piece %d does not keep its shape when offset by %g mm", i+1, offset)
	}
	return func(i int) geom.Polygon { return rings[i] }, err
}

func (o Options) arrange(g *graph.Graph, outline func(int) geom.Polygon, face geom.Homography, size geom.Point) ([]Sheet, error) {
	boxes := make([]geom.Box, len(g.Pieces))
	var needed geom.Point
	for i := range boxes {
		var box geom.Box
		if o.Offset == 0 {
			box = boxOf(g, i)
		} else {
			box = shape.Bounds(outline(i))
		}
		boxes[i] = geom.Bounds([]geom.Point{face.Apply(box.Min), face.Apply(box.Max)})
		needed = geom.Pt(max(needed.X, boxes[i].Size().X), max(needed.Y, boxes[i].Size().Y))
	}
	bed := o.Bed
	if bed == (geom.Point{}) {
		bed = geom.Pt(math.Inf(1), math.Inf(1))
	}
	var margins geom.Point
	if o.Marks {
		margins = geom.Pt(2*Margin, 2*Margin)
	}
	needed = needed.Add(margins)
	if needed.X > bed.X || needed.Y > bed.Y {
		return nil, &BedError{geom.Pt(math.Ceil(needed.X), math.Ceil(needed.Y))}
	}
	if o.Separate {
		return spread(outline, boxes, face, bed, size.X/size.Y), nil
	}
	var sheets []Sheet
	for _, members := range split(boxes, bed.Sub(margins)) {
		box := boxes[members[0]]
		for _, i := range members {
			box = box.Union(boxes[i])
		}
		covers := geom.Bounds([]geom.Point{face.Inverse().Apply(box.Min), face.Inverse().Apply(box.Max)})
		if o.Marks {
			box = box.Grow(Margin)
		}
		place := face.Then(shift(box.Min.Mul(-1)))
		s := Sheet{Size: shape.Round(box.Size()), Covers: covers}
		for _, i := range members {
			s.Pieces = append(s.Pieces, Piece{i, place, outline})
		}
		s.Strokes[Cut], s.Strokes[Outline] = shared(g, members, place)
		if o.Marks {
			for _, mark := range Marks(covers) {
				s.Strokes[Engrave] = append(s.Strokes[Engrave], moved(mark, place))
			}
		}
		sheets = append(sheets, s)
	}
	return sheets, nil
}

func boxOf(g *graph.Graph, piece int) geom.Box {
	sides := g.Pieces[piece].Sides
	box := shape.Bounds(g.Borders[sides[0].Border].Path)
	for _, s := range sides[1:] {
		box = box.Union(shape.Bounds(g.Borders[s.Border].Path))
	}
	return box
}

var quarterTurn = geom.Homography{0, -1, 0, 1, 0, 0, 0, 0, 1}

func shift(by geom.Point) geom.Homography { return geom.Scaling(1, by) }

func moved(path []geom.Point, place geom.Homography) Stroke {
	return shape.RoundPath(geom.Polygon(path).Map(place.Apply))
}

// Margin is the room round a puzzle, in mm, that holds the bleed and the registration marks.
const Margin = 12

// Marks returns a cross off the top left and the bottom right corner of a puzzle, or of a part of it.
func Marks(part geom.Box) []Stroke {
	const away, arm = 7.5, 3
	var strokes []Stroke
	for _, c := range []geom.Point{part.Grow(away).Min, part.Grow(away).Max} {
		strokes = append(strokes, Stroke{geom.Pt(c.X-arm, c.Y), geom.Pt(c.X+arm, c.Y)}, Stroke{geom.Pt(c.X, c.Y-arm), geom.Pt(c.X, c.Y+arm)})
	}
	return strokes
}
