// Package format writes sheets as files.
package format

import (
	"image/color"
	"strconv"

	"puzzler/internal/cut/sheet"
)

// Pens says how lines are drawn.
type Pens struct {
	Colours [sheet.Layers]color.RGBA
	Width   float64 // mm
	Note    string  // kept in the file, where no machine draws it
}

// appendLength adds a length in mm, to the micrometre and without needless zeros.
func appendLength(text []byte, mm float64) []byte {
	if mm < 0 {
		text, mm = append(text, '-'), -mm
	}
	micrometres := int64(mm*1000 + 0.5)
	text = strconv.AppendInt(text, micrometres/1000, 10)
	if rest := micrometres % 1000; rest > 0 {
		for text = append(text, '.'); rest > 0; rest = rest % 100 * 10 {
			text = append(text, byte('0'+rest/100))
		}
	}
	return text
}

func length(mm float64) string { return string(appendLength(nil, mm)) }

func isClosed(stroke sheet.Stroke) bool { return len(stroke) > 3 && stroke[0] == stroke[len(stroke)-1] }
