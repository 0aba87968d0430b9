package free

import (
	"context"
	"math"

	"puzzler/internal/jigsaw/assemble"
)

func (m *Matches) Assemble(ctx context.Context, said assemble.Facts, merged func(assemble.Proposal)) (assemble.Board, error) {
	b := newBoard(m)
	b.Obey(said)
	for _, j := range m.given {
		// A seam that is right but does not fit has no pose to go by.
		if f := b.Join(j); f.Odds > 0 && (b.Together(j.A.Piece, j.B.Piece) || !math.IsInf(b.weigh(f, false).odds, -1)) {
			b.force(f, otherAssembler)
		}
	}
	if err := b.grow(ctx, merged); err != nil {
		return nil, err
	}
	b, err := b.repaired(ctx, merged)
	if err != nil {
		return nil, err
	}
	return b, b.finish(ctx, merged)
}

// repaired takes out what is weak and grows again, with all the neighbours known, for as long as that makes the assembly likelier.
func (b *board) repaired(ctx context.Context, merged func(assemble.Proposal)) (*board, error) {
	const mostRepairs = 12
	// With slack it first tries fits that are unlikely alone, and keeps those that others then bear out.
	slacks := []float64{0, 3, 6}
	for attempt, failed := 0, 0; attempt < mostRepairs && failed < len(slacks); attempt++ {
		next, dropped := b.sound()
		if dropped == 0 && b.inOneGroup() {
			break
		}
		next.slack = slacks[failed]
		err := next.grow(ctx, merged)
		if err == nil && next.slack > 0 {
			next, _ = next.sound()
			err = next.grow(ctx, merged)
		}
		if err != nil {
			return nil, err
		}
		if next.matches != b.matches {
			b.matches, b.weighed = next.matches, next.weighed
		}
		failed++
		if next.worth() > b.worth()+1 {
			b, failed = next, 0
		}
	}
	return b, nil
}

// sound returns the board with only the seams within firm blocks, less those of pieces that have a bad one, and counts the rest.
func (b *board) sound() (_ *board, dropped int) {
	const badSeam = -4 // log odds
	blocks, suspect := b.firmBlocks(toBuildOn), make([]bool, len(b.groups))
	for s := range b.allSeams() {
		if b.standing(s) < badSeam {
			weaker := s.A.Piece
			if b.support(s.B.Piece) < b.support(weaker) {
				weaker = s.B.Piece
			}
			suspect[weaker] = true
		}
	}
	next := b.keeping(func(s *seam) bool {
		keep := blocks.Find(s.A.Piece) == blocks.Find(s.B.Piece) && !suspect[s.A.Piece] && !suspect[s.B.Piece]
		if !keep {
			dropped++
		}
		return keep
	})
	return next, dropped
}

// finish places the last pieces by elimination: the less edge is left open, the less a fit has to show.
func (b *board) finish(ctx context.Context, merged func(assemble.Proposal)) error {
	const (
		mostOpen   = 0.4 // share of all edge: with more, most mates are simply not here
		relaxSteps = 400
	)
	all := newBoard(b.matches).openLength()
	var err error
	for before := mostOpen * all; err == nil && b.openLength() < before; {
		before = b.openLength()
		b.slack = min(math.Log(all/(before+1)), b.Model.Chance-1)
		err = b.grow(ctx, merged)
	}
	b.slack = 0
	for _, g := range b.groups {
		g.bent = true
	}
	b.relaxAll(relaxSteps)
	return err
}
