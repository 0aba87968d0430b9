package layout

import (
	"reflect"
	"slices"
	"testing"

	"puzzler/internal/geom"
)

// seam joins two pieces along the line x = at, from y = 0 to 100.
func seam(p, q int, at float64) Seam {
	path := []geom.Point{{X: at}, {X: at, Y: 100}}
	return Seam{Join: Join{Spot{p, geom.Pt(at, 50)}, Spot{q, geom.Pt(at, 50)}}, Paths: [2][]geom.Point{path, path}}
}

// 0-4   2   1-3-5
func example() *Layout {
	return New(slices.Repeat([]Placement{{Unit: 100, Sure: true}}, 6), []Seam{seam(4, 0, 0), seam(3, 5, 100), seam(1, 3, 0)})
}

func TestSeamsMakeGroupsLargestFirst(t *testing.T) {
	l := example()
	if want := []Group{{Pieces: []int{1, 3, 5}}, {Pieces: []int{0, 4}}}; !reflect.DeepEqual(l.Groups, want) || l.Placements[2].Group != -1 || l.Solved() {
		t.Errorf("groups %v, and piece 2 is in %d", l.Groups, l.Placements[2].Group)
	}
	if !slices.Equal(l.Neighbours(3), []int{1, 5}) || !l.Together(1, 5) || l.Together(0, 1) || !l.Together(2, 2) {
		t.Errorf("piece 3 has neighbours %v", l.Neighbours(3))
	}
}

func TestASpotAnywhereAlongASeamNamesIt(t *testing.T) {
	l := example()
	for at, want := range map[geom.Point]int{{X: 0, Y: 50}: 1, {X: 2, Y: 90}: 1, {X: 100, Y: 10}: 5, {X: 50, Y: 50}: -1} {
		got, ok := l.Across(Spot{3, at})
		if ok != (want >= 0) || ok && (got.A.Piece != 3 || got.B.Piece != want) {
			t.Errorf("across %v lies %v (%v), want piece %d", at, got.Join, ok, want)
		}
	}
	if j := seam(3, 5, 100).Join; !l.Has(j) || !l.Has(j.Reversed()) || l.Has(seam(3, 5, 0).Join) {
		t.Error("a join is not told by its pieces and its place")
	}
}
