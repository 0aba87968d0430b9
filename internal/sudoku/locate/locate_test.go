package locate

import (
	"image"
	"math"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/pages"
)

// A figure's cells are this many pixels wide, within a margin of half a cell.
const pitch = 56

func emptyFigure(size, high, wide int) pages.Figure {
	regions := make([]byte, size*size)
	for i := range regions {
		regions[i] = byte(i/size/high*size + i%size/wide)
	}
	return pages.Figure{Size: size, Cells: strings.Repeat(".", size*size), Regions: string(regions)}
}

func square(size int) *Mesh {
	return NewMesh(size, func(r, c int) geom.Point { return geom.Pt(float64(c)+0.5, float64(r)+0.5).Mul(pitch) })
}

// search accepts all that the first pass finds.
func search(t *testing.T, img image.Image) (meshes []*Mesh, large []*LargeGrid) {
	t.Helper()
	p := NewPyramid(img)
	p.Find(t.Context(), p.Passes()[0], nil, Judge{
		Grid:      func(m *Mesh) bool { meshes = append(meshes, m); return true },
		LargeGrid: func(s *LargeGrid) bool { large = append(large, s); return true },
	})
	return meshes, large
}

func TestCellsAreCounted(t *testing.T) {
	for _, box := range [][2]int{{2, 2}, {2, 3}, {2, 4}, {3, 3}} {
		size := box[0] * box[1]
		if meshes, large := search(t, emptyFigure(size, box[0], box[1]).Draw()); len(meshes) != 1 || large != nil || !meshes[0].Matches(square(size), 0.04) {
			t.Errorf("%d a side: %v, and %d large grids", size, meshes, len(large))
		}
	}
}

func TestALargeGridIsNoWindow(t *testing.T) {
	meshes, large := search(t, emptyFigure(12, 3, 4).Draw())
	if meshes != nil || len(large) != 1 || len(large[0].Cells) != 144 || large[0].Notched || math.Abs(large[0].Pitch-pitch) > 1 {
		t.Errorf("%d meshes, and large %v", len(meshes), large)
	}
}

func TestOverlappingGridsAreNotched(t *testing.T) {
	f := emptyFigure(15, 3, 3)
	f.Cells = strings.Repeat(".........      ", 6) + strings.Repeat(".", 45) + strings.Repeat("      .........", 6)
	if meshes, large := search(t, f.Draw()); meshes != nil || len(large) != 1 || !large[0].Notched {
		t.Errorf("%d meshes, and %d large grids", len(meshes), len(large))
	}
}

func TestSquaredPaperAndCutGridsAreNothing(t *testing.T) {
	paper := emptyFigure(12, 3, 4)
	paper.EvenLines = true
	for name, img := range map[string]image.Image{"paper": paper.Draw(), "cut": emptyFigure(9, 3, 3).Draw().SubImage(image.Rect(0, 0, 10*pitch, 7*pitch))} {
		if meshes, large := search(t, img); meshes != nil || large != nil {
			t.Errorf("%s: %d meshes, and %d large grids", name, len(meshes), len(large))
		}
	}
}

func TestTheLatticeFollowsACurvedPage(t *testing.T) {
	bend := func(x float64) float64 { return 0.3 * pitch * math.Sin(x/(1.5*pitch)) }
	flat := raster.Luma(emptyFigure(9, 3, 3).Draw(), 1)
	bent := raster.Warp(flat, flat.W, flat.H, func(p geom.Point) geom.Point { return geom.Pt(p.X, p.Y+bend(p.X)) })
	want := square(9).Map(func(p geom.Point) geom.Point { return geom.Pt(p.X, p.Y-bend(p.X)) })
	if meshes, _ := search(t, raster.Image(bent)); len(meshes) == 0 || !meshes[0].Matches(want, 0.08) {
		t.Errorf("found %v", meshes)
	}
}

func TestAProbeFindsALineAndNotAStroke(t *testing.T) {
	for length, want := range map[int]bool{32: true, 14: false} {
		plane := raster.Uniform(80, 80, 200)
		for x := range length {
			plane.Row(43)[24+x] = 60
		}
		offset, found := peak(growthSlack, probe(plane, geom.Pt(24, 40), geom.Pt(32, 0), geom.Pt(0, 32), farthest))
		if found != want || found && math.Abs(offset-3.0/32) > 0.01 {
			t.Errorf("%d px long: found %v, %.3f cells away", length, found, offset)
		}
	}
}

func TestAnAxisAllowsForGapsBetweenBoxes(t *testing.T) {
	want := axis{first: 30, pitch: 40, gap: 0.3}
	var places []float64
	for k := range 27 {
		places = append(places, want.centre(k%9))
	}
	if got := fitAxis(places, 20); math.Abs(got.centre(3)-want.centre(3)) > 1 || math.Abs(got.centre(8)-want.centre(8)) > 1 {
		t.Errorf("%+v", got)
	}
}

func TestTurnsAndMirrors(t *testing.T) {
	m := square(6)
	if m.Turned(1).Points[0][0] != m.Points[0][6] || *m.Turned(4) != *m || *m.Mirrored().Mirrored() != *m || *m.Turned(3).upright() != *m {
		t.Error("a turn or a mirror image does not lead back")
	}
	beside := m.Map(func(p geom.Point) geom.Point { return p.Add(geom.Pt(6*pitch, 0)) })
	if m.Overlaps(beside) || !m.Overlaps(square(9)) || m.Matches(square(9), 1) {
		t.Error("grids that share an edge do not overlap, and grids of two sizes do not match")
	}
}
