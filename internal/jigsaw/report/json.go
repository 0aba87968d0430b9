package report

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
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
	Role    string        `json:"kind"` // corner, border, inner, clump or irregular
	Corners [][2]float64  `json:"corners"`
	Quality float64       `json:"corners_quality"` // 0 for a rectangle
	Sides   [4]string     `json:"sides"`           // clockwise from the first corner
	Faults  []puzzle.Kind `json:"faults,omitempty"`
	Outline [][2]float64  `json:"outline,omitempty"`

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

// FromCorner converts a point, whose pixel centres are whole numbers, to pixels from the picture's top left corner.
func FromCorner(p geom.Point) [2]float64 {
	p = p.FromCorner()
	return [2]float64{tenth(p.X), tenth(p.Y)}
}

// Points is FromCorner for many points.
func Points(points []geom.Point) [][2]float64 {
	out := make([][2]float64, len(points))
	for i, p := range points {
		out[i] = FromCorner(p)
	}
	return out
}

// Locate returns the position of a piece.
func Locate(z *puzzle.Puzzle, index int) Position {
	source, at := z.Source(index), FromCorner(z.Pieces[index].Centre)
	return Position{z.Number(index), source.File, source.Page, at[0], at[1]}
}

func describe(z *puzzle.Puzzle, skewLimit float64) Document {
	r := Document{Format: format, Pieces: make([]Piece, len(z.Pieces)), Warnings: Warnings(z, skewLimit)}
	for i, p := range z.Pieces {
		r.Pieces[i] = Piece{Position: Locate(z, i), Role: p.Role(), Corners: Points(p.Corners.Points()), Quality: tenth(p.Corners.Skew()), Faults: z.Faults(i, skewLimit)}
		r.Pieces[i].Clump, r.Pieces[i].FreeForm, r.Pieces[i].TurnedOver = p.Clump, p.Clump || p.FreeForm, z.IsTurnedOver(i)
		for k := range 4 {
			r.Pieces[i].Sides[k] = p.Kind(k).String()
		}
	}
	for scan, sightings := range z.Sightings {
		source := z.Scans[scan].Source
		for _, s := range sightings {
			if scan != z.Pieces[s.Piece].Scan {
				p, at := &r.Pieces[s.Piece], FromCorner(s.Seen.Centre)
				p.Also = append(p.Also, Sighting{source.File, source.Page, at[0], at[1], s.OtherFace != p.TurnedOver, s.Doubtful})
			}
		}
	}
	return r
}

// Pieces describes the pieces, with their outlines.
func Pieces(z *puzzle.Puzzle, skewLimit float64) Document {
	const tolerance = 0.002 // sizes
	r := describe(z, skewLimit)
	for i, p := range z.Pieces {
		r.Pieces[i].Outline = Points(geom.Simplify(p.Outline, tolerance*p.Unit))
		for _, hole := range p.Holes {
			r.Pieces[i].Gaps = append(r.Pieces[i].Gaps, Points(geom.Simplify(hole.Outline, tolerance*p.Unit)))
		}
	}
	return r
}

// Solution describes a solution.
func Solution(s *solve.Solution, skewLimit float64) Document {
	r := describe(s.Puzzle, skewLimit)
	r.Status = "partial"
	if s.Solved() {
		r.Status = "solved"
	}
	for i, p := range s.Placements {
		place := &Place{Angle: p.Angle, Sure: p.Sure, Neighbours: []int{}}
		if p.Group >= 0 {
			place.Group, place.At = &p.Group, &[2]float64{thousandth(p.At.X), thousandth(p.At.Y)}
		}
		if p.Group >= 0 && s.Gridded {
			place.Row, place.Col = &p.Row, &p.Col
		}
		for _, other := range s.Neighbours(i) {
			place.Neighbours = append(place.Neighbours, s.Number(other))
		}
		if p.Twin >= 0 {
			place.Twin = new(s.Number(p.Twin))
		}
		r.Pieces[i].Place = place
	}
	for _, g := range s.Groups {
		group := Group{Pieces: len(g.Pieces), Holes: []Cell{}}
		if s.Gridded {
			group.Rows, group.Cols = g.Rows, g.Cols
		}
		for _, hole := range g.Holes {
			cell := Cell{At: [2]float64{thousandth(hole.At.X), thousandth(hole.At.Y)}}
			if s.Gridded {
				cell.Row, cell.Col = &hole.Row, &hole.Col
			}
			group.Holes = append(group.Holes, cell)
		}
		r.Groups = append(r.Groups, group)
	}
	return r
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

	Join layout.Join `json:"-"`
}

// Sides returns the likeliest mates for each side of a piece, best first.
func Sides(s *solve.Solution, index, most int) []Side {
	facings := [8]string{"top", "top right", "right", "bottom right", "bottom", "bottom left", "left", "top left"}
	sides := []Side{}
	for k, side := range s.Sides(index, most) {
		candidates := []Candidate{}
		for _, c := range side.Candidates {
			other := c.B.Piece
			candidates = append(candidates, Candidate{
				Locate(s.Puzzle, other), Where(s.Puzzle, other), s.Pieces[other].SideAt(c.B.At), c.Angle, thousandth(c.Chance), c.Placed, c.Join,
			})
		}
		sides = append(sides, Side{k, facings[int(math.Round(side.Facing/(math.Pi/4)))&7], side.Kind.String(), FromCorner(side.Path[len(side.Path)/2]), candidates})
	}
	return sides
}
