package rules_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"puzzler/internal/cut/graph"
	"puzzler/internal/cut/knob"
	"puzzler/internal/cut/layout"
	"puzzler/internal/cut/rules"
	"puzzler/internal/cut/shape"
	"puzzler/internal/geom"
)

var limits = rules.Limits{MinArea: 100, MinWidth: 2, MaxAspect: 3, Pitch: 20}

// sound returns a regular puzzle of 4 by 4 pieces, 20 mm each.
func sound(t *testing.T) *graph.Graph {
	t.Helper()
	region := shape.NewRegion(geom.Polygon{{}, {X: 80}, {X: 80, Y: 80}, {Y: 80}})
	rng := rand.New(rand.NewPCG(1, 2))
	l, err := layout.Make(t.Context(), layout.Plan{Region: region, Limits: limits, Style: layout.Grid, Cols: 4, Rows: 4}, rng)
	if err != nil {
		t.Fatal(err)
	}
	if fault, err := knob.Add(t.Context(), l.Graph, limits, knob.Style{Classic: true}, rng); fault != "" || err != nil {
		t.Fatal(fault, err)
	}
	return l.Graph
}

func between(g *graph.Graph, a, b int) *graph.Border {
	sides := g.Pieces[a].Sides
	return &g.Borders[sides[slices.IndexFunc(sides, func(s graph.Side) bool { return g.Across(s) == b })].Border]
}

// redraw replaces a border by one with no knob, through the given points.
func redraw(b *graph.Border, through ...geom.Point) {
	b.Path, b.Knob = slices.Concat(b.Path[:1], through, b.Path[len(b.Path)-1:]), graph.Knob{}
}

// graze makes the cut between the first two pieces run along the outline for its last millimetre.
func graze(g *graph.Graph, _ *rules.Limits) {
	b := between(g, 0, 1)
	through := []geom.Point{geom.Pt(21, 0.1), geom.Pt(20, 4)}
	if b.Path[0].Y > 1 {
		slices.Reverse(through)
	}
	redraw(b, through...)
}

func TestEachRuleCatchesItsFault(t *testing.T) {
	for _, c := range []struct {
		want  rules.Fault
		piece int
		spoil func(*graph.Graph, *rules.Limits)
	}{
		{"", 5, func(*graph.Graph, *rules.Limits) {}},
		{rules.Small, 5, func(_ *graph.Graph, l *rules.Limits) { l.MinArea = 500 }},
		{rules.Long, 5, func(_ *graph.Graph, l *rules.Limits) { l.MaxAspect = 1.1 }},
		{rules.Thin, 5, func(_ *graph.Graph, l *rules.Limits) { l.MinWidth = 3.9 }},
		{"", 1, graze},
		{rules.Thin, 1, func(g *graph.Graph, l *rules.Limits) {
			graze(g, l)
			l.Blunt = true
		}},
		{rules.Crowded, 5, func(g *graph.Graph, _ *rules.Limits) {
			b := between(g, 5, 9)
			redraw(between(g, 5, 6), b.Knob.Body[len(b.Knob.Body)/2].Add(geom.Pt(0, -1)))
		}},
		{rules.Loose, 5, func(g *graph.Graph, _ *rules.Limits) {
			for _, other := range []int{1, 4, 6} {
				redraw(between(g, 5, other))
			}
		}},
		{rules.Loose, 13, func(g *graph.Graph, _ *rules.Limits) { // the last row slides off whole
			for col := range 4 {
				redraw(between(g, 8+col, 12+col))
			}
		}},
		{rules.Twin, 10, func(g *graph.Graph, _ *rules.Limits) {
			move := geom.NewRigid(0, geom.Pt(20, 20)).Apply
			for _, step := range []int{-4, -1, 1, 4} {
				from, to := between(g, 5, 5+step), between(g, 10, 10+step)
				to.Path = geom.Polygon(from.Path).Map(move)
				if (from.Right == 5) != (to.Right == 10) {
					slices.Reverse(to.Path)
				}
				to.Knob = graph.Knob{Body: geom.Polygon(from.Knob.Body).Map(move), Centre: move(from.Knob.Centre), Socket: from.Knob.Socket + 5}
			}
		}},
	} {
		g, l := sound(t), limits
		c.spoil(g, &l)
		faults, err := l.Puzzle(t.Context(), g, make([]bool, len(g.Pieces)))
		if err != nil || faults[c.piece] != c.want {
			t.Errorf("piece %d is %q, want %q (%v)", c.piece, faults[c.piece], c.want, err)
		}
	}
}

func TestMergingMakesNoHole(t *testing.T) {
	g := sound(t)
	for _, piece := range []int{1, 2, 6, 10, 9, 8} { // a C round piece 5
		g.Merge(0, piece, g.Union(0, piece))
	}
	if g.Union(0, 4) != nil || g.Union(0, 5) == nil {
		t.Error("closing the ring round piece 5 must be refused, and filling it allowed")
	}
	if got := g.Neighbours(5); !slices.Equal(got, []int{0, 4}) {
		t.Errorf("the neighbours of 5, by shared length, are %v", got)
	}
}
