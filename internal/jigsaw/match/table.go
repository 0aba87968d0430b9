// Package match says how likely any two sides are to be mates.
//
// Sides are shortlisted by a coarse sketch, then aligned with their gap fitted. How
// mates and impostors score is learned from the puzzle itself, so every score
// is log odds, and the scores of a placement's seams add up.
package match

import (
	"cmp"
	"context"
	"math"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
	"puzzler/internal/stats"
)

// Limits veto fits, in the scans' pixels. Zero means no limit.
type Limits struct {
	Chord float64 // squared difference of the corner-to-corner lengths
	Edge  float64 // nearest-point distance, summed over each pixel of the side
}

// Candidate is a possible mate.
type Candidate struct {
	Side Side
	Odds float64
}

// Table holds the sides of a puzzle and their candidates. Once made it never changes, and is safe for concurrent use.
type Table struct {
	Pieces []*piece.Piece
	Lens   *lens.Lens
	Model  Model

	opts       Options
	depth      colour.Depth
	worth      float64 // of the print: see colour.Palette
	edges      []colour.Edge
	sides      [][4]profile
	inner      []Side // those that may have a mate
	fits       *memo
	candidates [][]Candidate
}

// Options adjust matching.
type Options struct {
	Limits Limits
	// Wary is for pieces of which few may be neighbours. The clearest pairs among those are impostors,
	// so only pairs as close as the outlines' own roughness allows are learned from.
	Wary bool
	// Whole is for a puzzle that is taken to have nearly all its pieces. Print can then lead where shapes are alike.
	Whole bool
	// Settled holds the likely mates of sides that were matched before. Only the other sides are searched for.
	Settled map[Side][]Side
}

// New matches the sides of the pieces.
func New(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece, opts Options) (*Table, error) {
	const rounds = 3
	t := &Table{Pieces: pieces, Lens: lens.Estimate(frames, pieces), Model: naive, opts: opts}
	err := t.readPrint(ctx)
	if err == nil {
		err = t.calibrate(ctx, rounds, sampleSides)
	}
	if err != nil {
		return nil, err
	}
	return t.matched(ctx)
}

// matched returns a table that has no candidates yet with its first ones.
func (t *Table) matched(ctx context.Context) (*Table, error) {
	var fresh, settled []Side
	var kept [][]Side
	for _, s := range t.inner {
		if mates, ok := t.opts.Settled[s]; ok {
			settled, kept = append(settled, s), append(kept, slices.DeleteFunc(slices.Clone(mates), t.onBorder))
		} else {
			fresh = append(fresh, s)
		}
	}
	lists, err := t.shortlists(ctx, fresh, t.inner, t.listLength(len(t.inner)))
	if err != nil {
		return nil, err
	}
	return t.with(append(fresh, settled...), append(lists, kept...)), nil
}

// calibrate learns the lens and the model from the clearest pairs among so many sides, in rounds that each have a better lens.
func (t *Table) calibrate(ctx context.Context, rounds, sides int) error {
	for round := range rounds {
		if err := t.lay(ctx); err != nil {
			return err
		}
		mates, err := t.learnFromSample(ctx, t.sample(sides))
		if err != nil {
			return err
		}
		if round == 1 && t.worth > 0 {
			if err := t.chooseDepth(ctx, mates); err != nil {
				return err
			}
		}
		if round+1 < rounds {
			t.correctLens(mates)
		}
	}
	return nil
}

func (t *Table) readPrint(ctx context.Context) error {
	palette := colour.NewPalette(t.Pieces, t.depth)
	t.worth, t.edges = palette.Worth(), make([]colour.Edge, len(t.Pieces))
	return parallel.For(ctx, len(t.Pieces), func(i int) { t.edges[i] = palette.Edge(t.Pieces[i]) })
}

// lay puts every side on the table through the present lens, and forgets all fits.
func (t *Table) lay(ctx context.Context) error {
	t.sides = make([][4]profile, len(t.Pieces))
	t.fits, t.candidates, t.inner = newMemo(4*len(t.Pieces)), make([][]Candidate, 4*len(t.Pieces)), nil
	err := parallel.For(ctx, len(t.Pieces), func(i int) { t.sides[i] = profiles(t.Pieces[i], t.Lens, t.edges[i]) })
	for side := range Side(4 * len(t.Pieces)) {
		if !t.onBorder(side) {
			t.inner = append(t.inner, side)
		}
	}
	t.compareScans()
	return err
}

// compareScans tells each side how rough its scan's outlines are. A light background shows the ragged edge of the card, and a dark one hides it.
func (t *Table) compareScans() {
	const chance = 8 // sides of the usual roughness that each scan is taken to have besides
	sums, counts, all := make([]float64, len(t.Lens.Views)), make([]float64, len(t.Lens.Views)), 0.0
	for _, s := range t.inner {
		rough, scan := math.Log(t.profile(s).roughness()+leastNoise/2), t.Pieces[s.Piece()].Scan
		sums[scan], counts[scan], all = sums[scan]+rough, counts[scan]+1, all+rough/float64(len(t.inner))
	}
	for _, s := range t.inner {
		scan := t.Pieces[s.Piece()].Scan
		t.profile(s).rough = float32((sums[scan] - counts[scan]*all) / (counts[scan] + chance))
	}
}

func (t *Table) profile(s Side) *profile { return &t.sides[s.Piece()][s.Index()] }

func (t *Table) onBorder(s Side) bool { return t.profile(s).border() }

// shortlists returns the likeliest mates of each query among the given sides, and fits them.
func (t *Table) shortlists(ctx context.Context, queries, among []Side, length int) ([][]Side, error) {
	x := t.index(among)
	lists := make([][]Side, len(queries))
	err := parallel.For(ctx, len(queries), func(i int) {
		query := t.sketch(t.profile(queries[i]), true)
		lists[i] = x.nearest(&query, queries[i].Piece(), length)
	})
	if err != nil {
		return nil, err
	}
	t.fits.Lock()
	defer t.fits.Unlock()
	var fresh []Pair
	var blanks []*scored
	for i, list := range lists {
		for _, other := range list {
			pair := Pair{queries[i], other}.Ordered()
			if s, blank := t.fits.at(pair); blank {
				fresh, blanks = append(fresh, pair), append(blanks, s)
			}
		}
	}
	err = parallel.For(ctx, len(fresh), func(i int) { *blanks[i] = t.score(t.profile(fresh[i].A), t.profile(fresh[i].B)) })
	if err != nil {
		clear(t.fits.bySide) // some are blank
	}
	return lists, err
}

// Widened returns the table with more candidates for some sides among one another.
func (t *Table) Widened(ctx context.Context, sides []Side) (*Table, error) {
	sides = slices.DeleteFunc(slices.Clone(sides), t.onBorder)
	lists, err := t.shortlists(ctx, sides, sides, t.listLength(len(sides)))
	if err != nil {
		return nil, err
	}
	return t.with(sides, lists), nil
}

// listLength returns how many candidates to fit for each of so many sides. The fewer they are, the further it looks.
func (t *Table) listLength(sides int) int {
	const (
		least, perSide    = 12_000, 8 // pairs that are quick to fit; and more in a large puzzle
		shortest, longest = 10, 48
	)
	return stats.Clamp(max(least, perSide*len(t.inner))/max(sides, 1), shortest, longest)
}

// with returns the table with a list of further candidates for each of some sides.
// Those must all be among the sides, as only their lists are copied from the table that others share.
func (t *Table) with(sides []Side, lists [][]Side) *Table {
	t = new(*t)
	t.candidates = slices.Clone(t.candidates)
	for _, s := range sides {
		t.candidates[s] = slices.Clone(t.candidates[s])
	}
	for i, list := range lists {
		for _, other := range list {
			odds := t.Odds(sides[i], other)
			t.candidates[sides[i]] = append(t.candidates[sides[i]], Candidate{other, odds})
			t.candidates[other] = append(t.candidates[other], Candidate{sides[i], odds})
		}
	}
	for _, s := range sides {
		slices.SortFunc(t.candidates[s], func(a, b Candidate) int { return cmp.Or(cmp.Compare(b.Odds, a.Odds), int(a.Side-b.Side)) })
		t.candidates[s] = slices.Compact(t.candidates[s])
	}
	return t
}

func (t *Table) score(a, b *profile) scored {
	g := align(a, b, &t.Model)
	s := scored{fit: g.measure()}
	s.printed = colour.Cautious(float64(s.colour))
	if t.opts.Whole {
		s.printed = tempered(float64(s.colour), t.Model.printDoubt)
	}
	s.odds = t.Model.shapeOdds(&s.fit, max(len(t.inner), 1)) + s.printed + float64(s.border)
	// However well two flats agree, they are the border and not a seam.
	s.odds += math.Log(1 - max(a.flatness*a.seen, b.flatness*b.seen) + 1e-9)
	if !(s.odds > WorstOdds) {
		s.odds = WorstOdds
	}
	return s
}

// lookUp returns the fit of a pair, working it out if need be.
func (t *Table) lookUp(pair Pair) *scored {
	pair = pair.Ordered()
	t.fits.Lock()
	defer t.fits.Unlock()
	s, blank := t.fits.at(pair)
	if blank {
		*s = t.score(t.profile(pair.A), t.profile(pair.B))
	}
	return s
}

// Len returns the number of pieces.
func (t *Table) Len() int { return len(t.Pieces) }

// Candidates returns the shortlisted mates of a side, best first.
func (t *Table) Candidates(s Side) []Candidate { return t.candidates[s] }

// Odds returns the log of how much likelier the look of two sides is if they are mates than if not.
func (t *Table) Odds(a, b Side) float64 {
	if t.vetoed(a, b) {
		return math.Inf(-1)
	}
	return t.lookUp(Pair{a, b}).odds
}

func (t *Table) vetoed(a, b Side) bool {
	if t.opts.Limits == (Limits{}) {
		return false
	}
	pa, pb := t.profile(a), t.profile(b)
	pixels := t.Lens.Pixels(t.Pieces[min(a, b).Piece()].Scan)
	chord := square(pixels * (pa.points[0].Dist(pa.points[samples-1]) - pb.points[0].Dist(pb.points[samples-1])))
	edge := float64(t.lookUp(Pair{a, b}).residual) * pixels * (pa.spacing + pb.spacing) / 2 * samples * pixels
	return t.opts.Limits.Chord > 0 && chord > t.opts.Limits.Chord || t.opts.Limits.Edge > 0 && edge > t.opts.Limits.Edge
}

// Chance returns the odds at which a pair is as likely mates as not, given how many sides there are.
func (t *Table) Chance() float64 {
	const matesAbsent = 4 // to one, when wary
	if t.opts.Wary {
		return math.Log(float64(matesAbsent * (len(t.inner) + 1)))
	}
	return math.Log(float64(len(t.inner) + 1))
}

// Flatness says, from 0 to 1, how surely a side is on the border.
func (t *Table) Flatness(s Side) float64 { return t.profile(s).flatness * t.profile(s).seen }

// Snug reports whether two sides fit in shape as well as mates do, and the odds that their print adds.
func (t *Table) Snug(a, b Side) (snug bool, printed float64) {
	s := t.lookUp(Pair{a, b})
	return t.Model.snug(&s.fit), s.printed
}

// Pose returns the motion on the table that takes b's piece to its place against a.
func (t *Table) Pose(a, b Side) geom.Rigid {
	pair := Pair{a, b}.Ordered()
	pose := geom.NewRigid(0, t.profile(pair.A).centre.Mul(-1)).Then(t.lookUp(pair).pose).Then(geom.NewRigid(0, t.profile(pair.B).centre))
	if a == pair.A {
		return pose.Inverse()
	}
	return pose
}

// Middle returns the centre of a side on the table.
func (t *Table) Middle(s Side) geom.Point { return t.profile(s).centre }

// Closure returns the log odds, never positive, from how well four seams round one corner agree.
// In each pair A is a side of the piece that the pair before has reached.
func (t *Table) Closure(ring [4]Pair) float64 {
	const (
		turnPerNoise = 9     // radians that true rings stay open, for each unit of the mates' residual
		leastTurn    = 0.012 // radians: pieces are not quite rigid or flat
		worst        = -6
	)
	turn, seen := geom.Pt(1, 0), float32(1)
	for _, pair := range ring {
		turn, seen = turn.Turn(t.Pose(pair.A, pair.B).Turn), min(seen, t.lookUp(pair).seen)
	}
	open := turn.Angle() / (leastTurn + turnPerNoise*t.Model.noise)
	return float64(seen) * max(-(tail+1)/2.0*math.Log1p(open*open/tail), worst)
}
