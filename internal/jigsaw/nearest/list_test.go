package nearest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAListFindsWhatSortingDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, length := range []int{0, 1, Lanes, 3*Lanes + 5} {
		vectors, all := make([][]float32, length), make([]int, length)
		for i := range vectors {
			vectors[i], all[i] = []float32{rng.Float32(), rng.Float32(), rng.Float32()}, i
		}
		query, odd := []float32{0.1, 0.2, 0}, func(i int) bool { return i%2 == 1 }
		apart := func(i int) (sum float32) {
			for d, v := range vectors[i] {
				sum += (v - query[d]) * (v - query[d])
			}
			return sum
		}
		want := slices.DeleteFunc(all, func(i int) bool { return !odd(i) })
		slices.SortFunc(want, func(i, j int) int { return cmp.Compare(apart(i), apart(j)) })
		got := NewList(length, func(i int) []float32 { return vectors[i] }).Nearest(query, 7, odd)
		if !slices.Equal(got, want[:min(len(want), 7)]) {
			t.Errorf("of %d: got %v, want the first of %v", length, got, want)
		}
	}
}
