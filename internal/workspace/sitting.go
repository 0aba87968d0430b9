package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/match"
)

// ErrNothingToUndo reports an undo with no answer to take back.
var ErrNothingToUndo = errors.New("there is no answer to take back")

// Sitting is a guide whose every answer is in the journal before it takes effect.
// Change it only through Say, WorkOn, AcceptSure, Undo and TakeOut.
type Sitting struct {
	*guide.Guide
	journal *journal
	ids     []int // the journal's entry for each answer
}

// Guide solves the pieces of the last Scan, and resumes from the journal's answers.
func (w *Workspace) Guide(ctx context.Context) (*Sitting, error) {
	plan, err := w.Solve(ctx)
	if err != nil {
		return nil, err
	}
	answers, ids := w.answers()
	return &Sitting{guide.New(plan, answers), w.journal, ids}, nil
}

// Say records an answer.
func (s *Sitting) Say(answer guide.Answer) error {
	e := entry{Say: string(answer.Verb)}
	for _, side := range answer.Sides {
		e.Sides = append(e.Sides, markOf(s.Puzzle().Puzzle, side))
	}
	id, err := s.journal.add(e)
	if err != nil {
		return err
	}
	s.ids = append(s.ids, id)
	s.Add(answer)
	return nil
}

// WorkOn turns to the group of a piece.
func (s *Sitting) WorkOn(index int) error {
	return s.Say(guide.Answer{Verb: guide.WorkOn, Sides: []match.Side{match.SideOf(index, 0)}})
}

// AcceptSure says yes to every fit that is beyond doubt, as one answer, and returns how many joins that made.
func (s *Sitting) AcceptSure(ctx context.Context) (int, error) {
	answer, err := s.SureFits(ctx)
	if err != nil || len(answer.Sides) == 0 {
		return 0, err
	}
	return len(answer.Sides) / 2, s.Say(answer)
}

// Undo takes back the last answer, from this sitting or an earlier one.
func (s *Sitting) Undo() error {
	if len(s.ids) == 0 {
		return ErrNothingToUndo
	}
	return s.undo(len(s.ids) - 1)
}

func (s *Sitting) undo(n int) error {
	if _, err := s.journal.add(entry{Say: sayUndo, Of: s.ids[n]}); err != nil {
		return err
	}
	s.ids = slices.Delete(s.ids, n, n+1)
	s.Remove(n)
	return nil
}

// TakeOut takes back every answer about one piece, however long ago, and leaves the rest.
func (s *Sitting) TakeOut(index int) error {
	about := func(side match.Side) bool { return side.Piece() == index }
	found := false
	for n, answer := range slices.Backward(slices.Clone(s.Answers())) {
		if answer.Verb == guide.WorkOn || !slices.ContainsFunc(answer.Sides, about) {
			continue
		}
		found = true
		rest := guide.Answer{Verb: answer.Verb}
		for pair := range slices.Chunk(answer.Sides, 2) {
			if !slices.ContainsFunc(pair, about) {
				rest.Sides = append(rest.Sides, pair...)
			}
		}
		// The rest is said again first, so that a crash in between loses nothing.
		if len(rest.Sides) > 0 {
			if err := s.Say(rest); err != nil {
				return err
			}
		}
		if err := s.undo(n); err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("%s: %w", s.Puzzle().Name(index), ErrNothingToUndo)
	}
	return nil
}
