package solve_test

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"testing"

	"puzzler/cut"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsaw/solve"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/testkit"
)

func solveBox(t *testing.T, box jigsawtest.Box, cut solve.Cut) *solve.Solution {
	t.Helper()
	s, err := solve.Solve(t.Context(), box.Puzzle, solve.Options{Cut: cut})
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestTheAssemblerIsChosenByWhatItAchieves(t *testing.T) {
	notShort(t)
	for name, test := range map[string]struct {
		scans.Options
		gridded bool
	}{
		"a grid":                 {scans.Options{}, true},
		"a grid with lost ones":  {scans.Options{Missing: 0.1}, true},
		"a grid with a clump":    {scans.Options{Clumps: 0.15}, false},
		"an irregular cut":       {scans.Options{Style: cut.Voronoi}, false},
		"one that looks gridded": {scans.Options{Style: cut.Hex, Rows: 2, Cols: 3}, false},
	} {
		test.Rows, test.Cols = cmp.Or(test.Rows, 4), cmp.Or(test.Cols, 5)
		box := jigsawtest.New(t, test.Options, nil)
		s := solveBox(t, box, solve.Auto)
		if marks := box.Marks(s.Layout); !marks.Perfect() || s.Gridded != test.gridded {
			t.Errorf("%s: %+v, and gridded is %v", name, marks, s.Gridded)
		}
	}
}

func TestAGridWithAFewSpecialPieces(t *testing.T) {
	notShort(t)
	// Cells that were never cut apart are one piece, and nothing says so.
	box := jigsawtest.New(t, scans.Options{Rows: 5, Cols: 6, Clumps: 0.1, Seed: 3}, nil)
	last := box.Pieces[len(box.Pieces)-1]
	special := piece.FromOutline(segment.Cutout{Outline: last.Outline, Trust: last.Trust}, piece.Options{})
	special.Scan, box.Pieces[len(box.Pieces)-1] = last.Scan, special
	s := solveBox(t, box, solve.Auto)
	if marks := box.Marks(s.Layout); !last.Clump || !marks.Perfect() || !s.Solved() {
		t.Errorf("%+v\n%s", marks, report.Summary(s))
	}
}

func TestAGridThatIsAskedForSaysWhyItFails(t *testing.T) {
	notShort(t)
	s := solveBox(t, jigsawtest.New(t, scans.Options{Rows: 2, Cols: 2, Style: cut.Organic}, nil), solve.Grid)
	if !strings.Contains(report.Summary(s), "not cut in rows and columns") {
		t.Error(report.Summary(s))
	}
}

// Whatever else goes wrong with worn pieces from part of a puzzle, no wrong seam is called sure.
func TestNothingWrongIsSureInAFreeCut(t *testing.T) {
	notShort(t)
	seeds := 1
	if testkit.IsLong() {
		seeds = 12
	}
	for seed := range seeds {
		noise := scans.DefaultNoise()
		noise.Fuzz, noise.Flex = noise.Fuzz*float64(1+seed%4), noise.Flex*float64(1+seed%5)
		o := scans.Options{
			Rows: 5, Cols: 7, Seed: uint64(seed), Missing: 0.2 * float64(3-seed/2%4), AnyAngle: true, Noise: &noise,
			Style: []cut.Style{cut.Voronoi, cut.Hex, cut.Grid}[seed%3], Clumps: 0.3 * float64(seed%2),
		}
		box := jigsawtest.New(t, o, nil)
		s := solveBox(t, box, solve.Free)
		marks := box.Marks(s.Layout)
		t.Logf("seed %d: %+v, %d sure", seed, marks, s.Sure())
		if marks.WrongSure > 0 {
			t.Errorf("seed %d: %+v", seed, marks)
		}
	}
}

// So many twins are lost, or lie within clumps, that no two pieces can be seen to change places.
// Each case must have a wrong seam, or it would prove nothing.
func TestAHiddenRepeatOfTheDieIsNoticed(t *testing.T) {
	notShort(t)
	for _, o := range []scans.Options{{Missing: 0.6, Seed: 2}, {Missing: 0.3, Finished: 0.5, Seed: 2}, {Missing: 0.3, Clumps: 0.4, Seed: 1}, {Missing: 0.1, Clumps: 0.4, Seed: 1}} {
		o.Rows, o.Cols, o.Twins, o.AnyAngle = 5, 10, true, true
		box := jigsawtest.New(t, o, nil)
		if marks := box.Marks(solveBox(t, box, solve.Auto).Layout); marks.WrongSure > 0 || marks.Wrong == 0 {
			t.Errorf("%+v: %+v", o, marks)
		}
	}
}

// With so few, the best of some false fits is all that there is to learn from.
func TestStrangersAreNotSurelyJoined(t *testing.T) {
	notShort(t)
	for _, style := range []cut.Style{cut.Grid, cut.Voronoi, cut.Hex} {
		for seed := range uint64(16) {
			box := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 8, Style: style, Seed: seed + 1, AnyAngle: true, Missing: 1 - float64(2+seed%2)/48}, nil)
			if marks := box.Marks(solveBox(t, box, solve.Auto).Layout); marks.WrongSure > 0 {
				t.Errorf("%s, seed %d: %+v", style, seed+1, marks)
			}
		}
	}
}

func TestNoPiecesAreNoSolution(t *testing.T) {
	for _, cut := range []solve.Cut{solve.Auto, solve.Grid, solve.Free} {
		if s := solveBox(t, jigsawtest.Box{Puzzle: &puzzle.Puzzle{}}, cut); s.Solved() {
			t.Errorf("%s: solved", cut)
		}
	}
}

func TestLargePuzzlesWithClumps(t *testing.T) {
	testkit.Long(t)
	for name, o := range map[string]scans.Options{
		"300 with two in five in clumps": {Pieces: 300, Clumps: 0.4, AnyAngle: true},
		"500 half done":                  {Pieces: 500, Finished: 0.5, AnyAngle: true, Photo: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			box := jigsawtest.New(t, o, nil)
			s := solveBox(t, box, solve.Auto)
			marks := box.Marks(s.Layout)
			t.Logf("%+v, %d sure", marks, s.Sure())
			if !marks.Perfect() {
				t.Error(report.Summary(s))
			}
		})
	}
}

func TestLoosePiecesGoIntoThePicturedFinishedPart(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Rows: 6, Cols: 8, PieceSize: 100, Finished: 0.5, Face: scans.Fronts, Seed: 1})
	stray := other().Only(func(p scans.Piece) bool { return p.Row == 1 && p.Col == 1 }).Scaled(1.25)
	s := solvePages(t, extract(t, box.WithForeign(stray)))
	marks := jigsawtest.Box{Puzzle: s.Puzzle, Truth: box.Truth}.Marks(s.Layout)
	if marks.Right < marks.Seams || marks.Wrong > 0 || !s.Solved() || !strings.Contains(report.Summary(s), "Left over") {
		t.Errorf("%+v\n%s", marks, report.Summary(s))
	}
}

// The first puzzle has pages of only clumps, the second has slender, lobed and very large pieces, and the third has figures.
// The rest are all arms, on grounds where the net takes those for small pieces.
func TestWhatLiesAloneOnAScanIsOneThing(t *testing.T) {
	testkit.Long(t)
	for _, o := range []scans.Options{
		{Pieces: 120, Clumps: 0.4},
		{Pieces: 150, Style: cut.Voronoi, Subdivide: 2},
		{Pieces: 50, Style: cut.Voronoi, Figures: 3, Face: scans.Fronts, Seed: 3},
		{Pieces: 20, Style: cut.Organic, Subdivide: 2, Background: scans.White},
		{Pieces: 20, Style: cut.Organic, Subdivide: 1, Face: scans.Fronts, Photo: true},
	} {
		o.PieceSize, o.AnyAngle = 130, true
		box := scanstest.New(o)
		s := solvePages(t, extract(t, box))
		if marks := (jigsawtest.Box{Puzzle: s.Puzzle, Truth: box.Truth}).Marks(s.Layout); !marks.Perfect() {
			t.Errorf("%+v\n%s", marks, report.Summary(s))
		}
	}
}

func TestBranchingPiecesThatTouchArePartedOrNamed(t *testing.T) {
	testkit.Long(t)
	// What is left of this one falls into parts whose borders could lie flush.
	box := scanstest.New(scans.Options{Rows: 4, Cols: 5, PieceSize: 150, Style: cut.Organic, Touching: 0.3, AnyAngle: true, Seed: 3})
	s := solvePages(t, extract(t, box))
	if marks := (jigsawtest.Box{Puzzle: s.Puzzle, Truth: box.Truth}).Marks(s.Layout); marks.Found < 10 || marks.Spurious > 0 || marks.WrongSure > 0 {
		t.Errorf("%+v\n%s", marks, report.Summary(s))
	}
	wantWarning(t, s.Puzzle, "cannot be told apart")
}

// The places of these pieces are not known, so only how many are joined is held.
func TestRealWhiteTables(t *testing.T) {
	testkit.Long(t)
	if s := solvePages(t, readSet(t, "jigsaw-photos/white-table", nil).pages); len(s.Groups[0].Pieces) < 240 {
		t.Error(report.Summary(s))
	}
	s := solvePages(t, readSet(t, "jigsaw-photos/white-half-done", nil).pages)
	// The frame and the middle each take their neighbours. The two are then too far out of true to close all round.
	if s.Clumps() != 2 || len(s.Groups) > 2 || len(s.Select(func(p layout.Placement) bool { return p.Group < 0 })) > 0 || s.Sure() < 213 {
		t.Error(report.Summary(s))
	}
	s = solvePages(t, readSet(t, "jigsaw-photos/white-clumps", nil).pages)
	// Long seams join them as three and two. Between those lies only one piece, whose outline is partly a guess.
	together := map[int]int{}
	for _, p := range s.Placements[len(s.Pieces)-s.Clumps():] {
		together[p.Group]++
	}
	if counts := slices.Sorted(maps.Values(together)); together[-1] > 0 || !slices.Equal(counts, []int{2, 3}) && !slices.Equal(counts, []int{5}) {
		t.Errorf("the clumps are joined as %v:\n%s", counts, report.Summary(s))
	}
}

func TestRealFreeCuts(t *testing.T) {
	testkit.Long(t)
	for _, set := range []struct {
		folder, name string
		cut          solve.Cut
	}{
		{"jigsaw-free", "cathedral-111", solve.Auto},
		{"jigsaw-free", "shaped-15", solve.Auto},
		{"jigsaw-free", "torn-9", solve.Auto},
		{"jigsaw-free", "torn-9", solve.Free},
		{"jigsaw", "yoshi-49-back", solve.Free},
		{"jigsaw", "unicorn-77-front", solve.Free},
		{"jigsaw", "horse-300-back", solve.Free},
	} {
		t.Run(set.name+"/"+string(set.cut), func(t *testing.T) {
			read := readSet(t, set.folder+"/"+set.name, nil)
			box := jigsawtest.Box{Puzzle: collect(t, read.pages, puzzle.Numbering{}), Truth: read.truth}
			s := solveBox(t, box, set.cut)
			marks := box.Marks(s.Layout)
			t.Logf("%+v, %d sure", marks, s.Sure())
			if !marks.Perfect() || !s.Solved() {
				t.Error(report.Summary(s))
			}
		})
	}
}
