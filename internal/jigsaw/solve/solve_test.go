package solve_test

import (
	"fmt"
	"image"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
	"puzzler/internal/testkit"
)

func TestWholePuzzles(t *testing.T) {
	notShort(t)
	for name, o := range map[string]scans.Options{
		"backs at any angle":  {AnyAngle: true},
		"backs on grey":       {Background: scans.Grey},
		"backs on white":      {Background: scans.White},
		"backs that touch":    {Touching: 0.3},
		"fronts on black":     {Face: scans.Fronts},
		"fronts on white":     {Face: scans.Fronts, Background: scans.White},
		"fronts on paper":     {Face: scans.Fronts, Background: scans.Paper, AnyAngle: true, PieceSize: 200},
		"a photo":             {Face: scans.Fronts, Photo: true, AnyAngle: true},
		"tiny pieces":         {PieceSize: 41},
		"huge pieces":         {PieceSize: 500, Rows: 2, Cols: 2},
		"a stretched scanner": {Noise: func() *scans.Noise { n := scans.DefaultNoise(); n.Stretch = 0.015; return &n }()},
	} {
		t.Run(name, func(t *testing.T) {
			if o.PieceSize == 0 {
				o.PieceSize = 100
			}
			if o.Rows == 0 {
				o.Rows, o.Cols = 4, 5
			}
			s := solveWell(t, asJPEG(t, scanstest.New(o)))
			corner, border, inner := s.Counts()
			if !s.Solved() || corner != 4 || inner != (o.Rows-2)*(o.Cols-2) {
				t.Errorf("%d corner, %d border, %d inner\n%s", corner, border, inner, report.Summary(s))
			}
		})
	}
}

func TestMissingPiecesLeaveHoles(t *testing.T) {
	notShort(t)
	lost := map[image.Point]bool{{2, 2}: true, {3, 0}: true} // one inside, and one on the border
	s := solveWell(t, backs().Only(func(p scans.Piece) bool { return !lost[image.Pt(p.Col, p.Row)] }))
	if !s.Solved() || len(s.Groups[0].Holes) != 2 || !strings.Contains(report.Summary(s), "Missing: 2 pieces") || strings.Count(fmt.Sprint(s.Grid(0)), "-1") != 2 {
		t.Errorf("holes %v\n%s%v", s.Groups[0].Holes, report.Summary(s), s.Grid(0))
	}
}

func TestLeftovers(t *testing.T) {
	notShort(t)
	for name, test := range map[string]struct {
		keep   func(scans.Piece) bool
		groups int
	}{
		"no border": {func(p scans.Piece) bool { return p.Row > 0 && p.Row < 4 && p.Col > 0 && p.Col < 5 }, 1},
		"two gaps":  {func(p scans.Piece) bool { return p.Col != 2 }, 2},
		"one piece": {func(p scans.Piece) bool { return p.Row == 1 && p.Col == 1 }, 0},
	} {
		t.Run(name, func(t *testing.T) {
			if s := solveWell(t, backs().Only(test.keep)); len(s.Groups) != test.groups || s.Solved() != (test.groups == 1) {
				t.Error(report.Summary(s))
			}
		})
	}
}

func TestPiecesWithNoNeighbourAreNeverSure(t *testing.T) {
	notShort(t)
	box := backs().Only(func(p scans.Piece) bool { return (p.Row+p.Col)%2 == 0 })
	if s := solvePages(t, extract(t, box)); s.Sure() > 0 || len(s.Pieces) != 15 {
		t.Error(report.Summary(s))
	}
}

func TestStraysStayUnplaced(t *testing.T) {
	notShort(t)
	// The hole invites them.
	box := backs().Only(func(p scans.Piece) bool { return p.Row != 2 || p.Col != 2 })
	s := solveWell(t, box.WithForeign(other().Only(func(p scans.Piece) bool { return p.Row == p.Col })))
	if s.Solved() || s.Sure() != 29 || !strings.Contains(report.Summary(s), "Not placed: pieces 30, 31 and 32") {
		t.Error(report.Summary(s))
	}
}

func TestTwoPuzzlesInOneBox(t *testing.T) {
	notShort(t)
	if s := solveWell(t, backs().WithForeign(other())); len(s.Groups) != 2 || len(s.Groups[0].Pieces) != 30 || s.Sure() != 42 {
		t.Error(report.Summary(s))
	}
}

func TestMixedResolutions(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Rows: 4, Cols: 5, PieceSize: 160, Seed: 3})
	coarse := box.Only(func(p scans.Piece) bool { return (p.Row+2*p.Col)%3 == 0 }).Scaled(0.5).As("coarse.png")
	if s := solveWell(t, box.Only(func(p scans.Piece) bool { return (p.Row+2*p.Col)%3 != 0 }).With(coarse)); !s.Solved() {
		t.Error(report.Summary(s))
	}
}

func TestAPageScannedTwiceCountsOnce(t *testing.T) {
	notShort(t)
	s := solvePages(t, extract(t, backs().With(backs().Scaled(1.2).As("again.png"))))
	if marks := score.Solution(placed(s), backs().Truth); !marks.Perfect() || !s.Solved() {
		t.Fatalf("%+v\n%s", marks, report.Summary(s))
	}
	wantWarning(t, s.Puzzle, "again.png shows the same pieces as scan-001.jpg")
}

func TestTwins(t *testing.T) {
	notShort(t)
	o := scans.Options{Rows: 4, Cols: 8, PieceSize: 100, Twins: true}
	t.Run("backs are reported", func(t *testing.T) {
		box := scanstest.New(o)
		s := solvePages(t, extract(t, box))
		if marks := score.Solution(placed(s), box.Truth); marks.Found != 32 || marks.WrongSure > 0 || !strings.Contains(report.Summary(s), "interchangeable") {
			t.Fatalf("%+v\n%s", marks, report.Summary(s))
		}
		for i, truth := range score.Identify(placed(s), box.Truth) {
			if p := s.Placements[i]; truth.Twin && (p.Sure || p.Twin < 0) {
				t.Errorf("the twin in row %d, column %d has sure %v and twin %d", truth.Row, truth.Col, p.Sure, p.Twin)
			}
		}
	})
	t.Run("fronts are settled by their print", func(t *testing.T) {
		o.Face, o.Background = scans.Fronts, scans.Paper
		solveWell(t, scanstest.New(o))
	})
}

func TestTheNumberOfCoresChangesNothing(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	pages := extract(t, other().Only(func(p scans.Piece) bool { return p.Col != 1 || p.Row == 0 }))
	one := solvePages(t, pages)
	runtime.GOMAXPROCS(7)
	if many := solvePages(t, pages); !reflect.DeepEqual(one.Placements, many.Placements) {
		t.Errorf("on one core:\n%+v\non seven:\n%+v", one.Placements, many.Placements)
	}
}

func TestTheTrueMateRanksFirst(t *testing.T) {
	notShort(t)
	s := solveWell(t, other())
	for index := range s.Pieces {
		for k, side := range s.Sides(index, 3) {
			ranks, inner := side.Candidates, side.Kind != piece.Flat
			if inner && (!ranks[0].Placed || ranks[0].Chance < 0.5) || !inner && len(ranks) > 0 {
				t.Errorf("side %d of piece %d has ranks %v", k, index, ranks)
			}
		}
	}
}

// Whatever else goes wrong with poor pictures of part of a puzzle, no wrong seam is called sure.
func TestNothingWrongIsSure(t *testing.T) {
	notShort(t)
	seeds := 4
	if testkit.IsLong() {
		seeds = 24
	}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			noise := scans.DefaultNoise()
			noise.Fuzz, noise.Flex = noise.Fuzz*float64(2+2*(seed%3)), noise.Flex*float64(1+seed%5)
			box := scanstest.New(scans.Options{
				Rows: 6, Cols: 8, PieceSize: 60, Seed: uint64(seed), Missing: 0.2 * float64(seed%4), AnyAngle: true, Noise: &noise,
				Face: []scans.Face{scans.Backs, scans.Fronts}[seed/2%2], Twins: seed%7 == 6,
			})
			s := solvePages(t, extract(t, box))
			if marks := (jigsawtest.Box{Puzzle: s.Puzzle, Truth: box.Truth}).Marks(s.Layout); marks.WrongSure > 0 || marks.Found == 0 {
				t.Errorf("%+v", marks)
			}
		})
	}
}
