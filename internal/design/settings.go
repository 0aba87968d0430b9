package design

import (
	"strings"

	"puzzler/cut"
)

// Kind is how a setting is given.
type Kind int

// The kinds of setting.
const (
	Single Kind = iota
	Switch      // true or false
	List        // any number of times
)

// Setting is a flag of the command, and a field of the app's form.
type Setting struct {
	Name    string
	Default string // the command's
	Help    string
	Kind    Kind

	set         func(d *Design, text string) error
	isFile      bool
	zeroIfUnset bool // unlike Default
}

// into returns a setter that parses a text into a field.
func into[T any](parse func(string) (T, error), field func(*Design) *T) func(*Design, string) error {
	return func(d *Design, text string) (err error) {
		*field(d), err = parse(text)
		return err
	}
}

func single[T any](name, value, help string, parse func(string) (T, error), field func(*Design) *T) Setting {
	return Setting{Name: name, Default: value, Help: help, set: into(parse, field)}
}

func toggle(name, help string, field func(*Design) *bool) Setting {
	return Setting{Name: name, Help: help, Kind: Switch, set: into(func(text string) (bool, error) { return isOn(text), nil }, field)}
}

func isOn(text string) bool { return text == "true" }

func orZero(s Setting) Setting {
	s.zeroIfUnset = true
	return s
}

// Settings are all that there are, in the order in which they are listed and read.
var Settings = []Setting{
	single("pieces", "", "exactly `N` pieces (default: about 25 mm each, or 100)", Count, func(d *Design) *int { return &d.Puzzle.Pieces }),
	single("size", "", "`WxH` in mm, or with a unit: 60x40cm, 24x18in; one length is the longer side; or a4", extent, func(d *Design) *cut.Size { return &d.Puzzle.Size }),
	single("seed", "", "the same `NUMBER` and settings give the same puzzle (default: chosen and printed)", seed, func(d *Design) *uint64 { return &d.Puzzle.Seed }),
	single("style", "voronoi", "`NAME`: voronoi, grid, hex or organic", word[cut.Style], func(d *Design) *cut.Style { return &d.Puzzle.Style }),
	{Name: "grid", Help: "start from `COLSxROWS` cells", set: (*Design).setGrid},
	orZero(single("irregularity", "0.5", "`AMOUNT` from 0, regular, to 1, wild", number, func(d *Design) *float64 { return &d.Puzzle.Irregularity })),
	single("knob-size", "", "give all knobs one size, `F` times the usual: 0.6 to 1.4 (default: each suits its border)", number, func(d *Design) *float64 { return &d.Puzzle.KnobSize }),
	single("subdivide", "0", "`ROUNDS`, up to 3, that make borders wander", Count, func(d *Design) *int { return &d.Puzzle.Subdivide }),
	single("merge", "smallest", "`WHICH` pieces are merged to reach the count: smallest or random", word[cut.Merge], func(d *Design) *cut.Merge { return &d.Puzzle.Merge }),
	single("min-area", "", "smallest piece, in `MM2` (default: a quarter of the average)", area, func(d *Design) *float64 { return &d.Puzzle.MinArea }),
	single("min-width", "2", "thinnest neck, in `MM`", length, func(d *Design) *float64 { return &d.Puzzle.MinWidth }),
	single("max-aspect", "3", "greatest `RATIO` of a piece's length to its width", number, func(d *Design) *float64 { return &d.Puzzle.MaxAspect }),
	{Name: "outline", Default: "rect", Help: "`SHAPE`: rect, ellipse, circle, or the silhouette of an SVG, PNG or JPEG file", set: (*Design).setOutline, isFile: true},
	single("corner-radius", "0", "round a rectangle's corners by `MM`", length, func(d *Design) *float64 { return &d.Puzzle.CornerRadius }),
	{Name: "whimsy", Kind: List, Help: "add a piece shaped like `FILE`, or like " + strings.Join(cut.FigureNames(), ", ") + "; or all of those", set: (*Design).addFigure, isFile: true},
	{Name: "text", Kind: List, Help: "add a piece for each letter of `WORD`; repeat it for more lines", set: (*Design).addText},
	{Name: "keep-whole", Kind: List, Help: "keep cuts out of the circle `X,Y,R`: mm from the top left, or the picture's pixels, as in 900,400,150px", set: (*Design).addCircle},
	{Name: "picture", Help: "take the proportions from `FILE`, preview it, and write NAME-print.pdf", set: (*Design).setPicture, isFile: true},
	toggle("crop", "fill --size, and crop the picture to it", func(d *Design) *bool { return &d.Puzzle.Crop }),
	single("zoom", "1", "enlarge the picture `F` times", number, func(d *Design) *float64 { return &d.Puzzle.Zoom }),
	single("focus", "50,50", "the point `X,Y` of the picture to have in the middle, in per cent", focus, func(d *Design) *cut.Point { return &d.Puzzle.Pan }),
	single("paper", "", "tile the print over pages of `SIZE`: a4, a3, letter, legal, tabloid or WxH", paper, func(d *Design) *cut.Size { return &d.Files.Paper }),
	toggle("tray", "also write a frame and an engraved backing board", func(d *Design) *bool { return &d.Files.Tray }),
	toggle("separate", "draw each piece closed and apart, in place of shared lines", func(d *Design) *bool { return &d.Files.Separate }),
	single("kerf", "0", "make separate pieces larger by the cut's width in `MM`", length, func(d *Design) *float64 { return &d.Files.Kerf }),
	toggle("mirror", "flip left and right, to cut face down", func(d *Design) *bool { return &d.Files.Mirror }),
	toggle("numbers", "engrave each piece's number", func(d *Design) *bool { return &d.Files.Numbers }),
	toggle("marks", "engrave the print's registration marks", func(d *Design) *bool { return &d.Files.Marks }),
	single("bed", "", "split into sheets of at most `WxH`", extent, func(d *Design) *cut.Size { return &d.Files.Bed }),
	single("cut-colour", "blue", "`COLOUR` of inner cuts: a name or hex digits", word[string], func(d *Design) *string { return &d.Files.CutColour }),
	single("outline-colour", "red", "`COLOUR` of the outline", word[string], func(d *Design) *string { return &d.Files.OutlineColour }),
	single("engrave-colour", "black", "`COLOUR` of numbers and marks", word[string], func(d *Design) *string { return &d.Files.EngraveColour }),
	single("stroke-width", "0.025", "width of lines, in `MM`", length, func(d *Design) *float64 { return &d.Files.StrokeWidth }),
	single("thickness", "3", "height of STL pieces, in `MM`", length, func(d *Design) *float64 { return &d.Files.Thickness }),
	orZero(single("clearance", "0.2", "play between STL pieces, in `MM`", length, func(d *Design) *float64 { return &d.Files.Clearance })),
	single("pixels", "1600", "longer side of a PNG, in `PX`", Count, func(d *Design) *int { return &d.Files.Pixels }),
}
