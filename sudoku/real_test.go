package sudoku_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/picture"
	"puzzler/internal/render"
	"puzzler/internal/simulate/pages"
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
	testkit.Long(t)
	for _, set := range []struct {
		folder, prefix string
		published      tally
	}{
		{"photos", "image", tally{grids: 29, right: 29}},
		{"photos", "mixed", tally{grids: 13, right: 13, flagged: 8}},
		{"handwritten", "", tally{grids: 10, right: 9, flagged: 1}},
		{"wild", "", tally{grids: 28, right: 27, flagged: 3}},
		{"missed", "", tally{grids: 4, right: 4}},
	} {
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
		if want := set.published; score.grids != want.grids || score.right < want.right || score.silent > 0 || score.flagged > want.flagged {
			t.Errorf("%s/%s*: worse than %+v", set.folder, set.prefix, want)
		}
	}
}

// TestNothingBesideARealPuzzleIsASudoku reads pages with answer keys, keypads and large digits at
// several sizes, since whether those pass for a sudoku of some kind hangs on fine detail.
func TestNothingBesideARealPuzzleIsASudoku(t *testing.T) {
	for _, name := range []string{
		"photos/image1078.jpg", "handwritten/02_24_iphone_14_1.jpg", "handwritten/03_01_iphone_14_1.jpg", "handwritten/03_02_honor_view_10_1.jpg",
		"handwritten/03_07_honor_view_10_1.jpg", "wild/app-pencilmarks.png", "wild/news-full-crumpled.jpg",
	} {
		img, err := picture.Load(testkit.Data(t, "sudoku", name))
		if err != nil {
			t.Fatal(err)
		}
		for _, percent := range []int{100, 87, 72} {
			size := img.Bounds().Size()
			readings, _ := sudoku.Read(t.Context(), render.Fit(img, max(size.X, size.Y)*percent/100), sudoku.Options{AllKinds: true})
			if len(readings) != 1 || readings[0].Status != sudoku.Solved || readings[0].Rules != (sudoku.Rules{}) {
				t.Errorf("%s at %d%%: %d readings, or another kind", name, percent, len(readings))
			}
		}
	}
}

// TestNoSmallDigitIsLostInSilence turns a screenshot with no border, which puts the mesh out near its corners.
func TestNoSmallDigitIsLostInSilence(t *testing.T) {
	labels, err := train.LoadLabels(testkit.Data(t, "sudoku", "missed"))
	if err != nil {
		t.Fatal(err)
	}
	label := labels[slices.IndexFunc(labels, func(l train.Label) bool { return filepath.Base(l.Path) == "small-digits.png" })]
	img, err := picture.Load(label.Path)
	if err != nil {
		t.Fatal(err)
	}
	var score tally
	for _, turn := range []float64{-2, -1.5, 0, 1.5, 2} {
		photo := pages.Scene{Figure: img, Width: 1300, Height: 950, Turn: turn}.Photograph()
		readings, _ := sudoku.Read(t.Context(), photo, sudoku.Options{})
		score.add(t, fmt.Sprint(turn, " degrees"), readings, label.Grid)
	}
	if score.silent > 0 || score.right < 4 {
		t.Errorf("%+v", score)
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
