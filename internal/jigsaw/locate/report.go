package locate

import (
	"fmt"
	"math"
	"strings"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/report"
)

// PieceJSON is an Answer as the command prints it and the app gets it.
type PieceJSON struct {
	X       float64      `json:"x"`
	Y       float64      `json:"y"`
	Sure    bool         `json:"sure"`
	Verdict Verdict      `json:"verdict"`
	Text    string       `json:"text"`
	Hint    string       `json:"hint"`
	Places  []PlaceJSON  `json:"places"`
	Region  [][2]float64 `json:"region,omitempty"`
	Outline [][2]float64 `json:"outline,omitempty"`
}

// PlaceJSON is a Place. In a solution, X and Y are those of the known piece in its scan.
type PlaceJSON struct {
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Angle  float64 `json:"angle"`
	Chance float64 `json:"chance"`
	*KnownJSON
	Outline [][2]float64 `json:"outline,omitempty"`
}

// KnownJSON is a recognised piece, as solution.json lists it.
type KnownJSON struct {
	Number     int         `json:"number"`
	File       string      `json:"file"`
	Page       int         `json:"page,omitempty"`
	Group      *int        `json:"group"`
	Row        *int        `json:"row"`
	Col        *int        `json:"col"`
	At         *[2]float64 `json:"at"`
	Neighbours []int       `json:"neighbours"`
	Flipped    bool        `json:"flipped"`
}

// JSON describes the answers, with their outlines if asked.
func (r *Result) JSON(outlines bool) []PieceJSON {
	var listed []report.Piece
	if solved, ok := r.in.(*Solved); ok {
		listed = report.Solution(solved.listed, 0).Pieces
	}
	pointsOf := func(g geom.Polygon, wanted bool) (points [][2]float64) {
		const tolerance = 0.005 // of its size
		if !wanted || len(g) == 0 {
			return nil
		}
		for _, p := range geom.Simplify(g, tolerance*math.Sqrt(math.Abs(g.Area()))) {
			points = append(points, report.FromCorner(p))
		}
		return points
	}
	pieces := []PieceJSON{}
	for _, a := range r.Answers {
		at := report.FromCorner(a.Centre)
		p := PieceJSON{at[0], at[1], a.Verdict == Sure, a.Verdict, r.Text(a), r.Hint(a), []PlaceJSON{}, pointsOf(a.Region, true), pointsOf(a.Outline, outlines)}
		for _, place := range a.Places {
			at := report.FromCorner(place.At)
			out := PlaceJSON{X: at[0], Y: at[1], Angle: place.Angle, Chance: math.Round(1000*place.Chance) / 1000, Outline: pointsOf(place.Outline, outlines)}
			if listed != nil {
				k := listed[place.Piece]
				out.X, out.Y, out.KnownJSON = k.X, k.Y, &KnownJSON{k.Number, k.File, k.Page, k.Group, k.Row, k.Col, k.At, k.Neighbours, place.Flipped}
			}
			p.Places = append(p.Places, out)
		}
		pieces = append(pieces, p)
	}
	return pieces
}

// Text says in words where a piece goes.
func (r *Result) Text(a Answer) string {
	switch a.Verdict {
	case NotFound:
		text, _ := r.in.missing()
		return text
	case Plain:
		return "too plain to place; it is like the " + r.in.part(a.Region.Centroid())
	case Sure:
		return r.in.describe(a.Places[0]) + "; " + turnText(a.Places[0].Angle)
	case Likely, Unsure:
	}
	var others []string
	for _, place := range a.Places[1:] {
		others = append(others, fmt.Sprintf("; or %s (%.0f%%)", r.in.describe(place), max(100*place.Chance, 1)))
	}
	best := a.Places[0]
	return fmt.Sprintf("perhaps %s (%.0f%%); %s%s", r.in.describe(best), min(100*best.Chance, 99), turnText(best.Angle), strings.Join(others, ""))
}

// Advice says what to try when nothing was found.
func (r *Result) Advice() string {
	_, advice := r.in.missing()
	return advice
}

// Hint says only which part of the picture a piece goes in.
func (r *Result) Hint(a Answer) string {
	switch a.Verdict {
	case Sure:
		return "in the " + r.in.part(a.Places[0].At)
	case Likely, Unsure:
		return "perhaps in the " + r.in.part(a.Places[0].At)
	case Plain, NotFound:
	}
	return r.Text(a)
}

func turnText(degrees float64) string {
	const slight = 8 // degrees
	switch {
	case degrees < slight || degrees > 360-slight:
		return "no need to turn it"
	case degrees > 180:
		return fmt.Sprintf("turn it %.0f° anticlockwise", 360-degrees)
	}
	return fmt.Sprintf("turn it %.0f° clockwise", degrees)
}

func (b *Box) part(at geom.Point) string {
	return report.PartOf(at, pointOf(b.img.Bounds().Size())) + " of the picture"
}

func (b *Box) describe(p Place) string {
	return fmt.Sprintf("%s, at x %.0f, y %.0f", b.part(p.At), p.At.X, p.At.Y)
}

func (b *Box) missing() (piece, advice string) {
	return "not found on the picture", "no piece is on this box picture; check that they are of this puzzle and face up, and that the picture is sharp"
}

func (s *Solved) part(at geom.Point) string {
	return report.PartOf(at, pointOf(s.picture.Size)) + " of the puzzle"
}

// describe counts rows and columns as the build sheet does.
func (s *Solved) describe(p Place) string {
	name, place := report.Name(s.drawn.Puzzle, p.Piece), s.drawn.Placements[p.Piece]
	if place.Group < 0 {
		return name + ", which the solution has no place for"
	}
	if s.drawn.Gridded {
		col := place.Col
		if s.view.Mirror {
			col = s.drawn.Groups[place.Group].Cols - 1 - col
		}
		name += fmt.Sprintf(", row %d, column %d", place.Row+1, col+1)
	}
	if len(s.drawn.Groups) > 1 {
		name += fmt.Sprintf(" of group %d", place.Group+1)
	}
	if p.Flipped != s.view.Mirror {
		name += " (it lies the other way up)"
	}
	name += ", beside " + report.Name(s.drawn.Puzzle, s.drawn.Neighbours(p.Piece)...)
	if !place.Sure {
		name += ", though the solution is not sure of that"
	}
	return name
}

func (s *Solved) missing() (piece, advice string) {
	return "not one of this puzzle's pieces", "no piece is one of this puzzle's; check that they are of this puzzle, and stand out clearly from what they lie on"
}
