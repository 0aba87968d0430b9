package report

import (
	"fmt"
	"strings"

	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/solve"
)

// Summary says in a few lines how far the puzzle is solved, and what is in doubt.
func Summary(s *solve.Solution) string {
	if s.Gridded && !s.Solved() && piece.Irregular(s.Pieces) {
		return progress(s) + "These pieces are not cut in rows and columns; leave out --cut grid.\n"
	}
	return progress(s)
}

func progress(s *solve.Solution) string {
	var text strings.Builder
	loose := s.Select(func(p layout.Placement) bool { return p.Group < 0 })
	switch {
	case s.Solved():
		shape := ""
		if s.Gridded {
			shape = fmt.Sprintf(" in %s and %s", Count(s.Groups[0].Rows, "row"), Count(s.Groups[0].Cols, "column"))
		}
		fmt.Fprintf(&text, "Solved: %s%s, all sure.\n", Count(len(s.Groups[0].Pieces), "piece"), shape)
		if strays := s.Select(func(p layout.Placement) bool { return p.Group != 0 }); len(strays) > 0 {
			return text.String() + fmt.Sprintf("Left over, and so not of this puzzle: %s.\n", Name(s.Puzzle, strays...))
		}
	case len(s.Pieces) == 1:
		return "Not solved: there is only one piece.\n"
	case len(s.Groups) == 0:
		fmt.Fprintf(&text, "Not solved: no two of the %s clearly fit together.\n", Count(len(s.Pieces), "piece"))
		return text.String()
	case s.Sure() == len(s.Pieces):
		fmt.Fprintf(&text, "Assembled: %s in %s, all sure.\n", Count(len(s.Pieces), "piece"), Count(len(s.Groups), "separate group"))
		text.WriteString("If these are the leftovers of a half-done puzzle, each group fills one gap.\n")
	default:
		fmt.Fprintf(&text, "Partly solved: %d of %d pieces placed in %s, %d sure.\n", len(s.Pieces)-len(loose), len(s.Pieces), Count(len(s.Groups), "group"), s.Sure())
	}
	holes := 0
	for _, g := range s.Groups {
		holes += len(g.Holes)
	}
	switch {
	case holes > 0 && !s.Missing():
		fmt.Fprintf(&text, "Not filled: %s, marked in the picture.\n", Count(holes, "place"))
	case holes > 0:
		fmt.Fprintf(&text, "Missing: %s, marked in the picture.\n", Count(holes, "piece"))
	}
	for _, line := range []struct {
		label  string
		pieces []int
	}{
		{"Twins, interchangeable with another piece of the same shape", s.Select(func(p layout.Placement) bool { return p.Twin >= 0 })},
		{"Not sure", s.Select(func(p layout.Placement) bool { return p.Group >= 0 && !p.Sure && p.Twin < 0 })},
		{"Not placed", loose},
	} {
		if len(line.pieces) > 0 {
			fmt.Fprintf(&text, "%s: %s.\n", line.label, Name(s.Puzzle, line.pieces...))
		}
	}
	return text.String()
}
