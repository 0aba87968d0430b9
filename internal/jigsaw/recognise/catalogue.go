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
	"puzzler/internal/stats"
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

// levels returns, for each scan, the map to a table on which the pieces' median area is 1.
func levels(frames []lens.Frame, pieces []*piece.Piece) []geom.Homography {
	views, sizes := lens.Estimate(frames, pieces).Views, make([]float64, len(pieces))
	for i, p := range pieces {
		sizes[i] = p.Size * views[p.Scan].ToTable.ScaleAt(p.Centre)
	}
	maps := make([]geom.Homography, len(views))
	for i, view := range views {
		maps[i] = view.ToTable.Then(geom.Scaling(1/stats.Median(sizes), geom.Point{}))
	}
	return maps
}

// NewCatalogue prepares some pieces. Each one's Scan is an index of the frames.
func NewCatalogue(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (*Catalogue, error) {
	c, toTable := &Catalogue{make([]*form, len(pieces))}, levels(frames, pieces)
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
	toTable, matches := levels([]lens.Frame{frame}, own)[0], make([][]Match, len(pieces))
	err := parallel.For(ctx, len(pieces), func(i int) {
		faces := [2]*form{newForm(own[i], toTable), newForm(own[i], toTable.Then(mirror))}
		matches[i] = weigh(faces[0], c.overlays(faces), len(pieces))
	})
	share(matches)
	return matches, err
}

// overlays returns the closest fits of either face on any known piece, best first.
func (c *Catalogue) overlays(faces [2]*form) []overlay {
	const (
		rough, fine, alike = 160, 10, 80 // overlays that are refined a little; fully; and fully where shapes are alike
		near               = 1.4         // times the best misfit, within which only the print can tell
	)
	var all []overlay
	keep := func(most int) {
		slices.SortStableFunc(all, func(a, b overlay) int { return cmp.Compare(a.misfit, b.misfit) })
		all = all[:min(len(all), most)]
	}
	worst := math.Inf(1)
	for entry, other := range c.forms {
		for _, face := range faces {
			squares := face.differences(other)
			for step, d := range squares {
				if d < worst && d <= squares[(step+1)%turnSteps] && d < squares[(step+turnSteps-1)%turnSteps] {
					all = append(all, overlay{face, other, entry, face.onto(other, step), d})
				}
			}
		}
		if len(all) > 4*rough {
			keep(rough)
			worst = all[rough-1].misfit
		}
	}
	keep(rough)
	for i := range all {
		all[i].refine(4, 3)
	}
	keep(alike)
	for len(all) > fine && all[len(all)-1].misfit > near*all[0].misfit {
		all = all[:len(all)-1]
	}
	for i := range all {
		all[i].refine(1, 5)
	}
	keep(alike)
	return all
}

// weigh gives each known piece the odds of its best overlay. The picture has so many pieces to show its scale and slant.
func weigh(pictured *form, overlays []overlay, company int) []Match {
	const (
		features = 20    // independent ones, of an outline
		byChance = 3     // rank of the overlay that is taken to be chance's work
		loosest  = 0.011 // misfit that chance gives among many pieces
		stranger = 3     // log odds by which chance's best may beat that
	)
	if len(overlays) == 0 {
		return nil
	}
	chance := min(overlays[min(byChance, len(overlays)-1)].misfit, loosest)
	sizeSigma, stretchSigma := 0.03+0.15/math.Sqrt(float64(company)), 0.02+0.06/math.Sqrt(float64(company))
	points := pictured.inside()
	colours := pictured.blurred().read(points, geom.Scaling(1, geom.Point{}))
	var matches []Match
	for _, o := range overlays {
		logSize, stretch := math.Log(o.toOther.ScaleAt(geom.Point{})*o.other.size/o.own.size), o.toOther.DistortionAt(geom.Point{}).Stretch.Len()
		m := Match{
			Piece: o.entry, Flipped: o.own != pictured, ToPiece: o.own.fromScan.Then(o.toOther).Then(o.other.fromScan.Inverse()),
			Odds: features*math.Log(chance/o.misfit) - stranger - 2*math.Log1p((square(logSize/sizeSigma)+square(stretch/stretchSigma))/4),
		}
		if !m.Flipped {
			m.Odds += printOdds(colours, o.other.blurred().read(points, o.toOther))
		}
		matches = append(matches, m)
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
