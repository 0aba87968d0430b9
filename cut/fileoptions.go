package cut

import (
	"cmp"
	"encoding/hex"
	"image/color"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/colornames"

	"puzzler/internal/cut/format"
	"puzzler/internal/cut/sheet"
)

// FileOptions says how to draw a puzzle. The zero value gives one sheet on
// which each line is cut once, in an order with little travel and the outline last.
type FileOptions struct {
	// Separate makes each piece a closed line, set apart from the others. An STL file always has them so.
	Separate bool
	// Kerf is the width of the cut in mm. Separate pieces are drawn larger by it, for a snug fit.
	Kerf float64
	// Mirror is for cutting face down.
	Mirror bool
	// Numbers engraves each piece's number on it.
	Numbers bool
	// Marks engraves the print file's two registration marks, on a page of the print's size.
	Marks bool
	// Bed splits the puzzle, along piece borders, into sheets no larger than this.
	Bed Size
	// Tray adds a frame with a finger notch, and a backing board on which the pieces' outlines are engraved.
	Tray bool
	// Paper tiles the print over pages of this size, either way up. Unset, each sheet has one page of its own size.
	Paper Size
	// Note is kept in each file but an STL, where no machine draws it. It is the place for the settings.
	Note string

	// Colours are names or hex, as in "blue" and "#0000ff". Unset, they are blue, red and black.
	CutColour, OutlineColour, EngraveColour string
	// StrokeWidth is in mm; a hairline of 0.025 if unset.
	StrokeWidth float64

	// Thickness of STL pieces, in mm; 3 if unset.
	Thickness float64
	// Clearance is the play between STL pieces, in mm. Most printers need about 0.2.
	Clearance float64

	// Pixels is the longer side of a preview; 1600 if unset.
	Pixels int
}

func (o FileOptions) withDefaults() FileOptions {
	o.CutColour, o.OutlineColour, o.EngraveColour = cmp.Or(o.CutColour, "blue"), cmp.Or(o.OutlineColour, "red"), cmp.Or(o.EngraveColour, "black")
	o.StrokeWidth, o.Thickness, o.Pixels = cmp.Or(o.StrokeWidth, 0.025), cmp.Or(o.Thickness, 3), cmp.Or(o.Pixels, 1600)
	o.Bed.Height = cmp.Or(o.Bed.Height, o.Bed.Width)
	return o
}

const leastPaper = 100 // mm

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// Check returns the [*LimitError] that [Puzzle.Files] would give for any puzzle,
// so that a wrong name or setting can be refused before one is generated.
func (o FileOptions) Check(name string) error {
	o = o.withDefaults()
	solid := extension(name) == ".stl"
	switch {
	case !slices.Contains([]string{".svg", ".dxf", ".pdf", ".png", ".stl", ".json"}, extension(name)):
		return refuse("output", "puzzle.svg", "%q must end in .svg, .dxf, .pdf, .png, .stl or .json", name)
	case o.Kerf != 0 && !o.Separate && !solid:
		return refuse("kerf", "0", "a shared line cannot be offset for both of its pieces, so a kerf needs separate pieces")
	case o.Marks && o.Separate:
		return refuse("marks", "false", "registration marks need the pieces in their places, not separate")
	case o.Paper != Size{} && !(min(o.Paper.Width, o.Paper.Height) >= leastPaper && max(o.Paper.Width, o.Paper.Height) <= maxSide):
		return refuse("paper", "a4", "each side of the paper must be from %d to %d mm, not %s", leastPaper, maxSide, o.Paper)
	case o.Bed != Size{} && !(o.Bed.Width > 0 && o.Bed.Height > 0):
		return refuse("bed", "600x300", "each side of the bed must be more than 0 mm, not %s", o.Bed)
	}
	if _, err := o.pens(); err != nil {
		return err
	}
	return checkSpans(
		span{"kerf", o.Kerf, 0, 50, "0.15"},
		span{"clearance", o.Clearance, 0, 25, "0.2"},
		span{"stroke-width", o.StrokeWidth, 0.001, 10, "0.025"},
		span{"thickness", o.Thickness, 0.1, 1000, "3"},
		span{"pixels", float64(o.Pixels), 16, 8000, "1600"},
	)
}

func (o FileOptions) pens() (format.Pens, error) {
	pens := format.Pens{Width: o.StrokeWidth, Note: o.Note}
	for layer, text := range [sheet.Layers]string{sheet.Engrave: o.EngraveColour, sheet.Cut: o.CutColour, sheet.Outline: o.OutlineColour} {
		var ok bool
		pens.Colours[layer], ok = parseColour(text)
		if !ok {
			return pens, refuse(sheet.Layer(layer).String()+"-colour", "00ff00", "%q is neither a colour's name nor its hex digits", text)
		}
	}
	return pens, nil
}

func parseColour(text string) (color.RGBA, bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	if c, ok := colornames.Map[text]; ok {
		return c, true
	}
	text = strings.TrimPrefix(text, "#")
	if len(text) == 3 {
		text = string([]byte{text[0], text[0], text[1], text[1], text[2], text[2]})
	}
	rgb, err := hex.DecodeString(text)
	if err != nil || len(rgb) != 3 {
		return color.RGBA{}, false
	}
	return color.RGBA{rgb[0], rgb[1], rgb[2], 255}, true
}
