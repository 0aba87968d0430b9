// Package lettering gives the outlines of text in any script, from the fonts on this computer.
// It is for people's own words, such as file names, which the embedded font may not cover.
package lettering

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"

	"puzzler/internal/geom"
)

// shapingSize is the size at which text is shaped, large enough that rounding does not show.
const shapingSize = 1024

// A Line is shaped text. Lengths are ems from the left end of its baseline, with y down.
type Line struct {
	Segments []font.Segment // of closed outlines, to be filled by the non-zero rule
	Width    float64
}

var (
	shaper sync.Mutex // The font map and its faces keep caches.
	fonts  = sync.OnceValue(func() *fontscan.FontMap {
		cache, err := os.UserCacheDir()
		if err != nil {
			cache = os.TempDir()
		}
		found := fontscan.NewFontMap(log.New(io.Discard, "", 0))
		if found.UseSystemFonts(filepath.Join(cache, "puzzler")) != nil {
			return nil
		}
		found.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
		return found
	})
)

// Shape lays out a few words, joined and ordered as their script needs. It reports false if no font here can draw them.
func Shape(text string) (line Line, ok bool) {
	shaper.Lock()
	defer shaper.Unlock()
	runes := []rune(text)
	if fonts() == nil || len(runes) == 0 || fonts().ResolveFace(runes[0]) == nil {
		return Line{}, false
	}
	runs := new(shaping.Segmenter).Split(shaping.Input{Text: runes, RunEnd: len(runes), Size: fixed.I(shapingSize)}, fonts())
	if runs[0].Direction == di.DirectionRTL {
		slices.Reverse(runs)
	}
	for _, run := range runs {
		for _, glyph := range new(shaping.HarfbuzzShaper).Shape(run).Glyphs {
			outline, found := run.Face.GlyphDataOutline(glyph.GlyphID)
			if !found || glyph.GlyphID == 0 {
				return Line{}, false
			}
			line.add(outline, float32(run.Face.Upem()), geom.Pt(line.Width+ems(glyph.XOffset), -ems(glyph.YOffset)))
			line.Width += ems(glyph.Advance)
		}
	}
	return line, true
}

func ems(length fixed.Int26_6) float64 { return float64(length) / 64 / shapingSize }

func (l *Line) add(outline font.GlyphOutline, unitsPerEm float32, at geom.Point) {
	for _, segment := range outline.Segments {
		for i, p := range segment.Args {
			segment.Args[i] = font.SegmentPoint{X: float32(at.X) + p.X/unitsPerEm, Y: float32(at.Y) - p.Y/unitsPerEm}
		}
		l.Segments = append(l.Segments, segment)
	}
}
