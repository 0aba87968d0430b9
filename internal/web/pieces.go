package web

import (
	"net/http"
	"slices"
	"strconv"

	"puzzler/internal/describe"
	"puzzler/internal/workspace"
	"puzzler/jigsaw"
)

type pieceView struct {
	describe.Piece
	describe.Sprite
	Edited bool `json:"edited"`
}

func viewPiece(w *workspace.Workspace, found describe.Document, index int) pieceView {
	return pieceView{found.Pieces[index], describe.SpriteOf(w.Puzzle(), index), w.Edited(index)}
}

func listPieces(_ *http.Request, p *project) (any, error) {
	z, found := p.workspace.Puzzle(), p.workspace.PiecesReport()
	pieces, warnings := make([]pieceView, len(z.Pieces)), []string{}
	for i := range pieces {
		pieces[i] = viewPiece(p.workspace, found, i)
	}
	for _, text := range slices.Concat(p.warnings, found.Warnings) {
		text = p.plain(text)
		if !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	return map[string]any{"revision": p.scanned.Load().revision, "pieces": pieces, "scans": describe.Scans(z), "corrections": p.workspace.Corrections(), "warnings": warnings, "unread": append([]string{}, p.unread...)}, nil
}

// pieceIndex returns the piece whose number is written in a request.
func pieceIndex(z *jigsaw.Puzzle, text string) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil {
		return 0, refuse(http.StatusNotFound, "%q is not a piece's number", text)
	}
	index, err := z.Index(number)
	if err != nil {
		return 0, refusal{err, http.StatusNotFound}
	}
	return index, nil
}

func piecePicture(r *http.Request, _ *project, z *scanned) (file, error) {
	index, err := pieceIndex(z.Puzzle, r.PathValue("number"))
	if err != nil {
		return file{}, err
	}
	return file{kind: "image/jpeg", data: describe.PieceJPEG(z.Puzzle, index)}, nil
}

func setCorners(r *http.Request, p *project) (any, error) {
	index, err := pieceIndex(p.workspace.Puzzle(), r.PathValue("number"))
	if err != nil {
		return nil, err
	}
	var corners *[4][2]float64
	if err := readJSON(r, &corners); err != nil {
		return nil, err
	}
	before := p.workspace.Puzzle()
	err = p.workspace.SetCorners(r.Context(), index, corners)
	// The edit stands even if the client went before the pictures were redrawn.
	if p.workspace.Puzzle() != before {
		p.guided = nil
		stale := describe.Warnings(before)
		p.warnings = slices.DeleteFunc(p.warnings, func(text string) bool {
			return slices.Contains(stale, text)
		})
	}
	if err != nil {
		return nil, err
	}
	return viewPiece(p.workspace, p.workspace.PiecesReport(), index), nil
}
