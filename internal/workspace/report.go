package workspace

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/match"
	"puzzler/internal/jigsaw/puzzle"
)

const reportFormat = 1

// Report is the content of solution.json and, without the placement, of pieces.json.
type Report struct {
	Format   int           `json:"format"`
	Status   string        `json:"status,omitempty"`
	Pieces   []PieceReport `json:"pieces"`
	Groups   []GroupReport `json:"groups,omitempty"`
	Warnings []string      `json:"warnings"`
}

// Position says which piece is meant, and where it lies.
type Position struct {
	Number int     `json:"number"`
	File   string  `json:"file"`
	Page   int     `json:"page,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

// PieceReport describes one piece.
type PieceReport struct {
	Position
	*PlaceReport
	Corners [][2]float64 `json:"corners"`
	Quality float64      `json:"corners_quality"` // 0 for a rectangle
	Sides   [4]string    `json:"sides"`           // clockwise from the first corner
	Faults  []string     `json:"faults,omitempty"`
	Outline [][2]float64 `json:"outline,omitempty"`
}

// PlaceReport says where a piece goes. Group, row and column are null if it is unplaced.
type PlaceReport struct {
	Group *int    `json:"group"`
	Row   *int    `json:"row"`
	Col   *int    `json:"col"`
	Angle float64 `json:"angle"`
	Sure  bool    `json:"sure"`
	Twin  *int    `json:"twin,omitempty"` // number of a piece that is interchangeable with it
}

// GroupReport describes one group.
type GroupReport struct {
	Pieces int    `json:"pieces"`
	Rows   int    `json:"rows"`
	Cols   int    `json:"cols"`
	Holes  []Cell `json:"holes"`
}

// Cell is a place in a group.
type Cell struct {
	Row int `json:"row"`
	Col int `json:"col"`
}

func tenth(v float64) float64 { return math.Round(10*v) / 10 }

// fromCorner converts a point, whose pixel centres are whole numbers, to pixels from the picture's top left corner.
func fromCorner(p geom.Point) [2]float64 { return [2]float64{tenth(p.X + 0.5), tenth(p.Y + 0.5)} }

func pointsOf(points []geom.Point) [][2]float64 {
	out := make([][2]float64, len(points))
	for i, p := range points {
		out[i] = fromCorner(p)
	}
	return out
}

// Locate returns the position of a piece.
func Locate(z *puzzle.Puzzle, index int) Position {
	source, at := z.Source(index), fromCorner(z.Pieces[index].Centre)
	return Position{z.Number(index), source.File, source.Page, at[0], at[1]}
}

func (w *Workspace) report(z *puzzle.Puzzle) Report {
	r := Report{Format: reportFormat, Pieces: make([]PieceReport, len(z.Pieces)), Warnings: []string{}}
	for i, p := range z.Pieces {
		r.Pieces[i] = PieceReport{Position: Locate(z, i), Corners: pointsOf(p.Corners.Points()), Quality: tenth(p.Corners.Skew()), Faults: z.Faults(i, w.opts.SkewLimit)}
		for k := range 4 {
			r.Pieces[i].Sides[k] = p.Kind(k).String()
		}
	}
	for _, warning := range z.Warnings(w.opts.SkewLimit) {
		r.Warnings = append(r.Warnings, warning.Text)
	}
	return r
}

// PiecesReport describes the pieces of the last Scan, with their outlines.
func (w *Workspace) PiecesReport() Report {
	const tolerance = 0.002 // sizes
	r := w.report(w.puzzle)
	for i, p := range w.puzzle.Pieces {
		r.Pieces[i].Outline = pointsOf(geom.Simplify(p.Outline, tolerance*p.Size))
	}
	return r
}

// SolutionReport describes a solution.
func (w *Workspace) SolutionReport(s *puzzle.Solution) Report {
	r := w.report(s.Puzzle)
	if r.Status = "partial"; s.Solved() {
		r.Status = "solved"
	}
	for i, p := range s.Placements {
		place := &PlaceReport{Angle: p.Angle, Sure: p.Sure}
		if p.Group >= 0 {
			place.Group, place.Row, place.Col = &p.Group, &p.Row, &p.Col
		}
		if p.Twin >= 0 {
			place.Twin = new(s.Number(p.Twin))
		}
		r.Pieces[i].PlaceReport = place
	}
	for _, g := range s.Groups {
		group := GroupReport{len(g.Pieces), g.Rows, g.Cols, []Cell{}}
		for _, hole := range g.Holes {
			group.Holes = append(group.Holes, Cell{hole.Y, hole.X})
		}
		r.Groups = append(r.Groups, group)
	}
	return r
}

// SideReport lists the candidates for one side of a piece.
type SideReport struct {
	Side       int               `json:"side"`   // 0 to 3, clockwise from the top as scanned
	Facing     string            `json:"facing"` // the same in a word
	Kind       string            `json:"kind"`
	Candidates []CandidateReport `json:"candidates"`
}

// CandidateReport is one possible mate.
type CandidateReport struct {
	Position
	Where  string  `json:"where"`
	Side   int     `json:"side"`
	Angle  float64 `json:"angle"`  // turns it to fit the asked piece as that lies in its scan
	Chance float64 `json:"chance"` // that it is the mate, from this seam alone
	Placed bool    `json:"placed"` // the solution has it here
}

// Candidates returns the likeliest mates for each side of a piece, best first.
func Candidates(s *puzzle.Solution, index, most int) [4]SideReport {
	var sides [4]SideReport
	for k := range sides {
		side := match.SideOf(index, k)
		sides[k] = SideReport{k, [4]string{"top", "right", "bottom", "left"}[k], s.Pieces[index].Kind(k).String(), []CandidateReport{}}
		placed, isPlaced := s.Board.Across(side)
		for _, c := range s.Ranked(side, most) {
			other := c.Side.Piece()
			sides[k].Candidates = append(sides[k].Candidates, CandidateReport{
				Locate(s.Puzzle, other), s.Where(other), c.Side.Index(),
				puzzle.Clockwise(s.Table.Pose(side, c.Side).Angle()), math.Round(1000*c.Chance) / 1000, isPlaced && placed == c.Side,
			})
		}
	}
	return sides
}
