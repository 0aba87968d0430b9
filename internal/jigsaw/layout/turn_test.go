package layout

import (
	"reflect"
	"testing"

	"puzzler/internal/geom"
)

// 0 1 2   turns to   3 0
// 3 . 4              . 1
//
//	4 2
func TestATurnMovesCellsPosesAndHolesAlike(t *testing.T) {
	before := func() *Layout {
		l := New(make([]Placement, 5), []Seam{seam(0, 1, 0), seam(1, 2, 0), seam(0, 3, 0), seam(2, 4, 0)})
		l.Groups[0].Rows, l.Groups[0].Cols, l.Groups[0].Holes = 2, 3, []Hole{{geom.Pt(1, 1), 1, 1}}
		for i, cell := range []int{0, 1, 2, 3, 5} {
			p := &l.Placements[i]
			p.Row, p.Col = cell/3, cell%3
			p.Lay(geom.Scaling(1, geom.Point{}), geom.NewRigid(geom.Radians(300), geom.Pt(float64(p.Col), float64(p.Row))), geom.Point{})
		}
		return l
	}
	l := before()
	turned := l.Turned(1)
	if got, want := turned.Grid(0), [][]int{{3, 0}, {-1, 1}, {4, 2}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	for i, p := range turned.Placements {
		if cell := geom.Pt(float64(p.Col-1), float64(p.Row)); p.At != cell || p.ToGroup.Apply(geom.Point{}) != cell || p.Angle != 30 {
			t.Errorf("piece %d is at %v and %v degrees, in the cell at %v", i, p.At, p.Angle, cell)
		}
	}
	if got := turned.Groups[0].Holes[0]; got != (Hole{geom.Pt(-1, 1), 1, 0}) {
		t.Errorf("the hole is %+v", got)
	}
	if !reflect.DeepEqual(l, before()) || !reflect.DeepEqual(turned.Turned(3), l) {
		t.Error("turning changed the original, or four turns do not lead back to it")
	}
}
