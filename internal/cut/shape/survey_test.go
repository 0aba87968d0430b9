package shape

import (
	"math"
	"math/rand/v2"
	"testing"

	"puzzler/internal/geom"
)

// blob returns a ring with lobes, which in some cross or pinch each other.
func blob(rng *rand.Rand) (r geom.Polygon) {
	var waves [5]geom.Point
	for k := range waves {
		waves[k] = geom.Polar(2 * math.Pi * rng.Float64()).Mul(1.3 * rng.Float64())
	}
	for i := range 150 {
		angle := 2 * math.Pi * float64(i) / 150
		p := geom.Polar(angle).Mul(8)
		for k, wave := range waves {
			p = p.Add(wave.Rotate(angle * [5]float64{-2, 3, -4, -5, 6}[k]))
		}
		r = append(r, p)
	}
	return r
}

// The survey skips most pairs of points. Looking at them all must find nothing more.
func TestPruningMissesNothing(t *testing.T) {
	const gap, limit = 2, 12
	rng, pinches, necks := rand.New(rand.NewPCG(1, 1)), 0, 0
	for n := range 200 {
		r := blob(rng)
		s := newSurvey()
		s.densify(Closed(r), []Part{{Segments: len(r)}}, gap/2)
		last, pinched := len(s.path)-1, false
		for i := range last {
			for j := i + 2; j < last && j-i < last-1; j++ {
				way := min(s.way[j]-s.way[i], s.way[last]-s.way[j]+s.way[i])
				pinched = pinched || way > detour*gap && s.path[i].Dist(s.path[j]) < gap || crosses(s.path[i], s.path[i+1], s.path[j], s.path[j+1])
			}
		}
		if Pinched(Closed(r), gap) != pinched {
			t.Errorf("ring %d: want pinched to be %v", n, pinched)
		}
		if pinched {
			pinches++
		}
		if _, crossing := NewRegion(r).SelfCrossing(); crossing {
			continue
		}
		want := neckOfAllPairs(r, limit)
		if got, _ := Neck(r, limit); math.Abs(got-want) > 1e-9 {
			t.Errorf("ring %d: neck %v, want %v", n, got, want)
		}
		if want < limit {
			necks++
		}
	}
	if pinches < 20 || pinches > 180 || necks < 10 {
		t.Errorf("%d pinched rings and %d necks are too one-sided a sample", pinches, necks)
	}
}

func neckOfAllPairs(r geom.Polygon, width float64) float64 {
	for i, p := range r {
		if p.Sub(r.At(i-1)).Cross(r.At(i+1).Sub(p)) >= 0 {
			continue
		}
		for j := range r {
			foot := p.NearestOnSegment(r[j], r.At(j+1))
			if d := p.Dist(foot); d > 0 && foot.Dist(r.At(j+1)) > slack && faces(r, i, foot) && (foot != r[j] || faces(r, j, p)) {
				width = min(width, d)
			}
		}
	}
	return width
}
