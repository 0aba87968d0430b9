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
// Change it only through Say, WorkOn, AcceptSure, TakeOut, Undo and TakeBack.
type Session struct {
	*guide.Guide
	workspace *Workspace
	pieces    string // the solutionKey that it was started under
	steps     []step
	asked     map[string]guide.Question // by the steps before each
}

const questionEntry = "question"

// cachedQuestion is the cache entry of the question last asked.
type cachedQuestion struct {
	Key      string
	Question guide.Question
}

// Next returns the question to ask, and false when no plausible fit is left. A question stands until
// the next step, even if a look at the solution or a restart has changed the plan: the person may be holding its pieces.
// It also comes back when its answer is undone.
func (s *Session) Next(ctx context.Context) (guide.Question, bool, error) {
	ids := make([]int, len(s.steps))
	for i, step := range s.steps {
		ids[i] = step.id
	}
	key := cacheKey(s.pieces, ids)
	q, more := s.asked[key]
	if !more {
		var err error
		q, more, err = s.Guide.Next(ctx)
		if !more {
			return q, false, err
		}
	}
	s.asked[key] = q
	s.workspace.remember(questionEntry, cachedQuestion{key, q})
	return q, true, nil
}

// Say records an answer.
func (s *Session) Say(answer guide.Answer) error {
	if err := s.record(answer); err != nil {
		return err
	}
	s.Add(answer)
	return nil
}

func (s *Session) record(answer guide.Answer) error {
	e := entry{Say: string(answer.Verb)}
	for _, side := range answer.Sides {
		e.Sides = append(e.Sides, markOf(s.Puzzle().Puzzle, side))
	}
	id, err := s.workspace.record(e)
	if err == nil {
		s.steps = append(s.steps, step{id, answer})
	}
	return err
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

// TakeOut takes back every answer about one piece, however long ago, and leaves the rest. It is a step, which Undo takes back.
func (s *Session) TakeOut(index int) error {
	z := s.Puzzle().Puzzle
	if !slices.ContainsFunc(s.Answers(), func(a guide.Answer) bool { return len(without(a, index).Sides) < len(a.Sides) }) {
		return fmt.Errorf("%s: %w", report.Name(z, index), ErrNothingToUndo)
	}
	if err := s.record(guide.Answer{Verb: takeOut, Sides: []layout.Spot{anySpot(z, index)}}); err != nil {
		return err
	}
	s.Replace(answersOf(s.steps))
	return nil
}

// Undo takes back the last step, from this session or an earlier one.
func (s *Session) Undo() error {
	last, ok := s.Last()
	if !ok {
		return ErrNothingToUndo
	}
	return s.TakeBack(last.ID)
}

// TakeBack takes back one step, and leaves those since.
func (s *Session) TakeBack(id int) error {
	n := slices.IndexFunc(s.steps, func(step step) bool { return step.id == id })
	if n < 0 {
		return ErrNothingToUndo
	}
	if _, err := s.workspace.journal.add(entry{Say: sayUndo, Of: id}); err != nil {
		return err
	}
	s.steps = slices.Delete(s.steps, n, n+1)
	s.Replace(answersOf(s.steps))
	return nil
}

// Step names something that a person did, in words that can follow "undo".
type Step struct {
	ID    int    `json:"id"`
	Words string `json:"words"`
}

// Last returns the step that Undo would take back.
func (s *Session) Last() (Step, bool) {
	if len(s.steps) == 0 {
		return Step{}, false
	}
	return s.describe(s.steps[len(s.steps)-1]), true
}

// Slips returns the answers that stand in the way of a fit that would otherwise be sure.
func (s *Session) Slips() []Step {
	steps, slips := inForce(s.steps), []Step{}
	for _, n := range s.Blocking() {
		slips = append(slips, s.describe(steps[n]))
	}
	return slips
}

func (s *Session) describe(done step) Step {
	z, sides := s.Puzzle().Puzzle, done.answer.Sides
	first := report.Name(z, sides[0].Piece)
	var words string
	switch verb := done.answer.Verb; {
	case verb == takeOut:
		words = "taking out " + first
	case verb == guide.WorkOn:
		words = "turning to " + first
	case verb == guide.Boundary:
		words = "the boundary on " + first
	case len(sides) > 2:
		words = "accepting " + report.Count(len(sides)/2, "sure fit")
	default:
		words = fmt.Sprintf("the %s to %s", verb, report.Name(z, sides[0].Piece, sides[1].Piece))
	}
	return Step{done.id, words}
}
