package sudoku_test

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/sudoku/rules"
	"puzzler/internal/sudoku/solver"
	"puzzler/internal/testkit"
	"puzzler/sudoku"
)

const (
	irregular9 = "111222333111222333114222353144666355444666555447666585477999885777999888777999888"
	irregular6 = "111222112223144333444533455566556666"
)

// puzzleUnder returns a random puzzle with one solution, and no fewer than so many digits.
func puzzleUnder(t *testing.T, r sudoku.Rules, digits int, random *rand.Rand) string {
	t.Helper()
	compiled, err := rules.New(r.Side(), r.Regions, r.Diagonals)
	if err != nil {
		t.Fatal(err)
	}
	var g rules.Grid
	for i, digit := range random.Perm(r.Side()) {
		g[i] = uint8(digit + 1)
	}
	g, count := solver.SolveUnder(compiled, &g)
	if count == 0 {
		t.Fatalf("no solution under %+v", r)
	}
	left := r.Side() * r.Side()
	for _, cell := range random.Perm(left) {
		fewer := g
		fewer[cell] = 0
		if _, count := solver.SolveUnder(compiled, &fewer); count == 1 && left > digits {
			g, left = fewer, left-1
		}
	}
	return r.Format(g)
}

type kindCase struct {
	figure pages.Figure
	want   sudoku.Rules
}

func solvedKinds(t *testing.T, random *rand.Rand) map[string]kindCase {
	t.Helper()
	falling, rising := rules.Diagonals(9)
	cases := map[string]kindCase{
		"4x4":                {want: sudoku.Rules{Size: 4}},
		"6x6":                {want: sudoku.Rules{Size: 6}},
		"6x6, tall boxes":    {want: sudoku.Rules{Size: 6, Regions: rules.Boxes(6, true)}},
		"6x6, dark tiles":    {pages.Figure{Tiles: true, Dark: true}, sudoku.Rules{Size: 6}},
		"6x6, regions":       {want: sudoku.Rules{Size: 6, Regions: irregular6}},
		"8x8":                {want: sudoku.Rules{Size: 8}},
		"regions":            {want: sudoku.Rules{Regions: irregular9}},
		"regions, dark":      {pages.Figure{Dark: true}, sudoku.Rules{Regions: irregular9}},
		"regions, by colour": {pages.Figure{Coloured: true, EvenLines: true}, sudoku.Rules{Regions: irregular9}},
		"diagonals, shaded":  {pages.Figure{Shaded: slices.Collect(falling.Or(rising).All())}, sudoku.Rules{Diagonals: true}},
		"diagonals, drawn":   {pages.Figure{Struck: true}, sudoku.Rules{Diagonals: true}},
		"coloured boxes":     {figure: pages.Figure{Coloured: true}},
		"small digits":       {figure: pages.Figure{DigitHeight: 0.2}},
		"rounded tiles":      {figure: pages.Figure{Tiles: true, EvenLines: true}},
	}
	for _, name := range slices.Sorted(maps.Keys(cases)) {
		c := cases[name]
		size := c.want.Side()
		c.figure.Size, c.figure.Regions, c.figure.Cells = size, c.want.Regions, puzzleUnder(t, c.want, size*size/3, random)
		if c.want.Regions == "" {
			c.figure.Regions = rules.Boxes(size, false)
		}
		cases[name] = c
	}
	return cases
}

// largeFigure scatters symbols over boxes of some height and width, leaving out the cells that absent names.
func largeFigure(size, high, wide int, symbols string, absent func(row, column int) bool, random *rand.Rand) pages.Figure {
	cells, regions := make([]byte, size*size), make([]byte, size*size)
	for i := range cells {
		cells[i], regions[i] = '.', byte(i/size/high*size+i%size/wide)
		if absent != nil && absent(i/size, i%size) {
			cells[i] = ' '
		} else if random.IntN(3) == 0 {
			cells[i] = symbols[random.IntN(len(symbols))]
		}
	}
	return pages.Figure{Size: size, Cells: string(cells), Regions: string(regions)}
}

func unsupportedKinds(t *testing.T, random *rand.Rand) map[string]kindCase {
	t.Helper()
	cages, windows := make([]byte, 81), []int{}
	for cell := range cages {
		cages[cell] = byte(cell)
		if cell%9 > 0 && random.IntN(5) < 2 {
			cages[cell] = cages[cell-1]
		} else if cell >= 9 && random.IntN(5) < 2 {
			cages[cell] = cages[cell-9]
		}
		if cell/9%4 != 0 && cell%9%4 != 0 {
			windows = append(windows, cell)
		}
	}
	boxes, empty, sparse := rules.Boxes(9, false), strings.Repeat(".", 81), strings.Repeat(".", 27)+puzzle[27:]
	notches := func(row, column int) bool {
		return row/3 == 3 && (column < 6 || column >= 15) || column/3 == 3 && (row < 6 || row >= 15)
	}
	as := func(kind sudoku.Kind) sudoku.Rules { return sudoku.Rules{Unsupported: kind} }
	return map[string]kindCase{
		"killer":                    {pages.Figure{Size: 9, Cells: empty, Regions: boxes, Cages: string(cages)}, as(sudoku.Killer)},
		"killer, half done":         {pages.Figure{Size: 9, Cells: puzzle, Regions: boxes, Cages: string(cages), DigitHeight: 0.42}, as(sudoku.Killer)},
		"killer, tinted":            {pages.Figure{Size: 9, Cells: empty, Regions: boxes, Cages: string(cages), PlainCages: true}, as(sudoku.Killer)},
		"four shaded windows":       {pages.Figure{Size: 9, Cells: sparse, Regions: boxes, Shaded: windows}, as(sudoku.Other)},
		"outlined windows":          {pages.Figure{Size: 9, Cells: sparse, Regions: boxes, Outlined: windows}, as(sudoku.Other)},
		"killer, tiny sums":         {pages.Figure{Size: 9, Cells: empty, Regions: boxes, Cages: string(cages), TightCages: true}, as(sudoku.Killer)},
		"killer, tinted, half done": {pages.Figure{Size: 9, Cells: puzzle, Regions: boxes, Cages: string(cages), PlainCages: true, DigitHeight: 0.42}, as(sudoku.Killer)},
		"10x10":                     {largeFigure(10, 2, 5, "0123456789", nil, random), as(sudoku.Large)},
		"12x12":                     {largeFigure(12, 3, 4, "123456789ABC", nil, random), as(sudoku.Large)},
		"16x16":                     {largeFigure(16, 4, 4, "123456789ABCDEFG", nil, random), as(sudoku.Large)},
		"samurai":                   {largeFigure(21, 3, 3, "123456789", notches, random), as(sudoku.Samurai)},
	}
}

// misread says what is wrong with the reading of a picture, and whether a wrong answer was given as sure.
func (c kindCase) misread(t *testing.T, img image.Image) (fault string, misled bool) {
	t.Helper()
	readings, _ := sudoku.Read(t.Context(), img, sudoku.Options{AllKinds: true}) // not found is a fault like another
	for _, r := range readings {
		if r.Rules != c.want || r.Status != sudoku.Unsupported && (r.Status != sudoku.Solved || r.Rules.Format(r.Grid) != c.figure.Cells) {
			fault = fmt.Sprintf("%s %+v %s, doubtful %v", r.Status, r.Rules, r.Rules.Format(r.Grid), r.Doubtful)
			// Digits that have one solution by the classic rules have no other under more.
			sound := c.want.Unsupported != "" && r.Status == sudoku.Solved && r.Grid.String() == c.figure.Cells
			misled = misled || !sound && (r.HasSolution() || r.Mistakes != nil) && (r.Rules != c.want || len(r.Doubtful) == 0)
		}
	}
	if len(readings) != 1 {
		fault += fmt.Sprintf(" %d readings", len(readings))
	}
	return fault, misled
}

func allKinds(t *testing.T, seed uint64) map[string]kindCase {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	cases := solvedKinds(t, random)
	maps.Copy(cases, unsupportedKinds(t, random))
	return cases
}

func TestReadsEachKindOnAScreen(t *testing.T) {
	for name, c := range allKinds(t, 0) {
		if fault, _ := c.misread(t, c.figure.Draw()); fault != "" {
			t.Errorf("%s: %s", name, fault)
		}
	}
}

func TestReadsEachKindInPhotos(t *testing.T) {
	testkit.Long(t)
	var count, right int
	for seed := range uint64(3) {
		cases, random := allKinds(t, 1+seed), rand.New(rand.NewPCG(seed, 2))
		for _, name := range slices.Sorted(maps.Keys(cases)) {
			scene := pages.Scene{
				Figure: cases[name].figure.Draw(), Width: 1000, Height: 1000, Seed: random.Uint64(), Varied: seed > 0, Shadow: seed == 2,
				Turn: 90*float64(random.IntN(4)) + 30*(random.Float64()-0.5), Tilt: 0.15 * random.Float64(), Curve: 0.12 * random.Float64(), Distance: 0.15,
			}
			photo := scene.Photograph()
			fault, misled := cases[name].misread(t, photo)
			count++
			switch {
			case fault == "":
				right++
			case misled:
				t.Errorf("%s, seed %d: %s", name, seed, fault)
			default:
				t.Logf("%s, seed %d: %s", name, seed, fault)
			}
		}
	}
	t.Logf("%d of %d right", right, count)
	if right < 72 {
		t.Error("too few are right")
	}
}

func TestOnlyNineByNineIsReadUnlessAsked(t *testing.T) {
	cases := allKinds(t, 0)
	for _, name := range []string{"6x6", "killer"} {
		if _, err := sudoku.Read(t.Context(), cases[name].figure.Draw(), sudoku.Options{}); !errors.Is(err, sudoku.ErrNotFound) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheKindMayBeGiven(t *testing.T) {
	figure := allKinds(t, 0)["diagonals, drawn"].figure
	figure.Struck = false
	for kind, want := range map[sudoku.Kind]sudoku.Status{"": sudoku.Ambiguous, sudoku.Diagonal: sudoku.Solved} {
		if readings, err := sudoku.Read(t.Context(), figure.Draw(), sudoku.Options{Kind: kind}); err != nil || readings[0].Status != want {
			t.Errorf("as %q: %v, %v", kind, readings, err)
		}
	}
}

func TestDiagonalsShowThroughAHighlight(t *testing.T) {
	c := allKinds(t, 0)["diagonals, shaded"]
	c.figure.Red = map[int]bool{18: true, 19: true, 21: true, 22: true, 23: true, 25: true, 26: true}
	c.figure.Shaded = append(c.figure.Shaded, 3, 39, 48, 57, 66, 75)
	if fault, _ := c.misread(t, c.figure.Draw()); fault != "" {
		t.Error(fault)
	}
}

func TestEntriesThatBreakOnlyADiagonalAreMistakes(t *testing.T) {
	f := allKinds(t, 0)["diagonals, drawn"].figure
	givens, _ := sudoku.Parse(f.Cells)
	filled, _ := solver.SolveUnder(rules.Classic, (*solver.Grid)(&givens))
	if (sudoku.Puzzle{Rules: sudoku.Rules{Diagonals: true}, Grid: filled}).Solve().Status != sudoku.Unsolvable {
		t.Fatal("the classic solution keeps the diagonals too")
	}
	f.Cells = sudoku.Grid(filled).String()
	for cell, digit := range givens {
		if digit == 0 {
			f.Entries = append(f.Entries, cell)
		}
	}
	if r := mustRead(t, f.Draw(), f.Cells)[0]; !r.Rules.Diagonals || r.Status != sudoku.Unsolvable {
		t.Errorf("%+v", r.Result)
	}
}

func classicFigure() pages.Figure {
	return pages.Figure{Size: 9, Cells: puzzle, Regions: rules.Boxes(9, false)}
}

func TestHiddenCellsAreDoubtful(t *testing.T) {
	f := classicFigure()
	f.Hidden, f.Pointers = []geom.Box{{Min: geom.Pt(2.9, 0.9), Max: geom.Pt(6.1, 2.2)}}, []int{44}
	readings, err := sudoku.Read(t.Context(), f.Draw(), sudoku.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range []int{12, 13, 14, 44} {
		if doubtful := readings[0].Doubtful; !slices.Contains(doubtful, cell) || len(doubtful) > 12 {
			t.Errorf("cell %d: doubtful %v", cell, doubtful)
		}
	}
}

func TestAWatermarkIsDoubtfulIfADigitIsMissed(t *testing.T) {
	const gap = 2
	f := classicFigure()
	f.Watermarked = []int{gap}
	if r := mustRead(t, f.Draw(), puzzle)[0]; len(r.Doubtful) > 0 {
		t.Errorf("with one solution, doubtful %v", r.Doubtful)
	}
	f.Cells = strings.Repeat(".", 27) + puzzle[27:]
	if r := mustRead(t, f.Draw(), f.Cells)[0]; !slices.Equal(r.Doubtful, []int{gap}) {
		t.Errorf("with several, doubtful %v", r.Doubtful)
	}
}

func TestReadsBlackOnRed(t *testing.T) {
	f := classicFigure()
	f.Red = map[int]bool{0: true, 13: true, 40: true, 44: true}
	mustRead(t, f.Draw(), puzzle)
}

func TestAShadedGivenIsNotBlamed(t *testing.T) {
	f := classicFigure()
	for cell, c := range puzzle {
		if c != '.' {
			f.Shaded = append(f.Shaded, cell)
		}
	}
	f.Cells = overlay(puzzle, "..3") // beside the given 3
	if r := mustRead(t, f.Draw(), f.Cells)[0]; !slices.Equal(r.Mistakes, []int{2}) || r.Suspects != nil || r.Entered[1] != 0 || r.Entered[2] < 0.5 {
		t.Errorf("%+v", r.Result)
	}
}

func TestRealKinds(t *testing.T) {
	folder := testkit.Data(t, "sudoku", "kinds")
	labels, err := os.ReadFile(filepath.Join(folder, "labels.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(labels)), "\n")[1:] {
		fields := strings.Split(line, "\t")
		img, err := picture.Load(filepath.Join(folder, fields[0]))
		if err != nil {
			t.Fatal(err)
		}
		readings, _ := sudoku.Read(t.Context(), img, sudoku.Options{AllKinds: true}) // not found is a miss
		if len(readings) != 1 {
			t.Errorf("%s: %d readings", fields[0], len(readings))
			continue
		}
		r := readings[0]
		if string(r.Rules.Kind()) != fields[1] || r.Status != sudoku.Solved && r.Status != sudoku.Unsupported ||
			fields[2] != "" && r.Rules.Format(r.Grid) != fields[2] || r.Rules.Regions != rules.Renumber(fields[3]) {
			t.Errorf("%s: %+v", fields[0], r.Result)
		}
	}
}
