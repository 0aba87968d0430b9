package describe_test

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"puzzler/cut"
	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
	"puzzler/jigsaw"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// solved solves a simulated puzzle from its true outlines.
func solved(t *testing.T, o scans.Options) *jigsaw.Solution {
	t.Helper()
	var pages []*jigsaw.Page
	for i, scan := range jigsawtest.New(t, o, nil).Scans {
		pages = append(pages, &jigsaw.Page{})
		inner.Set(pages[i], *scan)
	}
	return must(jigsaw.Solve(t.Context(), pages, jigsaw.Options{}))
}

func TestAFreeSolutionHasPlacesAndNeighboursButNoCells(t *testing.T) {
	s := solved(t, scans.Options{Rows: 3, Cols: 4, Clumps: 0.3})
	document := describe.Solution(s)
	for i, p := range document.Pieces {
		if p.Row != nil || p.Col != nil || p.At == nil || len(p.Neighbours) == 0 || p.Clump != (i >= len(s.Pieces)-inner.Of(s).Clumps()) {
			t.Errorf("piece %d: %+v, and clump is %v", p.Number, *p.Place, p.Clump)
		}
	}
	var table strings.Builder
	if err := describe.WriteCSV(&table, document); err != nil {
		t.Fatal(err)
	}
	rows := must(csv.NewReader(strings.NewReader(table.String())).ReadAll())
	cell := func(column string) string { return rows[1][slices.Index(rows[0], column)] }
	if cell("row") != "" || cell("at_x") == "" || len(strings.Fields(cell("neighbours"))) != len(document.Pieces[0].Neighbours) {
		t.Errorf("%v\n%v", rows[0], rows[1])
	}
	if found := s.Puzzle().Summary(); !strings.Contains(found, "clump") || len(document.Warnings) > 0 {
		t.Errorf("%s %v", found, document.Warnings)
	}
}

func TestAnIrregularCutIsListedWithNoEmptyCells(t *testing.T) {
	s := solved(t, scans.Options{Rows: 4, Cols: 5, Style: cut.Voronoi})
	if !slices.Contains(slices.Concat(s.Grids()[0]...), -1) {
		t.Fatal("its rows are all of one length")
	}
	if text := describe.Grids(s, false)[0]; len(strings.Fields(text)) != len(s.Pieces) {
		t.Error(text)
	}
}

func TestAPlacedCandidatesSideLeadsBack(t *testing.T) {
	for _, style := range []cut.Style{cut.Grid, cut.Voronoi} {
		s, placed := solved(t, scans.Options{Rows: 3, Cols: 4, Style: style}), 0
		sides := func(piece int) []describe.Side {
			return describe.Sides(s.Puzzle(), must(s.Edges(t.Context(), piece, 3)))
		}
		for i, p := range s.Pieces {
			for _, side := range sides(i) {
				for _, c := range slices.DeleteFunc(side.Candidates, func(c describe.Candidate) bool { return !c.Placed }) {
					placed++
					back := sides(c.Number - 1)[c.Side].Candidates
					if !slices.ContainsFunc(back, func(b describe.Candidate) bool { return b.Placed && b.Number == p.Number }) {
						t.Errorf("%s: side %d of piece %d does not lead back to %d", style, c.Side, c.Number, p.Number)
					}
				}
			}
		}
		if placed < 2*17 {
			t.Errorf("%s: %d candidates are placed", style, placed)
		}
	}
}

func TestAGridHasDotsAndMirrors(t *testing.T) {
	grid, label := [][]int{{9, 10}, {-1, 3}}, func(i int) string { return fmt.Sprintf("%d ", i) }
	if got := describe.Grid(grid, false, label); got != "  9  10\n  .   3\n" {
		t.Errorf("%q", got)
	}
	if got := describe.Grid(grid, true, label); got != " 10   9\n  3   .\n" {
		t.Errorf("mirrored: %q", got)
	}
}
