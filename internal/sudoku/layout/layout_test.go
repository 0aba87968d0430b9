package layout

import (
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/simulate/pages"
	"puzzler/internal/sudoku/locate"
	"puzzler/internal/sudoku/rules"
)

const irregular = "111222112223144333444533455566556666"

// look measures a figure of 6x6, which has boxes and no digits unless it says otherwise.
func look(f pages.Figure) *Appearance {
	f.Size, f.Cells = 6, strings.Repeat(".", 36)
	if f.Regions == "" {
		f.Regions = rules.Boxes(6, false)
	}
	img := f.Draw()
	pitch := float64(img.Rect.Dx()) / 7
	return Measure(img, locate.NewPyramid(img), locate.NewMesh(6, func(r, c int) geom.Point {
		return geom.Pt(float64(c)+0.5, float64(r)+0.5).Mul(pitch)
	}))
}

func TestRegions(t *testing.T) {
	for name, c := range map[string]struct {
		figure pages.Figure
		want   string
	}{
		"boxes":       {pages.Figure{}, rules.Boxes(6, false)},
		"thick lines": {pages.Figure{Regions: irregular}, irregular},
		"bright ones": {pages.Figure{Regions: irregular, Dark: true}, irregular},
		"colours":     {pages.Figure{Regions: irregular, Coloured: true, EvenLines: true}, irregular},
		"no sign":     {pages.Figure{Regions: irregular, EvenLines: true}, ""},
	} {
		if got := look(c.figure).Regions(); got != c.want {
			t.Errorf("%s: %q", name, got)
		}
	}
}

func TestWallsThatPartNoRegionsAreIrregular(t *testing.T) {
	if l := look(pages.Figure{Regions: "112222112223144333444533455566556666"}); !l.Irregular() || look(pages.Figure{}).Irregular() {
		t.Error("irregular walls are not told from boxes")
	}
}

func TestMarks(t *testing.T) {
	falling, rising := rules.Diagonals(6)
	cross := falling.Or(rising)
	shaded, plain := look(pages.Figure{Shaded: slices.Collect(cross.All())}), look(pages.Figure{})
	if !shaded.Diagonals() || shaded.ExtraCells() != cross || !look(pages.Figure{Struck: true}).Diagonals() {
		t.Error("marked diagonals are not seen")
	}
	if sums, _ := plain.Cages(); !sums.Empty() || plain.Diagonals() || !plain.ExtraCells().Empty() || !plain.Hidden().Empty() {
		t.Error("a plain grid has marks")
	}
	if look(pages.Figure{Shaded: slices.Collect(falling.All())}).Diagonals() {
		t.Error("one diagonal is taken for both")
	}
}
