package format

import (
	"bufio"
	"encoding/xml"
	"fmt"
	"io"

	"puzzler/internal/cut/sheet"
)

// SVG writes a sheet with only what every laser program reads: absolute M, L and Z, and a colour on each path.
func SVG(w io.Writer, s sheet.Sheet, pens Pens) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, `<?xml version="1.0" encoding="UTF-8"?>
<svg xmlns="http://www.w3.org/2000/svg" width="%[1]smm" height="%[2]smm" viewBox="0 0 %[1]s %[2]s">
`, length(s.Size.X), length(s.Size.Y))
	if pens.Note != "" {
		fmt.Fprint(out, "<desc>")
		_ = xml.EscapeText(out, []byte(pens.Note)) // Flush reports any error
		fmt.Fprintln(out, "</desc>")
	}
	var data []byte
	for layer, strokes := range s.Strokes {
		if len(strokes) == 0 {
			continue
		}
		c := pens.Colours[layer]
		fmt.Fprintf(out, "<g id=\"%s\">\n", sheet.Layer(layer))
		for _, stroke := range strokes {
			data = appendPath(data[:0], stroke)
			fmt.Fprintf(out, `<path fill="none" stroke="#%02x%02x%02x" stroke-width="%s" d="%s"/>`+"\n", c.R, c.G, c.B, length(pens.Width), data)
		}
		fmt.Fprintln(out, "</g>")
	}
	fmt.Fprintln(out, "</svg>")
	return out.Flush()
}

func appendPath(data []byte, stroke sheet.Stroke) []byte {
	command := byte('M')
	for i, p := range stroke {
		if i == len(stroke)-1 && isClosed(stroke) {
			return append(data, 'Z')
		}
		data = appendLength(append(appendLength(append(data, command), p.X), ' '), p.Y)
		command = 'L'
	}
	return data
}
