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

// A Box is a box picture, with what pieces have shown of it so far. It is safe for concurrent use.
type Box struct {
	picture pyramid
	size    geom.Point      // of the pyramid's first level
	toFile  geom.Homography // from there

	mu        sync.Mutex
	witnesses []witness
	lid       *lid
	views     []view // of the lid
	blind     []view // until it is known
}

// New prepares a picture that is not empty. Pieces is the count on the box, or 0.
func New(img image.Image, pieces int) *Box {
	const mostPixels = 16e6
	size := img.Bounds().Size()
	factor := min(int(math.Sqrt(float64(size.X*size.Y)/mostPixels))+1, size.X, size.Y)
	full := raster.Split(img, img.Bounds(), factor)
	b := &Box{
		picture: newPyramid(full), size: geom.Pt(float64(full.Y.W), float64(full.Y.H)),
		toFile: geom.Resizing(float64(factor)),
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
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.lid == nil {
		return geom.Scaling(1, geom.Point{})
	}
	return b.toFile.Inverse().Then(b.lid.toFlat)
}

// Locate finds the places of pieces that were pictured in one light. Each piece's Scan is an index of the frames.
func (b *Box) Locate(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) ([]Answer, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	q, err := newQuery(ctx, frames, pieces)
	if err != nil {
		return nil, err
	}
	if err := b.searchInRounds(ctx, q); err != nil {
		return nil, err
	}
	return b.answers(q), nil
}

// searchInRounds takes the boldest prints first, and learns from each round. A round is no larger than what is known
// warrants. It goes on to look again for the pieces that were left in doubt when much less was known.
func (b *Box) searchInRounds(ctx context.Context, q *query) error {
	const scouts = 14 // pieces sought at every scale, after which the rest are not expected to be found either
	q.earlier = b.witnesses
	unsought, knew := q.boldestFirst(), map[int]int{}
	var sought []int
	for {
		size := max(2, len(b.witnesses)-len(q.earlier), len(sought)/4) // only this photo's own show its light
		if len(b.witnesses) < agreed && len(sought) >= scouts*(1+len(b.witnesses)) {
			unsought = nil
		}
		round := first(unsought, size)
		sought, unsought = append(sought, round...), unsought[len(round):]
		if len(round) == 0 {
			round = slices.DeleteFunc(slices.Clone(sought), func(i int) bool { return q.sure(i) || 2*knew[i] >= b.knowledge() })
		}
		if len(round) == 0 {
			return nil
		}
		q.scouted = len(sought) > scouts || len(unsought) == 0 && len(knew) == len(sought)
		for _, i := range round {
			knew[i] = b.knowledge()
		}
		if err := b.search(ctx, q, round); err != nil {
			return err
		}
	}
}

func first[T any](items []T, count int) []T { return items[:min(len(items), count)] }

// knowledge counts the witnesses, up to as many as teach all that there is to know, and more once they show the grid.
func (b *Box) knowledge() int {
	count := min(len(b.witnesses), 40)
	if b.lid != nil && b.lid.grid != nil {
		return 6 * count
	}
	if b.lid != nil && b.lid.gridded {
		return 5 * count / 2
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
	if len(round) == 0 {
		return nil
	}
	blind, known := b.searches(q)
	err := parallel.For(ctx, len(round), func(n int) {
		pr, fits := q.prints[round[n]], &q.fits[round[n]]
		*fits = known.find(pr)
		if b.lid != nil && b.lid.witnesses < agreed && !sure(*fits) && !pr.plain() && !q.scouted {
			if others := blind.find(pr); sure(others) {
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
	n := len(b.witnesses)
	if n == 0 {
		return
	}
	// A new lid needs new charts, so it must be worth them.
	if grown := b.lid == nil || 2*n >= 3*b.lid.witnesses; grown || b.lid.grid == nil {
		if l := fitLid(b.witnesses, q.hearsay(), b.size.Len()); grown || l.grid != nil || l.gridded && !b.lid.gridded {
			b.lid = l
			b.views = b.lidViews()
			q.relevel(l.toFlat)
		}
	}
	if b.lid.witnesses < agreed {
		return
	}
	b.blind = nil
	_, known := b.searches(q)
	for i, fits := range q.fits {
		q.fits[i] = known.weigh(q.prints[i], fits)
	}
}
