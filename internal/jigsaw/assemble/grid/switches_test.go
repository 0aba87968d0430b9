package grid

import (
	"math/rand/v2"
	"testing"

	"puzzler/internal/jigsaw/assemble"
)

func TestSwitchesFollowTheSumOfTheirLinks(t *testing.T) {
	const side = 12
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 1))
		flipped := make([]bool, side*side) // a patch, which no single switch would leave
		for i := range flipped {
			flipped[i] = i%side > 3 && i%side < 9 && i/side > 2 && i/side < 8
		}
		var links []link
		for u := range flipped {
			for _, v := range []int{u + 1, u + side} {
				if v < len(flipped) && (v == u+side || v%side > 0) {
					odds := 6 + 2.5*rng.NormFloat64()
					if flipped[u] != flipped[v] {
						odds = -odds
					}
					links = append(links, link{u, v, odds})
				}
			}
		}
		const loose = side * side // hardly linked at all
		set := setSwitches(append(links, link{loose, 5, 0.5}), assemble.LoneSeamLead)
		for i, want := range flipped {
			if set.flipped[i] != want {
				t.Errorf("seed %d: switch %d is flipped: %v", seed, i, !want)
			}
		}
		if set.firm[loose] || set.flipped[loose] {
			t.Errorf("seed %d: a loose switch is firm or flipped", seed)
		}
	}
}
