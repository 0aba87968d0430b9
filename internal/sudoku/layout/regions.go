package layout

import (
	"cmp"
	"slices"

	"puzzler/internal/stats"
	"puzzler/internal/sudoku/rules"
)

// plainly is the separation from which lines or colours are taken to be meant.
const plainly = 1.15

// Shows reports whether thick lines or colours part these regions.
func (l *Appearance) Shows(regions string) bool { return regions != "" && l.clarity(regions) > plainly }

func (l *Appearance) clarity(regions string) float64 {
	const flawed = 0.1 // share of the sides
	parts := func(s side) bool { return regions[s.a] != regions[s.b] }
	return max(l.separation(parts, inkOf, inkNoise, flawed, flawed), l.separation(parts, stepOf, stepNoise, flawed, flawed))
}

// Regions returns the regions that thick lines or colours part most clearly, or "" if there are none.
func (l *Appearance) Regions() (best string) {
	inks, steps := make([]float64, len(l.sides)), make([]float64, len(l.sides))
	for i, s := range l.sides {
		inks[i], steps[i] = s.ink, s.step
	}
	thick, unlike := stats.Quantile(inks, 0.8)+inkNoise, stats.Quantile(steps, 0.8)+stepNoise
	clearest := plainly
	for _, measure := range []func(side) float64{inkOf, stepOf, func(s side) float64 { return s.ink/thick + s.step/unlike }} {
		if regions := l.merge(measure); regions != "" && l.clarity(regions) > clearest {
			best, clearest = regions, l.clarity(regions)
		}
	}
	return best
}

// merge is Kruskal's algorithm with a cap: it joins cells across the faintest
// sides first, never into more than a region's worth. It returns "" unless all come out full.
func (l *Appearance) merge(measure func(side) float64) string {
	names, counts := make([]byte, l.size*l.size), make([]int, l.size*l.size)
	for cell := range names {
		names[cell], counts[cell] = byte(cell), 1
	}
	for _, s := range slices.SortedStableFunc(slices.Values(l.sides), func(x, y side) int { return cmp.Compare(measure(x), measure(y)) }) {
		kept, lost := names[s.a], names[s.b]
		if kept == lost || counts[kept]+counts[lost] > l.size {
			continue
		}
		counts[kept] += counts[lost]
		for cell, name := range names {
			if name == lost {
				names[cell] = kept
			}
		}
	}
	if slices.ContainsFunc(names, func(name byte) bool { return counts[name] != l.size }) {
		return ""
	}
	return rules.Renumber(string(names))
}

// Irregular reports whether many thick lines run where no box has a side, even if they part no regions.
func (l *Appearance) Irregular() bool {
	const (
		thicker    = 2    // times the ink of a thin line
		leastShare = 0.15 // of the sides within boxes that are thick, and of those between boxes that are not
	)
	inks := make([]float64, len(l.sides))
	for i, s := range l.sides {
		inks[i] = s.ink
	}
	thin, thick := stats.Quantile(inks, 0.45), stats.Quantile(inks, 0.8)
	for _, tall := range []bool{false, true} {
		boxes := rules.Boxes(l.size, tall)
		var within, between []float64
		for _, s := range l.sides {
			if boxes != "" && boxes[s.a] != boxes[s.b] {
				between = append(between, s.ink)
			} else {
				within = append(within, s.ink)
			}
		}
		if stats.Quantile(within, 1-leastShare) < (thin+thick)/2 || stats.Quantile(between, leastShare) > (thin+thick)/2 {
			return false
		}
	}
	return thick > thicker*(thin+inkNoise)
}
