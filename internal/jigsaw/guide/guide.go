// Package guide leads a person through a jigsaw, one proposed fit at a time.
//
// Its state is the solver's plan and a list of steps, so undoing one, or resuming
// from a stored list, gives just the state that the others would have led to.
package guide

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/assemble"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/solve"
)

// Question asks whether B fits on the right of A.
type Question struct {
	layout.Join
	Sure bool // the solver has no doubt of it
}

// Answer returns the answer to the question that Yes, No or Boundary makes.
func (q Question) Answer(verb Verb) Answer {
	if verb == Boundary {
		return Answer{verb, []layout.Spot{q.A}}
	}
	return Answer{verb, []layout.Spot{q.A, q.B}}
}

// Journal is told of each change to a guide's steps before it takes effect. An error prevents it.
type Journal interface {
	Add(step Answer) error
	Remove(index int) error
}

// Guide chooses questions. It is not safe for concurrent use.
type Guide struct {
	Journal Journal // nil if the steps are kept only in memory

	plan    *solve.Solution      // the solver's best assembly
	planned int                  // answers that the plan was made under; -1 once one is taken back
	steps   []Answer             // all that the person has said
	answers []Answer             // what is in force of that
	board   assemble.Board       // only what the person has confirmed
	doubted map[int]bool         // pieces whose place in the plan an answer has contradicted
	refused map[int][]geom.Point // for each piece, where a no was said
	focus   int                  // the piece last placed or asked for, or -1
	chosen  bool                 // the person asked for that piece's group
	widened int                  // joins that were left to make when more candidates were last sought
}

// New returns a guide that has had some steps. The plan must have been solved under the Facts of those in force.
func New(plan *solve.Solution, steps []Answer) *Guide {
	g := &Guide{plan: plan, steps: slices.Clone(steps), answers: InForce(steps)}
	g.planned = len(g.answers)
	g.replay()
	return g
}

// Add takes in a step.
func (g *Guide) Add(step Answer) error {
	if g.Journal != nil {
		if err := g.Journal.Add(step); err != nil {
			return err
		}
	}
	g.steps = append(g.steps, step)
	if step.Verb == TakeOut {
		g.Replace(g.steps)
	} else {
		g.answers = append(g.answers, step)
		g.hear([]Answer{step})
	}
	return nil
}

// Remove takes back the step at an index of Steps.
func (g *Guide) Remove(index int) error {
	if g.Journal != nil {
		if err := g.Journal.Remove(index); err != nil {
			return err
		}
	}
	g.Replace(slices.Delete(slices.Clone(g.steps), index, index+1))
	return nil
}

// Replace changes all the steps, and tells no journal. The plan stays if they still begin with the answers that it was made under.
func (g *Guide) Replace(steps []Answer) {
	answers := InForce(steps)
	if g.planned >= 0 {
		planned := Facts(g.answers[:g.planned])
		g.planned = min(g.planned, len(answers))
		if !reflect.DeepEqual(planned, Facts(answers[:g.planned])) {
			g.planned = -1
		}
	}
	g.steps, g.answers = steps, answers
	g.replay()
}

// Steps returns all that the person has said, oldest first. The slice must not be changed.
func (g *Guide) Steps() []Answer { return g.steps }

// Answers returns what is in force of that.
func (g *Guide) Answers() []Answer { return g.answers }

// Heard reports that an answer in force says something of a piece.
func (g *Guide) Heard(piece int) bool {
	return slices.ContainsFunc(g.answers, func(a Answer) bool { return len(a.without(piece).Sides) < len(a.Sides) })
}

// replay starts from nothing, and hears every answer again.
func (g *Guide) replay() {
	g.board, g.doubted, g.refused = g.plan.Matches.Board(assemble.Facts{}), map[int]bool{}, map[int][]geom.Point{}
	g.focus, g.chosen, g.widened = -1, false, 0
	g.hear(g.answers)
}

func (g *Guide) hear(answers []Answer) {
	for n, a := range answers {
		facts := Facts(answers[n : n+1])
		g.board.Obey(facts)
		switch a.Verb {
		case WorkOn:
			g.focus, g.chosen = a.Sides[0].Piece, true
		case Yes:
			last := a.Sides[len(a.Sides)-1].Piece
			g.focus, g.chosen = last, g.chosen && g.board.Together(g.focus, last)
		}
		for _, j := range facts.Refused {
			for _, s := range [2]layout.Spot{j.A, j.B} {
				g.refused[s.Piece] = append(g.refused[s.Piece], s.At)
			}
			if g.plan.Has(j) {
				g.doubt(j.A)
			}
		}
		for _, j := range facts.Joined {
			if !g.plan.Has(j) {
				g.doubt(j.A)
				g.doubt(j.B)
			}
		}
		for _, s := range facts.Closed {
			g.doubt(s)
		}
	}
}

// noes counts the noes that have been said about a spot.
func (g *Guide) noes(s layout.Spot) (count int) {
	for _, at := range g.refused[s.Piece] {
		if g.near(s, layout.Spot{Piece: s.Piece, At: at}) {
			count++
		}
	}
	return count
}

// doubt distrusts the two pieces of the plan's seam at a spot, if it has one there.
func (g *Guide) doubt(s layout.Spot) {
	if seam, ok := g.plan.Across(s); ok {
		g.doubted[s.Piece], g.doubted[seam.B.Piece] = true, true
	}
}

func (g *Guide) sure(piece int) bool { return g.plan.Placements[piece].Sure && !g.doubted[piece] }

// Plan returns the solver's best assembly under all the answers.
func (g *Guide) Plan(ctx context.Context) (*solve.Solution, error) {
	if g.planned != len(g.answers) {
		plan, err := g.plan.Reassemble(ctx, Facts(g.answers))
		if err != nil {
			return nil, err
		}
		g.plan, g.planned = plan, len(g.answers)
		g.replay()
	}
	return g.plan, nil
}

// UpToDate reports that a plan is the one in force, and was made under all the answers.
func (g *Guide) UpToDate(plan *solve.Solution) bool {
	return g.plan == plan && g.planned == len(g.answers)
}

// SureFits returns the answer that accepts every fit that is beyond doubt. It has no sides if none is left.
func (g *Guide) SureFits(ctx context.Context) (Answer, error) {
	plan, err := g.Plan(ctx)
	if err != nil {
		return Answer{}, err
	}
	answer, board := Answer{Verb: Yes}, plan.Matches.Board(Facts(g.answers))
	// The strongest seams are enough to hold the pieces, and fix their poses best.
	for _, seam := range slices.SortedStableFunc(slices.Values(plan.Seams), func(s, t layout.Seam) int { return cmp.Compare(t.Odds, s.Odds) }) {
		a, b := seam.A.Piece, seam.B.Piece
		if !g.sure(a) || !g.sure(b) || board.Together(a, b) {
			continue
		}
		board.Obey(assemble.Facts{Joined: []layout.Join{seam.Join}})
		if board.Together(a, b) {
			answer.Sides = append(answer.Sides, seam.A, seam.B)
		}
	}
	return answer, nil
}

// Built returns the groups that the person has confirmed.
func (g *Guide) Built() *solve.Solution { return g.plan.With(g.board.Layout()) }

// Puzzle returns the pieces and their fits. Its placements may be older than the last answer.
func (g *Guide) Puzzle() *solve.Solution { return g.plan }

// Focus returns a piece of the group being built, or -1 before the first.
func (g *Guide) Focus() int { return g.focus }

// Group returns the pieces that the person has joined to one, itself included.
func (g *Guide) Group(piece int) []int { return g.board.Group(piece) }

// Joins returns how many joins have been made, of the number that would make one group of all pieces.
func (g *Guide) Joins() (made, all int) {
	for piece := range g.plan.Pieces {
		if g.board.Group(piece)[0] != piece {
			made++
		}
	}
	return made, max(len(g.plan.Pieces)-1, 0)
}
