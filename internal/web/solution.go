package web

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"puzzler/internal/describe"
	"puzzler/jigsaw"
)

// writtenSolution says what the solution files show.
type writtenSolution struct {
	plan   *jigsaw.Solution
	mirror bool
	turn   int
}

func (p *project) plan(ctx context.Context) (*jigsaw.Solution, error) {
	guided, err := p.guidedSession(ctx)
	if err != nil {
		return nil, err
	}
	return guided.Solution(ctx)
}

// chooseFace takes from a request the face that the solution is drawn from, and reports whether that is the other one.
func (p *project) chooseFace(r *http.Request) bool {
	mirror := r.URL.Query().Get("mirror") == "true"
	p.workspace.SetMirror(mirror)
	return mirror
}

func setTurn(r *http.Request, p *project) (any, error) {
	var degrees int
	if err := readJSON(r, &degrees); err != nil {
		return nil, err
	}
	if degrees%90 != 0 {
		return nil, refuse(http.StatusBadRequest, "a turn is 0, 90, 180 or 270 degrees")
	}
	plan, err := p.plan(r.Context())
	if err != nil {
		return nil, err
	}
	p.chooseFace(r)
	return struct{}{}, p.workspace.SetTurn(plan, degrees)
}

// assembly returns what a request wants to see: the solver's plan, which is then
// also on disk, or with "built" the group that a person has joined to one piece.
func (p *project) assembly(r *http.Request) (*jigsaw.Solution, jigsaw.DrawOptions, error) {
	query := r.URL.Query()
	view := jigsaw.DrawOptions{Mirror: p.chooseFace(r), Bare: true}
	if query.Has("built") {
		index, err := pieceIndex(p.workspace.Puzzle(), query.Get("built"))
		if err != nil {
			return nil, view, err
		}
		guided, err := p.guidedSession(r.Context())
		view.Only = &index
		if err != nil {
			return nil, view, err
		}
		return guided.Built(), view, nil
	}
	plan, err := p.plan(r.Context())
	if err != nil {
		return nil, view, err
	}
	if now := (writtenSolution{plan, view.Mirror, p.workspace.Turn(plan)}); now != p.written {
		p.progress.Store(&progress{Stage: "drawing"})
		p.written = writtenSolution{}
		err = p.workspace.WriteSolution(r.Context(), plan)
		if err == nil {
			p.written = now
		}
	}
	return plan, view, err
}

type solutionView struct {
	Status  string      `json:"status"`
	Summary string      `json:"summary"`
	Turn    int         `json:"turn"`
	Places  []placeView `json:"places"`
	describe.Assembly
}

type placeView struct {
	Number int `json:"number"`
	*describe.Place
	Shown *describe.Shown `json:"shown,omitempty"`
	Turn  describe.Turn   `json:"turn"` // as it is shown
	Pose  describe.Pose   `json:"pose"` // from its scan to the picture of the assembly
}

func showSolution(r *http.Request, p *project) (any, error) {
	s, view, err := p.assembly(r)
	if err != nil {
		return nil, err
	}
	upright := p.workspace.Upright(s)
	document, picture := p.workspace.SolutionReport(s), describe.AssemblyOf(upright, view)
	places := []placeView{}
	for i, piece := range document.Pieces {
		pose, drawn := picture.Poses[i]
		if !drawn {
			continue
		}
		turn := describe.TurnOf(0)
		if piece.Shown != nil {
			turn = describe.TurnOf(piece.Shown.Angle)
		}
		places = append(places, placeView{piece.Number, piece.Place, piece.Shown, turn, pose})
	}
	return solutionView{document.Status, upright.Summary(), document.Turn, places, picture}, nil
}

// solutionFile returns one of the files that the command writes or, as "jpg", the bare picture that pages draw on.
func solutionFile(r *http.Request, p *project) (any, error) {
	format := r.PathValue("format")
	if format != "jpg" && (!slices.Contains([]string{"png", "pdf", "csv", "json"}, format) || r.URL.Query().Has("built")) {
		return nil, refuse(http.StatusNotFound, "a solution comes as png, pdf, csv, json or jpg, and a built group as jpg")
	}
	s, view, err := p.assembly(r)
	if err != nil {
		return nil, err
	}
	if format == "jpg" {
		img, err := p.workspace.Upright(s).Draw(r.Context(), view)
		if err != nil {
			return nil, err
		}
		return jpegOf(img)
	}
	path := p.workspace.SolutionPath("." + format)
	data, err := os.ReadFile(path)
	return download(p.name+"-"+filepath.Base(path), data), err
}

type candidateView struct {
	describe.Candidate
	Poses [2]describe.Pose `json:"poses"` // of the asked piece and of this one, fitted together
}

func listCandidates(r *http.Request, p *project) (any, error) {
	const most = 4
	index, err := pieceIndex(p.workspace.Puzzle(), r.PathValue("number"))
	if err != nil {
		return nil, err
	}
	s, err := p.plan(r.Context())
	if err != nil {
		return nil, err
	}
	edges, err := s.Edges(r.Context(), index, most)
	if err != nil {
		return nil, err
	}
	poseOf := func(side jigsaw.Side) describe.Pose { return describe.PoseOf(side.Pose, s.Pieces[side.Piece].Center) }
	sides := []map[string]any{}
	for k, side := range describe.Sides(s.Puzzle(), edges) {
		candidates := []candidateView{}
		for n, c := range edges[k].Candidates {
			candidates = append(candidates, candidateView{side.Candidates[n], [2]describe.Pose{poseOf(c.Own), poseOf(c.Mate)}})
		}
		sides = append(sides, map[string]any{"side": side.Side, "facing": side.Facing, "kind": side.Kind, "candidates": candidates})
	}
	return sides, nil
}
