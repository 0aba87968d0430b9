package report

import (
	"fmt"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/lens"
	"puzzler/internal/jigsaw/piece"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/segment"
	"puzzler/internal/simulate/tabletop"
)

// adviceOn returns the warnings about some scans of three pieces each, of which a change spoils the first.
func adviceOn(t *testing.T, scans int, ground, size float64, spoil func(*segment.Cutout)) string {
	t.Helper()
	die := tabletop.GridDie(1, 8, 9)
	var all []*puzzle.Scan
	for i := range scans {
		scan := &puzzle.Scan{Source: puzzle.Source{File: fmt.Sprint(i+1, ".jpg")}, Frame: lens.Frame{Size: geom.Pt(9*size, 8*size)}}
		for k := range 3 {
			cutout := segment.Cutout{Outline: die.Pieces[3*i+k].Outline.Map(geom.Scaling(size, geom.Point{}).Apply).Resample(512), Setting: segment.Setting{Ground: ground}}
			for range cutout.Outline {
				cutout.Trust = append(cutout.Trust, 1)
			}
			if k == 0 {
				spoil(&cutout)
			}
			scan.Pieces = append(scan.Pieces, piece.FromOutline(cutout, piece.Options{}))
		}
		all = append(all, scan)
	}
	z, err := puzzle.Collect(t.Context(), all, puzzle.Numbering{})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(Warnings(z, 1e9), "\n")
}

func TestAdviceFitsTheCause(t *testing.T) {
	faint := func(setting segment.Setting) func(*segment.Cutout) {
		return func(c *segment.Cutout) {
			clear(c.Trust[:150])
			c.Setting = setting
		}
	}
	for want, got := range map[string]string{
		"lay them on bright coloured paper": adviceOn(t, 1, 20, 100, faint(segment.Setting{Ground: 20})),
		"lay them on black cloth":           adviceOn(t, 1, 240, 100, faint(segment.Setting{Ground: 240})),
		"glare hides":                       adviceOn(t, 1, 20, 100, faint(segment.Setting{Ground: 150})),
		"touch or overlap":                  adviceOn(t, 1, 20, 100, faint(segment.Setting{Ground: 20, Touching: 0.25})),
		"pattern hides":                     adviceOn(t, 1, 20, 100, faint(segment.Setting{Ground: 20, Grain: 40})),
		"move closer":                       adviceOn(t, 1, 20, 12, func(*segment.Cutout) {}),
		"1.jpg, 2.jpg and 18 more scans: the edge of the scan cuts": adviceOn(t, 20, 20, 100, func(c *segment.Cutout) { c.Clipped = true }),
	} {
		if !strings.Contains(got, want) || strings.Contains(got, "\n") {
			t.Errorf("want one warning with %q, got:\n%s", want, got)
		}
	}
}
