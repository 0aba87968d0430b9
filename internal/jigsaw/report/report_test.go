package report_test

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func TestAFreeSolutionHasPlacesAndNeighboursButNoCells(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4, Clumps: 0.3}, nil)
	s, err := solve.Solve(t.Context(), box.Puzzle, solve.Options{})
	if err != nil {
		t.Fatal(err)
	}
	document := report.Solution(s, 0)
	for i, p := range document.Pieces {
		if p.Row != nil || p.Col != nil || p.At == nil || len(p.Neighbours) == 0 || p.Clump != (i >= len(s.Pieces)-s.Clumps()) {
			t.Errorf("piece %d: %+v, and clump is %v", p.Number, *p.Place, p.Clump)
		}
	}
	var table strings.Builder
	if err := report.WriteCSV(&table, document); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(strings.NewReader(table.String())).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	cell := func(column string) string { return rows[1][slices.Index(rows[0], column)] }
	if cell("row") != "" || cell("at_x") == "" || len(strings.Fields(cell("neighbours"))) != len(document.Pieces[0].Neighbours) {
		t.Errorf("%v\n%v", rows[0], rows[1])
	}
	if found := report.Found(s.Puzzle); !strings.Contains(found, "clump") || len(document.Warnings) > 0 {
		t.Errorf("%s %v", found, document.Warnings)
	}
	for _, side := range report.Sides(s, 0, 3) {
		if best := side.Candidates[0]; best.Placed && !slices.Contains(document.Pieces[0].Neighbours, best.Number) {
			t.Errorf("%+v is placed, and yet no neighbour", best)
		}
	}
}
