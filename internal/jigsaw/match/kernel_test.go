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

// Bit for bit, so that every machine gives the same shortlist.
func TestKernelEqualsItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 8 * lanes {
		// The offsets put the arrays at every alignment.
		var storage [8 + dimensions]float32
		query, scale := (*sketch)(storage[trial%8:]), math.Pow(10, float64(trial%9-4))
		*query = randomSketch(rng, scale)
		var blocks struct {
			_ float32
			block
		}
		for lane := range lanes {
			for d, v := range randomSketch(rng, scale) {
				if blocks.block[d][lane] = v; lane == trial%lanes {
					blocks.block[d][lane] = query[d] + v/10 // each lane in turn is the nearest
				}
			}
		}
		var room [8 + lanes + 1]float32
		var want [lanes]float32
		got := (*[lanes]float32)(room[trial%7:])
		least, wantLeast := squaredDistances(query, &blocks.block, got), squaredDistancesPortable(query, &blocks.block, &want)
		if *got != want || least != wantLeast || least != want[trial%lanes] || room[trial%7+lanes] != 0 {
			t.Fatalf("trial %d: got %v, least %v; want %v, least %v", trial, room, least, want, wantLeast)
		}
	}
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

func BenchmarkKernel(b *testing.B) {
	for name, kernel := range map[string]func(*sketch, *block, *[lanes]float32) float32{"chosen": squaredDistances, "portable": squaredDistancesPortable} {
		b.Run(name, func(b *testing.B) {
			query, sketches, out := new(sketch), new(block), new([lanes]float32)
			for b.Loop() {
				kernel(query, sketches, out)
			}
		})
	}
}
