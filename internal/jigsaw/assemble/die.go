package assemble

import (
	"math"
	"slices"

	"puzzler/internal/stats"
)

// Where a die is repeated, an edge whose mate is lost fits the mate's twin, and shape cannot tell.

// TwinShare is the share of a shape's odds with which another fits just as well.
const TwinShare = 0.85

// Edge is one side of a seam, with log odds from shape alone.
type Edge struct {
	Mate   float64   // of the edge that lies against it
	Others []float64 // of those that might instead
}

// doubled reports that just one other edge fits as the mate does. Where knobs are merely all alike, many do.
func (e Edge) doubled() bool {
	const poorly = 0.35 // share of the mate's odds, under which most strangers stay
	others := slices.DeleteFunc(slices.Clone(e.Others), func(odds float64) bool { return odds <= poorly*e.Mate })
	return len(others) == 1 && others[0] >= TwinShare*e.Mate
}

// DieRepeats reports that too many edges have a double for chance, given the share of the mates that are lost.
// It goes by ratios, since twins pass for impostors when the odds are learned, and so lower them all.
// Among a few leftovers one double is enough: needless doubt costs less than a twin's place given as sure.
func DieRepeats(edges []Edge, chance, lost float64) bool {
	const (
		telling = 0.8  // of the usual odds, under which an edge has too little shape
		share   = 0.04 // doubles for each edge whose double would be here: real dies give under 0.01
		fewLost = 0.15 // share under which a repeat shows as whole twins, and a few doubles mean nothing
	)
	if lost < fewLost {
		return false
	}
	var mates []float64
	for _, e := range edges {
		mates = append(mates, e.Mate)
	}
	usual, doubles := max(stats.Median(mates), chance), 0.0
	for _, e := range edges {
		if e.Mate >= telling*usual && e.doubled() {
			doubles++
		}
	}
	return doubles > share*(1-lost)*float64(len(edges))
}

// NeededPrint returns the log odds that print must add to a join where a die is repeated, given the share of the mates that are lost.
func NeededPrint(lost float64) float64 {
	const leastLost = 0.001 // even when none seems to be
	return SureLead + math.Log(max(lost, leastLost))
}
