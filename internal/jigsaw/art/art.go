// Package art finds where pieces lie on the box picture, from their print.
//
// The picture may be artwork or a slanted photo of the lid, at any scale. A piece's detail is swept over a coarse
// chart of it at every turn, and the best places are aligned finely and weighed against what chance gives.
// The first pieces are sought at every scale. Those that are found beyond doubt show the scale, the slant and
// the rows and columns, which makes the search for the rest both quicker and surer.
package art

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
	"puzzler/internal/raster"
)

// Counts of witnesses.
const (
	agreed  = 2 // that chance does not give, so that no other scale need be tried
	settled = 6 // that fix the scale to within one view
)

// Counts of scouts: the pieces that are sought at every scale, after which the rest are not expected to be found either.
const (
	firstScouts = 14
	laterScouts = 2  // when the scale seemed to be known
	mostScouts  = 28 // when only one is found: enough to show that it was an accident
)

// A Box is a box picture, with what pieces have shown of it so far. It is safe for concurrent use.
type Box struct {
	picture pyramid
	size    geom.Point      // of the pyramid's first level
	toFile  geom.Homography // from there
	blind   []view          // at every scale

	busy chan struct{} // a lock on the rest, which one can give up waiting for
	learnt
	missed int // pieces with detail that were sought in vain since the scale was last borne out or questioned
}

// learnt is what pieces have shown of a box picture. Its parts are replaced and never changed, so a copy can restore it.
type learnt struct {
	witnesses []witness
	lid       *lid
	views     []view // of the lid
}

// New prepares a picture that is not empty. Pieces is the count on the box, or 0.
func New(img image.Image, pieces int) *Box {
	const mostPixels = 16e6
	size := img.Bounds().Size()
	factor := min(int(math.Sqrt(float64(size.X*size.Y)/mostPixels))+1, size.X, size.Y)
	full := raster.Split(img, img.Bounds(), factor)
	b := &Box{
		picture: newPyramid(full), size: geom.Pt(float64(full.Y.W), float64(full.Y.H)),
		toFile: geom.Resizing(float64(factor)), busy: make(chan struct{}, 1),
	}
	b.blind = b.blindViews(pieces)
	var charts sync.WaitGroup // which the first piece would otherwise wait for
	for _, v := range b.blind {
		charts.Go(func() { v.fine() })
	}
	charts.Wait()
	return b
}

// ToFlat returns the map from the box picture to the picture seen from straight ahead, where a typical piece has an
// area of 1. It is the identity until a piece has been found.
func (b *Box) ToFlat() geom.Homography {
	b.busy <- struct{}{}
	defer func() { <-b.busy }()
	if b.lid == nil {
		return unmoved
	}
	return b.toFile.Inverse().Then(b.lid.toFlat)
}

// Locate finds the places of pieces that were pictured in one light. Each piece's Scan is an index of the frames.
// The box keeps what they show of it only if one of them is sure.
func (b *Box) Locate(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) ([]Answer, error) {
	select {
	case b.busy <- struct{}{}:
		defer func() { <-b.busy }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	q, err := newQuery(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	before := b.learnt
	err = b.searchInRounds(ctx, q, firstScouts)
	if err == nil && q.convincing() {
		b.missed = 0
		return b.answers(q), nil
	}
	b.learnt = before
	if err == nil {
		q, err = b.questionScale(ctx, q)
	}
	if err != nil {
		return nil, err
	}
	return b.answers(q), nil
}

// questionScale follows a query that came to nothing. The witnesses may have misled, as joined pieces do that are
// taken for one. So once enough pieces have been missed it starts afresh, and keeps to that if it finds another scale.
func (b *Box) questionScale(ctx context.Context, q *query) (*query, error) {
	const (
		outweighed = 2   // witnesses that one missed piece puts in doubt
		otherScale = 0.3 // difference in log size that the lid's views do not cover
	)
	b.missed += q.soughtWithDetail()
	if len(b.witnesses) < agreed || outweighed*b.missed < min(len(b.witnesses), settled) {
		return q, nil
	}
	before, again := b.learnt, q.afresh()
	b.learnt, b.missed = learnt{}, 0
	err := b.searchInRounds(ctx, again, laterScouts)
	if err == nil && again.convincing() && math.Abs(math.Log(before.lid.sizeOf(b.witnesses))) > otherScale {
		return again, nil
	}
	b.learnt = before
	return q, err
}

// searchInRounds takes the boldest prints first, and learns from each round. A round is no larger than what is known
// warrants. It goes on to look again for the pieces that were left in doubt when much less was known.
func (b *Box) searchInRounds(ctx context.Context, q *query, scouts int) error {
	const (
		leastRound = 2 // pieces, which could agree on the scale
		fruitless  = 4 // pieces sought for each one in the next round, so that rounds grow even if nothing is found
		muchMore   = 2 // times the knowledge, which is worth another search
	)
	q.earlier = b.witnesses
	unsought, knew := q.boldestFirst(), map[int]int{}
	var sought []int
	for {
		size := max(leastRound, len(b.witnesses)-len(q.earlier), len(sought)/fruitless) // only this photo's own show its light
		if len(b.witnesses) == 0 && len(sought) >= scouts || len(b.witnesses) < agreed && len(sought) >= mostScouts {
			unsought = nil
		}
		round := first(unsought, size)
		sought, unsought = append(sought, round...), unsought[len(round):]
		if len(round) == 0 {
			round = slices.DeleteFunc(slices.Clone(sought), func(i int) bool { return q.sure(i) || muchMore*knew[i] >= b.knowledge() })
		}
		if len(round) == 0 {
			return nil
		}
		q.scouted = len(sought) > scouts || len(unsought) == 0 && len(knew) == len(sought)
		for _, i := range round {
			knew[i] = b.knowledge()
		}
		err := b.search(ctx, q, round)
		if err != nil {
			return err
		}
	}
}

func first[T any](items []T, count int) []T { return items[:min(len(items), count)] }

// knowledge measures what is known of the lid, in witnesses.
func (b *Box) knowledge() int {
	const (
		ample = 40 // witnesses, which teach all that there is to know
		// Times that each counts once the lid is upright, and once it has a grid. Either step is worth another search.
		ifUpright, ifGrid = 2.5, 6
	)
	count := min(len(b.witnesses), ample)
	if b.lid != nil && b.lid.grid != nil {
		return ifGrid * count
	}
	if b.lid != nil && b.lid.upright {
		return int(ifUpright * float64(count))
	}
	return count
}

// searches returns the search at every scale, and the one that makes use of the lid if that is known.
func (b *Box) searches(q *query) (blind, known search) {
	blind = search{picture: b.picture, views: b.blind, tone: q.tone(), alone: q.alone}
	if b.lid == nil {
		return blind, blind
	}
	known = blind
	known.lid, known.views = b.lid, b.views
	if b.lid.witnesses >= settled && !q.alone {
		known.views = b.views[1:2]
	}
	return blind, known
}

// search looks for some of the pieces, and learns from those that are found.
func (b *Box) search(ctx context.Context, q *query, round []int) error {
	blind, known := b.searches(q)
	err := parallel.For(ctx, len(round), func(n int) {
		pr, fits := q.prints[round[n]], &q.fits[round[n]]
		*fits = known.find(pr)
		if b.lid != nil && b.lid.witnesses < agreed && !beyondChance(*fits) && !pr.plain() && !q.scouted {
			others := blind.find(pr)
			if beyondChance(others) {
				*fits = others
			}
		}
	})
	if err == nil {
		b.learn(q)
	}
	return err
}

// learn fits the lid and the table to the pieces that are sure, and weighs every place again by them.
func (b *Box) learn(q *query) {
	if b.lid != nil {
		q.relevel(b.lid.toFlat)
	}
	b.witnesses = q.witnesses()
	if len(b.witnesses) == 0 {
		return
	}
	b.refitLid(q)
	if b.lid.witnesses < agreed {
		return
	}
	_, known := b.searches(q)
	for i, fits := range q.fits {
		q.fits[i] = known.weigh(q.prints[i], fits)
	}
}

// refitLid replaces the lid if a new one is worth the new charts that it needs.
func (b *Box) refitLid(q *query) {
	const growth = 1.5 // times the witnesses, which fix it notably better
	grown := b.lid == nil || float64(len(b.witnesses)) >= growth*float64(b.lid.witnesses)
	if !grown && b.lid.grid != nil {
		return
	}
	l := fitLid(b.witnesses, q.hearsay(), b.size.Len())
	if grown || l.grid != nil || l.upright && !b.lid.upright {
		b.lid = l
		b.views = b.lidViews()
		q.relevel(l.toFlat)
	}
}
