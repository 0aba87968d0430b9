package workspace

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/report"
	"puzzler/jigsaw"
)

// Session is a guide whose every step is in the journal before it takes effect.
type Session struct {
	*jigsaw.Guide
	Plan *jigsaw.Solution // the last solution, which may be older than the last step

	workspace *Workspace
	task      string                      // the key of the one that it was started under
	ids       []int                       // of the journal's entry for each step
	asked     map[string]*jigsaw.Question // by the steps before each
	standing  *jigsaw.Question            // asked since the last step, and in the cache
}

const questionEntry = "question"

// cachedQuestion is the cache entry of the question last asked.
type cachedQuestion struct {
	Key      string
	Question *jigsaw.Question
}

func (w *Workspace) newSession(plan *jigsaw.Solution, t task, steps []guide.Answer, ids []int) *Session {
	var last cachedQuestion
	w.recall(questionEntry, &last)
	s := &Session{Guide: plan.Guide(), Plan: plan, workspace: w, task: t.key, ids: ids, asked: map[string]*jigsaw.Question{last.Key: last.Question}}
	inner.Of(s.Guide).Replace(steps)
	inner.Of(s.Guide).Journal = (*recorder)(s)
	return s
}

// recorder is a session as its guide's journal.
type recorder Session

func (r *recorder) Add(step guide.Answer) error {
	e := entry{Say: string(step.Verb)}
	for _, side := range step.Sides {
		e.Sides = append(e.Sides, markOf(inner.Of(r.Guide).Puzzle().Puzzle, side))
	}
	id, err := r.workspace.record(e)
	if err == nil {
		r.ids, r.standing = append(r.ids, id), nil
	}
	return err
}

func (r *recorder) Remove(step int) error {
	_, err := r.workspace.journal.add(entry{Say: sayUndo, Of: r.ids[step]})
	if err == nil {
		r.ids, r.standing = slices.Delete(r.ids, step, step+1), nil
	}
	return err
}

// Next returns the question to ask, or nil when no plausible fit is left. A question stands until
// the next step, even if a look at the solution or a restart has changed the plan: the person may be holding its pieces.
// It also comes back when its answer is undone.
func (s *Session) Next(ctx context.Context) (q *jigsaw.Question, err error) {
	if s.standing != nil {
		return s.standing, nil
	}
	key := cacheKey(s.task, s.ids)
	q = s.asked[key]
	if q == nil {
		q, err = s.Guide.Next(ctx)
	}
	if q != nil {
		s.standing, s.asked[key] = q, q
		s.workspace.remember(questionEntry, cachedQuestion{key, q})
	}
	return q, err
}

// Solution returns the best assembly under all the answers: the very same value until that changes.
func (s *Session) Solution(ctx context.Context) (*jigsaw.Solution, error) {
	if !inner.Of(s.Guide).UpToDate(inner.Of(s.Plan)) {
		plan, err := s.Guide.Solution(ctx)
		if err != nil {
			return nil, err
		}
		s.Plan = plan
	}
	return s.Plan, nil
}

// Step names something that a person did, in words that can follow "undo".
type Step struct {
	ID    int    `json:"id"`
	Words string `json:"words"`
}

// Last returns the step that an undo would take back, or nil.
func (s *Session) Last() *Step {
	if len(s.ids) == 0 {
		return nil
	}
	return new(s.step(len(s.ids) - 1))
}

// Slips returns the answers that stand in the way of a fit that would otherwise be sure.
func (s *Session) Slips() (slips []Step) {
	for _, n := range s.Guide.Slips() {
		slips = append(slips, s.step(n))
	}
	return slips
}

func (s *Session) step(n int) Step {
	z, done := inner.Of(s.Plan).Puzzle, inner.Of(s.Guide).Steps()[n]
	first := report.Name(z, done.Sides[0].Piece)
	var words string
	switch {
	case done.Verb == guide.TakeOut:
		words = "taking out " + first
	case done.Verb == guide.WorkOn:
		words = "turning to " + first
	case done.Verb == guide.Boundary:
		words = "the boundary on " + first
	case len(done.Sides) > 2:
		words = "accepting " + report.Count(len(done.Sides)/2, "sure fit")
	default:
		words = fmt.Sprintf("the %s to %s", done.Verb, report.Name(z, done.Sides[0].Piece, done.Sides[1].Piece))
	}
	return Step{s.ids[n], words}
}
