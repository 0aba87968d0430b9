package sheet

import (
	"math"
	"strconv"
	"strings"
	"sync"

	"puzzler/internal/cut/shape"
	"puzzler/internal/cut/svgpath"
	"puzzler/internal/geom"
)

// glyphs are the digits as single strokes, in a box of glyphWidth by glyphHeight.
var glyphs = [10]string{
	"M3 0C-1 0-1 10 3 10C7 10 7 0 3 0",
	"M1.2 2L3.6 0V10",
	"M.3 2.4C.8-.9 5.8-.7 5.7 2.8C5.6 5 2.5 7 0 10H6",
	"M.4 1.6C1.8-1 5.6-.2 5.5 2.5C5.4 4 4 4.7 2.4 4.7C4.6 4.7 6 5.6 6 7.3C6 10.5 1.4 10.8 0 8.3",
	"M4.6 10V0L0 7H6.3",
	"M5.5 0H1L.5 4.5C2.5 3 6 3.7 6 6.8C6 10.6 1.4 10.8 0 8.4",
	"M4.8 0C1.8 .4 0 3.4 0 7A3 3 0 0 0 6 7A3 3 0 0 0 0 7",
	"M0 0H6L2 10",
	"M3 4.6A2.5 2.3 0 0 1 3 0A2.5 2.3 0 0 1 3 4.6A3 2.7 0 0 0 3 10A3 2.7 0 0 0 3 4.6",
	"M1.2 10C4.2 9.6 6 6.6 6 3A3 3 0 0 0 0 3A3 3 0 0 0 6 3",
}

const glyphWidth, glyphHeight, glyphAdvance = 6, 10, 8.2

var digits = sync.OnceValue(func() (digits [10]svgpath.Subpath) {
	for i, glyph := range glyphs {
		subpaths, _ := svgpath.Parse(glyph) // the tests read every glyph
		digits[i] = subpaths[0]
	}
	return digits
})

// numbers writes each piece's number in its roomiest spot.
func numbers(pieces []Piece) (strokes []Stroke) {
	for _, piece := range tour(pieces) {
		ring := piece.Ring()
		centre, room := shape.Roomiest(ring)
		strokes = append(strokes, Number(piece.Index+1, centre, 0.2*math.Sqrt(ring.Area()), 1.6*room)...)
	}
	return strokes
}

// Number writes a number round a centre, as high as asked unless its diagonal would then be over room.
func Number(number int, centre geom.Point, height, room float64) (strokes []Stroke) {
	text := strconv.Itoa(number)
	size := geom.Pt(glyphAdvance*float64(len(text)-1)+glyphWidth, glyphHeight)
	// A number that also reads upside down is underlined.
	underline := strings.Trim(text, "0689") == ""
	if underline {
		size.Y += 2
	}
	scale := min(height/glyphHeight, room/size.Len())
	corner := centre.Sub(size.Mul(scale / 2))
	for k, digit := range text {
		place := geom.Scaling(scale, corner.Add(geom.Pt(glyphAdvance*float64(k)*scale, 0)))
		strokes = append(strokes, moved(digits()[digit-'0'].Flatten(2*shape.Flatness/scale), place))
	}
	if underline {
		strokes = append(strokes, moved(Stroke{geom.Pt(0, size.Y), size}, geom.Scaling(scale, corner)))
	}
	return strokes
}
