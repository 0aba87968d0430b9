package web

import (
	"fmt"
	"net/http"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/workspace"
)

type guideView struct {
	Made     int           `json:"made"`
	All      int           `json:"all"`
	Answers  int           `json:"answers"`
	Focus    int           `json:"focus"`    // number of a piece in the group being built
	Question *questionView `json:"question"` // null when no plausible fit is left
}

type questionView struct {
	ID    string    `json:"id"`
	Sure  bool      `json:"sure"`
	Left  askedView `json:"left"`
	Right askedView `json:"right"`
}

type askedView struct {
	Number int     `json:"number"`
	Angle  float64 `json:"angle"`
	Pose   pose    `json:"pose"`
}

func questionID(q guide.Question) string {
	return fmt.Sprintf("%d.%.0f.%.0f-%d.%.0f.%.0f", q.Left.Piece, q.Left.At.X, q.Left.At.Y, q.Right.Piece, q.Right.At.X, q.Right.At.Y)
}

func ask(r *http.Request, p *project) (any, error) {
	sitting, err := p.sit(r.Context())
	if err != nil {
		return nil, err
	}
	q, more, err := sitting.Next(r.Context())
	p.question = nil
	if err != nil {
		return nil, err
	}
	s := sitting.Puzzle()
	view := guideView{Answers: len(sitting.Answers()), Focus: s.Number(max(sitting.Focus(), 0))}
	view.Made, view.All = sitting.Joins()
	if more {
		poses := pairPoses(s, q.Join())
		p.question, view.Focus = &q, s.Number(q.Left.Piece)
		view.Question = &questionView{
			questionID(q), q.Sure,
			askedView{s.Number(q.Left.Piece), q.LeftAngle, poses[0]}, askedView{s.Number(q.Right.Piece), q.RightAngle, poses[1]},
		}
	}
	return view, nil
}

type guideAnswer struct {
	Say      string `json:"say"`
	Question string `json:"question"` // for yes, no and boundary
	Number   int    `json:"number"`   // for work-on and take-out
}

// hear records an answer, and returns the next question.
func hear(r *http.Request, p *project) (any, error) {
	var answer guideAnswer
	if err := readJSON(r, &answer); err != nil {
		return nil, err
	}
	sitting, err := p.sit(r.Context())
	if err != nil {
		return nil, err
	}
	if err := p.obey(r, sitting, answer); err != nil {
		return nil, err
	}
	return ask(r, p)
}

func (p *project) obey(r *http.Request, sitting *workspace.Session, answer guideAnswer) error {
	withPiece := func(act func(index int) error) error {
		index, err := sitting.Puzzle().Index(answer.Number)
		if err != nil {
			return err
		}
		return act(index)
	}
	switch verb := guide.Verb(answer.Say); verb {
	case guide.Yes, guide.No, guide.Boundary:
		if p.question == nil { // the page is older than this process
			if _, err := ask(r, p); err != nil {
				return err
			}
		}
		if p.question == nil || questionID(*p.question) != answer.Question {
			return refuse(http.StatusConflict, "that question is out of date, so the answer was not taken; perhaps another window answered it")
		}
		return sitting.Say(p.question.Answer(verb))
	case guide.WorkOn:
		return withPiece(sitting.WorkOn)
	case "take-out":
		return withPiece(sitting.TakeOut)
	case "undo":
		return sitting.Undo()
	case "accept":
		_, err := sitting.AcceptSure(r.Context())
		return err
	}
	return refuse(http.StatusBadRequest, "say yes, no, boundary, work-on, take-out, undo or accept")
}
