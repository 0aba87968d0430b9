package sudoku

import (
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/sudoku/digits"
	"puzzler/internal/sudoku/locate"
)

// seeing returns the observation of a printed grid with one handwritten digit, which has these odds.
func seeing(printed Grid, cell int, odds [10]float32) observation {
	s := observation{page: &digits.Page{Mesh: locate.NewMesh(9, func(r, c int) geom.Point { return geom.Pt(float64(c), float64(r)) })}}
	for _, digit := range printed {
		var guess digits.Guess
		guess.Digit[digit] = 1
		s.page.Guesses, s.page.Cells = append(s.page.Guesses, guess), append(s.page.Cells, raster.Uniform(digits.Side, digits.Side, 255))
	}
	s.page.Guesses[cell], s.entered[cell] = digits.Guess{Digit: odds, Written: 1}, 1
	return s
}

func TestARejectedDigitIsDoubtfulIfItsRightValueIsASecondReading(t *testing.T) {
	const cell, right, wrong, other = 1, 6, 9, 3
	printed, _ := Parse(pages.ExamplePrinted)
	for name, c := range map[string]struct {
		odds     [10]float32
		doubtful []int
	}{
		"the runner-up":   {[10]float32{wrong: 0.9999, right: 2e-5, other: 1e-5}, []int{cell}},
		"a likely third":  {[10]float32{wrong: 0.995, other: 0.004, right: 0.001}, []int{cell}},
		"nothing like it": {[10]float32{wrong: 0.9999, other: 9e-5, right: 1e-7}, nil},
	} {
		r, _ := seeing(printed, cell, c.odds).interpret(Rules{})
		if !slices.Equal(r.Mistakes, []int{cell}) || r.Solution[cell] != right || !slices.Equal(r.Doubtful, c.doubtful) {
			t.Errorf("%s: mistakes %v, doubtful %v", name, r.Mistakes, r.Doubtful)
		}
	}
}
