package jigsaw_test

import (
	"context"
	"errors"
	"image"
	"image/draw"
	"math"
	"reflect"
	"slices"
	"sync"
	"testing"

	"puzzler/jigsaw"
)

var loose = sync.OnceValue(loosePieces)

func scan(tb testing.TB, img image.Image) *jigsaw.Page {
	tb.Helper()
	page, err := jigsaw.Scan(tb.Context(), img)
	if err != nil {
		tb.Fatal(err)
	}
	return page
}

func solve(tb testing.TB, pages ...*jigsaw.Page) *jigsaw.Solution {
	tb.Helper()
	s, err := jigsaw.Solve(tb.Context(), pages, jigsaw.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return s
}

func TestNothingToSolve(t *testing.T) {
	for _, img := range []image.Image{nil, &image.RGBA{}, image.NewGray(image.Rect(0, 0, 1, 1)), image.NewGray(image.Rect(0, 0, 3000, 2)), image.NewRGBA(image.Rect(0, 0, 300, 300))} {
		if _, err := jigsaw.Scan(t.Context(), img); !errors.Is(err, jigsaw.ErrNoPieces) {
			t.Errorf("%T: %v", img, err)
		}
	}
	for _, pages := range [][]*jigsaw.Page{nil, {nil}, {{}}} {
		if _, err := jigsaw.Solve(t.Context(), pages, jigsaw.Options{}); !errors.Is(err, jigsaw.ErrNoPieces) {
			t.Errorf("%v: %v", pages, err)
		}
	}
}

func TestCancelling(t *testing.T) {
	page := scan(t, loose())
	ctx, cancel := context.WithCancel(t.Context())
	_, err := jigsaw.Solve(ctx, []*jigsaw.Page{page}, jigsaw.Options{Progress: func(int, int) { cancel() }})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("Solve: %v", err)
	}
	if _, err := jigsaw.Scan(ctx, loose()); !errors.Is(err, context.Canceled) {
		t.Errorf("Scan: %v", err)
	}
}

func TestProgressRisesToItsTotal(t *testing.T) {
	var shares []float64
	note := func(done, total int) { shares = append(shares, float64(done)/float64(total)) }
	if _, err := jigsaw.Solve(t.Context(), []*jigsaw.Page{scan(t, loose())}, jigsaw.Options{Progress: note}); err != nil {
		t.Fatal(err)
	}
	if len(shares) < 2 || !slices.IsSorted(shares) || shares[len(shares)-1] != 1 {
		t.Error(shares)
	}
}

func TestPositionsAreInThePicturesOwnCoordinates(t *testing.T) {
	shift := image.Pt(-300, 700)
	moved := image.NewRGBA(loose().Bounds().Add(shift))
	draw.Draw(moved, moved.Rect, loose(), image.Point{}, draw.Src)
	want, got := solve(t, scan(t, loose())), solve(t, scan(t, moved))
	if len(got.Pieces) != len(want.Pieces) || !got.Solved() {
		t.Fatalf("%d pieces, solved %v", len(got.Pieces), got.Solved())
	}
	for i, p := range got.Pieces {
		old := want.Pieces[i].Center
		if math.Hypot(p.Center.X-old.X-float64(shift.X), p.Center.Y-old.Y-float64(shift.Y)) > 0.5 || !image.Pt(int(p.Outline[0].X), int(p.Outline[0].Y)).In(moved.Rect) {
			t.Errorf("piece %d is at %v, and was at %v", i, p.Center, old)
		}
	}
}

func TestAPageCanBeSolvedTwiceAtOnce(t *testing.T) {
	page := scan(t, loose())
	var solutions [2]*jigsaw.Solution
	var errs [2]error
	var wg sync.WaitGroup
	for i := range solutions {
		wg.Go(func() { solutions[i], errs[i] = jigsaw.Solve(t.Context(), []*jigsaw.Page{page}, jigsaw.Options{}) })
	}
	wg.Wait()
	if err := errors.Join(errs[:]...); err != nil || !reflect.DeepEqual(solutions[0].Pieces, solutions[1].Pieces) {
		t.Errorf("the solutions differ (%v)", err)
	}
}

func TestGridsAndDrawing(t *testing.T) {
	s := solve(t, scan(t, loose()))
	for i, p := range s.Pieces {
		if got := s.Grids()[p.Group][p.Row][p.Col]; got != i || !p.Sure || p.Twin != -1 {
			t.Errorf("piece %d: its cell holds %d, sure %v, twin %d", i, got, p.Sure, p.Twin)
		}
	}
	var drawn []image.Image
	for _, opts := range []jigsaw.DrawOptions{{}, {Mirror: true}, {Bare: true}} {
		img, err := s.Draw(t.Context(), opts)
		if err != nil || slices.ContainsFunc(drawn, func(other image.Image) bool { return reflect.DeepEqual(img, other) }) {
			t.Fatalf("%+v changed nothing (%v)", opts, err)
		}
		drawn = append(drawn, img)
	}
}

func TestGuide(t *testing.T) {
	g := solve(t, scan(t, loose())).Guide()
	next := func(g *jigsaw.Guide) *jigsaw.Question {
		q, err := g.Next(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return q
	}
	first := *next(g)
	if g.Undo() || g.WorkOn(12) == nil || g.Answer(first, 0) == nil || g.Answer(jigsaw.Question{Right: jigsaw.Side{Index: 4}}, jigsaw.Yes) == nil {
		t.Error("nonsense was taken")
	}
	for _, answer := range []jigsaw.Answer{jigsaw.No, jigsaw.Boundary} {
		if err := g.Answer(first, answer); err != nil {
			t.Fatal(err)
		}
		bound, err := g.Solution(t.Context())
		if err != nil || bound.Solved() {
			t.Fatalf("answer %d does not bind the solution (%v)", answer, err)
		}
		if !bound.Guide().Undo() || !g.Undo() || *next(g) != first {
			t.Fatalf("answer %d cannot be undone", answer)
		}
	}
	if err := g.WorkOn(7); err != nil || next(g).Left.Piece != 7 {
		t.Errorf("asked %+v (%v)", next(g), err)
	}
	if joins, err := g.AcceptSure(t.Context()); err != nil || joins != 11 || next(g) != nil {
		t.Errorf("%d joins (%v)", joins, err)
	}
}
