package contact

import (
	"cmp"
	"context"
	"slices"

	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/stats"
)

// Usual is the reach of a search among all edges.
var Usual = Reach{Windows: []int{50, 28}, Hits: 5, Leaves: 48}

// New returns a table whose lens and model have been learned from the clearest fits among a sample of the pieces.
func New(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (*Table, error) {
	const rounds = 3 // each under a better lens
	t, err := layBetter(ctx, pieces, lens.For(frames, pieces))
	for round := 0; err == nil && round < rounds; round++ {
		var mates []Fit
		mates, err = t.clearMates(ctx)
		if err == nil {
			t, err = t.corrected(ctx, mates)
		}
	}
	if err != nil {
		return nil, err
	}
	return t.rated(ctx, nil)
}

// layBetter lays the pieces through a lens, or with all its scans at one scale if their pieces then find more mates in other scans.
func layBetter(ctx context.Context, pieces []*piece.Piece, l *lens.Lens) (best *Table, err error) {
	one, differs := l.AtOneScale()
	if !differs {
		return Lay(ctx, pieces, l, naive)
	}
	most := -1.0
	for _, l := range []*lens.Lens{l, one} {
		t, err := Lay(ctx, pieces, l, naive)
		if err != nil {
			return nil, err
		}
		mates, err := t.clearMates(ctx)
		if err != nil {
			return nil, err
		}
		across := 0.0
		for _, f := range mates {
			if pieces[f.A.Piece].Scan != pieces[f.B.Piece].Scan {
				across += f.Odds
			}
		}
		if across > most {
			best, most = t, across
		}
	}
	return best, nil
}

// clearMates returns the fits of a sample of the pieces that stand well clear of the rest, by a quick search.
func (t *Table) clearMates(ctx context.Context) ([]Fit, error) {
	mates, _, err := t.sample(ctx, Reach{Usual.Windows[:1], Usual.Hits, Usual.Leaves}, nil)
	return mates, err
}

// Relearned returns a table whose lens and model have been learned from mates that an assembly has confirmed.
func (t *Table) Relearned(ctx context.Context, mates []Fit) (*Table, error) {
	next, err := t.corrected(ctx, mates)
	if err != nil {
		return nil, err
	}
	known := make([][]Fit, len(t.Pieces))
	for _, old := range mates {
		f := next.Join(t.JoinOf(&old))
		known[f.A.Piece], known[f.B.Piece] = append(known[f.A.Piece], f), append(known[f.B.Piece], f.Reversed())
	}
	return next.rated(ctx, known)
}

// rated returns the table with the odds of its model learned from a sample.
func (t *Table) rated(ctx context.Context, known [][]Fit) (*Table, error) {
	mates, impostors, err := t.sample(ctx, Usual, known)
	t = new(*t)
	t.Model.learnOdds(mates, impostors)
	return t, err
}

// sample searches for the mates of evenly spread pieces, and returns them with the other fits of the same edges.
// Unless each piece's mates are known, they are the fits that stand well clear of the rest.
func (t *Table) sample(ctx context.Context, r Reach, known [][]Fit) (mates, impostors []Fit, err error) {
	const samplePieces, piecesPerScan = 120, 5
	count := min(max(samplePieces, min(piecesPerScan*len(t.Lens.Views), len(t.Pieces)/4)), len(t.Pieces))
	pieces := make([]int, count)
	for i := range pieces {
		pieces[i] = i * len(t.Pieces) / count
	}
	found, err := t.Search(ctx, pieces, nil, r)
	if err != nil {
		return nil, nil, err
	}
	if known == nil {
		known = t.clearest(found)
	}
	for n, fits := range found {
		own := known[pieces[n]]
		mates = append(mates, own...)
		for _, f := range fits {
			vies := slices.ContainsFunc(own, func(mate Fit) bool { return t.Overlap(mate.A, f.A) })
			if vies && !slices.ContainsFunc(own, func(mate Fit) bool { return t.Agree(&mate, &f) }) {
				impostors = append(impostors, f)
			}
		}
	}
	return mates, impostors, nil
}

// clearest returns, by piece, the best fit of each edge where that leads the others by most.
func (t *Table) clearest(found [][]Fit) [][]Fit {
	const clearShare = 0.4 // of the lead that the clearest tenth have: with less, an edge's mate is likely missing
	type find struct {
		Fit
		lead float64
	}
	var finds []find
	var leads []float64
	for _, fits := range found {
		slices.SortStableFunc(fits, func(a, b Fit) int { return cmp.Compare(b.Odds, a.Odds) })
		for n, f := range fits {
			vies := func(other Fit) bool { return t.Overlap(other.A, f.A) && !t.Agree(&other, &f) }
			if f.Odds <= 0 || slices.ContainsFunc(fits[:n], vies) {
				continue
			}
			// The second best may be a twin, so the third is the one to beat.
			lead, rest := f.Odds, fits[n+1:]
			if second := slices.IndexFunc(rest, vies); second >= 0 {
				if third := slices.IndexFunc(rest[second+1:], vies); third >= 0 {
					lead -= max(rest[second+1+third].Odds, 0)
				}
			}
			finds, leads = append(finds, find{f, lead}), append(leads, lead)
		}
	}
	const clearest = 0.9 // quantile
	known, least := make([][]Fit, len(t.Pieces)), clearShare*stats.Quantile(leads, clearest)
	for _, f := range finds {
		if f.lead >= least {
			known[f.A.Piece] = append(known[f.A.Piece], f.Fit)
		}
	}
	return known
}

// corrected returns the table under the lens by which some mates meet best, with their noise as it then is.
func (t *Table) corrected(ctx context.Context, mates []Fit) (*Table, error) {
	const mostSeams = 2500
	var used []Fit
	for n := 0; n < len(mates); n += len(mates)/mostSeams + 1 {
		used = append(used, mates[n])
	}
	model, correction := t.Model, t.Lens.Correct()
	model.learnNoise(used)
	for _, f := range used {
		if contacts := t.lensContacts(&f, model.Noise); len(contacts) > 0 {
			correction.Add(t.Pieces[f.A.Piece].Scan, t.Pieces[f.B.Piece].Scan, contacts)
		}
	}
	next, err := Lay(ctx, t.Pieces, correction.Lens(), t.Model)
	if err != nil {
		return nil, err
	}
	// Gap and scale are left free, or their spread would only ever shrink.
	next.Model.Gap, next.Model.Scale = naive.Gap, naive.Scale
	for i := range used {
		used[i] = next.Join(t.JoinOf(&used[i]))
	}
	next.Model.learnNoise(slices.DeleteFunc(used, func(f Fit) bool { return f.Odds == WorstOdds }))
	return next, nil
}

// lensContacts returns the points of a seam that should coincide.
func (t *Table) lensContacts(f *Fit, noise float64) (contacts []lens.Contact) {
	const falseSeam, strayPoint = 1.5, 2.5 // times the noise at which each has half its weight
	a, b, g := t.Shapes[f.A.Piece], t.Shapes[f.B.Piece], new(aligner)
	g.start(a, b, &t.Model, f.Pose, f.Meet[0], f.Meet[1], nil)
	if !g.align(false) {
		return nil
	}
	// A false mate must not bend the lens.
	weight := 1.0 / pointsPerReading / square(noise) / (1 + square(square(float64(f.look.residual)/(falseSeam*noise))))
	pose := g.fit(f.A.Piece, f.B.Piece, 0).Pose
	back := pose.Inverse().Turn
	for _, touch := range g.touches[endSkip : len(g.touches)-endSkip] {
		own, other := a.Points[touch.a].At, b.Points[touch.b].At
		contacts = append(contacts, lens.Contact{
			A:      lens.Touch{At: own.Add(a.Centre), Normal: touch.normal.Turn(back)},
			B:      lens.Touch{At: other.Add(b.Centre), Normal: touch.normal.Mul(-1)},
			Apart:  other.Sub(pose.Apply(own)).Dot(touch.normal),
			Weight: weight * touch.trust / (1 + square((touch.apart-g.gap)/(strayPoint*noise))),
		})
	}
	return contacts
}
