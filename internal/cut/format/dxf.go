package format

import (
	"bufio"
	"fmt"
	"image/color"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"puzzler/internal/cut/sheet"
)

// DXF writes a sheet as release 12 polylines, in millimetres, with y pointing up.
func DXF(w io.Writer, s sheet.Sheet, pens Pens) error {
	out := bufio.NewWriter(w)
	pairs := func(codesAndValues ...any) {
		for _, v := range codesAndValues {
			fmt.Fprintln(out, v)
		}
	}
	name := func(layer int) string { return strings.ToUpper(sheet.Layer(layer).String()) }
	// A comment is a line of up to 255 ASCII characters.
	quoted := strconv.QuoteToASCII(pens.Note)
	for line := range slices.Chunk([]byte(quoted[1:len(quoted)-1]), 250) {
		pairs(999, string(line))
	}
	pairs(0, "SECTION", 2, "HEADER", 9, "$ACADVER", 1, "AC1009", 9, "$INSUNITS", 70, 4, 9, "$MEASUREMENT", 70, 1,
		9, "$EXTMIN", 10, 0, 20, 0, 30, 0, 9, "$EXTMAX", 10, length(s.Size.X), 20, length(s.Size.Y), 30, 0, 0, "ENDSEC")
	pairs(0, "SECTION", 2, "TABLES",
		0, "TABLE", 2, "LTYPE", 70, 1, 0, "LTYPE", 2, "CONTINUOUS", 70, 0, 3, "Solid", 72, 65, 73, 0, 40, 0, 0, "ENDTAB",
		0, "TABLE", 2, "LAYER", 70, len(s.Strokes))
	var colours [sheet.Layers]int
	for layer := range colours {
		colours[layer] = colourIndex(pens.Colours[layer])
		pairs(0, "LAYER", 2, name(layer), 70, 0, 62, colours[layer], 6, "CONTINUOUS")
	}
	pairs(0, "ENDTAB", 0, "ENDSEC", 0, "SECTION", 2, "ENTITIES")
	var text []byte
	for layer, strokes := range s.Strokes {
		vertex := "0\nVERTEX\n8\n" + name(layer) + "\n10\n"
		for _, stroke := range strokes {
			// A closed line repeats its first vertex and has no closed flag, which some importers ignore.
			pairs(0, "POLYLINE", 8, name(layer), 62, colours[layer], 66, 1, 10, 0, 20, 0, 30, 0, 70, 0)
			text = text[:0]
			for _, p := range stroke {
				text = append(appendLength(append(appendLength(append(text, vertex...), p.X), "\n20\n"...), s.Size.Y-p.Y), '\n')
			}
			fmt.Fprintf(out, "%s0\nSEQEND\n8\n%s\n", text, name(layer))
		}
	}
	pairs(0, "ENDSEC", 0, "EOF")
	return out.Flush()
}

// colourIndex returns the nearest of the standard colours, which are all that release 12 has.
func colourIndex(c color.RGBA) int {
	standard := []struct{ index, r, g, b int }{
		{1, 255, 0, 0}, {2, 255, 255, 0}, {3, 0, 255, 0}, {4, 0, 255, 255}, {5, 0, 0, 255}, {6, 255, 0, 255},
		{7, 0, 0, 0}, {8, 128, 128, 128}, {9, 192, 192, 192}, {30, 255, 127, 0}, {96, 0, 127, 0}, {216, 127, 0, 127},
	}
	best, least := 0, math.MaxInt
	for _, s := range standard {
		r, g, b := s.r-int(c.R), s.g-int(c.G), s.b-int(c.B)
		if d := r*r + g*g + b*b; d < least {
			best, least = s.index, d
		}
	}
	return best
}
