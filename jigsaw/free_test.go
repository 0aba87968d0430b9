package jigsaw_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"testing"

	"puzzler/cut"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/jigsaw"
)

func ExampleSolution_Edges() {
	ctx := context.Background()
	page, err := jigsaw.Scan(ctx, loosePieces())
	if err != nil {
		panic(err)
	}
	solution, err := jigsaw.Solve(ctx, []*jigsaw.Page{page}, jigsaw.Options{})
	if err != nil {
		panic(err)
	}
	edges, err := solution.Edges(ctx, 0, 1)
	if err != nil {
		panic(err)
	}
	mates := 0
	for _, edge := range edges {
		mates += len(edge.Candidates)
	}
	fmt.Println(len(edges), "edges; a mate for each neighbour:", mates == len(solution.Pieces[0].Neighbours))
	// Output: 4 edges; a mate for each neighbour: true
}

func TestAnIrregularCutHasPosesThatMeet(t *testing.T) {
	box := scanstest.New(scans.Options{Rows: 3, Cols: 3, Style: cut.Voronoi, PieceSize: 100})
	// The picture's own origin must make no difference.
	img := box.Pages[0].Image.(*image.RGBA)
	img.Rect = img.Rect.Add(image.Pt(300, -70))
	page, err := jigsaw.Scan(t.Context(), img)
	if err != nil {
		t.Fatal(err)
	}
	s, err := jigsaw.Solve(t.Context(), []*jigsaw.Page{page}, jigsaw.Options{Cut: jigsaw.FreeCut})
	if err != nil || !s.Solved() || s.Cut() != jigsaw.FreeCut || len(s.Groups[0].Pieces) != 9 || len(s.Grids()[0]) == 0 {
		t.Fatalf("%+v (%v)", s, err)
	}
	guide, asked := s.Guide(), 0
	for q, err := guide.Next(t.Context()); q != nil; q, err = guide.Next(t.Context()) {
		left, right := s.Pieces[q.Left.Piece], s.Pieces[q.Right.Piece]
		a, b := left.Pose.Apply(q.Left.At), right.Pose.Apply(q.Right.At)
		if math.Hypot(a.X-b.X, a.Y-b.Y) > 0.05 || !slices.Contains(left.Neighbours, q.Right.Piece) {
			t.Errorf("%+v meets at %v and %v", q, a, b)
		}
		if err := errors.Join(err, guide.Answer(*q, jigsaw.Yes)); err != nil || asked == 8 {
			t.Fatalf("question %d: %v", asked, err)
		}
		asked++
	}
	if _, err := s.Edges(t.Context(), 9, 1); err == nil || asked != 8 {
		t.Errorf("%d questions; piece 9 has edges: %v", asked, err == nil)
	}
}
