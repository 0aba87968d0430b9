package web

import (
	"math"
	"net/http"
	"slices"
	"strconv"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/workspace"
)

// pose is an affine map in the order that a canvas takes it: x' = ax + cy + e, y' = bx + dy + f.
// It starts from pixels counted from a picture's corner, as all positions in JSON are.
type pose [6]float64

// poseOf returns the affine map that agrees with h round a point. Over one piece, perspective is under a pixel.
func poseOf(h geom.Homography, near geom.Point) (p pose) {
	m := fromCorner.Inverse().Then(h.AffineAt(near))
	for i, v := range [...]float64{m[0], m[3], m[1], m[4], m[2], m[5]} {
		p[i] = math.Round(1e8*v) / 1e8
	}
	return p
}

// fromCorner is geom.Point.FromCorner as a map.
var fromCorner = geom.Scaling(1, geom.Point{}.FromCorner())

type pieceView struct {
	report.Piece
	Scan    int        `json:"scan"`
	Size    float64    `json:"size"`
	Picture pose       `json:"picture"` // from its picture to its scan
	Label   [2]float64 `json:"label"`   // where to write its number
	Edited  bool       `json:"edited"`
}

type scanView struct {
	Name    string       `json:"name"`
	Width   float64      `json:"width"`
	Height  float64      `json:"height"`
	Picture pose         `json:"picture"` // from its small picture to the scan
	Repeats []repeatView `json:"repeats"`
	Clumps  [][2]float64 `json:"clumps"`
}

// repeatView is a piece whose outline is taken from another scan.
type repeatView struct {
	Number int     `json:"number"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
}

func viewPiece(w *workspace.Workspace, found report.Document, index int) pieceView {
	p := w.Puzzle().Pieces[index]
	return pieceView{found.Pieces[index], p.Scan, math.Round(p.Unit), poseOf(p.Sprite.ToScan.Then(fromCorner), geom.Point{}), report.FromCorner(p.Inside()), w.Edited(index)}
}

func viewScan(z *puzzle.Puzzle, index int) scanView {
	scan := z.Scans[index]
	view := scanView{scan.Source.String(), scan.Frame.Size.X, scan.Frame.Size.Y, poseOf(scan.Overview.ToScan.Then(fromCorner), geom.Point{}), []repeatView{}, pairsOf(scan.Heaps)}
	for _, s := range z.Sightings[index] {
		if z.Pieces[s.Piece].Scan != index {
			view.Repeats = append(view.Repeats, repeatView{z.Number(s.Piece), math.Round(s.Seen.Centre.X), math.Round(s.Seen.Centre.Y)})
		}
	}
	return view
}

func pairsOf(points []geom.Point) [][2]float64 {
	pairs := make([][2]float64, len(points))
	for i, p := range points {
		pairs[i] = [2]float64{math.Round(p.X), math.Round(p.Y)}
	}
	return pairs
}

func listPieces(_ *http.Request, p *project) (any, error) {
	z, found := p.workspace.Puzzle(), p.workspace.PiecesReport()
	pieces, scans, warnings := make([]pieceView, len(z.Pieces)), make([]scanView, len(z.Scans)), []string{}
	for i := range pieces {
		pieces[i] = viewPiece(p.workspace, found, i)
	}
	for i := range scans {
		scans[i] = viewScan(z, i)
	}
	for _, text := range slices.Concat(p.warnings, found.Warnings) {
		text = p.plain(text)
		if !slices.Contains(warnings, text) {
			warnings = append(warnings, text)
		}
	}
	return map[string]any{"revision": p.scanned.Load().revision, "pieces": pieces, "scans": scans, "corrections": p.workspace.Corrections(), "warnings": warnings, "unread": append([]string{}, p.unread...)}, nil
}

// pieceIndex returns the piece whose number is written in a request.
func pieceIndex(z *puzzle.Puzzle, text string) (int, error) {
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
	return file{kind: "image/jpeg", data: z.Pieces[index].Sprite.JPEG()}, nil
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
		stale := report.Warnings(before, 0)
		p.warnings = slices.DeleteFunc(p.warnings, func(text string) bool {
			return slices.Contains(stale, text)
		})
	}
	if err != nil {
		return nil, err
	}
	return viewPiece(p.workspace, p.workspace.PiecesReport(), index), nil
}
