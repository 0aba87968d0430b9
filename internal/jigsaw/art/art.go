// Package art finds where pieces lie on the box picture, from their print.
//
// The picture may be artwork or a slanted photo of the lid, at any scale. A piece's detail is swept over a coarse
// chart of it at every turn, and the best places are aligned finely and weighed against what chance gives.
// The first pieces are sought at every scale. Those that are found beyond doubt show the scale, the slant and
// the grid, which makes the search for the rest both quicker and surer.
package art

import (
	"cmp"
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

// A query is the pieces of one call to Locate, and what has been found of them.
type query struct {
	prints  []*piecePrint
	fits    [][]fit
	alone   bool
	scouted bool // enough of them have been sought at every scale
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

func newQuery(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (*query, error) {
	const few = 4
	q := &query{prints: make([]*piecePrint, len(pieces)), fits: make([][]fit, len(pieces)), alone: len(pieces) < few}
	toTable := lens.Levels(frames, pieces)
	err := parallel.For(ctx, len(pieces), func(i int) { q.prints[i] = newPrint(pieces[i], toTable[pieces[i].Scan]) })
	return q, err
}

// searchInRounds takes the pieces with most detail first, in ever larger rounds, and learns from each round.
// At the end it looks again for those that were left in doubt when less was known.
func (b *Box) searchInRounds(ctx context.Context, q *query) error {
	const scouts = 14 // pieces sought at every scale, after which the rest are not expected to be found either
	order := make([]int, len(q.prints))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(q.prints[j].detail, q.prints[i].detail) })
	knew := make([]int, len(order))
	for done, size := 0, 2; done < len(order) && (b.known() >= agreed || done < scouts); done, size = done+size, 2*size {
		q.scouted = done >= scouts
		round := order[done:min(done+size, len(order))]
		for _, i := range round {
			knew[i] = b.known()
		}
		if err := b.search(ctx, q, round); err != nil {
			return err
		}
	}
	q.scouted = true
	return b.search(ctx, q, slices.DeleteFunc(order, func(i int) bool { return sure(q.fits[i]) || 2*knew[i] >= b.known() }))
}

// known counts the witnesses, up to as many as teach all that there is to know.
func (b *Box) known() int { return min(len(b.witnesses), 40) }

// search looks for some of the pieces, and learns from those that are found.
func (b *Box) search(ctx context.Context, q *query, round []int) error {
	const mostWitnesses = 200
	if len(round) == 0 {
		return nil
	}
	blind := search{picture: b.picture, views: b.blind, tone: q.tone(), alone: q.alone}
	known := blind
	known.lid, known.views = b.lid, b.views
	if b.lid != nil && b.lid.witnesses >= settled && !q.alone {
		known.views = b.views[1:2]
	}
	err := parallel.For(ctx, len(round), func(n int) {
		pr, fits := q.prints[round[n]], &q.fits[round[n]]
		if b.lid == nil {
			*fits = blind.find(pr)
			return
		}
		*fits = known.find(pr)
		if b.lid.witnesses < agreed && !sure(*fits) && !pr.plain() && !q.scouted {
			if others := blind.find(pr); sure(others) {
				*fits = others
			}
		}
	})
	if err != nil {
		return err
	}
	for _, i := range round {
		if fits := q.fits[i]; sure(fits) && len(b.witnesses) < mostWitnesses && !slices.ContainsFunc(b.witnesses, func(w witness) bool { return w.samePlace(fits[0]) }) {
			b.witnesses = append(b.witnesses, witness{fits[0], q.prints[i].tilt, q.alone})
		}
	}
	if n := len(b.witnesses); n > 0 && (b.lid == nil || 2*n >= 3*b.lid.witnesses) {
		b.lid = fitLid(b.witnesses, b.size.Len())
		b.views = b.lidViews()
	}
	if b.lid != nil && b.lid.witnesses >= agreed {
		b.blind = nil
	}
	return nil
}

func (q *query) tone() tone {
	var pairs [][2]pixel
	for i, fits := range q.fits {
		if sure(fits) {
			pairs = append(pairs, [2]pixel{q.prints[i].colour, fits[0].colour})
		}
	}
	return fitTone(pairs)
}
