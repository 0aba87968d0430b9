package free_test

import (
	"cmp"
	"math"
	"reflect"
	"slices"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/assemble/free"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func match(t *testing.T, box jigsawtest.Box) *free.Matches {
	t.Helper()
	m, err := free.Match(t.Context(), box.Frames(), box.Pieces, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func lay(t *testing.T, m *free.Matches, facts assemble.Facts) *layout.Layout {
	t.Helper()
	board, err := m.Assemble(t.Context(), facts, nil)
	if err != nil {
		t.Fatal(err)
	}
	return board.Layout()
}

func TestAnyCutIsAssembled(t *testing.T) {
	for name, o := range map[string]scans.Options{
		"voronoi":            {Style: cut.Voronoi, Subdivide: 2},
		"hex":                {Style: cut.Hex},
		"organic":            {Style: cut.Organic, Rows: 2, Cols: 3},
		"a grid with clumps": {Clumps: 0.5},
		"nothing but clumps": {Clumps: 1, Seed: 1},
		"half done":          {Finished: 0.7, Rows: 5, Cols: 6},
	} {
		t.Run(name, func(t *testing.T) {
			o.Rows, o.Cols, o.AnyAngle = cmp.Or(o.Rows, 4), cmp.Or(o.Cols, 5), true
			box := jigsawtest.New(t, o, nil)
			l := lay(t, match(t, box), assemble.Facts{})
			if marks := box.Marks(l); !marks.Perfect() || !l.Solved() || len(l.Groups[0].Holes) > 0 {
				t.Errorf("%+v, %d sure, groups %v", marks, l.Sure(), l.Groups)
			}
		})
	}
}

func TestARimThatTheFrameCutsStillTakesPieces(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 5, Cols: 7, Finished: 0.7, AnyAngle: true}, func(p scans.Piece, loops []segment.Cutout) {
		for _, loop := range loops {
			for i, at := range loop.Outline {
				if edge := p.Y - 50; p.Joined > 0 && at.Y < edge {
					loop.Outline[i].Y, loop.Trust[i] = edge, 0
				}
			}
		}
	})
	l, clump := lay(t, match(t, box), assemble.Facts{}), len(box.Pieces)-1
	sure := l.Select(func(p layout.Placement) bool { return p.Sure && p.Group == l.Placements[clump].Group })
	if !box.Pieces[clump].Clump || len(sure) < len(box.Pieces)*3/4 {
		t.Errorf("%d of %d pieces are surely on the clump", len(sure), len(box.Pieces))
	}
}

func TestALostPieceLeavesAHole(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 4, Cols: 4}, nil)
	for i, truth := range box.Key() {
		if truth.Row == 1 && truth.Col == 1 {
			box.Pieces = slices.Delete(box.Pieces, i, i+1)
		}
	}
	l := lay(t, match(t, box), assemble.Facts{})
	if holes := l.Groups[0].Holes; len(holes) != 1 || math.Abs(holes[0].At.Dist(geom.Pt(2, 2))-math.Sqrt(0.5)) > 0.25 {
		t.Errorf("holes %v", holes)
	}
}

func TestFactsOutrankTheEvidence(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 3, Style: cut.Voronoi}, nil)
	m := match(t, box)
	unaided := lay(t, m, assemble.Facts{})
	seam := slices.MaxFunc(unaided.Seams, func(a, b layout.Seam) int { return cmp.Compare(a.Odds, b.Odds) }).Join
	if lay(t, m, assemble.Facts{Refused: []layout.Join{seam.Reversed()}}).Has(seam) {
		t.Error("a no is ignored")
	}
	if _, taken := lay(t, m, assemble.Facts{Closed: []layout.Spot{seam.A}}).Across(seam.A); taken {
		t.Error("a boundary is ignored")
	}
	other := unaided.Seams[slices.IndexFunc(unaided.Seams, func(s layout.Seam) bool { return s.B.Piece != seam.A.Piece && s.B.Piece != seam.B.Piece })]
	mistake := layout.Join{A: seam.A, B: other.B}
	if !lay(t, m, assemble.Facts{Joined: []layout.Join{mistake}}).Has(mistake) {
		t.Error("a yes is ignored")
	}
	restored, err := m.Save().Restore(t.Context(), box.Pieces)
	if err != nil || !reflect.DeepEqual(lay(t, restored, assemble.Facts{}), unaided) {
		t.Errorf("the matches have changed, or are not restored whole (%v)", err)
	}
}

func TestTwinsAreNotSure(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 8, Twins: true}, nil)
	l := lay(t, match(t, box), assemble.Facts{})
	for i, truth := range box.Key() {
		if truth.Twin && l.Placements[i].Sure {
			t.Errorf("the twin in row %d, column %d is sure", truth.Row, truth.Col)
		}
	}
	if marks := box.Marks(l); marks.WrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

func TestOnlyAPersonCanVouchForATwin(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 8, Twins: true}, nil)
	unaided := lay(t, match(t, box), assemble.Facts{})
	twin := slices.IndexFunc(unaided.Placements, func(p layout.Placement) bool { return p.Twin >= 0 })
	if twin < 0 {
		t.Fatal("no twin is found")
	}
	seam := []layout.Join{unaided.Seams[unaided.Placements[twin].Seams[0]].Join}
	m, err := free.Match(t.Context(), box.Frames(), box.Pieces, seam)
	if err != nil {
		t.Fatal(err)
	}
	if lay(t, m, assemble.Facts{}).Placements[twin].Sure {
		t.Error("it is sure on another assembler's word")
	}
	if !lay(t, m, assemble.Facts{Joined: seam}).Placements[twin].Sure {
		t.Error("it is not sure on a person's word")
	}
}

// Most twins are lost or lie within the finished part, so few pieces can be seen to change places.
func TestTwinsBesideAFinishedPartAreNotSure(t *testing.T) {
	for seed := range uint64(2) {
		box := jigsawtest.New(t, scans.Options{Rows: 10, Cols: 16, Twins: true, Finished: 0.8, Missing: 0.3, AnyAngle: true, Seed: seed}, nil)
		if marks := box.Marks(lay(t, match(t, box), assemble.Facts{})); marks.WrongSure > 0 || marks.Wrong == 0 {
			t.Errorf("seed %d: %+v", seed, marks)
		}
	}
}

func TestAPieceThatFitsTheRimIsNoStranger(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4, Style: cut.Hex, Seed: 3}, nil) // one corner is a sliver, and the rest are convex without it
	m := match(t, box)
	unaided := lay(t, m, assemble.Facts{})
	for out := range box.Pieces {
		var refused assemble.Facts
		for _, seam := range unaided.Seams {
			if seam.A.Piece == out || seam.B.Piece == out {
				refused.Refused = append(refused.Refused, seam.Join)
			}
		}
		if lay(t, m, refused).Whole {
			t.Errorf("the puzzle is whole without piece %d", out)
		}
	}
}

func TestPiecesSortedBySizeAreAtOneScale(t *testing.T) {
	const pages = 3
	box := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 7, Style: cut.Voronoi, AnyAngle: true}, nil)
	bySize := slices.SortedFunc(slices.Values(box.Pieces), func(p, q *piece.Piece) int { return cmp.Compare(p.Size, q.Size) })
	moved := make([]*piece.Piece, len(box.Pieces))
	for i, p := range box.Pieces {
		moved[i] = new(*p)
		moved[i].Scan = slices.Index(bySize, p) * pages / len(bySize)
	}
	m, err := free.Match(t.Context(), slices.Repeat(box.Frames()[:1], pages), moved, nil)
	if err != nil {
		t.Fatal(err)
	}
	if l := lay(t, m, assemble.Facts{}); !l.Solved() || !box.Marks(l).Perfect() {
		t.Errorf("%d sure, in %d groups: %+v", l.Sure(), len(l.Groups), box.Marks(l))
	}
}

// A long rim offers many places at which a few joined pieces might seem to close a ring.
func TestPiecesFromElsewhereAreNotSureOnARim(t *testing.T) {
	for seed := range uint64(4) {
		box := jigsawtest.New(t, scans.Options{Rows: 8, Cols: 10, Finished: 0.5, AnyAngle: true, Seed: seed}, nil)
		others := jigsawtest.New(t, scans.Options{Rows: 6, Cols: 7, Missing: 0.5, AnyAngle: true, Seed: seed + 10}, nil)
		pieces := slices.Concat(others.Pieces, box.Pieces[len(box.Pieces)-1:])
		clump := len(pieces) - 1
		pieces[clump].Scan = 0
		m, err := free.Match(t.Context(), others.Frames(), pieces, nil)
		if err != nil {
			t.Fatal(err)
		}
		if l := lay(t, m, assemble.Facts{}); !pieces[clump].Clump || l.Placements[clump].Sure {
			t.Errorf("seed %d: the clump is surely beside %v", seed, l.Neighbours(clump))
		}
	}
}
