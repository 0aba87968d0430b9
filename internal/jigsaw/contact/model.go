package contact

import (
	"cmp"
	"math"
	"slices"

	"puzzler/internal/jigsaw/match"
	"puzzler/internal/stats"
)

// Model is how true mates and impostors differ in one puzzle.
type Model struct {
	Noise       float64           // by which mates' edges typically differ, units
	Gap, Scale  float64           // how far each strays among mates
	Ends        [endKinds]float64 // log odds of each
	Print       float64           // what the puzzle's print is worth: see colour.Palette
	Temperature float64           // by which the evidence of shape overstates itself, as impostors show
	Chance      float64           // log odds at which a fit is as likely right as not
}

// WorstOdds is the most that one bad seam can count against a placement: edges do get damaged.
const WorstOdds = match.WorstOdds

// naive is the model before anything is learned. It forgives a wide gap and a wrong scale.
var naive = Model{Noise: 0.004, Gap: 0.03, Scale: 0.03, Temperature: 1}

// pointOdds is the log likelihood ratio of one reading of the distance between two edges.
// Mates follow Student's t, and impostors that have been fitted as well as they can a wider Cauchy distribution.
func (m *Model) pointOdds(off float64) float64 {
	const (
		impostorNoise = 0.008 // units, beyond their share of the mates' noise
		worst         = 0.02  // ratio: dirt and damage can put a point anywhere
		noises        = 2.5   // that share
	)
	wide := impostorNoise + noises*m.Noise
	mate := 1 / (1 + square(off/m.Noise)/4)
	return math.Log(worst + wide/m.Noise*mate*mate*math.Sqrt(mate)*(1+square(off/wide)))
}

// shapeOdds is all the evidence of a fit but its print, before it is tempered.
func (m *Model) shapeOdds(l *look) float64 {
	stray := square(float64(l.gap)/m.Gap) + square(float64(l.scale)/m.Scale)
	return float64(l.shape) - 3*math.Log1p(stray/4) + m.Ends[l.ends[0]] + m.Ends[l.ends[1]]
}

// rate sets a fit's odds from its look.
func (m *Model) rate(f *Fit) {
	const (
		usualSeam = 60  // points
		perBend   = 40  // log odds that a fit can have for each unit that is not straight: two borders agree in everything
		mostSeams = 1.5 // usual ones that the print of a long seam counts for
	)
	f.Colour = float64(f.look.colour) * min(float64(f.A.Count)/usualSeam, mostSeams)
	f.Odds = stats.Clamp(m.shapeOdds(&f.look)/m.Temperature+f.Colour, WorstOdds, perBend*float64(f.look.bend))
}

// learnNoise sets the scales of error from some mates. With none it keeps the old ones.
func (m *Model) learnNoise(mates []Fit) {
	const (
		leastNoise      = 0.0008 // units: the sampling of an edge is no finer
		sigmasPerMedian = 1.5
	)
	if len(mates) == 0 {
		return
	}
	typical := func(value func(look) float32) float64 {
		values := make([]float64, len(mates))
		for i, f := range mates {
			values[i] = math.Abs(float64(value(f.look)))
		}
		return sigmasPerMedian * stats.Median(values)
	}
	m.Noise = max(typical(func(l look) float32 { return l.residual }), leastNoise)
	m.Gap = max(typical(func(l look) float32 { return l.gap }), m.Noise)
	m.Scale = max(typical(func(l look) float32 { return l.scale })/2, m.Noise) // half is the error of measuring it
}

// learnOdds sets what ends are worth, and how far shape can be believed, from mates and the impostors that vie with them.
func (m *Model) learnOdds(mates, impostors []Fit) {
	const unseen = 2 // ends of each kind that are supposed, besides those seen
	var ends [2][endKinds]float64
	var totals [2]float64
	for class, fits := range [2][]Fit{mates, impostors} {
		for _, f := range fits {
			for _, kind := range f.look.ends {
				if kind != unknownEnd {
					ends[class][kind]++
					totals[class]++
				}
			}
		}
	}
	for kind := teeEnd; kind < endKinds; kind++ {
		impostor := (ends[1][kind] + unseen) / (totals[1] + 4*unseen)
		mate := (ends[0][kind] + 4*unseen*impostor) / (totals[0] + 4*unseen)
		m.Ends[kind] = math.Log(mate / impostor)
	}
	m.temper(impostors, len(mates))
}

// temper fits an exponential to the tail of the impostors' scores. True log odds make each further one e times rarer.
func (m *Model) temper(impostors []Fit, edges int) {
	const (
		tail               = 0.1    // impostors an edge that make up the tail
		usual, usualWeight = 1.2, 8 // temperature, and the impostors that it counts for
		even               = 0.25   // impostors an edge above the score at which they are as dense as mates
		leastChance        = 4
	)
	scores := func(of func(*Fit) float64) (sorted []float64) {
		for i := range impostors {
			sorted = append(sorted, of(&impostors[i]))
		}
		slices.SortFunc(sorted, func(a, b float64) int { return cmp.Compare(b, a) })
		return sorted
	}
	rank := func(perEdge float64) int { return min(int(perEdge*float64(edges)), len(impostors)-1) }
	m.Temperature, m.Chance = 1, leastChance
	if len(impostors) == 0 {
		return
	}
	shapes := scores(func(f *Fit) float64 { return m.shapeOdds(&f.look) })
	excess := usual * usualWeight
	for _, score := range shapes[:rank(tail)] {
		excess += score - shapes[rank(tail)]
	}
	m.Temperature = max(excess/float64(rank(tail)+usualWeight), 1)
	m.Chance = max(scores(func(f *Fit) float64 { m.rate(f); return f.Odds })[rank(even)], leastChance)
}
