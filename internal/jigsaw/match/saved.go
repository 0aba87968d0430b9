package match

import (
	"cmp"
	"context"

	"puzzler/internal/jigsaw/colour"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
)

// Saved is what a table has learned, in a form that can be encoded. The fits follow from it when they are needed.
type Saved struct {
	Lens       lens.Saved
	Model      []float64
	Options    Options
	Depth      colour.Depth
	Candidates [][]Candidate
}

func (m *Model) numbers() []*float64 {
	return []*float64{&m.noise, &m.gap, &m.scale, &m.slip, &m.mate, &m.mateSpread, &m.roughSlope, &m.rival, &m.rivalGrowth, &m.printDoubt}
}

// Save returns what the table has learned. It shares memory with the table.
func (t *Table) Save() Saved {
	s := Saved{Lens: t.Lens.Save(), Options: t.opts, Depth: t.depth, Candidates: t.candidates}
	for _, number := range t.Model.numbers() {
		s.Model = append(s.Model, *number)
	}
	return s
}

// Restore returns the table that was saved, given its pieces.
func (s Saved) Restore(ctx context.Context, pieces []*piece.Piece) (*Table, error) {
	t := &Table{Pieces: pieces, Lens: s.Lens.Restore(), opts: s.Options, depth: s.Depth}
	for i, number := range t.Model.numbers() {
		*number = s.Model[i]
	}
	err := cmp.Or(t.readPrint(ctx), t.lay(ctx))
	t.candidates = s.Candidates
	return t, err
}
