// Package guide leads a person through a jigsaw, one proposed fit at a time.
//
// Its state is the solver's plan and a list of answers, so undoing one, or resuming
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

// Verb is the kind of an answer.
type Verb string

// The kinds of answer.
const (
	Yes      Verb = "yes"      // the sides fit, two by two
	No       Verb = "no"       // the two sides do not
	Boundary Verb = "boundary" // the side meets the part that was finished before scanning
	WorkOn   Verb = "work-on"  // grow the group of the side's piece
)

// Answer is one thing that a person has said.
type Answer struct {
	Verb  Verb
	Sides []layout.Spot
}

// Facts returns what some answers say of the puzzle.
func Facts(answers []Answer) assemble.Facts {
	var facts assemble.Facts
	for _, a := range answers {
		for pair := range slices.Chunk(a.Sides, 2) {
			switch {
			case a.Verb == Boundary:
				facts.Closed = append(facts.Closed, pair...)
			case a.Verb == Yes && len(pair) == 2:
				facts.Joined = append(facts.Joined, layout.Join{A: pair[0], B: pair[1]})
			case a.Verb == No && len(pair) == 2:
				facts.Refused = append(facts.Refused, layout.Join{A: pair[0], B: pair[1]})
			}
		}
	}
	return facts
}

// Question asks whether, with both turned by their angles, Right fits on the right of Left.
type Question struct {
	Left, Right           layout.Spot
	LeftAngle, RightAngle float64 // degrees clockwise
	Sure                  bool    // the solver has no doubt of it
}

// Join returns what the question asks about.
func (q Question) Join() layout.Join { return layout.Join{A: q.Left, B: q.Right} }

// Answer returns the answer to the question that a verb other than WorkOn makes.
func (q Question) Answer(verb Verb) Answer {
	if verb == Boundary {
		return Answer{verb, []layout.Spot{q.Left}}
	}
	return Answer{verb, []layout.Spot{q.Left, q.Right}}
}

// Guide chooses questions. It is not safe for concurrent use.
type Guide struct {
	plan    *solve.Solution // the solver's best assembly
	planned int             // answers that the plan was made under; -1 once one is taken back
	answers []Answer
	board   assemble.Board       // only what the person has confirmed
	doubted map[int]bool         // pieces whose place in the plan an answer has contradicted
	refused map[int][]geom.Point // for each piece, where a no was said
	focus   int                  // the piece last placed or asked for, or -1
	chosen  bool                 // the person asked for that piece's group
	widened int                  // joins that were left to make when more candidates were last sought
}

// New returns a guide that has had some answers. The plan must have been solved under their Facts.
func New(plan *solve.Solution, answers []Answer) *Guide {
	g := &Guide{plan: plan, planned: len(answers), answers: slices.Clone(answers)}
	g.replay()
	return g
}

// Add takes in answers.
func (g *Guide) Add(answers ...Answer) {
	g.answers = append(g.answers, answers...)
	g.hear(answers)
}

// Remove takes back the answer at an index of Answers.
func (g *Guide) Remove(index int) { g.Replace(slices.Delete(slices.Clone(g.answers), index, index+1)) }

// Replace changes all the answers. The plan stays if they still begin with those that it was made under.
func (g *Guide) Replace(answers []Answer) {
	if g.planned >= 0 {
		planned := Facts(g.answers[:g.planned])
		g.planned = min(g.planned, len(answers))
		if !reflect.DeepEqual(planned, Facts(answers[:g.planned])) {
			g.planned = -1
		}
	}
	g.answers = answers
	g.replay()
}

// Answers returns the answers in force, oldest first. The slice must not be changed.
func (g *Guide) Answers() []Answer { return g.answers }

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

func (g *Guide) question(o option) Question {
	angles := g.plan.Matches.Pair(o.Join).Angles
	return Question{o.A, o.B, angles[0], angles[1], o.tier == sureFit}
}
