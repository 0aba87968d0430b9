// Package cut generates jigsaw puzzles and the files to cut or print them.
//
// [Generate] lays a puzzle out and checks it: it has exactly the pieces asked
// for, none is too small, too long or too thin, all are locked together, and no
// two are interchangeable. A request that cannot be met gives a [*LimitError].
// [Puzzle.Files] then draws it as SVG, DXF, PDF, PNG, STL or JSON.
//
// Lengths are millimetres from the top left corner, with y pointing down. The
// same options give the same puzzle, on any number of cores.
package cut

import (
	"image"
	"math"
	"slices"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/layout"
	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/silhouette"
	"puzzler/internal/geom"
)

// Point is a position in millimetres.
type Point struct{ X, Y float64 }

// Puzzle is a generated jigsaw. Its fields describe it; changing them does not change its files.
type Puzzle struct {
	Summary Summary
	// Columns and Rows count the cells of the grid that the layout started from.
	Columns, Rows int
	// Pieces are in reading order.
	Pieces []Piece

	// Drawn is the outline as its file drew it, in the puzzle's place, if it had to be smoothed. Otherwise it is nil.
	Drawn []Point
	// Shown is the part of the picture that covers the puzzle.
	Shown image.Rectangle

	graph    *graph.Graph
	outline  geom.Polygon
	picture  image.Image
	shown    image.Rectangle
	drawn    geom.Polygon
	summary  Summary
	minWidth float64
}

// Summary is a puzzle in figures.
type Summary struct {
	Size          Size    `json:"size"`
	Pieces        int     `json:"pieces"`
	Seed          uint64  `json:"seed"`
	Irregularity  float64 `json:"irregularity"` // less than was asked for, if the limits left no room
	SmallestPiece float64 `json:"smallest_piece_mm2"`
	ThinnestNeck  float64 `json:"thinnest_neck_mm"`
	CutLength     float64 `json:"cut_length_mm"` // with every shared line cut once
	// Figures counts the pieces that are figures or letters.
	Figures int `json:"figures,omitempty"`
	// SmoothedUnder is the width below which the outline's details were smoothed away, and SmoothedArea how much that added or took. Both are 0 if it is as drawn.
	SmoothedUnder float64 `json:"smoothed_under_mm,omitempty"`
	SmoothedArea  float64 `json:"smoothed_mm2,omitempty"`
}

// Piece is one piece, in its place.
type Piece struct {
	// Number counts from 1: piece n is Pieces[n-1].
	Number int
	// Row and Col, from 0, are the cell that the piece started from.
	Row, Col int
	// Outline runs clockwise. Its first point is not repeated at the end.
	Outline []Point
	// Corners are the indices in Outline at which one border ends and the next
	// begins, and those of the puzzle's own corners. A plain grid piece has four.
	Corners []int
	// Neighbours are the numbers of the pieces that share a border with this one, in rising order.
	Neighbours []int
	// Figure is the name of the figure, or the letter, whose shape the piece has. It is empty for other pieces.
	Figure string
}

func newPuzzle(l layout.Layout, region *shape.Region, o Options) *Puzzle {
	size := region.Box.Size()
	s := Summary{Size: Size{size.X, size.Y}, Pieces: len(l.Pieces), Seed: o.Seed, Irregularity: o.Irregularity, SmallestPiece: math.Inf(1), ThinnestNeck: thinnestNeck(l.Graph, size.Len())}
	pieces := make([]Piece, len(l.Pieces))
	var ring geom.Polygon
	for i, face := range l.Pieces {
		ring = l.RingInto(ring, face.Sides)
		s.SmallestPiece = min(s.SmallestPiece, face.Area)
		pieces[i] = Piece{Number: i + 1, Row: face.Row, Col: face.Col, Outline: points(ring), Corners: corners(l.Graph, face.Sides, ring), Neighbours: neighbours(l.Graph, i), Figure: face.Figure}
		if face.Figure != "" {
			s.Figures++
		}
	}
	for _, b := range l.Borders {
		s.CutLength += geom.Length(b.Path)
	}
	drawn := o.Outline.unsmoothed(size)
	if drawn != nil {
		s.SmoothedUnder, s.SmoothedArea = o.Outline.smoothedUnder, silhouette.Difference(drawn, region.Ring)
	}
	for _, figure := range []*float64{&s.SmoothedUnder, &s.SmoothedArea, &s.SmallestPiece, &s.ThinnestNeck, &s.CutLength} {
		*figure = math.Round(*figure*100) / 100
	}
	return &Puzzle{Summary: s, Columns: l.Cols, Rows: l.Rows, Pieces: pieces, Drawn: points(drawn), Shown: o.shown(size),
		graph: l.Graph, outline: region.Ring, picture: o.Picture, shown: o.shown(size), drawn: drawn, summary: s, minWidth: o.MinWidth}
}

func thinnestNeck(g *graph.Graph, limit float64) float64 {
	neck := limit
	for _, piece := range g.Pieces {
		neck = min(neck, piece.Neck)
	}
	if neck < limit {
		return neck
	}
	for _, piece := range g.Pieces {
		neck, _ = shape.Neck(g.Ring(piece.Sides), neck)
	}
	return neck
}

func points(path []geom.Point) []Point {
	if path == nil {
		return nil
	}
	out := make([]Point, len(path))
	for i, p := range path {
		out[i] = Point(p)
	}
	return out
}

func neighbours(g *graph.Graph, piece int) []int {
	numbers := g.Neighbours(piece)
	for i := range numbers {
		numbers[i]++
	}
	slices.Sort(numbers)
	return numbers
}

func corners(g *graph.Graph, sides []graph.Side, ring geom.Polygon) []int {
	const sharp = math.Pi / 6
	var found []int
	at := 0
	for i, s := range sides {
		b := &g.Borders[s.Border]
		for k := range len(b.Path) - 1 {
			junction := k == 0 && (b.Inner() || g.Borders[sides[(i+len(sides)-1)%len(sides)].Border].Inner())
			if junction || !b.Inner() && math.Abs(ring[at].Sub(ring.At(at-1)).AngleTo(ring.At(at+1).Sub(ring[at]))) > sharp {
				found = append(found, at)
			}
			at++
		}
	}
	return found
}
