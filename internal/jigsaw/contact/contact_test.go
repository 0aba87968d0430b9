package contact_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/jigsawtest"
	"puzzler/internal/simulate/scans"
)

func search(t *testing.T, box jigsawtest.Box) (*contact.Table, [][]contact.Fit) {
	t.Helper()
	table, err := contact.New(t.Context(), box.Frames(), box.Pieces)
	if err != nil {
		t.Fatal(err)
	}
	pieces := make([]int, len(box.Pieces))
	for i := range pieces {
		pieces[i] = i
	}
	fits, err := table.Search(t.Context(), pieces, nil, contact.Usual)
	if err != nil {
		t.Fatal(err)
	}
	return table, fits
}

func best(fits []contact.Fit) contact.Fit {
	return slices.MaxFunc(fits, func(a, b contact.Fit) int { return cmp.Compare(a.Odds, b.Odds) })
}

func TestTheGapIsLearnedAndTheBestFitIsANeighbour(t *testing.T) {
	for _, gap := range []float64{-0.01, 0.025} {
		noise := scans.DefaultNoise()
		noise.Gap = gap
		box := jigsawtest.New(t, scans.Options{Rows: 3, Cols: 4, Style: cut.Voronoi, AnyAngle: true, Noise: &noise}, nil)
		table, found := search(t, box)
		if math.Abs(table.Lens.Gap()-gap) > 0.003 {
			t.Errorf("learned a gap of %.4f, want %.4f", table.Lens.Gap(), gap)
		}
		key := box.Key()
		for i, fits := range found {
			f := best(fits)
			turn := geom.Radians(key[i].Angle - key[f.B.Piece].Angle)
			if !slices.Contains(key[i].Neighbours, key[f.B.Piece].Index) || math.Abs(geom.WrapAngle(f.Pose.Angle()-turn)) > 0.03 {
				t.Errorf("gap %g: piece %d fits %d best, turned by %.2f", gap, i, f.B.Piece, f.Pose.Angle())
			}
			if again := table.Join(table.JoinOf(&f)); !table.Same(&f, &again) {
				t.Errorf("gap %g: the spots of a fit name another", gap)
			}
		}
	}
}

func TestOverlapIsMeasuredAndAPoseNeedOnlyBeNear(t *testing.T) {
	table, found := search(t, jigsawtest.New(t, scans.Options{Rows: 2, Cols: 3, Style: cut.Hex}, nil))
	f := best(found[0])
	seams, overlap := table.Contacts(nil, 0, f.B.Piece, f.Pose.Then(geom.NewRigid(0.02, geom.Pt(0.015, 0))))
	if len(seams) == 0 || best(seams).Odds < f.Odds-2 || overlap > 0.1 {
		t.Errorf("a little off: %d seams, and %.2f of overlap", len(seams), overlap)
	}
	if _, overlap := table.Contacts(nil, 0, f.B.Piece, geom.NewRigid(0, geom.Point{})); overlap < 0.5 {
		t.Errorf("one on top of the other: %.2f of overlap", overlap)
	}
}

func TestAGuessedEdgeFindsNoMate(t *testing.T) {
	box := jigsawtest.New(t, scans.Options{Rows: 2, Cols: 3, Style: cut.Hex}, func(p scans.Piece, loops []segment.Cutout) {
		if p.Col == 0 {
			clear(loops[0].Trust)
		}
	})
	_, found := search(t, box)
	for i, truth := range box.Key() {
		if (len(found[i]) == 0) != (truth.Col == 0) {
			t.Errorf("piece %d has %d fits", truth.Col, len(found[i]))
		}
	}
}

func TestArcsShareTheirPointsRoundTheEndOfALoop(t *testing.T) {
	table, _ := search(t, jigsawtest.New(t, scans.Options{Rows: 2, Cols: 2}, nil))
	wrapping := contact.Arc{From: len(table.Shapes[0].Points) - 10, Count: 30}
	for other, want := range map[contact.Arc]int{{From: 5, Count: 30}: 15, {From: 20, Count: 30}: 0, wrapping: 30, {Piece: 1, Count: 30}: 0} {
		if table.Shared(wrapping, other) != want || table.Shared(other, wrapping) != want {
			t.Errorf("%v shares %d points, want %d", other, table.Shared(wrapping, other), want)
		}
	}
}
