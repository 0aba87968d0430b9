package cut

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"puzzler/internal/cut/format"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// job is a puzzle arranged for the files of one name.
type job struct {
	*Puzzle
	how    FileOptions
	name   string
	pens   format.Pens
	sheets []sheet.Sheet
	tray   *sheet.Tray
}

func (j *job) nameWith(suffix, extension string) string {
	return strings.TrimSuffix(j.name, filepath.Ext(j.name)) + "-" + suffix + extension
}

func (j *job) file(name string, kind Kind, s sheet.Sheet) File {
	return File{Name: name, Kind: kind, Size: Size{s.Size.X, s.Size.Y}, Pieces: len(s.Pieces), CutLength: math.Round(100*s.CutLength()) / 100,
		write: func(w io.Writer) error { return j.write(w, kind, s) }}
}

func paths(strokes []sheet.Stroke) (out [][]Point) {
	for _, stroke := range strokes {
		out = append(out, points(stroke))
	}
	return out
}

func (j *job) sheetFiles() (files []File) {
	for i, s := range j.sheets {
		file := j.file(j.name, Sheet, s)
		if len(j.sheets) > 1 {
			file.Name = j.nameWith(fmt.Sprintf("%0*d", len(strconv.Itoa(len(j.sheets))), i+1), filepath.Ext(j.name))
			file.Edge, file.Middle = paths(s.Edge(j.graph)), Point(s.Middle())
		}
		files = append(files, file)
	}
	return files
}

// trayFiles returns the tray's own files. A PNG and a JSON file show it with the pieces.
func (j *job) trayFiles() ([]File, error) {
	kind := extension(j.name)
	if j.tray == nil || kind == ".png" || kind == ".json" {
		return nil, nil
	}
	frame, backing, err := j.tray.Sheets(j.graph, sheet.Options{Mirror: j.how.Mirror, Numbers: j.how.Numbers, Bed: geom.Pt(j.how.Bed.Width, j.how.Bed.Height)})
	if small, ok := errors.AsType[*sheet.BedError](err); ok {
		return nil, refuse("bed", scaled(small.Needed, 1), "a bed of %s mm is too small for the tray, which is cut in one piece", j.how.Bed)
	}
	files := []File{j.file(j.nameWith("frame", filepath.Ext(j.name)), Frame, frame), j.file(j.nameWith("backing", filepath.Ext(j.name)), Backing, backing)}
	files[0].Edge = paths([]sheet.Stroke{j.tray.Outer, j.tray.Opening})
	if kind == ".stl" {
		files[0].Name = j.nameWith("tray", filepath.Ext(j.name))
		return files[:1], nil
	}
	return files, nil
}

// assembled reports whether the one sheet shows the puzzle as it will be.
func (j *job) assembled() bool { return len(j.sheets) == 1 && !j.how.Separate }

func (j *job) scene() format.Scene {
	scene := format.Scene{Picture: format.Picture{Image: j.picture, Shown: j.shown}, Size: j.size(), Pixels: j.how.Pixels, Note: j.how.Note}
	for _, piece := range j.graph.Pieces {
		scene.Figures = append(scene.Figures, piece.Figure != "")
	}
	return scene
}

// wholeScene is the scene with what only the assembled puzzle can show.
func (j *job) wholeScene() format.Scene {
	scene := j.scene()
	scene.Tray, scene.Outline, scene.Drawn = j.tray, j.outline, j.drawn
	return scene
}

func (j *job) mapFiles() []File {
	if extension(j.name) != ".png" || j.assembled() || len(j.sheets) == 1 && j.tray == nil {
		return nil
	}
	return []File{{Name: j.nameWith("map", filepath.Ext(j.name)), Kind: Map, Size: j.summary.Size, write: func(w io.Writer) error {
		whole, err := sheet.Arrange(j.graph, j.size(), sheet.Options{})
		if err != nil {
			return err
		}
		scene := j.wholeScene()
		for _, s := range j.sheets {
			scene.Parts = append(scene.Parts, format.Part{Edge: s.Edge(j.graph), Middle: s.Middle()})
		}
		return format.PNG(w, whole[0], scene)
	}}}
}

func (j *job) printFiles() []File {
	if j.picture == nil {
		return nil
	}
	parts := []geom.Box{{Max: j.size()}}
	if len(j.sheets) > 1 && !j.how.Separate && extension(j.name) != ".stl" {
		parts = nil
		for _, s := range j.sheets {
			parts = append(parts, s.Covers)
		}
	}
	pages := format.Pages(parts, geom.Pt(j.how.Paper.Width, j.how.Paper.Height))
	var largest Size
	for _, page := range pages {
		if max(page.Size.X, page.Size.Y) > max(largest.Width, largest.Height) {
			largest = Size{page.Size.X, page.Size.Y}
		}
	}
	return []File{{Name: j.nameWith("print", ".pdf"), Kind: Print, Size: largest, Pages: len(pages), write: func(w io.Writer) error {
		return format.Print(w, j.scene().Picture, j.size(), pages, j.how.Note)
	}}}
}

func (j *job) write(w io.Writer, kind Kind, s sheet.Sheet) error {
	switch extension(j.name) {
	case ".svg":
		return format.SVG(w, s, j.pens)
	case ".dxf":
		return format.DXF(w, s, j.pens)
	case ".pdf":
		return format.PDF(w, s, j.pens)
	case ".stl":
		if kind == Frame {
			return format.TraySTL(w, s, j.how.Thickness)
		}
		return format.STL(w, s, j.how.Thickness)
	case ".png":
		if j.assembled() {
			return format.PNG(w, s, j.wholeScene())
		}
		return format.PNG(w, s, j.scene())
	}
	return j.writeJSON(w, s)
}

func (j *job) writeJSON(w io.Writer, s sheet.Sheet) error {
	type piece struct {
		Number     int          `json:"number"`
		Row        int          `json:"row"`
		Col        int          `json:"col"`
		Figure     string       `json:"figure,omitempty"`
		Neighbours []int        `json:"neighbours"`
		Outline    [][2]float64 `json:"outline"`
	}
	document := struct {
		Format   int                     `json:"format"`
		Settings string                  `json:"settings,omitempty"`
		Summary  Summary                 `json:"summary"`
		Sheet    Size                    `json:"sheet"`
		Pieces   []piece                 `json:"pieces"`
		Tray     map[string][][2]float64 `json:"tray,omitempty"`
	}{Format: 1, Settings: j.how.Note, Summary: j.summary, Sheet: Size{s.Size.X, s.Size.Y}}
	for _, placed := range s.Pieces {
		face := j.graph.Pieces[placed.Index]
		document.Pieces = append(document.Pieces, piece{placed.Index + 1, face.Row, face.Col, face.Figure, neighbours(j.graph, placed.Index), pairs(placed.Ring())})
	}
	if j.tray != nil {
		document.Tray = map[string][][2]float64{"outline": pairs(j.tray.Outer), "opening": pairs(j.tray.Opening)}
	}
	return json.NewEncoder(w).Encode(document)
}

func pairs(ring geom.Polygon) [][2]float64 {
	out := make([][2]float64, len(ring))
	for i, q := range ring {
		out[i] = [2]float64{q.X, q.Y}
	}
	return out
}
