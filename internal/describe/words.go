package describe

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/jigsaw"
)

// Source returns the file that the workspace read a page from.
func Source(page *jigsaw.Page) puzzle.Source { return inner.Of(page).Source }

// Warnings says what is wrong with the scans, and what to try.
func Warnings(z *jigsaw.Puzzle) []string {
	texts := []string{}
	for _, problem := range z.Problems {
		texts = append(texts, problem.Text)
	}
	return texts
}

// Pixel returns the column and row of the pixel that a point is in.
func Pixel(at jigsaw.Point) (x, y float64) {
	p := geom.Point(at).FromCentre()
	return math.RoundToEven(p.X), math.RoundToEven(p.Y)
}

// Where says in words where a piece lies in its scan.
func Where(z *jigsaw.Puzzle, index int) string {
	p := z.Pieces[index]
	x, y := Pixel(p.Center)
	part := report.PartOf(geom.Point(p.Center).FromCentre(), inner.Of(z.Pages[p.Page]).Frame.Size)
	text := fmt.Sprintf("%s, %s (x %.0f, y %.0f)", Source(z.Pages[p.Page]), part, x, y)
	if p.TurnedOver {
		text += "; turn it over from left to right first"
	}
	return text
}

// Rows returns each group's pieces row by row. Only a grid has empty cells: other cuts have rows of any length.
func Rows(s *jigsaw.Solution) [][][]int {
	groups := s.Grids()
	if s.Cut() == jigsaw.GridCut {
		return groups
	}
	for _, rows := range groups {
		for n := range rows {
			rows[n] = slices.DeleteFunc(rows[n], func(piece int) bool { return piece < 0 })
		}
	}
	return groups
}

// Grids returns each group's numbers in rows and columns. An unsure one has a question mark.
func Grids(s *jigsaw.Solution, mirror bool) (texts []string) {
	for _, grid := range Rows(s) {
		texts = append(texts, Grid(grid, mirror, func(i int) string {
			if s.Pieces[i].Sure {
				return fmt.Sprintf("%d ", s.Pieces[i].Number)
			}
			return fmt.Sprintf("%d?", s.Pieces[i].Number)
		}))
	}
	return texts
}

// Grid returns a label for each piece of a group, in rows and columns. An empty cell has a dot.
func Grid(grid [][]int, mirror bool, label func(piece int) string) string {
	width := 0
	for _, i := range slices.Concat(grid...) {
		if i >= 0 {
			width = max(width, len([]rune(label(i))))
		}
	}
	var text strings.Builder
	for _, row := range grid {
		cells := make([]string, len(row))
		for col, i := range row {
			cell := ". "
			if i >= 0 {
				cell = label(i)
			}
			cells[col] = fmt.Sprintf(" %*s", width, cell)
		}
		if mirror {
			slices.Reverse(cells)
		}
		text.WriteString(strings.TrimRight(strings.Join(cells, ""), " ") + "\n")
	}
	return text.String()
}
