package web

import (
	"context"
	"errors"
	"net/http"

	"puzzler/internal/describe"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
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
	Number int           `json:"number"`
	Angle  float64       `json:"angle"`
	Turn   describe.Turn `json:"turn"`
	Pose   describe.Pose `json:"pose"`
}

func ask(r *http.Request, p *project) (any, error) {
	guided, err := p.guidedSession(r.Context())
	if err != nil {
		return nil, err
	}
	return viewGuide(r.Context(), guided)
}

func viewGuide(ctx context.Context, guided *workspace.Session) (guideView, error) {
	q, err := guided.Next(ctx)
	if err != nil {
		return guideView{}, err
	}
	pieces, progress := guided.Plan.Pieces, guided.Progress()
	view := guideView{Made: progress.Joins, All: progress.AllJoins, Answers: progress.Answers, Focus: pieces[progress.Focus].Number, Last: guided.Last()}
	if q == nil {
		view.Slips = guided.Slips()
		return view, nil
	}
	asked := func(s jigsaw.Side) askedView {
		return askedView{pieces[s.Piece].Number, s.Angle, describe.TurnOf(s.Angle), describe.PoseOf(s.Pose, pieces[s.Piece].Center)}
	}
	view.Focus, view.Question = pieces[q.Left.Piece].Number, &questionView{workspace.QuestionID(q), q.Sure, asked(q.Left), asked(q.Right)}
	return view, nil
}

// hear records an answer, and returns the next question.
func hear(r *http.Request, p *project) (any, error) {
	var command workspace.Command
	if err := readJSON(r, &command); err != nil {
		return nil, err
	}
	guided, err := p.guidedSession(r.Context())
	if err != nil {
		return nil, err
	}
	news, err := guided.Obey(r.Context(), command)
	switch {
	case errors.Is(err, workspace.ErrOutOfDate):
		return nil, refusal{err, http.StatusConflict}
	case errors.Is(err, workspace.ErrUnknownCommand):
		return nil, refusal{err, http.StatusBadRequest}
	case err != nil:
		return nil, err
	}
	view, err := viewGuide(r.Context(), guided)
	view.News = news
	return view, err
}
