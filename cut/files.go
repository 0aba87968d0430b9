package cut

import (
	"encoding/json"
	"errors"
	"fmt"
	"image/png"
	"io"
	"path/filepath"
	"strconv"
	"strings"

	"puzzler/internal/cut/format"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// File is one file of a puzzle, ready to be written.
type File struct {
	Name string
	// Size is the true size of the drawing, which some programs must be told.
	Size Size
	// Pieces is how many it holds: none, for the print.
	Pieces int

	write func(io.Writer) error
}

// Write writes the file's content.
func (f File) Write(w io.Writer) error {
	if f.write == nil {
		return errNotGenerated
	}
	return f.write(w)
}

var errNotGenerated = errors.New("the puzzle did not come from Generate")

// Files returns the puzzle's files, in the format that the name ends in: .svg,
// .dxf, .pdf, .png, .stl or .json. One sheet gets the name itself, as in
// "cat.svg"; several get "cat-1.svg", "cat-2.svg" and so on. A puzzle with a
// picture also has "cat-print.pdf", last.
func (p *Puzzle) Files(name string, o FileOptions) ([]File, error) {
	o = o.withDefaults()
	sheets, err := p.sheets(name, o)
	if err != nil {
		return nil, err
	}
	var files []File
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	for i, s := range sheets {
		file := File{name, Size{s.Size.X, s.Size.Y}, len(s.Pieces), func(w io.Writer) error { return p.write(w, extension(name), s, o) }}
		if len(sheets) > 1 {
			file.Name = fmt.Sprintf("%s-%0*d%s", stem, len(strconv.Itoa(len(sheets))), i+1, filepath.Ext(name))
		}
		files = append(files, file)
	}
	if p.picture != nil {
		page := Size{p.size().X + 2*sheet.Margin, p.size().Y + 2*sheet.Margin}
		files = append(files, File{stem + "-print.pdf", page, 0, func(w io.Writer) error { return format.Print(w, p.picture, p.size()) }})
	}
	for _, f := range files {
		if side := max(f.Size.Width, f.Size.Height); extension(f.Name) == ".pdf" && side > format.MaxPDFSide {
			return nil, refuse("size", scaled(p.size(), 0.9*format.MaxPDFSide/side), "a PDF page can be at most %d mm long, not %s", format.MaxPDFSide, number(side))
		}
	}
	return files, nil
}

func (p *Puzzle) size() geom.Point { return geom.Pt(p.summary.Size.Width, p.summary.Size.Height) }

func (p *Puzzle) sheets(name string, o FileOptions) ([]sheet.Sheet, error) {
	if p.graph == nil {
		return nil, errNotGenerated
	}
	if err := o.Check(name); err != nil {
		return nil, err
	}
	how := sheet.Options{Separate: o.Separate, Offset: o.Kerf / 2, Mirror: o.Mirror, Numbers: o.Numbers, Marks: o.Marks, Bed: geom.Pt(o.Bed.Width, o.Bed.Height)}
	// More kerf would close sockets, and more clearance would let knobs slip out of them.
	offset := span{"kerf", o.Kerf, 0, p.minWidth / 2, number(p.minWidth / 10)}
	if extension(name) == ".stl" {
		how = sheet.Options{Separate: true, Offset: -o.Clearance / 2, Mirror: o.Mirror, Bed: how.Bed}
		offset = span{"clearance", o.Clearance, 0, p.minWidth / 4, number(p.minWidth / 10)}
	}
	if offset.value > offset.high {
		return nil, refuse(offset.setting, offset.try, "with a min-width of %s mm the %s can be at most %s, not %s", number(p.minWidth), offset.setting, number(offset.high), number(offset.value))
	}
	sheets, err := sheet.Arrange(p.graph, p.size(), how)
	if small, ok := errors.AsType[*sheet.BedError](err); ok {
		return nil, refuse("bed", scaled(small.Needed, 1), "a bed of %s mm is too small: %v", o.Bed, small)
	} else if err != nil {
		return nil, refuse(offset.setting, "0", "%v", err)
	}
	return sheets, nil
}

func (p *Puzzle) write(w io.Writer, extension string, s sheet.Sheet, o FileOptions) error {
	pens, err := o.pens()
	if err != nil {
		return err
	}
	switch extension {
	case ".svg":
		return format.SVG(w, s, pens)
	case ".dxf":
		return format.DXF(w, s, pens)
	case ".pdf":
		return format.PDF(w, s, pens)
	case ".stl":
		return format.STL(w, s, o.Thickness)
	case ".png":
		return png.Encode(w, format.Preview(s, p.picture, p.size(), o.Pixels))
	}
	return p.writeJSON(w, s)
}

func (p *Puzzle) writeJSON(w io.Writer, s sheet.Sheet) error {
	type piece struct {
		Number     int          `json:"number"`
		Row        int          `json:"row"`
		Col        int          `json:"col"`
		Neighbours []int        `json:"neighbours"`
		Outline    [][2]float64 `json:"outline"`
	}
	document := struct {
		Format  int     `json:"format"`
		Summary Summary `json:"summary"`
		Sheet   Size    `json:"sheet"`
		Pieces  []piece `json:"pieces"`
	}{Format: 1, Summary: p.summary, Sheet: Size{s.Size.X, s.Size.Y}}
	for _, placed := range s.Pieces {
		ring := placed.Ring()
		outline := make([][2]float64, len(ring))
		for i, q := range ring {
			outline[i] = [2]float64{q.X, q.Y}
		}
		face := p.graph.Pieces[placed.Index]
		document.Pieces = append(document.Pieces, piece{placed.Index + 1, face.Row, face.Col, neighbours(p.graph, placed.Index), outline})
	}
	return json.NewEncoder(w).Encode(document)
}
