package sudoku_test

import (
	"image"
	"math"
	"strings"
	"testing"

	"puzzler/sudoku"
)

func TestAnUnknownKindIsRefused(t *testing.T) {
	if _, err := sudoku.Read(t.Context(), image.NewGray(image.Rect(0, 0, 9, 9)), sudoku.Options{Kind: "killler"}); err == nil || !strings.Contains(err.Error(), "not a kind") {
		t.Error(err)
	}
}

// Results are plain data, which a caller may have changed or decoded from anywhere.
func TestBadResultsGiveNoHintAndNoPanic(t *testing.T) {
	grid, _ := sudoku.Parse(puzzle)
	good := sudoku.Puzzle{Grid: grid}.Check()
	for name, spoil := range map[string]func(*sudoku.Reading){
		"no digit":         func(r *sudoku.Reading) { r.Solution[2] = 200 },
		"negative size":    func(r *sudoku.Reading) { r.Rules.Size = -3 },
		"huge size":        func(r *sudoku.Reading) { r.Rules.Size = math.MaxInt/2 + 2 },
		"too small a size": func(r *sudoku.Reading) { r.Rules.Size = 4 },
		"too few regions":  func(r *sudoku.Reading) { r.Rules.Regions = "abc" },
		"a broken solution": func(r *sudoku.Reading) {
			r.Solution[2], r.Mistakes, r.Crossings[0][0].X = 5, []int{-1, 900}, math.NaN()
		},
	} {
		r := good
		spoil(&r)
		if _, ok := r.Hint(); ok || r.Path() != nil || r.StepsTo(2) != nil {
			t.Errorf("%s: there is a hint", name)
		}
		_, _, _, _ = r.Remaining(), r.Corners(), r.Rules.Format(r.Grid), r.Rules.Kind()
		sudoku.Draw(image.NewGray(image.Rect(0, 0, 9, 9)), []sudoku.Reading{r.Correct(80, 9), r}, sudoku.DrawOptions{Hint: true})
	}
	for _, cell := range []int{-1, 81, 900} {
		if _, ok := good.HintFrom([]sudoku.Step{{Technique: "wrong-entry", Place: []sudoku.Mark{{Cell: cell, Digit: 1}}}}); ok || len(good.StepsTo(cell)) > 0 {
			t.Errorf("there is a hint for cell %d", cell)
		}
	}
	if hint, _ := good.HintFrom([]sudoku.Step{{Text: "Because.", Place: []sudoku.Mark{{Cell: 2, Digit: 4}}}}); hint.Reason != "Because." {
		t.Errorf("from a caller's own step: %+v", hint)
	}
}
