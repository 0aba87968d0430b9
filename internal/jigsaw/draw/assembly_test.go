package draw

import (
	"maps"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/solve"
)

// squares returns unit squares in two groups and a loose one, each in a plane of its own:
//
//	0 1 2 (hole)    3 4    5
func squares() *solve.Solution {
	z, placements := &puzzle.Puzzle{}, make([]layout.Placement, 6)
	for i, col := range []float64{0, 1, 2, 0, 1, 0} {
		p := &piece.Piece{}
		p.Outline = geom.Polygon{{X: -0.5, Y: -0.5}, {X: 0.5, Y: -0.5}, {X: 0.5, Y: 0.5}, {X: -0.5, Y: 0.5}}
		z.Pieces, placements[i].ToGroup = append(z.Pieces, p), geom.Scaling(1, geom.Pt(col, 0))
	}
	var seams []layout.Seam
	for _, left := range []int{0, 1, 3} {
		seams = append(seams, layout.Seam{Join: layout.Join{A: layout.Spot{Piece: left}, B: layout.Spot{Piece: left + 1}}})
	}
	l := layout.New(placements, seams)
	l.Groups[0].Holes = []layout.Hole{{At: geom.Pt(3, 0)}}
	return &solve.Solution{Puzzle: z, Layout: l}
}

func (l *Picture) centre(piece int) geom.Point { return l.ToPicture[piece].Apply(geom.Point{}) }

func TestGroupsAreLaidOutApartAndWithinThePicture(t *testing.T) {
	for mirror, way := range map[bool]float64{false: 1, true: -1} {
		s := squares()
		l := LayOut(s, View{Mirror: mirror})
		step := geom.Pt(way*l.PieceSize, 0)
		if l.centre(1).Sub(l.centre(0)) != step || len(l.Holes) != 1 || l.Holes[0].Sub(l.centre(2)) != step {
			t.Errorf("mirror %v: the first two pieces are at %v and %v, and the holes at %v", mirror, l.centre(0), l.centre(1), l.Holes)
		}
		for i, p := range s.Pieces {
			if box := geom.Bounds(p.Outline.Map(l.ToPicture[i].Apply)); min(box.Min.X, box.Min.Y) < 0 || box.Max.X > float64(l.Size.X) || box.Max.Y > float64(l.Size.Y) {
				t.Errorf("mirror %v: piece %d covers %v of %v", mirror, i, box, l.Size)
			}
			for j := range i {
				if !s.Together(i, j) && l.centre(i).Dist(l.centre(j)) < (1+spacing)*l.PieceSize {
					t.Errorf("mirror %v: pieces %d and %d are at %v and %v", mirror, i, j, l.centre(i), l.centre(j))
				}
			}
		}
	}
}

func TestOnlyTheGroupAskedForIsLaidOut(t *testing.T) {
	l := LayOut(squares(), View{Only: new(4)})
	if got := slices.Sorted(maps.Keys(l.ToPicture)); !slices.Equal(got, []int{3, 4}) || len(l.Holes) > 0 {
		t.Errorf("pieces %v and holes %v", got, l.Holes)
	}
}

func TestGroupsThatTheBoxPictureHasPlacedKeepTheirDistance(t *testing.T) {
	s := squares()
	s.Placements[5].ToGroup = geom.Scaling(1, geom.Pt(0, 4))
	for _, i := range []int{3, 4, 5} {
		s.Placements[i].Anchored = true
	}
	if l := LayOut(s, View{}); l.centre(5).Sub(l.centre(3)) != geom.Pt(0, 4*l.PieceSize) {
		t.Errorf("they are at %v and %v", l.centre(3), l.centre(5))
	}
}
