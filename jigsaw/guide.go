package jigsaw

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
)

// ErrNoAnswer is the error for taking back an answer that was not given.
var ErrNoAnswer = errors.New("there is no answer to take back")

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

	// At is the point of the outline that meets the other piece. On a clump or in a FreeCut it outranks Index, if it is set.
	At   Point
	Pose Pose // takes its picture to where the two lie fitted together, meeting at the origin
}

// sides returns the two sides of a join.
func (z *Puzzle) sides(solved *solve.Solution, j layout.Join) (left, right Side) {
	pair := solved.Matches.Pair(j)
	side := func(n int, s layout.Spot) Side {
		o := z.originOf(s.Piece)
		return Side{s.Piece, solved.Pieces[s.Piece].SideAt(s.At), pair.Angles[n], o.point(s.At), o.pose(pair.ToPlane[n])}
	}
	return side(0, j.A), side(1, j.B)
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
	handle[*guide.Guide]
	puzzle *Puzzle
}

// Guide returns a guide that has had no answers, other than those that led to this solution.
func (s *Solution) Guide() *Guide {
	g := &Guide{puzzle: s.puzzle}
	inner.Set(g, guide.New(inner.Of(s), s.steps))
	return g
}

// Next returns the question to ask, or nil when no plausible fit is left.
func (g *Guide) Next(ctx context.Context) (*Question, error) {
	q, more, err := inner.Of(g).Next(ctx)
	if err != nil || !more {
		return nil, err
	}
	left, right := g.puzzle.sides(inner.Of(g).Puzzle(), q.Join)
	return &Question{left, right, q.Sure}, nil
}

// Draw returns a question's two pieces fitted together, between the pictures that show where each lies.
func (g *Guide) Draw(q Question) (image.Image, error) {
	j, err := g.join(q)
	if err != nil {
		return nil, err
	}
	return draw.Question(inner.Of(g).Puzzle(), j), nil
}

func (g *Guide) join(q Question) (layout.Join, error) {
	left, err := g.spot(q.Left)
	if err != nil {
		return layout.Join{}, err
	}
	right, err := g.spot(q.Right)
	return layout.Join{A: left, B: right}, err
}

func (g *Guide) spot(s Side) (layout.Spot, error) {
	plan := inner.Of(g).Puzzle()
	if count := len(plan.Pieces); s.Piece < 0 || s.Piece >= count || s.Index < 0 || s.Index > 3 {
		return layout.Spot{}, fmt.Errorf("there is no side %d of piece %d among %d pieces", s.Index, s.Piece, count)
	}
	p := plan.Pieces[s.Piece]
	if plan.Gridded && !p.Clump || s.At == (Point{}) {
		return layout.Spot{Piece: s.Piece, At: p.Middle(s.Index)}, nil
	}
	at := g.puzzle.originOf(s.Piece).stagePoint(s.At)
	if near := at.Dist(p.Centre) < geom.Bounds(p.Outline).Size().Len(); !near {
		return layout.Spot{}, fmt.Errorf("%v is far from piece %d", s.At, s.Piece)
	}
	return layout.Spot{Piece: s.Piece, At: at}, nil
}

// Answer takes in the answer to a question, which need not be the last one asked.
func (g *Guide) Answer(q Question, answer Answer) error {
	j, err := g.join(q)
	if err != nil {
		return err
	}
	verb, known := verbs[answer]
	if !known {
		return fmt.Errorf("%d is not Yes, No or Boundary", answer)
	}
	if answer != Boundary && j.A.Piece == j.B.Piece {
		return fmt.Errorf("piece %d cannot be fitted to itself", j.A.Piece)
	}
	return inner.Of(g).Add(guide.Question{Join: j}.Answer(verb))
}

// WorkOn turns to the group of a piece. It counts as an answer.
func (g *Guide) WorkOn(piece int) error {
	side, err := g.spot(Side{Piece: piece})
	if err != nil {
		return err
	}
	return inner.Of(g).Add(guide.Answer{Verb: guide.WorkOn, Sides: []layout.Spot{side}})
}

// TakeOut takes back all that was said of one piece, however long ago, and leaves the rest. It counts as an answer.
func (g *Guide) TakeOut(piece int) error {
	side, err := g.spot(Side{Piece: piece})
	if err != nil {
		return err
	}
	if !inner.Of(g).Heard(piece) {
		return fmt.Errorf("%s: %w", report.Name(inner.Of(g.puzzle), piece), ErrNoAnswer)
	}
	return inner.Of(g).Add(guide.Answer{Verb: guide.TakeOut, Sides: []layout.Spot{side}})
}

// AcceptSure says yes to every fit that is beyond doubt, as one answer, and returns how many joins that made.
func (g *Guide) AcceptSure(ctx context.Context) (int, error) {
	answer, err := inner.Of(g).SureFits(ctx)
	if err != nil || len(answer.Sides) == 0 {
		return 0, err
	}
	return len(answer.Sides) / 2, inner.Of(g).Add(answer)
}

// Undo takes back the last answer, and reports whether there was one.
func (g *Guide) Undo() bool { return g.TakeBack(len(inner.Of(g).Steps())-1) == nil }

// TakeBack takes back one answer, and leaves those since. Answers are counted from 0, without those already taken back.
func (g *Guide) TakeBack(answer int) error {
	if answer < 0 || answer >= len(inner.Of(g).Steps()) {
		return ErrNoAnswer
	}
	return inner.Of(g).Remove(answer)
}

// Slips returns the noes and boundaries, counted as for TakeBack, that alone keep apart pieces which would surely fit.
// When no question is left, such an answer was most likely a slip of the hand.
func (g *Guide) Slips() []int { return inner.Of(g).Blocking() }

// Progress says how far a person has come.
type Progress struct {
	Joins, AllJoins int // that are made, and that would make one group of all the pieces
	Answers         int // that are in force
	Focus           int // a piece of the group being built, or 0 before the first
}

// Progress returns how far the answers have come.
func (g *Guide) Progress() Progress {
	joins, all := inner.Of(g).Joins()
	return Progress{joins, all, len(inner.Of(g).Answers()), max(inner.Of(g).Focus(), 0)}
}

// Built returns only the groups that the person has confirmed.
func (g *Guide) Built() *Solution {
	return g.puzzle.placedAs(inner.Of(g).Built(), slices.Clone(inner.Of(g).Steps()))
}

// Solution returns the best assembly that agrees with all the answers.
func (g *Guide) Solution(ctx context.Context) (*Solution, error) {
	plan, err := inner.Of(g).Plan(ctx)
	if err != nil {
		return nil, err
	}
	return g.puzzle.solvedAs(plan, slices.Clone(inner.Of(g).Steps())), nil
}
