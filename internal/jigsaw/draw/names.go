package draw

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/go-text/typesetting/font/opentype"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/text/unicode/norm"

	"puzzler/internal/render/lettering"
)

const (
	listFont       = "Go"
	listPoints     = 9
	listEm         = listPoints * 25.4 / 72 // mm
	listLineHeight = 4.5                    // mm
)

// beyondListFont matches words with letters other than the Latin, Greek and Cyrillic ones of the embedded font.
var beyondListFont = regexp.MustCompile(`[^ -ſΆ-ώЀ-џҐґ–—‘’“”…€]+( +[^ -ſΆ-ώЀ-џҐґ–—‘’“”…€]+)*`)

// writeNames writes running text that has people's file names in it.
func (b buildSheet) writeNames(text string) {
	b.AddUTF8FontFromBytes(listFont, "", goregular.TTF)
	b.SetFont(listFont, "", listPoints)
	text = norm.NFC.String(strings.ToValidUTF8(text, "?")) // macOS keeps accents apart from their letters.
	written := 0
	for _, span := range beyondListFont.FindAllStringIndex(text, -1) {
		b.Write(listLineHeight, text[written:span[0]])
		b.writeOutlines(text[span[0]:span[1]])
		written = span[1]
	}
	b.Write(listLineHeight, text[written:])
}

// writeOutlines draws words with one of the computer's fonts or, if none has them, gives their code points.
func (b buildSheet) writeOutlines(words string) {
	line, ok := lettering.Shape(words)
	if !ok {
		b.Write(listLineHeight, fmt.Sprintf("%U", []rune(words)))
		return
	}
	pageWidth, _ := b.GetPageSize()
	em := min(listEm, (pageWidth-2*sheetMargin-2*b.GetCellMargin())/line.Width)
	if b.GetX()+em*line.Width > pageWidth-sheetMargin {
		b.Ln(listLineHeight)
	}
	b.Cell(em*line.Width, listLineHeight, "") // which takes the room, on a new page if need be
	after, top := b.GetXY()
	left, baseline := after-em*line.Width+b.GetCellMargin(), top+listLineHeight/2+0.3*listEm
	b.SetFillColor(0, 0, 0)
	var lastX, lastY float64
	for _, segment := range line.Segments {
		var x, y [3]float64
		for i, p := range segment.Args {
			x[i], y[i] = left+em*float64(p.X), baseline+em*float64(p.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			b.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			b.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo: // PDF has only cubics.
			b.CurveBezierCubicTo((lastX+2*x[0])/3, (lastY+2*y[0])/3, (x[1]+2*x[0])/3, (y[1]+2*y[0])/3, x[1], y[1])
		case opentype.SegmentOpCubeTo:
			b.CurveBezierCubicTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
		lastX, lastY = b.GetXY()
	}
	b.DrawPath("F")
	b.SetXY(after, top)
}
