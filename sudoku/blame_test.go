package sudoku_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/simulate/pages"
	"puzzler/internal/testkit"
	"puzzler/sudoku"
)

// keyWrongEntries plays right and wrong digits into a reading, and wants just the wrong ones blamed after each.
func keyWrongEntries(t *testing.T, start sudoku.Reading, games int, random *rand.Rand) {
	t.Helper()
	for range games {
		r, wrong, moves := start, []int(nil), 0
		for _, cell := range random.Perm(81) {
			if start.Grid[cell] != 0 || moves == 6 {
				continue
			}
			digit := start.Solution[cell]
			if moves%3 == 0 {
				digit = (digit+uint8(random.IntN(8)))%9 + 1
				wrong = slices.Sorted(slices.Values(append(wrong, cell)))
			}
			r, moves = r.Correct(cell, digit), moves+1
			if !slices.Equal(r.Mistakes, wrong) || r.Suspects != nil || r.Solution != start.Solution {
				t.Fatalf("want %v blamed: %+v", wrong, r.Result)
			}
		}
	}
}

func TestAWrongEntryIsBlamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	keyWrongEntries(t, mustRead(t, pages.Example(), overlay(pages.ExamplePrinted, pages.ExampleWritten))[0], 100, random)
	for range 10 {
		grid, _ := sudoku.Parse(puzzleUnder(t, sudoku.Rules{}, 0, random))
		keyWrongEntries(t, sudoku.Puzzle{Grid: grid}.Check(), 20, random)
	}
}

func TestAWrongEntryIsBlamedInRealPhotos(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, path := range []string{"photos/image17.jpg", "photos/image1.jpg", "handwritten/02_24_iphone_14_1.jpg", "wild/app-highlights.png"} {
		readings := readFile(t, testkit.Data(t, "sudoku", path))
		if len(readings) != 1 {
			t.Fatalf("%s: %d readings", path, len(readings))
		}
		keyWrongEntries(t, readings[0], 100, random)
	}
}

func TestAMendedReadingIsTrustedLikePrint(t *testing.T) {
	grid, _ := sudoku.Parse(puzzle)
	r := sudoku.Puzzle{Grid: grid}.Check()
	r.Grid[0], r.Doubtful = 1, []int{0}
	r = r.Under(r.Rules).Correct(0, 5)
	if r.Status != sudoku.Solved || r.Entered[0] != 0 {
		t.Errorf("%+v, entered %v", r.Result, r.Entered[0])
	}
}

func checkText(t *testing.T, text string) sudoku.Reading {
	t.Helper()
	for p, err := range sudoku.ParsePuzzles(strings.NewReader(text)) {
		if err == nil {
			return p.Check()
		}
	}
	t.Fatalf("no puzzle in %s", text)
	return sudoku.Reading{}
}

func TestTwoExplanationsOfferNoSolution(t *testing.T) {
	grid, _ := sudoku.Parse(puzzle)
	ties := 0
	for cell, digit := range sudoku.Solve(grid).Solution {
		if grid[cell] != 0 || cell > 16 && !testkit.IsLong() {
			continue
		}
		spoiled := grid
		spoiled[cell] = digit%9 + 1
		r := sudoku.Puzzle{Grid: spoiled}.Check()
		_, hinted := r.Hint()
		if r.Suspects != nil {
			ties++
			if r.HasSolution() || hinted || !slices.Contains(r.Suspects, cell) {
				t.Errorf("cell %d: %+v", cell, r.Result)
			}
		} else if !slices.Equal(r.Mistakes, []int{cell}) || !hinted {
			t.Errorf("cell %d: %+v", cell, r.Result)
		}
		// Text that marks the entry leaves no doubt.
		if r := checkText(t, spoiled.String()[:cell]+"+"+spoiled.String()[cell:]); !slices.Equal(r.Mistakes, []int{cell}) || !r.HasSolution() {
			t.Errorf("cell %d, marked: %+v", cell, r.Result)
		}
	}
	if ties == 0 {
		t.Error("no grid had two explanations")
	}
}

func TestHintsStartFromTheCandidates(t *testing.T) {
	if steps := checkText(t, ":0000:x:"+puzzle+":214::").StepsTo(3); len(steps) != 1 || steps[0].Technique != "naked-single" {
		t.Errorf("with 2 ruled out of r1c4: %+v", steps)
	}
	steps := checkText(t, ":0000:x:"+puzzle+":413::").NextSteps()
	if steps[0].Technique != "lost-candidate" || !slices.Equal(steps[0].Cells, []int{2}) {
		t.Errorf("with its own digit ruled out of r1c3: %+v", steps)
	}
}
