package workspace

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"puzzler/internal/describe"
	"puzzler/internal/jigsaw/inner"
	"puzzler/internal/jigsaw/report"
	"puzzler/jigsaw"
)

// Command is what a person says in a guided session, in the terminal or in the app.
type Command struct {
	Say      string `json:"say"`
	Question string `json:"question"` // its QuestionID, for yes, no and boundary
	Number   int    `json:"number"`   // for work-on and take-out
	Step     int    `json:"step"`     // its ID, for take-back
}

// Commands that are refused.
var (
	ErrUnknownCommand = errors.New("say yes, no, boundary, work-on, take-out, undo, take-back or accept")
	ErrOutOfDate      = errors.New("that question is out of date, so the answer was not taken; perhaps another window answered it")
)

var replies = map[string]jigsaw.Answer{"yes": jigsaw.Yes, "no": jigsaw.No, "boundary": jigsaw.Boundary}

// QuestionID tells a question from any other.
func QuestionID(q *jigsaw.Question) string {
	side := func(s jigsaw.Side) string {
		x, y := describe.Pixel(s.At)
		return fmt.Sprintf("%d.%.0f.%.0f", s.Piece, x, y)
	}
	return side(q.Left) + "-" + side(q.Right)
}

// Obey carries out a command, and says what that did unless the next question will show it.
func (s *Session) Obey(ctx context.Context, c Command) (news string, err error) {
	switch c.Say {
	case "yes", "no", "boundary":
		q, err := s.Next(ctx)
		if err != nil {
			return "", err
		}
		if q == nil || QuestionID(q) != c.Question {
			return "", ErrOutOfDate
		}
		return "", s.Answer(*q, replies[c.Say])
	case "work-on":
		return s.workOn(ctx, c.Number)
	case "take-out":
		index, err := s.Plan.Puzzle().Index(c.Number)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Took out piece %d.", c.Number), s.TakeOut(index)
	case "undo":
		last := s.Last()
		if last == nil {
			return "", jigsaw.ErrNoAnswer
		}
		return "Undid " + last.Words + ".", s.TakeBack(len(s.ids) - 1)
	case "take-back":
		return "Took that answer back.", s.TakeBack(slices.Index(s.ids, c.Step))
	case "accept":
		accepted, err := s.AcceptSure(ctx)
		if accepted == 0 {
			return "No sure fit is left to accept. The rest need your eye.", err
		}
		return "Accepted " + report.Count(accepted, "sure fit") + ".", err
	}
	return "", ErrUnknownCommand
}

func (s *Session) workOn(ctx context.Context, number int) (news string, err error) {
	index, err := s.Plan.Puzzle().Index(number)
	if err != nil {
		return "", err
	}
	if err := s.WorkOn(index); err != nil {
		return "", err
	}
	q, err := s.Next(ctx)
	group := inner.Of(s.Guide).Group(index)
	if q == nil || !slices.Contains(group, q.Left.Piece) && !slices.Contains(group, q.Right.Piece) {
		return fmt.Sprintf("Nothing more fits the group of piece %d.", number), err
	}
	return fmt.Sprintf("Working on the group of piece %d.", number), err
}
