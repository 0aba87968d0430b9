// Package recognise tells when two sightings are of one piece: rescanned, in overlapping photos, or from its other face.
//
// Outlines are laid on one another under any slant, and prints compared. Lookup answers for a picture of known pieces.
// Identify answers for scans that may or may not repeat one another, where a lookalike may also be a twin from the same die.
package recognise

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// A Catalogue is known pieces, among which others are looked up. It is safe for concurrent use.
type Catalogue struct{ forms []*form }

// A Match is a known piece that a pictured one may be.
type Match struct {
	Piece   int             // index in the catalogue
	Flipped bool            // it is seen from its other face
	ToPiece geom.Homography // from the picture's pixels to those of the known piece's scan
	Odds    float64         // log odds against its being none of the known pieces
	Chance  float64
}

// Sure reports that the first of some matches is beyond doubt.
func Sure(matches []Match) bool {
	const chance = 0.993 // 5 in log odds
	return len(matches) > 0 && matches[0].Chance > chance
}

// NewCatalogue prepares some pieces. Each one's Scan is an index of the frames.
func NewCatalogue(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (*Catalogue, error) {
	c, toTable := &Catalogue{make([]*form, len(pieces))}, lens.Levels(frames, pieces)
	err := parallel.For(ctx, len(pieces), func(i int) { c.forms[i] = newForm(pieces[i], toTable[pieces[i].Scan]) })
	return c, err
}

// Lookup returns, for each piece of one picture, the known pieces that it may be, best first.
// The picture may be at any scale and slant, and show either face of each.
func (c *Catalogue) Lookup(ctx context.Context, frame lens.Frame, pieces []*piece.Piece) ([][]Match, error) {
	own := make([]*piece.Piece, len(pieces))
	for i, p := range pieces {
		own[i] = new(*p)
		own[i].Scan = 0
	}
	toTable, matches := lens.Levels([]lens.Frame{frame}, own)[0], make([][]Match, len(pieces))
	entries := make([]int, len(c.forms))
	for i := range entries {
		entries[i] = i
	}
	err := parallel.For(ctx, len(pieces), func(i int) {
		const tried = 160 // overlays
		matches[i] = weigh(c.overlays(newForm(own[i], toTable), entries, tried, math.Inf(1)), len(pieces))
	})
	share(matches)
	return matches, err
}

// overlays lays either face of a form on some entries, at each turn whose spectra are within a squared distance.
// It refines so many of the closest, and returns them best first.
func (c *Catalogue) overlays(pictured *form, entries []int, most int, within float64) []overlay {
	var all []overlay
	keep := func() {
		slices.SortStableFunc(all, func(a, b overlay) int { return cmp.Compare(a.misfit, b.misfit) })
		all = all[:min(len(all), most)]
	}
	faces := [2]*form{pictured, pictured.otherFace()}
	for _, entry := range entries {
		other := c.forms[entry]
		for _, face := range faces {
			squares := face.differences(other)
			for step, d := range squares {
				if d < within && d <= squares[(step+1)%turnSteps] && d < squares[(step+turnSteps-1)%turnSteps] {
					all = append(all, overlay{own: face, other: other, entry: entry, flipped: face != pictured, toOther: face.onto(other, step), misfit: d})
				}
			}
		}
		if len(all) > 4*most {
			keep()
			within = all[most-1].misfit
		}
	}
	keep()
	for i := range all {
		all[i].refine()
	}
	keep()
	return all
}

// weigh gives each known piece the odds of its best overlay. The picture has so many pieces to show its scale and slant.
func weigh(overlays []overlay, company int) []Match {
	const (
		few, many = 10, 80 // overlays that are weighed; and where shapes are alike
		near      = 1.4    // times the best misfit, within which only the print can tell
		byChance  = 3      // rank of the overlay that is taken to be chance's work
		stranger  = 3      // log odds by which chance's best may beat that
	)
	var matches []Match
	for n, o := range overlays {
		if n == many || n >= few && o.misfit > near*overlays[0].misfit {
			break
		}
		chance := min(overlays[min(byChance, len(overlays)-1)].misfit, chanceMisfit)
		matches = append(matches, Match{Piece: o.entry, Flipped: o.flipped, ToPiece: o.toScan(), Odds: o.shapeOdds(chance, company) + o.printOdds() - stranger})
	}
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Or(a.Piece-b.Piece, cmp.Compare(b.Odds, a.Odds)) })
	matches = slices.CompactFunc(matches, func(a, b Match) bool { return a.Piece == b.Piece })
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(b.Odds, a.Odds) })
	if len(matches) > byChance { // prints too may be alike by chance
		excess := max(matches[byChance].Odds+stranger, 0)
		for i := range matches {
			matches[i].Odds -= excess
		}
	}
	return matches
}

func square(v float64) float64 { return v * v }

// share works out the chances, given that no two pieces of one picture are the same piece, and sorts by them.
// It is belief propagation on the assignment.
func share(matches [][]Match) {
	const rounds, mostOdds = 6, 30
	claims := make([][]float64, len(matches)) // odds of each match, against the same piece's others
	for i := range claims {
		claims[i] = make([]float64, len(matches[i]))
	}
	for range rounds {
		claimed := map[int]float64{}
		for i, own := range matches {
			for k, m := range own {
				claimed[m.Piece] += claims[i][k]
			}
		}
		for i, own := range matches {
			weights, total := make([]float64, len(own)), 1.0
			for k, m := range own {
				weights[k] = math.Exp(min(m.Odds, 2*mostOdds)) / (1 + max(claimed[m.Piece]-claims[i][k], 0))
				total += weights[k]
			}
			for k, m := range own {
				own[k].Chance = weights[k] / total
				claims[i][k] = min(math.Exp(min(m.Odds, 2*mostOdds))/max(total-weights[k], 1), math.Exp(mostOdds))
			}
		}
	}
	for _, own := range matches {
		slices.SortStableFunc(own, func(a, b Match) int { return cmp.Compare(b.Chance, a.Chance) })
	}
}
