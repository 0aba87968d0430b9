package web

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"puzzler/internal/jigsaw/guide"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/workspace"
)

type guideView struct {
	Made     int           `json:"made"`
	All      int           `json:"all"`
	Answers  int           `json:"answers"`
	Focus    int           `json:"focus"`    // number of a piece in the group being built
	Question *questionView `json:"question"` // null when no plausible fit is left

	Last  *workspace.Step  `json:"last"`            // what an undo would take back
	Slips []workspace.Step `json:"slips,omitempty"` // when no question is left: answers that block a sure fit
	News  string           `json:"news,omitempty"`  // what the request did, if the question does not show it
}

type questionView struct {
	ID    string    `json:"id"`
	Sure  bool      `json:"sure"`
	Left  askedView `json:"left"`
	Right askedView `json:"right"`
}

type askedView struct {
	Number int         `json:"number"`
	Angle  float64     `json:"angle"`
	Turn   report.Turn `json:"turn"`
	Pose   pose        `json:"pose"`
}

func questionID(q guide.Question) string {
	return fmt.Sprintf("%d.%.0f.%.0f-%d.%.0f.%.0f", q.Left.Piece, q.Left.At.X, q.Left.At.Y, q.Right.Piece, q.Right.At.X, q.Right.At.Y)
}

func ask(r *http.Request, p *project) (any, error) {
	guided, err := p.guidedSession(r.Context())
	if err != nil {
		return nil, err
	}
	return viewGuide(r.Context(), guided)
}

func viewGuide(ctx context.Context, guided *workspace.Session) (guideView, error) {
	q, more, err := guided.Next(ctx)
	if err != nil {
		return guideView{}, err
	}
	s := guided.Puzzle()
	view := guideView{Answers: len(guided.Answers()), Focus: s.Number(max(guided.Focus(), 0))}
	view.Made, view.All = guided.Joins()
	if last, ok := guided.Last(); ok {
		view.Last = &last
	}
	if !more {
		view.Slips = guided.Slips()
	} else {
		poses := pairPoses(s, q.Join())
		view.Focus = s.Number(q.Left.Piece)
		view.Question = &questionView{
			questionID(q), q.Sure,
			askedView{s.Number(q.Left.Piece), q.LeftAngle, report.TurnOf(q.LeftAngle), poses[0]},
			askedView{s.Number(q.Right.Piece), q.RightAngle, report.TurnOf(q.RightAngle), poses[1]},
		}
	}
	return view, nil
}

type guideAnswer struct {
	Say      string `json:"say"`
	Question string `json:"question"` // for yes, no and boundary
	Number   int    `json:"number"`   // for work-on and take-out
	Step     int    `json:"step"`     // for take-back
}

// hear records an answer, and returns the next question.
func hear(r *http.Request, p *project) (any, error) {
	var answer guideAnswer
	if err := readJSON(r, &answer); err != nil {
		return nil, err
	}
	guided, err := p.guidedSession(r.Context())
	if err != nil {
		return nil, err
	}
	news, err := obey(r.Context(), guided, answer)
	if err != nil {
		return nil, err
	}
	view, err := viewGuide(r.Context(), guided)
	view.News = news
	return view, err
}

// obey carries out an answer, and says what that did unless the next question will show it.
func obey(ctx context.Context, guided *workspace.Session, answer guideAnswer) (news string, err error) {
	switch verb := guide.Verb(answer.Say); verb {
	case guide.Yes, guide.No, guide.Boundary:
		q, more, err := guided.Next(ctx)
		if err != nil {
			return "", err
		}
		if !more || questionID(q) != answer.Question {
			return "", refuse(http.StatusConflict, "that question is out of date, so the answer was not taken; perhaps another window answered it")
		}
		return "", guided.Say(q.Answer(verb))
	case guide.WorkOn:
		return workOn(ctx, guided, answer.Number)
	case "take-out":
		index, err := guided.Puzzle().Index(answer.Number)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("Took out piece %d.", answer.Number), guided.TakeOut(index)
	case "undo":
		last, _ := guided.Last()
		return "Undid " + last.Words + ".", guided.Undo()
	case "take-back":
		return "Took that answer back.", guided.TakeBack(answer.Step)
	case "accept":
		accepted, err := guided.AcceptSure(ctx)
		if accepted == 0 {
			return "No sure fit is left to accept. The rest need your eye.", err
		}
		return "Accepted " + report.Count(accepted, "sure fit") + ".", err
	}
	return "", refuse(http.StatusBadRequest, "say yes, no, boundary, work-on, take-out, undo, take-back or accept")
}

func workOn(ctx context.Context, guided *workspace.Session, number int) (news string, err error) {
	index, err := guided.Puzzle().Index(number)
	if err != nil {
		return "", err
	}
	if err := guided.WorkOn(index); err != nil {
		return "", err
	}
	q, more, err := guided.Next(ctx)
	if group := guided.Group(index); !more || !slices.Contains(group, q.Left.Piece) && !slices.Contains(group, q.Right.Piece) {
		return fmt.Sprintf("Nothing more fits the group of piece %d.", number), err
	}
	return fmt.Sprintf("Working on the group of piece %d.", number), err
}
