package match

import (
	"context"

	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/parallel"
)

// Faces tells whether pieces show the same face as others, by which way up their sides find mates.
type Faces struct{ table *Table }

// NewFaces learns how the sides of some pieces fit.
func NewFaces(ctx context.Context, frames []lens.Frame, pieces []*piece.Piece) (Faces, error) {
	const rounds, sampled = 2, 160 // of learning, and sides: a rough model tells a mate from none
	// A back's colour says nothing of its place, so the print is not read.
	t := &Table{Pieces: pieces, Lens: lens.Estimate(frames, pieces), Model: naive, edges: make([]colour.Edge, len(pieces))}
	err := t.calibrate(ctx, rounds, sampled)
	if err != nil {
		return Faces{}, err
	}
	// The blade leaves one face smaller than the other.
	t.Model.gap, t.Model.scale = max(t.Model.gap, naive.gap/2), max(t.Model.scale, naive.scale/2)
	return Faces{t}, nil
}

// Lens returns the lens that was learned.
func (f Faces) Lens() *lens.Lens { return f.table.Lens }

// Promise is the log odds, over chance, of the best mates that a piece's sides have.
// TurnedOver is left 0 for a piece that clearly fits as it lies.
type Promise struct{ AsItLies, TurnedOver float64 }

// Promises returns the promise of each asked piece among the others that pass a test.
func (f Faces) Promises(ctx context.Context, asked []int, other func(piece int) bool) ([]Promise, error) {
	t := f.table
	var among []Side
	for _, s := range t.inner {
		if other(s.Piece()) {
			among = append(among, s)
		}
	}
	x, promises := t.index(among), make([]Promise, len(asked))
	err := parallel.For(ctx, len(asked), func(n int) {
		const mated = 10 // log odds: two clear mates, which a piece has from one face only
		i, p := asked[n], t.Pieces[asked[n]]
		promises[n].AsItLies = t.promise(x, i, p)
		if promises[n].AsItLies < mated {
			promises[n].TurnedOver = t.promise(x, i, p.Mapped(t.Lens.TurnOver(p)))
		}
	})
	return promises, err
}
