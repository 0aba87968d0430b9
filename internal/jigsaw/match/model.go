package match

import (
	"math"
	"slices"

	"puzzler/internal/stats"
)

// Model is how true mates and impostors differ in one puzzle. It turns a fit into log odds.
type Model struct {
	noise              float64 // residual of a typical mate, units
	gap, scale, slip   float64 // how far each strays among mates
	mate, mateSpread   float64 // centre and spread of their cost
	roughSlope         float64 // what their cost gains where outlines are rougher
	rival, rivalGrowth float64 // cost that one impostor a side reaches, and the power by which their number grows
	printDoubt         float64 // share of the print's log odds that the impostors show to be overstated
}

const (
	// WorstOdds is the most that one bad seam can count against a placement: edges do get damaged.
	WorstOdds  = -10
	leastNoise = 0.0004 // units: the sampling of a side is no finer
	tail       = 4      // degrees of freedom of the mates' costs: now and then a mate is far off
)

// naive is the model before anything is learned. It forgives a wide gap and a wrong scale.
var naive = Model{noise: 0.004, gap: 0.03, scale: 0.04, slip: 0.03}

// cost is the log of how far a fit is from perfect, where a typical mate has about 0.
func (m *Model) cost(f *fit) float64 {
	const shapeTerms = 4 // the residual is worth this many independent readings
	sum := shapeTerms*square(float64(f.residual)/m.noise) + square(float64(f.gap)/m.gap) + square(float64(f.scale)/m.scale)
	for _, slip := range f.slip {
		// A bruised corner is common, so a long slip costs only in proportion.
		sum += 2 * (math.Sqrt(1+2*square(float64(slip)/m.slip)) - 1)
	}
	return math.Log(sum/(shapeTerms+4)+1e-6) / 2
}

func square(v float64) float64 { return v * v }

// shapeOdds is the log of how much likelier a fit's shape is for mates than for any two of so many sides.
func (m *Model) shapeOdds(f *fit, sides int) float64 {
	const (
		tailPeak             = 0.375    // Student's density at its centre
		bestGain             = 1.0      // spreads below the mates' centre past which a closer fit proves no more
		mostShare            = 0.25     // of all sides that can be as close as a fit
		seenFor, seenAgainst = 0.9, 0.5 // shares of a seam from which its odds count in full
	)
	usual := m.usualCost(f)
	x := max(m.cost(f), usual-bestGain*m.mateSpread)
	z := max(x-usual, 0) / m.mateSpread
	mates := math.Log(tailPeak/m.mateSpread) - (tail+1)/2.0*math.Log1p(z*z/tail)
	share := min(m.rivalGrowth*(x-m.rival)-math.Log(float64(sides)), math.Log(mostShare))
	odds := max(mates-math.Log(m.rivalGrowth)-share, WorstOdds)
	// A side that is partly guessed fits more impostors.
	if odds > 0 {
		return odds * min(float64(f.seen)/seenFor, 1)
	}
	return odds * min(float64(f.seen)/seenAgainst, 1)
}

// snug reports a shape as close as true mates commonly are.
func (m *Model) snug(f *fit) bool { return m.cost(f) < m.usualCost(f)+3*m.mateSpread }

// usualCost returns that of mates whose outlines are as rough as a fit's.
func (m *Model) usualCost(f *fit) float64 { return m.mate + m.roughSlope*float64(f.rough) }

// Noise returns how far apart the outlines of typical mates are, in units.
func (m *Model) Noise() float64 { return m.noise }

// modelOfNoise returns the model that is usual for a given residual, when no mates are known.
func modelOfNoise(noise float64) Model {
	noise = max(noise, leastNoise)
	return Model{noise: noise, gap: 0.01, scale: 0.005 + 2*noise, slip: 0.003 + 3*noise}
}

// learn returns the model of some mates, and of the best impostors of so many sides. With no mates it keeps the old scales.
func (m Model) learn(mates, impostors []*fit, sides int) Model {
	const (
		leastSpread = 0.2
		fewMates    = 1.0 // added to the spread's square, shared among the mates seen
		mostSpread  = 0.6
		sigmas      = 1.5 // to a median
	)
	if len(mates) > 0 {
		typical := func(value func(*fit) float32) float64 {
			return stats.Median(collect(mates, func(f *fit) float64 { return math.Abs(float64(value(f))) }))
		}
		m.noise = max(typical(func(f *fit) float32 { return f.residual }), leastNoise)
		m.gap = max(sigmas*typical(func(f *fit) float32 { return f.gap }), m.noise)
		m.scale = max(sigmas*typical(func(f *fit) float32 { return f.scale }), 2*m.noise)
		m.slip = max(typical(func(f *fit) float32 { return (f.slip[0] + f.slip[1]) / 2 }), 2*m.noise)
	}
	m.learnRoughSlope(mates)
	m.mate, m.mateSpread = stats.Spread(collect(mates, func(f *fit) float64 { return m.cost(f) - m.roughSlope*float64(f.rough) }))
	m.mateSpread = min(math.Sqrt(square(max(m.mateSpread, leastSpread))+fewMates/float64(len(mates)+4)), mostSpread)
	m.learnRivals(collect(impostors, m.cost), sides)
	m.printDoubt = overstated(collect(impostors, func(f *fit) float64 { return float64(f.colour) }))
	return m
}

// learnRoughSlope fits a line to the mates' costs. Until they say otherwise, misfits are taken to grow as roughness does.
func (m *Model) learnRoughSlope(mates []*fit) {
	const prior, steepest = 0.3, 2 // weight, in squared logs of roughness
	costs, roughs := collect(mates, m.cost), collect(mates, func(f *fit) float64 { return float64(f.rough) })
	meanCost, meanRough, shared, squares := stats.Mean(costs), stats.Mean(roughs), prior, prior
	for i, rough := range roughs {
		shared, squares = shared+(rough-meanRough)*(costs[i]-meanCost), squares+square(rough-meanRough)
	}
	m.roughSlope = stats.Clamp(shared/squares, 0, steepest)
}

func collect[T any](fits []*fit, value func(*fit) T) []T {
	out := make([]T, len(fits))
	for i, f := range fits {
		out[i] = value(f)
	}
	return out
}

// learnRivals fits a power law to the number of impostors a side has below each cost.
func (m *Model) learnRivals(costs []float64, sides int) {
	const few, many = 0.3, 3.0 // impostors a side, between which the law is fitted
	m.rival, m.rivalGrowth = m.mate+1, 3
	if len(costs) < 4 {
		return
	}
	slices.Sort(costs)
	high := min(int(many*float64(sides)), len(costs)/2)
	low := min(int(few*float64(sides)), high/3)
	m.rivalGrowth = stats.Clamp(math.Log(float64(high+1)/float64(low+1))/(costs[high]-costs[low]+1e-9), 1.5, 6)
	m.rival = costs[low] - math.Log(float64(low+1)/float64(sides))/m.rivalGrowth
}

// tempered takes a share off log odds that are in favour.
func tempered(logOdds, share float64) float64 { return min(logOdds, (1-share)*logOdds) }

// overstated returns the share by which some impostors' log odds must shrink for the odds to average 1, as honest ones do.
func overstated(logOdds []float64) float64 {
	const step, most = 0.05, 0.6
	share := 0.0
	for ; share < most; share += step {
		sum := 0.0
		for _, v := range logOdds {
			sum += math.Exp(tempered(v, share))
		}
		if sum <= float64(len(logOdds)) {
			break
		}
	}
	return share
}
