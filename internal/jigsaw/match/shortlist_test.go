package match

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomSketch(rng *rand.Rand, scale float64) (s sketch) {
	for d := range s {
		s[d] = float32(scale * rng.NormFloat64())
	}
	return s
}

func TestIndexFindsWhatAPlainSearchDoes(t *testing.T) {
	const count, own = 10, 1
	rng := rand.New(rand.NewPCG(2, 2))
	for _, size := range []int{0, 1, lanes - 1, lanes, lanes + 1, 300} {
		sides, sketches, query := make([]Side, size), make([]sketch, size), randomSketch(rng, 1)
		apart := make([]float64, size)
		for i := range sides {
			sides[i], sketches[i] = Side(i), randomSketch(rng, 1)
			for d, v := range sketches[i] {
				apart[i] += math.Pow(float64(v-query[d]), 2)
			}
		}
		want := slices.DeleteFunc(slices.Clone(sides), func(s Side) bool { return s.Piece() == own })
		slices.SortFunc(want, func(a, b Side) int { return cmp.Compare(apart[a], apart[b]) })
		got := newIndex(sides, func(s Side) sketch { return sketches[s] }).nearest(&query, own, count)
		if want = want[:min(len(want), count)]; !slices.Equal(got, want) {
			t.Errorf("of %d: got %v, want %v", size, got, want)
		}
	}
}
