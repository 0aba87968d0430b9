package match

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

const (
	sampleSides  = 500 // enough to learn from
	sampleLength = 10  // candidates fitted for each
)

// sample returns evenly spread sides: so many, or more if there are many scans to calibrate.
func (t *Table) sample(least int) []Side {
	const sidesPerScan = 14
	count := min(max(least, min(sidesPerScan*len(t.Lens.Views), len(t.inner)/4)), len(t.inner))
	sides := make([]Side, count)
	for i := range sides {
		sides[i] = t.inner[i*len(t.inner)/count]
	}
	return sides
}

// learnFromSample takes as mates the best fits that stand well clear of the next ones, and learns from them.
func (t *Table) learnFromSample(ctx context.Context, queries []Side) ([]Pair, error) {
	const (
		clearRank = 2    // the fit that the best is compared with: not the second, which may be a twin
		clearLead = 0.3  // in cost: below this nothing is taken unless it is among the clearest
		leastPart = 0.15 // of the sample is always taken
	)
	lists, err := t.shortlists(ctx, queries, t.inner, sampleLength)
	if err != nil {
		return nil, err
	}
	type find struct {
		pair Pair
		lead float64
	}
	var finds []find
	for i, list := range lists {
		cost := func(s Side) float64 {
			const costPerOdd = 0.12 // roughly what one log odd of other evidence is worth in shape
			f := t.lookUp(Pair{queries[i], s})
			return t.Model.cost(&f.fit) - costPerOdd*(float64(f.border)+f.printed) + 2*float64(1-f.seen)
		}
		slices.SortStableFunc(list, func(a, b Side) int { return cmp.Compare(cost(a), cost(b)) })
		if len(list) > 1 {
			finds = append(finds, find{Pair{queries[i], list[0]}.Ordered(), cost(list[min(clearRank, len(list)-1)]) - cost(list[0])})
		}
	}
	slices.SortStableFunc(finds, func(a, b find) int { return cmp.Compare(b.lead, a.lead) })
	const clearest = 20 // one find in this many
	var mates []Pair
	for i, f := range finds {
		// When a few stand far clearer than the rest, the rest are sides whose mates are missing.
		if f.lead > max(clearLead, finds[len(finds)/clearest].lead/2) || float64(i) < leastPart*float64(len(finds)) && f.lead > finds[0].lead/2 {
			mates = append(mates, f.pair)
		}
	}
	if t.opts.Wary {
		closest := t.plausibleResidual(queries)
		mates = slices.DeleteFunc(mates, func(p Pair) bool { return !t.plausible(p, closest) })
		t.Model = modelOfNoise(closest / 2)
	}
	return mates, t.learn(ctx, mates, queries)
}

// plausible reports a pair within some residual, whose corners meet and which, in one scan, is of one size.
func (t *Table) plausible(pair Pair, residual float64) bool {
	const mostSlip, mostScale = 0.015, 0.012 // units; share
	f, oneScan := t.lookUp(pair), t.Pieces[pair.A.Piece()].Scan == t.Pieces[pair.B.Piece()].Scan
	return float64(f.residual) <= residual && min(f.slip[0], f.slip[1]) < mostSlip && (!oneScan || max(f.scale, -f.scale) < mostScale)
}

// plausibleResidual returns the most by which true mates can be expected to differ, judging by how rough the sides are.
func (t *Table) plausibleResidual(sides []Side) float64 {
	const (
		plain, printed = 1.6, 2.6 // times the roughness: print blurs an edge in ways that do not show as roughness
		busyPrint      = 8        // levels by which a rim's two readings typically differ
	)
	var roughness, change []float64
	for _, s := range sides {
		p := t.Pieces[s.Piece()]
		span, sum := p.Span(s.Index()), 0.0
		for _, i := range span {
			sum += colour.Busy(p.Rim[i]) / float64(len(span))
		}
		roughness, change = append(roughness, t.profile(s).roughness()), append(change, sum)
	}
	if stats.Median(change) > busyPrint {
		return printed * stats.Median(roughness)
	}
	return plain * stats.Median(roughness)
}

// learn sets the model from known mates, taking the other sides that are nearest in shape to the queries as impostors.
func (t *Table) learn(ctx context.Context, mates []Pair, queries []Side) error {
	// Lists that went by print too would miss most impostors, and so count the print twice.
	colourBlind := *t
	colourBlind.worth = 0
	lists, err := colourBlind.shortlists(ctx, queries, t.inner, sampleLength)
	if err != nil {
		return err
	}
	var good, bad []*fit
	known, mated := map[Pair]bool{}, map[Side]bool{}
	for _, pair := range mates {
		if !known[pair.Ordered()] {
			good = append(good, &t.lookUp(pair).fit)
		}
		known[pair.Ordered()], mated[pair.A], mated[pair.B] = true, true, true
	}
	// Only a side whose mate is known is sure to have none among the rest.
	sides := 0
	for i, list := range lists {
		if len(mates) > 0 && !mated[queries[i]] {
			continue
		}
		sides++
		for _, other := range list {
			if pair := (Pair{queries[i], other}).Ordered(); !known[pair] {
				bad = append(bad, &t.lookUp(pair).fit)
			}
		}
	}
	t.Model = t.Model.learn(good, bad, sides)
	t.fits = newMemo(4 * len(t.Pieces)) // their odds are those of the old model
	return nil
}

// chooseDepth reads the print past the bevel if mates, though found without, agree better there. The table must be laid again.
func (t *Table) chooseDepth(ctx context.Context, mates []Pair) error {
	deep := *t
	deep.depth = colour.PastBevel
	err := deep.readPrint(ctx)
	if err == nil {
		err = deep.lay(ctx)
	}
	if err != nil {
		return err
	}
	var near, past float64
	for _, pair := range mates {
		near, past = near+float64(t.lookUp(pair).colour), past+float64(deep.lookUp(pair).colour)
	}
	if past > max(near, 0) {
		t.depth, t.worth, t.edges = deep.depth, deep.worth, deep.edges
	}
	return nil
}

// correctLens changes the lens so that the mates meet better. The table must be laid again.
func (t *Table) correctLens(mates []Pair) {
	const mostSeams = 2500
	correction := t.Lens.Correct()
	for n := 0; n < len(mates); n += len(mates)/mostSeams + 1 {
		pair := mates[n]
		a, b := t.profile(pair.A), t.profile(pair.B)
		g := align(a, b, &t.Model)
		f := g.measure()
		// A false pair in the list must not bend the lens.
		weight := 1 / pointsPerReading / square(1.25*t.Model.noise) / (1 + square(square(float64(f.residual)/(2*t.Model.noise))))
		back := geom.Pt(f.pose.Turn.X, -f.pose.Turn.Y)
		var contacts []lens.Contact
		for i := endSkip; i < samples-endSkip; i++ {
			_, normal, apart := g.touch(i)
			j := g.partner[i]
			contacts = append(contacts, lens.Contact{
				A:      lens.Touch{At: a.points[i].Add(a.centre), Normal: normal.Turn(back)},
				B:      lens.Touch{At: b.points[j].Add(b.centre), Normal: normal.Mul(-1)},
				Apart:  b.points[j].Sub(f.pose.Apply(a.points[i])).Dot(normal),
				Weight: weight * float64(a.trust[i]*b.trust[j]) / (1 + square((apart-g.gap)/(3*t.Model.noise))),
			})
		}
		correction.Add(t.Pieces[pair.A.Piece()].Scan, t.Pieces[pair.B.Piece()].Scan, contacts)
	}
	t.Lens = correction.Lens()
}

// Relearned returns a table matched anew, with lens and model learned from mates that an assembly has confirmed,
// and with some pieces replaced by versions that have other corners. No mate may be of those pieces.
func (t *Table) Relearned(ctx context.Context, mates []Pair, recut map[int]*piece.Piece) (*Table, error) {
	const leastMates = 8 // to learn more from than the sample gave
	t = new(*t)
	if len(mates) >= leastMates {
		t.correctLens(mates)
	}
	t.Pieces = slices.Clone(t.Pieces)
	for i, p := range recut {
		t.Pieces[i] = p
	}
	if err := t.lay(ctx); err != nil {
		return nil, err
	}
	if len(mates) >= leastMates {
		var queries []Side
		for n := 0; n < len(mates); n += 2*len(mates)/sampleSides + 1 {
			queries = append(queries, mates[n].A, mates[n].B)
		}
		if err := t.learn(ctx, mates, queries); err != nil {
			return nil, err
		}
	}
	return t.matched(ctx)
}

// Recut returns those of the given pieces that find clearly better mates with other corners.
func (t *Table) Recut(doubted []int) map[int]*piece.Piece {
	const (
		clearGain = 3   // log odds
		mostTried = 300 // pieces: if more are in doubt, corners are not the trouble
	)
	if len(doubted) == 0 {
		return nil
	}
	x := t.index(t.inner)
	recut := map[int]*piece.Piece{}
	for _, i := range doubted[:min(len(doubted), mostTried)] {
		toBeat := t.promise(x, i, t.Pieces[i]) + clearGain
		for _, other := range t.Pieces[i].Variants() {
			if sum := t.promise(x, i, other); sum > toBeat {
				toBeat, recut[i] = sum, other
			}
		}
	}
	return recut
}

// promise sums the log odds, over chance, of the best mate that each side finds for some version of a piece.
func (t *Table) promise(x index, own int, p *piece.Piece) (sum float64) {
	for k, side := range profiles(p, t.Lens, t.edges[own]) {
		side.rough = t.sides[own][k].rough
		best, query := t.Chance(), t.sketch(&side, true)
		for _, other := range x.nearest(&query, own, sampleLength/2) {
			best = max(best, t.score(&side, t.profile(other)).odds)
		}
		sum += best - t.Chance()
	}
	return sum
}
