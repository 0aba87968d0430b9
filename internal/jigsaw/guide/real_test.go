package guide_test

import (
	"path"
	"path/filepath"
	"testing"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

func sitAtRealSet(t *testing.T, name string) person {
	t.Helper()
	folder := testkit.Data(t, filepath.FromSlash(name))
	var pages []*puzzle.Scan
	for _, file := range must(picture.List(filepath.Join(folder, "scans"))) {
		scan, _, err := puzzle.Extract(t.Context(), must(picture.Load(file)), puzzle.ScanOptions{})
		if err != nil {
			t.Fatal(err)
		}
		scan.Source.File = filepath.Base(file)
		pages = append(pages, scan)
	}
	plan := must(solve.Solve(t.Context(), must(puzzle.Collect(t.Context(), pages, puzzle.Numbering{})), solve.Options{}))
	var found []score.Piece
	for i, p := range plan.Pieces {
		found = append(found, score.Piece{Number: i, File: plan.Source(i).File, X: p.Centre.X, Y: p.Centre.Y})
	}
	return person{t, guide.New(plan, nil), score.Identify(found, must(score.ReadTruth(folder)))}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestRealSets(t *testing.T) {
	for _, set := range []struct {
		name            string
		joins, mostNoes int // as docs/performance.md has them
	}{
		{"jigsaw/horse-300-back", 299, 0},
		{"jigsaw/white-1000-masks", 999, 0},
		{"jigsaw/donkey-54-photo", 53, 0},
		{"jigsaw/toy-story-33-back-partial", 30, 0},
		{"jigsaw-free/cathedral-111", 110, 0},
		{"jigsaw/bliss-14-unsolved", 0, 78}, // 14 of 2,000 pieces, which a person here never sees fit
	} {
		t.Run(path.Base(set.name), func(t *testing.T) {
			if set.joins > 100 {
				testkit.Long(t)
			}
			p := sitAtRealSet(t, set.name)
			noes := len(p.answer(all, p.truthfully)) - set.joins
			t.Logf("%d joins, %d noes", set.joins, noes)
			p.wantJoins(set.joins)
			if noes > set.mostNoes {
				t.Errorf("%d noes", noes)
			}
		})
	}
}
