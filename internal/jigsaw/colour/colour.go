// Package colour weighs the print along two edges as evidence that they are mates. How much it is worth is learned from each puzzle.
package colour

import (
	"math"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/piece"
)

// Mismatch is the log of how far the print differs along a seam: plainly, and relative to how busy it is.
type Mismatch [2]float32

// Comparison gathers the points of a seam. The zero value has none.
type Comparison struct{ plain, relative, count float64 }

// Add takes in two points that would lie against each other.
func (c *Comparison) Add(a, b *piece.Rim) {
	const grain = 3 // levels of noise in a scan
	apart := Distance(a.Near, b.Near) + grain/2.0
	busy := (Distance(a.Near, a.Deep)+Distance(b.Near, b.Deep))/2 + 2*grain
	c.plain, c.relative, c.count = c.plain+math.Sqrt(apart), c.relative+math.Sqrt(apart/busy), c.count+1
}

// Mismatch sums the points up.
func (c *Comparison) Mismatch() Mismatch {
	if c.count == 0 {
		return Mismatch{}
	}
	return Mismatch{float32(2 * math.Log(c.plain/c.count)), float32(2 * math.Log(c.relative/c.count))}
}

// Distance returns how far two colours differ, in levels.
func Distance(a, b [3]uint8) float64 {
	y, cb, cr := int(a[0])-int(b[0]), int(a[1])-int(b[1]), int(a[2])-int(b[2])
	return math.Sqrt(float64(y*y + 4*(cb*cb+cr*cr))) // light changes brightness more than hue
}

// Model turns a mismatch into log odds. The zero value, as for plain backs, gives none.
type Model [3]float64

// Odds returns the log of how much likelier a mismatch is for mates than for impostors.
func (m *Model) Odds(f Mismatch) float64 {
	const softCap = 7.0 // log odds: print can change abruptly at a cut, and repeat elsewhere
	odds := m[0] + m[1]*float64(f[0]) + m[2]*float64(f[1])
	return softCap * math.Asinh(2*odds/softCap) / 2
}

// Worth returns how many log odds the print gives for each doubling of its mismatch.
func (m *Model) Worth() float64 { return -(m[1] + m[2]) * math.Ln2 }

// Learn fits a logistic regression in which mates and impostors weigh the same, so that its output is log odds.
func Learn(mates, impostors []Mismatch) (m Model) {
	const (
		mostImpostors = 4000
		caution       = 1.5 // pull towards no effect, in mates
	)
	if len(mates) < 4 || len(impostors) < 4 {
		return m
	}
	stride := len(impostors)/mostImpostors + 1
	used := [2]bool{true, true}
	for range 12 {
		step := geom.NewLeastSquares(3)
		add := func(f Mismatch, truth, weight float64) {
			row := []float64{1, float64(f[0]), float64(f[1])}
			p := 1 / (1 + math.Exp(-m[0]-m[1]*row[1]-m[2]*row[2]))
			slope := max(p*(1-p), 1e-6)
			step.Add(row, (truth-p)/slope, weight*slope)
		}
		for _, f := range mates {
			add(f, 1, 1)
		}
		for i := 0; i < len(impostors); i += stride {
			add(impostors[i], 0, float64(stride*len(mates))/float64(len(impostors)))
		}
		for k := range used {
			// A closer colour never counts against a pair.
			used[k] = used[k] && m[k+1] <= 0.1
			row, pull := make([]float64, 3), caution
			row[k+1] = 1
			if !used[k] {
				pull = 1e9
			}
			step.Add(row, -m[k+1], pull)
		}
		change, ok := step.Solve()
		if !ok {
			return Model{}
		}
		for k := range m {
			m[k] += change[k]
		}
	}
	return m
}
