package assemble

import (
	"slices"
	"testing"
)

func TestADieRepeatsIfEdgesHaveJustOneDouble(t *testing.T) {
	const chance = 5
	plain := slices.Repeat([]Edge{{Mate: 10, Others: []float64{3, 1}}}, 100)
	for name, test := range map[string]struct {
		Edge
		count int
		lost  float64
		want  bool
	}{
		"many doubles":              {Edge{10, []float64{2, 9.5}}, 8, 0.3, true},
		"a few":                     {Edge{10, []float64{9.5}}, 2, 0.3, false},
		"a few, with most lost":     {Edge{10, []float64{9.5}}, 2, 0.8, true},
		"hardly any lost":           {Edge{10, []float64{9.5}}, 8, 0.1, false},
		"knobs that are all alike":  {Edge{10, []float64{9.5, 8, 7}}, 50, 0.3, false},
		"a poorer second mate":      {Edge{10, []float64{6}}, 8, 0.3, false},
		"mostly weaker than chance": {Edge{3, []float64{3}}, 200, 0.3, false},
		"edges with little shape":   {Edge{4, []float64{4}}, 50, 0.3, false},
	} {
		edges := slices.Concat(plain, slices.Repeat([]Edge{test.Edge}, test.count))
		if got := DieRepeats(edges, chance, test.lost); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
