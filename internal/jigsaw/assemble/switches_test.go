package assemble

import (
	"math/rand/v2"
	"testing"
)

func TestSwitchesFollowTheSumOfTheirLinks(t *testing.T) {
	const side = 12
	for seed := range uint64(20) {
		rng := rand.New(rand.NewPCG(seed, 1))
		thrown := make([]bool, side*side) // a patch, which no single switch would leave
		for i := range thrown {
			thrown[i] = i%side > 3 && i%side < 9 && i/side > 2 && i/side < 8
		}
		var links []link
		for u := range thrown {
			for _, v := range []int{u + 1, u + side} {
				if v < len(thrown) && (v == u+side || v%side > 0) {
					odds := 6 + 2.5*rng.NormFloat64()
					if thrown[u] != thrown[v] {
						odds = -odds
					}
					links = append(links, link{u, v, odds})
				}
			}
		}
		const loose = side * side // hardly linked at all
		set := setSwitches(append(links, link{loose, 5, 0.5}), loneSeamLead)
		for i, want := range thrown {
			if set.thrown[i] != want {
				t.Errorf("seed %d: switch %d is thrown: %v", seed, i, !want)
			}
		}
		if set.firm[loose] || set.thrown[loose] {
			t.Errorf("seed %d: a loose switch is firm or thrown", seed)
		}
	}
}
