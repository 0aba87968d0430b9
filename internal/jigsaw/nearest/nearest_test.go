package nearest

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVector(rng *rand.Rand, scale float64) (s Vector) {
	for d := range s {
		s[d] = float32(scale * rng.NormFloat64())
	}
	return s
}

// Bit for bit, so that every machine gives the same result.
func TestKernelEqualsItsPortableTwin(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for trial := range 8 * Lanes {
		// The offsets put the arrays at every alignment.
		var storage [8 + Dimensions]float32
		query, scale := (*Vector)(storage[trial%8:]), math.Pow(10, float64(trial%9-4))
		*query = randomVector(rng, scale)
		var blocks struct {
			_     float32
			block [Dimensions][Lanes]float32
		}
		for lane := range Lanes {
			for d, v := range randomVector(rng, scale) {
				blocks.block[d][lane] = v
				if lane == trial%Lanes {
					blocks.block[d][lane] = query[d] + v/10 // each lane in turn is the nearest
				}
			}
		}
		var room [8 + Lanes + 1]float32
		var want [Lanes]float32
		got := (*[Lanes]float32)(room[trial%7:])
		least, wantLeast := squaredDistances(query[:], blocks.block[:], got), squaredDistancesPortable(query[:], blocks.block[:], &want)
		if *got != want || least != wantLeast || least != want[trial%Lanes] || room[trial%7+Lanes] != 0 {
			t.Fatalf("trial %d: got %v, least %v; want %v, least %v", trial, room, least, want, wantLeast)
		}
	}
}

func BenchmarkKernel(b *testing.B) {
	for name, kernel := range map[string]func([]float32, Block, *[Lanes]float32) float32{"chosen": squaredDistances, "portable": squaredDistancesPortable} {
		b.Run(name, func(b *testing.B) {
			query, vectors, out := make([]float32, Dimensions), make(Block, Dimensions), new([Lanes]float32)
			for b.Loop() {
				kernel(query, vectors, out)
			}
		})
	}
}

func TestATreeFindsAVectorFromNearby(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for _, size := range []int{0, 1, Lanes - 1, Lanes, Lanes + 1, 5000} {
		vectors := make([]Vector, size)
		for i := range vectors {
			vectors[i] = randomVector(rng, 1)
		}
		searcher := Searcher{Tree: NewTree(vectors)}
		for want, query := range vectors {
			for d, noise := range randomVector(rng, 0.03) {
				query[d] += noise
			}
			got := -1
			searcher.Search(&query, 16, 100, func(item int, apart float32) float32 { got = item; return apart })
			if got != want {
				t.Fatalf("of %d: found %d, want %d", size, got, want)
			}
		}
		searcher.Search(&Vector{1000}, 16, 1, func(int, float32) float32 { t.Error("found what is out of reach"); return 0 })
	}
}
