package cut

import (
	"errors"
	"io"
	"slices"

	"puzzler/internal/cut/format"
	"puzzler/internal/cut/sheet"
	"puzzler/internal/geom"
)

// File is one file of a puzzle, ready to be written.
type File struct {
	Name string
	// Size is the true size of the drawing, which some programs must be told. Of a print, it is the longest page's.
	Size Size
	// Pieces is how many it holds: none, unless it is a Sheet.
	Pieces int
	Kind   Kind
	// CutLength is the length of all that it cuts through, in mm.
	CutLength float64
	// Pages is how many the print has.
	Pages int
	// Edge is the lines round a Sheet's pieces in the assembled puzzle, and Middle a point among
	// them, if there are several sheets. For the Frame, Edge is its outline and its opening.
	Edge   [][]Point
	Middle Point

	write func(io.Writer) error
}

// Kind says what a file is for.
type Kind string

// The kinds of file.
const (
	Sheet   Kind = "sheet"   // pieces
	Frame   Kind = "frame"   // of a tray; as STL, the whole tray
	Backing Kind = "backing" // of a tray
	Map     Kind = "map"     // a picture of the assembled puzzle, with its sheets
	Print   Kind = "print"   // the picture, to glue on
)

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
// "cat.svg"; several get "cat-1.svg", "cat-2.svg" and so on, and as PNG also
// "cat-map.png". A tray adds "cat-frame.svg" and "cat-backing.svg". A puzzle with a
// picture also has "cat-print.pdf", last.
func (p *Puzzle) Files(name string, o FileOptions) ([]File, error) {
	o = o.withDefaults()
	sheets, err := p.sheets(name, o)
	if err != nil {
		return nil, err
	}
	pens, err := o.pens()
	if err != nil {
		return nil, err
	}
	j := &job{Puzzle: p, how: o, name: name, pens: pens, sheets: sheets}
	if o.Tray {
		j.tray, err = sheet.NewTray(p.graph, p.outline, p.minWidth)
		if err != nil {
			return nil, refuse("tray", "false", "%v", err)
		}
	}
	trays, err := j.trayFiles()
	if err != nil {
		return nil, err
	}
	files := slices.Concat(j.sheetFiles(), trays, j.mapFiles(), j.printFiles())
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
