package jigsaw

import (
	"context"
	"fmt"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/layout"
)

// A Question asks whether, with both turned by their angles, Right fits on the right of Left.
type Question struct {
	Left, Right Side
	Sure        bool // the solver has no doubt of it
}

// A Side is one side of a piece.
type Side struct {
	Piece int
	Index int     // 0 to 3, clockwise from the top as pictured
	Angle float64 // turns the piece as pictured so that this side faces the other piece

	// At is the point of the outline that meets the other piece, where the cut is not a grid. If it is set, it outranks Index.
	At Point
}

// An Answer is a person's reply to a Question.
type Answer int

// The answers.
const (
	Yes      Answer = iota + 1 // the sides fit
	No                         // they do not
	Boundary                   // the left side meets a part that was finished before scanning
)

var verbs = map[Answer]guide.Verb{Yes: guide.Yes, No: guide.No, Boundary: guide.Boundary}

// A Guide proposes one fit at a time, surest first, and never the same one twice. It keeps its
// answers only in memory: to resume, give them to a new guide for the same pictures.
type Guide struct {
	inner *guide.Guide
	pages []*Page
}

// Guide returns a guide that has had no answers, other than those that led to this solution.
func (s *Solution) Guide() *Guide { return &Guide{guide.New(s.inner, s.answers), s.pages} }

// Next returns the question to ask, or nil when no plausible fit is left.
func (g *Guide) Next(ctx context.Context) (*Question, error) {
	q, more, err := g.inner.Next(ctx)
	if err != nil || !more {
		return nil, err
	}
	return &Question{g.side(q.Left, q.LeftAngle), g.side(q.Right, q.RightAngle), q.Sure}, nil
}

func (g *Guide) side(s layout.Spot, angle float64) Side {
	plan := g.inner.Puzzle()
	p := plan.Pieces[s.Piece]
	side := Side{Piece: s.Piece, Index: p.SideAt(s.At), Angle: angle}
	if !plan.Gridded {
		side.At = g.pages[p.Scan].point(s.At)
	}
	return side
}

// Answer takes in the answer to a question, which need not be the last one asked.
func (g *Guide) Answer(q Question, answer Answer) error {
	left, err := g.spot(q.Left)
	if err != nil {
		return err
	}
	right, err := g.spot(q.Right)
	if err != nil {
		return err
	}
	verb, known := verbs[answer]
	if !known {
		return fmt.Errorf("%d is not Yes, No or Boundary", answer)
	}
	g.inner.Add(guide.Question{Left: left, Right: right}.Answer(verb))
	return nil
}

// WorkOn turns to the group of a piece. It counts as an answer.
func (g *Guide) WorkOn(piece int) error {
	side, err := g.spot(Side{Piece: piece})
	if err == nil {
		g.inner.Add(guide.Answer{Verb: guide.WorkOn, Sides: []layout.Spot{side}})
	}
	return err
}

func (g *Guide) spot(s Side) (layout.Spot, error) {
	if count := len(g.inner.Puzzle().Pieces); s.Piece < 0 || s.Piece >= count || s.Index < 0 || s.Index > 3 {
		return layout.Spot{}, fmt.Errorf("there is no side %d of piece %d among %d pieces", s.Index, s.Piece, count)
	}
	p := g.inner.Puzzle().Pieces[s.Piece]
	if s.At == (Point{}) {
		return layout.Spot{Piece: s.Piece, At: p.Middle(s.Index)}, nil
	}
	return layout.Spot{Piece: s.Piece, At: geom.Point(s.At).Sub(g.pages[p.Scan].corner())}, nil
}

// AcceptSure says yes to every fit that is beyond doubt, as one answer, and returns how many joins that made.
func (g *Guide) AcceptSure(ctx context.Context) (int, error) {
	answer, err := g.inner.SureFits(ctx)
	if len(answer.Sides) > 0 {
		g.inner.Add(answer)
	}
	return len(answer.Sides) / 2, err
}

// Undo takes back the last answer, and reports whether there was one.
func (g *Guide) Undo() bool {
	count := len(g.inner.Answers())
	if count > 0 {
		g.inner.Remove(count - 1)
	}
	return count > 0
}

// Solution returns the best assembly that agrees with all the answers.
func (g *Guide) Solution(ctx context.Context) (*Solution, error) {
	plan, err := g.inner.Plan(ctx)
	if err != nil {
		return nil, err
	}
	s := newSolution(plan, g.pages)
	s.answers = slices.Clone(g.inner.Answers())
	return s, nil
}
