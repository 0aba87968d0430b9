package scans

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
)

func simulate(tb testing.TB, o Options) *Puzzle {
	tb.Helper()
	p, err := New(tb.Context(), o)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// blobs finds the pale shapes on a page with a black background.
func blobs(p *Puzzle, page int) []raster.Blob {
	size := p.Truth().PieceSize
	return raster.Blobs(raster.Above(raster.Luma(p.Page(page), 1), 100), int(size*size/4))
}

// upright returns each piece's pictured outline, turned by its true angle about its centroid.
func upright(p *Puzzle) map[cell]geom.Polygon {
	outlines, pieces := map[cell]geom.Polygon{}, p.Truth().Pieces
	for page := range p.Count() {
		for _, outline := range p.Outlines(page) {
			piece := pieces[len(outlines)]
			outlines[cell{piece.Row, piece.Col}] = outline.Map(func(q geom.Point) geom.Point {
				return q.Sub(geom.Pt(piece.X, piece.Y)).Rotate(geom.Radians(piece.Angle))
			})
		}
	}
	return outlines
}

func distance(q geom.Point, outline geom.Polygon) float64 {
	least := math.Inf(1)
	for i := range outline {
		least = min(least, q.Dist(q.NearestOnSegment(outline[i], outline.At(i+1))))
	}
	return least
}

// deviation returns the furthest that a strays from b.
func deviation(a, b geom.Polygon) (worst float64) {
	for i := 0; i < len(a); i += 10 {
		worst = max(worst, distance(a[i], b))
	}
	return worst
}

func TestTruthSaysWhereThePixelsAre(t *testing.T) {
	p := simulate(t, Options{Pieces: 60, PieceSize: 60, AnyAngle: true, Missing: 0.1})
	pieces := p.Truth().Pieces
	if len(pieces) != 54 || p.Count() < 2 {
		t.Fatalf("%d pieces on %d pages, want 54 on several", len(pieces), p.Count())
	}
	matched := 0
	for page := range p.Count() {
		for _, blob := range blobs(p, page) {
			nearest := math.Inf(1)
			for _, piece := range pieces {
				if piece.File == p.Name(page) {
					nearest = min(nearest, blob.Centroid().Dist(geom.Pt(piece.X, piece.Y)))
				}
			}
			matched++
			if nearest > 0.6 {
				t.Errorf("a blob on page %d is %.2f px from the nearest true piece", page, nearest)
			}
		}
	}
	if matched != len(pieces) {
		t.Errorf("%d blobs for %d pieces", matched, len(pieces))
	}
}

func TestTrueAnglesAndCellsRebuildThePuzzle(t *testing.T) {
	const size = 100
	for name, o := range map[string]Options{"backs": {}, "fronts": {Face: Fronts}, "twins": {Twins: true}} {
		o.Rows, o.Cols, o.PieceSize, o.AnyAngle, o.Noise = 3, 8, size, true, &Noise{}
		p := simulate(t, o)
		area := 0.0
		for c, pictured := range upright(p) {
			inPlace, _ := p.die.outline(c)
			centre := inPlace.Centroid()
			if centre.Dist(geom.Pt(float64(c.col)+0.5, float64(c.row)+0.5)) > 0.5 {
				t.Errorf("%s: piece %v is centred at %v", name, c, centre)
			}
			if d := deviation(pictured, inPlace.Map(func(q geom.Point) geom.Point { return q.Sub(centre).Mul(size) })); d > 0.3 {
				t.Errorf("%s: piece %v, turned by its angle, is %.2f px off", name, c, d)
			}
			if c.col > 0 {
				left, _ := p.die.outline(cell{c.row, c.col - 1})
				if d := deviation(p.die.shapes[c.row][c.col][leftSide], left); d > 0.005 {
					t.Errorf("%s: piece %v is %.3f from its left neighbour", name, c, d)
				}
			}
			area += inPlace.Area()
		}
		if math.Abs(area-24) > 0.01 {
			t.Errorf("%s: the pieces cover %.3f cells of 24", name, area)
		}
	}
}

func TestBacksMirrorFronts(t *testing.T) {
	o := Options{Rows: 2, Cols: 3, Seed: 5, Noise: &Noise{}}
	backs := upright(simulate(t, o))
	o.Face = Fronts
	for c, front := range upright(simulate(t, o)) {
		mirrored := front.Map(func(q geom.Point) geom.Point { return geom.Pt(-q.X, q.Y) })
		if d := deviation(mirrored, backs[cell{c.row, 2 - c.col}]); d > 1 {
			t.Errorf("front %v differs from its back by %.1f px", c, d)
		}
	}
}

func TestTwinsAreExactlyThePiecesThatSaySo(t *testing.T) {
	p := simulate(t, Options{Rows: 3, Cols: 8, Twins: true, Noise: &Noise{}})
	outlines := upright(p)
	for _, piece := range p.Truth().Pieces {
		d := deviation(outlines[cell{piece.Row, piece.Col}], outlines[cell{piece.Row, (piece.Col + 4) % 8}])
		if piece.Twin != (d < 1) {
			t.Errorf("piece %d,%d: twin is %v, yet it differs from its counterpart by %.1f px", piece.Row, piece.Col, piece.Twin, d)
		}
	}
}

func TestGapAndFuzzAreAsStated(t *testing.T) {
	p := simulate(t, Options{Pieces: 12, Noise: &Noise{Gap: 0.02, Fuzz: 0.002}})
	var n, sum, squares float64
	for _, piece := range p.pages[0].pieces {
		perfect, _ := p.die.outline(piece.lot[0])
		for i, q := range p.worn(piece.lot[0]) {
			inward := perfect[i].Sub(q).Dot(perfect.Outward(i, 2))
			n, sum, squares = n+1, sum+inward, squares+inward*inward
		}
	}
	mean := sum / n
	if fuzz := math.Sqrt(squares/n - mean*mean); math.Abs(2*mean-0.02) > 0.001 || math.Abs(fuzz-0.002) > 0.0003 {
		t.Errorf("gap %.4f and fuzz %.4f, want 0.02 and 0.002", 2*mean, fuzz)
	}
}

func TestTouchingPiecesComeInPairs(t *testing.T) {
	p := simulate(t, Options{Pieces: 12, PieceSize: 100, Touching: 1})
	if n := len(blobs(p, 0)); n < 6 || n > 8 {
		t.Errorf("12 pieces in pairs make %d blobs", n)
	}
}

func TestPhotosShowATableAndDifferInScale(t *testing.T) {
	p := simulate(t, Options{Pieces: 100, PieceSize: 40, Photo: true, Face: Fronts})
	first, second := p.Page(0), p.Page(1)
	if first.Rect == second.Rect {
		t.Errorf("both photos are %v", first.Rect)
	}
	if corner := first.RGBAAt(1, 1); corner.R <= corner.G || corner.G <= corner.B {
		t.Errorf("the corner is %v, not wood", corner)
	}
}

func TestSeedAloneDecides(t *testing.T) {
	o := Options{Pieces: 6, PieceSize: 40, Face: Fronts, Background: White}
	a, b := simulate(t, o), simulate(t, o)
	o.Seed++
	if !bytes.Equal(a.Page(0).Pix, b.Page(0).Pix) || bytes.Equal(a.Page(0).Pix, simulate(t, o).Page(0).Pix) {
		t.Error("pages should be equal just when their seeds are")
	}
}

func TestRoundCountsAreExact(t *testing.T) {
	for _, n := range []int{4, 12, 48, 100, 150, 200, 300, 500, 1000, 2000, 5000} {
		if rows, cols := gridFor(n, false); rows*cols != n || cols < rows {
			t.Errorf("%d pieces give %d x %d", n, cols, rows)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	for want, o := range map[string]Options{
		"pieces": {Pieces: 1 << 30}, "rows": {Cols: 5}, "even": {Rows: 4, Cols: 7, Twins: true},
		"face": {Face: "edge"}, "background": {Background: "tartan"},
		"missing": {Missing: math.NaN()}, "piece size": {PieceSize: 1e6}, "gap": {Noise: &Noise{Gap: 1}},
	} {
		if _, err := New(t.Context(), o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: error %v, want one about %q", o, err, want)
		}
	}
}

func TestWriteReplacesOnlyItsOwn(t *testing.T) {
	dir := t.TempDir()
	small := simulate(t, Options{Pieces: 4, PieceSize: 20})
	for _, p := range []*Puzzle{simulate(t, Options{Pieces: 100, PieceSize: 20}), small} {
		if err := p.Write(t.Context(), dir, nil); err != nil {
			t.Fatal(err)
		}
		var truth Truth
		data, _ := os.ReadFile(filepath.Join(dir, "truth.json"))
		if err := json.Unmarshal(data, &truth); err != nil || !reflect.DeepEqual(truth, p.Truth()) {
			t.Errorf("truth.json does not hold the truth (%v)", err)
		}
		if files, _ := picture.List(filepath.Join(dir, "scans")); len(files) != p.Count() {
			t.Errorf("%d files for %d pages", len(files), p.Count())
		}
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if err := small.Write(cancelled, dir, nil); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, Write returned %v", err)
	}
	if err := picture.Save(filepath.Join(dir, "scans", "mine.png"), small.Page(0)); err != nil {
		t.Fatal(err)
	}
	if err := small.Write(t.Context(), dir, nil); err == nil || !strings.Contains(err.Error(), "mine.png") {
		t.Errorf("among a person's scans, Write returned %v", err)
	}
}

func BenchmarkPage(b *testing.B) {
	p := simulate(b, Options{Pieces: 100})
	for b.Loop() {
		p.Page(0)
	}
}

func TestNoOutlineOfATwinDieCrossesItself(t *testing.T) {
	for seed := range uint64(6) {
		p := simulate(t, Options{Rows: 12, Cols: 6, Twins: true, Seed: seed, Noise: &Noise{}})
		for _, piece := range p.Truth().Pieces {
			outline, _ := p.die.outline(cell{piece.Row, piece.Col})
			if neck := thinnestNeck(outline.Resample(200)); neck < 0.03 {
				t.Errorf("seed %d: piece %d,%d has a neck of %.3f", seed, piece.Row, piece.Col, neck)
			}
		}
	}
}

// thinnestNeck returns the least distance between points that are far apart along the outline.
func thinnestNeck(outline geom.Polygon) float64 {
	least := math.Inf(1)
	for i, q := range outline {
		for step := len(outline) / 16; step <= len(outline)/2; step++ {
			least = min(least, q.Dist2(outline.At(i+step)))
		}
	}
	return math.Sqrt(least)
}
