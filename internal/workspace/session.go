package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/report"
)

// ErrNothingToUndo reports an undo with no answer to take back.
var ErrNothingToUndo = errors.New("there is no answer to take back")

// Session is a guide whose every answer is in the journal before it takes effect.
// Change it only through Say, WorkOn, AcceptSure, Undo and TakeOut.
type Session struct {
	*guide.Guide
	journal *journal
	ids     []int // the journal's entry for each answer
}

// Say records an answer.
func (s *Session) Say(answer guide.Answer) error {
	e := entry{Say: string(answer.Verb)}
	for _, side := range answer.Sides {
		e.Sides = append(e.Sides, markOf(s.Puzzle().Puzzle, side))
	}
	return s.record(e, answer)
}

// record writes an entry, and then takes in what it says of the pieces that are there.
func (s *Session) record(e entry, answer guide.Answer) error {
	id, err := s.journal.add(e)
	if err != nil || len(answer.Sides) == 0 {
		return err
	}
	s.ids = append(s.ids, id)
	s.Add(answer)
	return nil
}

// WorkOn turns to the group of a piece.
func (s *Session) WorkOn(index int) error {
	return s.Say(guide.Answer{Verb: guide.WorkOn, Sides: []layout.Spot{anySpot(s.Puzzle().Puzzle, index)}})
}

// AcceptSure says yes to every fit that is beyond doubt, as one answer, and returns how many joins that made.
func (s *Session) AcceptSure(ctx context.Context) (int, error) {
	answer, err := s.SureFits(ctx)
	if err != nil || len(answer.Sides) == 0 {
		return 0, err
	}
	return len(answer.Sides) / 2, s.Say(answer)
}

// Undo takes back the last answer, from this session or an earlier one.
func (s *Session) Undo() error {
	if len(s.ids) == 0 {
		return ErrNothingToUndo
	}
	return s.undo(len(s.ids) - 1)
}

func (s *Session) undo(n int) error {
	if _, err := s.journal.add(entry{Say: sayUndo, Of: s.ids[n]}); err != nil {
		return err
	}
	s.ids = slices.Delete(s.ids, n, n+1)
	s.Remove(n)
	return nil
}

// TakeOut takes back every answer about one piece, however long ago, and leaves the rest.
func (s *Session) TakeOut(index int) error {
	about := func(side layout.Spot) bool { return side.Piece == index }
	found := false
	for n, answer := range slices.Backward(slices.Clone(s.Answers())) {
		if answer.Verb == guide.WorkOn || !slices.ContainsFunc(answer.Sides, about) {
			continue
		}
		found = true
		// The rest is said again first, so that a crash in between loses nothing.
		if err := s.sayAgainWithout(s.ids[n], index); err != nil {
			return err
		}
		if err := s.undo(n); err != nil {
			return err
		}
	}
	if !found {
		return fmt.Errorf("%s: %w", report.Name(s.Puzzle().Puzzle, index), ErrNothingToUndo)
	}
	return nil
}

// sayAgainWithout repeats an entry but for one piece. It works from the marks, to keep those on scans that are away.
func (s *Session) sayAgainWithout(id, index int) error {
	old := s.journal.entries[slices.IndexFunc(s.journal.entries, func(e entry) bool { return e.ID == id })]
	f, rest := newFinder(s.Puzzle().Puzzle), entry{Say: old.Say}
	about := func(m mark) bool {
		sighting, ok := f.find(m)
		return ok && sighting.Piece == index
	}
	for marks := range slices.Chunk(old.Sides, sidesTogether[guide.Verb(old.Say)]) {
		if !slices.ContainsFunc(marks, about) {
			rest.Sides = append(rest.Sides, marks...)
		}
	}
	if len(rest.Sides) == 0 {
		return nil
	}
	return s.record(rest, f.answer(s.Puzzle().Puzzle, rest))
}
