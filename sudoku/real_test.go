package sudoku_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/testkit"
	train "puzzler/internal/train/digits"
	"puzzler/sudoku"
)

type tally struct{ grids, right, silent, flagged int }

// add scores the reading that is nearest to the true grid.
func (s *tally) add(t *testing.T, name string, readings []sudoku.Reading, want sudoku.Grid) {
	t.Helper()
	s.grids++
	if len(readings) == 0 {
		t.Logf("%s: not found", name)
		return
	}
	wrong := func(r sudoku.Reading) (cells []int) {
		for cell, digit := range r.Grid {
			if digit != want[cell] {
				cells = append(cells, cell)
			}
		}
		return cells
	}
	best := slices.MinFunc(readings, func(a, b sudoku.Reading) int { return len(wrong(a)) - len(wrong(b)) })
	if len(best.Doubtful) > 0 {
		s.flagged++
	}
	if len(wrong(best)) == 0 {
		s.right++
		return
	}
	t.Logf("%s: wrong %v, doubtful %v", name, wrong(best), best.Doubtful)
	if slices.ContainsFunc(wrong(best), func(cell int) bool { return !slices.Contains(best.Doubtful, cell) }) {
		s.silent++
	}
}

func readFile(t *testing.T, path string) []sudoku.Reading {
	t.Helper()
	img, err := picture.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	readings, _ := sudoku.Read(t.Context(), img, sudoku.Options{}) // not found counts as a miss
	return readings
}

// TestRealPictures scores the pictures that the model was not trained on.
func TestRealPictures(t *testing.T) {
	var all tally
	for _, set := range []struct {
		folder, prefix string
		least          float64
	}{{"photos", "image", 0.97}, {"photos", "mixed", 0.9}, {"handwritten", "", 0.9}, {"wild", "", 25.0 / 28}, {"missed", "", 1}} {
		labels, err := train.LoadLabels(testkit.Data(t, "sudoku", set.folder))
		if err != nil {
			t.Fatal(err)
		}
		var score tally
		for _, label := range labels {
			if name := filepath.Base(label.Path); label.Split != "train" && strings.HasPrefix(name, set.prefix) {
				score.add(t, name, readFile(t, label.Path), label.Grid)
			}
		}
		t.Logf("%s/%s*: %+v", set.folder, set.prefix, score)
		if score.grids == 0 || float64(score.right)/float64(score.grids) < set.least {
			t.Errorf("%s/%s*: too few grids are right", set.folder, set.prefix)
		}
		all = tally{all.grids + score.grids, all.right + score.right, all.silent + score.silent, all.flagged + score.flagged}
	}
	t.Logf("all: %+v", all)
	if 100*all.silent > all.grids || 5*all.flagged > all.grids {
		t.Error("too many silent misreadings, or too many doubts")
	}
}

func TestRealMistakes(t *testing.T) {
	for name, want := range map[string][]int{"wild/app-dark-mistakes.png": {3, 17}, "wild/app-wrong-entry.png": {67}, "missed/shaded-givens.png": {1}} {
		readings := readFile(t, testkit.Data(t, "sudoku", name))
		if len(readings) != 1 {
			t.Fatalf("%s: %d readings", name, len(readings))
		}
		if r := readings[0]; r.Status != sudoku.Unsolvable || !slices.Equal(r.Mistakes, want) || !r.HasSolution() {
			t.Errorf("%s: %+v", name, r.Result)
		}
	}
}

func loadList(tb testing.TB, name string) (grids []sudoku.Grid) {
	tb.Helper()
	file, err := os.Open(testkit.Data(tb, "sudoku", "lists", name))
	if err != nil {
		tb.Fatal(err)
	}
	defer file.Close()
	for grid, err := range sudoku.ParseAll(file) {
		if err != nil {
			tb.Fatal(err)
		}
		grids = append(grids, grid)
	}
	return grids
}

func TestPublicLists(t *testing.T) {
	for name, want := range map[string]sudoku.Status{
		"17clue.txt": sudoku.Solved, "top1465.txt": sudoku.Solved, "hardest11plus.txt": sudoku.Solved,
		"hardest1106.txt": sudoku.Solved, "multisolution.txt": sudoku.Ambiguous,
	} {
		for _, grid := range loadList(t, name) {
			r := sudoku.Solve(grid)
			keeps := overlay(r.Solution.String(), grid.String()) == r.Solution.String()
			complete := !slices.Contains(r.Solution[:], 0) && sudoku.Solve(r.Solution).Status == sudoku.Solved
			if r.Status != want || !keeps || complete != (want == sudoku.Solved) {
				t.Fatalf("%s: %+v", name, r)
			}
		}
	}
}
