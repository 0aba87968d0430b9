package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func scatter(r *rand.Rand, n int) Polygon {
	return make(Polygon, n).Map(func(Point) Point { return Pt(100*r.Float64(), 100*r.Float64()) })
}

func TestFitsRecoverTheirMaps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		from := scatter(r, 8)
		motion := NewRigid(7*r.Float64(), scatter(r, 1)[0])
		view := motion.Homography().Then(Homography{1.2, 0.1, 5, -0.1, 0.9, 2, 0.001 * r.Float64(), 0.001 * r.Float64(), 1})
		rigid := FitRigid(from, from.Map(motion.Apply))
		homography, ok := FitHomography(from, from.Map(view.Apply))
		p := scatter(r, 1)[0]
		if !ok || rigid.Then(motion.Inverse()).Apply(p).Dist(p) > 1e-6 || homography.Then(view.Inverse()).Apply(p).Dist(p) > 1e-5 {
			t.Fatalf("fits do not recover %v and %v", motion, view)
		}
	}
	if _, ok := FitHomography([]Point{{0, 0}, {1, 0}, {2, 0}, {3, 0}}, scatter(r, 4)); ok {
		t.Error("points on a line fixed a homography")
	}
}

func TestHullHoldsEveryPoint(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		points := scatter(r, 3+r.IntN(30))
		hull := Hull(points)
		for _, p := range points {
			if hull.Area() <= 0 || !hull.Contains(p.Lerp(hull.Centroid(), 1e-6)) {
				t.Fatalf("%v is outside the hull %v", p, hull)
			}
		}
	}
}

func TestSquare(t *testing.T) {
	square := Polygon{{0, 0}, {4, 0}, {4, 4}, {0, 4}}
	dense := square.Resample(16)
	if square.Area() != 16 || square.Perimeter() != 16 || square.Centroid() != Pt(2, 2) || dense[5] != Pt(4, 1) {
		t.Errorf("area %v, perimeter %v, centroid %v, sixth point %v", square.Area(), square.Perimeter(), square.Centroid(), dense[5])
	}
	if got := dense.Outward(2, 1); got != Pt(0, -1) {
		t.Errorf("the top side faces %v, want up", got)
	}
	if got := Simplify(dense, 0.1); len(got) != 5 {
		t.Errorf("simplified to %v, want the corners and the last point", got)
	}
	if corner, ok := FitLine(dense[:4]).Meet(FitLine(dense[5:8])); !ok || corner.Dist(Pt(4, 0)) > 1e-9 {
		t.Errorf("sides meet at %v, want 4, 0", corner)
	}
	if got := Pt(1, 0).AngleTo(Pt(0, 1)); got != math.Pi/2 {
		t.Errorf("right to down turns %v, want a quarter clockwise", got)
	}
}
