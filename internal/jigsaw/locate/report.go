package locate

import (
	"fmt"
	"strings"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/report"
)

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
	name, place := report.Name(s.solution.Puzzle, p.Piece), s.solution.Placements[p.Piece]
	if place.Group < 0 {
		return name + ", which the solution has no place for"
	}
	if s.solution.Gridded {
		col := place.Col
		if s.view.Mirror {
			col = s.solution.Groups[place.Group].Cols - 1 - col
		}
		name += fmt.Sprintf(", row %d, column %d", place.Row+1, col+1)
	}
	if len(s.solution.Groups) > 1 {
		name += fmt.Sprintf(" of group %d", place.Group+1)
	}
	if p.Flipped != s.view.Mirror {
		name += " (it lies the other way up)"
	}
	name += ", beside " + report.Name(s.solution.Puzzle, s.solution.Neighbours(p.Piece)...)
	if !place.Sure {
		name += ", though the solution is not sure of that"
	}
	return name
}

func (s *Solved) missing() (piece, advice string) {
	return "not one of this puzzle's pieces", "no piece is one of this puzzle's; check that they are of this puzzle, and stand out clearly from what they lie on"
}
