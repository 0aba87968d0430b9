package web

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"

	"puzzler/internal/jigsaw/draw"
	"puzzler/internal/jigsaw/layout"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/jigsaw/solve"
)

// writtenSolution says what the solution files show.
type writtenSolution struct {
	plan   *solve.Solution
	mirror bool
	turn   int
}

func (p *project) plan(ctx context.Context) (*solve.Solution, error) {
	guided, err := p.guidedSession(ctx)
	if err != nil {
		return nil, err
	}
	return guided.Plan(ctx)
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
func (p *project) assembly(r *http.Request) (*solve.Solution, draw.View, error) {
	query := r.URL.Query()
	view := draw.View{Mirror: p.chooseFace(r), Bare: true}
	if query.Has("built") {
		index, err := pieceIndex(p.workspace.Puzzle(), query.Get("built"))
		if err != nil {
			return nil, view, err
		}
		guided, err := p.guidedSession(r.Context())
		view.Only = []int{index}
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

type placeView struct {
	Number int `json:"number"`
	*report.Place
	Shown *report.Shown `json:"shown,omitempty"`
	Turn  report.Turn   `json:"turn"` // as it is shown
	Pose  pose          `json:"pose"` // from its scan to the picture of the assembly
}

func showSolution(r *http.Request, p *project) (any, error) {
	s, view, err := p.assembly(r)
	if err != nil {
		return nil, err
	}
	upright := p.workspace.Upright(s)
	document, picture := p.workspace.SolutionReport(s), draw.LayOut(upright, view)
	places := []placeView{}
	for i, piece := range document.Pieces {
		toPicture, drawn := picture.ToPicture[i]
		if !drawn {
			continue
		}
		turn := report.TurnOf(0)
		if piece.Shown != nil {
			turn = report.TurnOf(piece.Shown.Angle)
		}
		places = append(places, placeView{piece.Number, piece.Place, piece.Shown, turn, poseOf(toPicture.Then(fromCorner), s.Pieces[i].Centre)})
	}
	return map[string]any{
		"status": document.Status, "summary": report.Summary(upright), "turn": document.Turn, "places": places, "holes": pairsOf(picture.Holes), "missing": s.Missing(),
		"width": picture.Size.X, "height": picture.Size.Y, "piece_size": picture.PieceSize,
	}, nil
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
		img, err := draw.Assembly(r.Context(), p.workspace.Upright(s), view)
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
	report.Candidate
	Poses [2]pose `json:"poses"` // of the asked piece and of this one, fitted together
}

// pairPoses returns the maps from two pieces' scans to a plane, in piece sizes, where their sides meet at the origin.
func pairPoses(s *solve.Solution, j layout.Join) [2]pose {
	poses := s.Matches.Pair(j).ToPlane
	return [2]pose{poseOf(poses[0], s.Pieces[j.A.Piece].Centre), poseOf(poses[1], s.Pieces[j.B.Piece].Centre)}
}

func listCandidates(r *http.Request, p *project) (any, error) {
	const most = 4
	index, err := pieceIndex(p.workspace.Puzzle(), r.PathValue("number"))
	if err != nil {
		return nil, err
	}
	s, err := p.plan(r.Context())
	if err == nil {
		s, err = s.Round(r.Context(), index)
	}
	if err != nil {
		return nil, err
	}
	sides := []map[string]any{}
	for _, side := range report.Sides(s, index, most) {
		candidates := []candidateView{}
		for _, c := range side.Candidates {
			candidates = append(candidates, candidateView{c, pairPoses(s, c.Join)})
		}
		sides = append(sides, map[string]any{"side": side.Side, "facing": side.Facing, "kind": side.Kind, "candidates": candidates})
	}
	return sides, nil
}
