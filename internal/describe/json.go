// Package describe turns the values of the public jigsaw package into JSON, CSV and text, for both front ends.
package describe

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/jigsaw"
)

const format = 1

// Document is the content of solution.json and, without the placement, of pieces.json.
type Document struct {
	Format   int      `json:"format"`
	Status   string   `json:"status,omitempty"`
	Pieces   []Piece  `json:"pieces"`
	Groups   []Group  `json:"groups,omitempty"`
	Turn     int      `json:"turn,omitempty"` // degrees clockwise by which the picture and the build sheet are turned
	Warnings []string `json:"warnings"`
}

// Position says which piece is meant, and where it lies.
type Position struct {
	Number int     `json:"number"`
	File   string  `json:"file"`
	Page   int     `json:"page,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

// Piece describes one piece.
type Piece struct {
	Position
	*Place
	Role    string       `json:"kind"` // corner, border, inner, clump or irregular
	Corners [][2]float64 `json:"corners"`
	Quality float64      `json:"corners_quality"` // 0 for a rectangle
	Sides   [4]string    `json:"sides"`           // clockwise from the first corner
	Faults  []string     `json:"faults,omitempty"`
	Outline [][2]float64 `json:"outline,omitempty"`

	Clump    bool           `json:"clump,omitempty"`     // it is several pieces, already joined
	FreeForm bool           `json:"free_form,omitempty"` // it is a clump or of an irregular cut, so its corners and sides mean nothing
	Gaps     [][][2]float64 `json:"gaps,omitempty"`      // the outlines of a clump's holes

	Also       []Sighting `json:"also,omitempty"`
	TurnedOver bool       `json:"turned_over,omitempty"` // it lies the other way up, and is described as if turned over from left to right
}

// Sighting is a further place where a piece was seen.
type Sighting struct {
	File      string  `json:"file"`
	Page      int     `json:"page,omitempty"`
	X         float64 `json:"x"`
	Y         float64 `json:"y"`
	OtherFace bool    `json:"other_face,omitempty"`
	Doubtful  bool    `json:"doubtful,omitempty"` // it may as well be the other face of a twin
}

// Place says where a piece goes. Group and at are null if it is unplaced, and row and column too unless it is in a grid.
type Place struct {
	Group *int    `json:"group"`
	Row   *int    `json:"row"`
	Col   *int    `json:"col"`
	Angle float64 `json:"angle"`
	Sure  bool    `json:"sure"`
	Twin  *int    `json:"twin,omitempty"` // number of a piece that is interchangeable with it

	At         *[2]float64 `json:"at"` // its centroid within its group, in typical pieces
	Neighbours []int       `json:"neighbours"`
	Shown      *Shown      `json:"-"` // for the CSV and the app: the JSON is the same from either face
}

// Shown is a piece's place as a person sees it in the picture and on the build sheet: counted from 1, and after any turn or mirroring.
type Shown struct {
	Group int     `json:"group"`
	Row   *int    `json:"row"`
	Col   *int    `json:"col"`
	Angle float64 `json:"angle"` // degrees clockwise, after any turning over from left to right
}

// Group describes one group. Unless it is a grid, it has no rows or columns, and its holes have only a place.
type Group struct {
	Pieces int    `json:"pieces"`
	Rows   int    `json:"rows,omitempty"`
	Cols   int    `json:"cols,omitempty"`
	Holes  []Cell `json:"holes"`
}

// Cell is a place in a group.
type Cell struct {
	Row *int       `json:"row"`
	Col *int       `json:"col"`
	At  [2]float64 `json:"at"`
}

func tenth(v float64) float64 { return math.Round(10*v) / 10 }

func thousandth(v float64) float64 { return math.Round(1000*v) / 1000 }

// Pair returns a point of a picture to a tenth of a pixel.
func Pair(p jigsaw.Point) [2]float64 { return [2]float64{tenth(p.X), tenth(p.Y)} }

// simplified returns an outline with only the points that keep it within a tolerance, in pixels.
func simplified(outline []jigsaw.Point, tolerance float64) (pairs [][2]float64) {
	for _, p := range geom.Simplify(polygonOf(outline), tolerance) {
		pairs = append(pairs, Pair(jigsaw.Point(p)))
	}
	return pairs
}

func polygonOf(points []jigsaw.Point) geom.Polygon {
	polygon := make(geom.Polygon, len(points))
	for i, p := range points {
		polygon[i] = geom.Point(p)
	}
	return polygon
}

// PositionOf returns the position of a piece.
func PositionOf(z *jigsaw.Puzzle, index int) Position {
	p := z.Pieces[index]
	source := Source(z.Pages[p.Page])
	return Position{p.Number, source.File, source.Page, tenth(p.Center.X), tenth(p.Center.Y)}
}

func documentOf(z *jigsaw.Puzzle) Document {
	d := Document{Format: format, Pieces: make([]Piece, len(z.Pieces)), Warnings: Warnings(z)}
	for i, p := range z.Pieces {
		shape := inner.Of(z).Pieces[i]
		out := Piece{
			Position: PositionOf(z, i), Role: shape.Role(), Quality: tenth(shape.Corners.Skew()), Faults: p.Faults,
			Clump: p.Clump, FreeForm: p.Clump || shape.FreeForm, TurnedOver: p.TurnedOver,
		}
		for k, corner := range p.Corners {
			out.Corners, out.Sides[k] = append(out.Corners, Pair(corner)), shape.Kind(k).String()
		}
		for _, s := range p.Also {
			source := Source(z.Pages[s.Page])
			out.Also = append(out.Also, Sighting{source.File, source.Page, tenth(s.Center.X), tenth(s.Center.Y), s.OtherFace, s.Doubtful})
		}
		d.Pieces[i] = out
	}
	return d
}

// Pieces describes the pieces, with their outlines.
func Pieces(z *jigsaw.Puzzle) Document {
	const share = 0.002 // of a piece's size, by which its outline may be off
	d := documentOf(z)
	for i, p := range z.Pieces {
		tolerance := share * inner.Of(z).Pieces[i].Unit
		d.Pieces[i].Outline = simplified(p.Outline, tolerance)
		for _, gap := range p.Gaps {
			d.Pieces[i].Gaps = append(d.Pieces[i].Gaps, simplified(gap, tolerance))
		}
	}
	return d
}

func placeOf(s *jigsaw.Solution, index int) *Place {
	p := s.Pieces[index]
	place := &Place{Angle: p.Angle, Sure: p.Sure, Neighbours: []int{}}
	if p.Group >= 0 {
		cell := cellOf(s, p.Row, p.Col, p.At)
		place.Group, place.Row, place.Col, place.At = new(p.Group), cell.Row, cell.Col, &cell.At
	}
	for _, other := range p.Neighbours {
		place.Neighbours = append(place.Neighbours, s.Pieces[other].Number)
	}
	if p.Twin >= 0 {
		place.Twin = new(s.Pieces[p.Twin].Number)
	}
	return place
}

func cellOf(s *jigsaw.Solution, row, col int, at jigsaw.Point) Cell {
	cell := Cell{At: [2]float64{thousandth(at.X), thousandth(at.Y)}}
	if s.Cut() == jigsaw.GridCut {
		cell.Row, cell.Col = &row, &col
	}
	return cell
}

// Solution describes a solution.
func Solution(s *jigsaw.Solution) Document {
	d := documentOf(s.Puzzle())
	d.Status = "partial"
	if s.Solved() {
		d.Status = "solved"
	}
	for i := range s.Pieces {
		d.Pieces[i].Place = placeOf(s, i)
	}
	for _, g := range s.Groups {
		group := Group{Pieces: len(g.Pieces), Holes: []Cell{}}
		if s.Cut() == jigsaw.GridCut {
			group.Rows, group.Cols = g.Rows, g.Cols
		}
		for _, hole := range g.Holes {
			group.Holes = append(group.Holes, cellOf(s, hole.Row, hole.Col, hole.At))
		}
		d.Groups = append(d.Groups, group)
	}
	return d
}

// AsShown adds to a solution's document where the drawn solution has each placed piece.
func (d Document) AsShown(drawn *jigsaw.Solution, mirror bool, turn int) Document {
	d.Turn = turn
	for i, p := range drawn.Pieces {
		if p.Group < 0 {
			continue
		}
		if mirror {
			p.Col, p.Angle = drawn.Groups[p.Group].Cols-1-p.Col, layout.Clockwise(geom.Radians(-p.Angle))
		}
		cell := cellOf(drawn, p.Row+1, p.Col+1, p.At)
		d.Pieces[i].Shown = &Shown{p.Group + 1, cell.Row, cell.Col, p.Angle}
	}
	return d
}

// Side lists the candidates for one side of a piece.
type Side struct {
	Side       int         `json:"side"`   // counted clockwise: in a grid 0 to 3, from the top as scanned
	Facing     string      `json:"facing"` // the same in a word
	Kind       string      `json:"kind"`
	At         [2]float64  `json:"at"` // its middle, in the scan
	Candidates []Candidate `json:"candidates"`
}

// Candidate is one possible mate.
type Candidate struct {
	Position
	Where  string  `json:"where"`
	Side   int     `json:"side"`
	Angle  float64 `json:"angle"`  // turns it to fit the asked piece as that lies in its scan
	Chance float64 `json:"chance"` // that it is the mate, from this seam alone
	Placed bool    `json:"placed"` // the solution has it here
}

// Sides describes the edges of a piece.
func Sides(z *jigsaw.Puzzle, edges []jigsaw.Edge) []Side {
	facings := [8]string{"top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"}
	sides := []Side{}
	for k, edge := range edges {
		candidates := []Candidate{}
		for _, c := range edge.Candidates {
			candidates = append(candidates, Candidate{PositionOf(z, c.Mate.Piece), Where(z, c.Mate.Piece), c.Edge, c.Angle, thousandth(c.Chance), c.Placed})
		}
		sides = append(sides, Side{k, facings[eighths(edge.Facing)], edge.Kind, Pair(edge.Path[len(edge.Path)/2]), candidates})
	}
	return sides
}
