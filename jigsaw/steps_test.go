package jigsaw_test

import (
	"errors"
	"image"
	"image/draw"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"puzzler/jigsaw"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(a, b jigsaw.Point, reach float64) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < reach }

func TestCorrectionsAreInThePicturesOwnCoordinates(t *testing.T) {
	moved := image.NewRGBA(loose().Bounds().Add(image.Pt(-3000, 7000)))
	draw.Draw(moved, moved.Rect, loose(), image.Point{}, draw.Src)
	collect := func(opts jigsaw.ScanOptions) *jigsaw.Puzzle {
		return must(jigsaw.Collect(t.Context(), []*jigsaw.Page{must(jigsaw.ScanWith(t.Context(), moved, opts))}, jigsaw.CollectOptions{}))
	}
	z := collect(jigsaw.ScanOptions{})
	at := z.Pieces[0].Center
	if rest := collect(jigsaw.ScanOptions{Marks: []jigsaw.Mark{{At: at}}}); len(rest.Pieces) != 11 || near(rest.Pieces[0].Center, at, 5) {
		t.Errorf("a mark left %d pieces", len(rest.Pieces))
	}
	area := []jigsaw.Point{{X: at.X - 20, Y: at.Y - 20}, {X: at.X + 20, Y: at.Y - 20}, {X: at.X, Y: at.Y + 20}}
	if one := collect(jigsaw.ScanOptions{Area: area}); len(one.Pieces) != 1 || !near(one.Pieces[0].Center, at, 1) {
		t.Errorf("an area left %d pieces", len(one.Pieces))
	}

	found, corners := z.Pieces[0].Corners, z.Pieces[0].Corners
	corners[0].X += 2
	edited, err := z.WithCorners(map[int][4]jigsaw.Point{0: corners, 1: corners, 12: corners})
	if err == nil || !strings.Contains(err.Error(), "piece 2: a corner is far") || !strings.Contains(err.Error(), "no piece 12") {
		t.Errorf("bad corners gave %v", err)
	}
	if !near(edited.Pieces[0].Corners[0], corners[0], 1e-6) || edited.Pieces[1].Corners != z.Pieces[1].Corners || z.Pieces[0].Corners != found {
		t.Errorf("corners %v, want %v", edited.Pieces[0].Corners, corners)
	}
}

func TestAnEmptyPageIsAProblemAndBadOptionsAreErrors(t *testing.T) {
	blank := must(jigsaw.ScanWith(t.Context(), image.NewGray(image.Rect(0, 0, 90, 90)), jigsaw.ScanOptions{Median: -3, MinSize: -1, CornerWindow: -1}))
	z := must(jigsaw.Collect(t.Context(), []*jigsaw.Page{blank}, jigsaw.CollectOptions{}))
	if _, err := z.Solve(t.Context(), jigsaw.Options{}); !errors.Is(err, jigsaw.ErrNoPieces) || len(z.Problems) != 1 || z.Problems[0].Kind != "no-pieces" {
		t.Errorf("%+v (%v)", z.Problems, err)
	}
	if _, err := jigsaw.Collect(t.Context(), []*jigsaw.Page{blank}, jigsaw.CollectOptions{Order: "up"}); err == nil {
		t.Error("an unknown order was taken")
	}
	for _, opts := range []jigsaw.ScanOptions{{Binary: true, Threshold: 255}, {Binary: true, Threshold: -1}, {Median: math.MaxInt}} {
		if _, err := jigsaw.ScanWith(t.Context(), loose(), opts); err == nil {
			t.Errorf("%+v was taken", opts)
		}
	}
	if _, err := must(jigsaw.NewBox(loose(), jigsaw.BoxOptions{})).Locate(t.Context(), nil); !errors.Is(err, jigsaw.ErrNoPieces) || !strings.HasSuffix(err.Error(), "from above") {
		t.Error(err)
	}
}

func TestTurningAndDrawingOneGroup(t *testing.T) {
	s := solve(t, scan(t, loose()))
	turned := s.Turned(-1)
	if turned.Groups[0].Rows != s.Groups[0].Cols || !reflect.DeepEqual(turned.Turned(1).Grids(), s.Grids()) {
		t.Errorf("%v turned left is %v", s.Grids(), turned.Grids())
	}
	built := s.Guide().Built()
	one, all := must(built.Draw(t.Context(), jigsaw.DrawOptions{Only: new(3)})), must(built.Draw(t.Context(), jigsaw.DrawOptions{}))
	if _, err := s.Draw(t.Context(), jigsaw.DrawOptions{Only: new(12)}); err == nil || 2*one.Bounds().Dx() > all.Bounds().Dx() {
		t.Errorf("one piece takes %v of %v (%v)", one.Bounds(), all.Bounds(), err)
	}
}

func TestAnswersAreTakenBackInAnyOrder(t *testing.T) {
	s := solve(t, scan(t, loose()))
	g := s.Guide()
	first := *must(g.Next(t.Context()))
	if a, b := first.Left.Pose.Apply(first.Left.At), first.Right.Pose.Apply(first.Right.At); !near(a, b, 0.1) {
		t.Errorf("the sides meet at %v and %v", a, b)
	}
	if err := errors.Join(g.TakeOut(0), g.TakeBack(0)); strings.Count(err.Error(), jigsaw.ErrNoAnswer.Error()) != 2 {
		t.Error(err)
	}
	for _, step := range []struct {
		do             func() error
		joins, answers int
	}{
		{func() error { return g.Answer(first, jigsaw.Yes) }, 1, 1},
		{func() error { return g.TakeOut(first.Right.Piece) }, 0, 0},
		{func() error { return g.Answer(first, jigsaw.No) }, 0, 1},
		{func() error { return g.TakeBack(2) }, 0, 0},
		{func() error { return g.WorkOn(5) }, 0, 1},
		{func() error { return g.TakeBack(1) }, 1, 2}, // the taking out
	} {
		err := step.do()
		if got := g.Progress(); err != nil || got.Joins != step.joins || got.Answers != step.answers {
			t.Fatalf("%+v, want %d joins and %d answers (%v)", got, step.joins, step.answers, err)
		}
	}
	if built := g.Built(); len(built.Groups) != 1 || !slices.Equal(built.Pieces[first.Left.Piece].Neighbours, []int{first.Right.Piece}) {
		t.Errorf("built %v", built.Groups)
	}
}

func TestAnAnswerAboutNoFitIsRefused(t *testing.T) {
	g := must(jigsaw.Solve(t.Context(), []*jigsaw.Page{scan(t, loose())}, jigsaw.Options{Cut: jigsaw.FreeCut})).Guide()
	for _, right := range []jigsaw.Side{{Index: 2}, {Piece: 1, At: jigsaw.Point{X: 1e6}}, {Piece: 1, At: jigsaw.Point{X: math.NaN()}}} {
		if err := g.Answer(jigsaw.Question{Right: right}, jigsaw.Yes); err == nil {
			t.Errorf("%+v was fitted to piece 0", right)
		}
	}
	if err := g.Answer(jigsaw.Question{}, jigsaw.Boundary); err != nil || g.Progress().Answers != 1 {
		t.Errorf("a boundary needs no right side: %+v (%v)", g.Progress(), err)
	}
}

func TestChangedFieldsReachNoLaterSolution(t *testing.T) {
	s := solve(t, scan(t, loose()))
	want := s.Pieces[0].Outline[0]
	s.Pieces[0].Outline[0].X++
	s.Pieces = nil
	if got := must(s.Guide().Solution(t.Context())).Pieces[0].Outline[0]; got != want || len(s.Turned(1).Pieces) != 12 {
		t.Errorf("the outline starts at %v, want %v", got, want)
	}
}
