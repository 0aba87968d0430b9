package free

import (
	"context"

	"puzzler/internal/jigsaw/contact"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
)

// Saved is matches in a form that can be encoded.
type Saved struct {
	Lens       lens.Saved
	Model      contact.Model
	Candidates []contact.Fit
	Searched   float64
	Given      []layout.Join
}

// Save returns what has been matched. It shares memory with the matches.
func (m *Matches) Save() Saved {
	return Saved{m.table.Lens.Save(), m.table.Model, m.candidates, m.searched, m.given}
}

// Restore returns the matches that were saved, given their pieces.
func (s Saved) Restore(ctx context.Context, pieces []*piece.Piece) (*Matches, error) {
	table, err := contact.Lay(ctx, pieces, s.Lens.Restore(), s.Model)
	if err != nil {
		return nil, err
	}
	m := &Matches{table: table, searched: s.Searched, given: s.Given}
	m.index(s.Candidates)
	return m, nil
}
