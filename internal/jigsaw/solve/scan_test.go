package solve_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
	"puzzler/internal/jigsaw/report"
	"puzzler/internal/render"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/simulate/scanstest"
	"puzzler/internal/simulate/score"
)

func pageOf(img image.Image) scanstest.Box {
	return scanstest.Box{Pages: []scanstest.Page{{Name: "drawn.png", Image: img}}}
}

func TestTheEightOrders(t *testing.T) {
	notShort(t)
	// Laid by hand, so not quite level:  a b c
	//                                    d e f
	const pitch = 2 * pieceSize
	dc := render.Blank(3*pitch, 2*pitch, color.Black)
	for i, outline := range backs().Pages[0].Outlines[:6] {
		at := geom.Pt(float64(i%3)+0.5, float64(i/3)+0.5).Mul(pitch).Add(geom.Polar(float64(2 * i)).Mul(10))
		render.Fill(dc, outline.Map(geom.Scaling(1, at.Sub(outline.Centroid())).Apply), color.White)
	}
	pages := extract(t, pageOf(dc.Image()))
	wanted := map[string]string{
		"lrtb": "abcdef", "rltb": "cbafed", "lrbt": "defabc", "rlbt": "fedcba",
		"tblr": "adbecf", "tbrl": "cfbead", "btlr": "daebfc", "btrl": "fcebda",
	}
	for _, order := range puzzle.Orders {
		var got []rune
		for _, p := range collect(t, pages, puzzle.Numbering{Order: order}).Pieces {
			got = append(got, rune('a'+int(p.Centre.X/pitch)+3*int(p.Centre.Y/pitch)))
		}
		if string(got) != wanted[order] {
			t.Errorf("%s: got %s, want %s", order, string(got), wanted[order])
		}
	}
}

func TestOutlinesAreSubPixel(t *testing.T) {
	notShort(t)
	z := collect(t, extract(t, other()), puzzle.Numbering{})
	if len(z.Pieces) != 12 || len(z.Warnings(0)) > 0 {
		t.Fatalf("%d pieces, %v", len(z.Pieces), z.Warnings(0))
	}
	for i, p := range z.Pieces {
		truth, sum := other().Pages[0].Outlines[i], 0.0
		for _, at := range p.Outline {
			least := math.Inf(1)
			for k := range truth {
				least = min(least, at.Dist(at.NearestOnSegment(truth[k], truth.At(k+1))))
			}
			sum += least
		}
		if mean := sum / float64(len(p.Outline)); mean > 0.9 {
			t.Errorf("piece %d strays %.2f px from its true outline", i+1, mean)
		}
	}
}

func TestLabelsAndEdgeStripsAreNotPieces(t *testing.T) {
	notShort(t)
	page := other().Pages[0].Image
	size := page.Bounds().Size()
	img := image.NewRGBA(image.Rect(0, 0, size.X, size.Y+2*pieceSize))
	draw.Draw(img, img.Rect, image.NewUniform(page.At(size.X/2, size.Y-4)), image.Point{}, draw.Src)
	draw.Draw(img, page.Bounds(), page, image.Point{}, draw.Src)
	label, strip := image.Rect(100, size.Y+20, 100+pieceSize*3/2, size.Y+20+pieceSize*2/3), image.Rect(0, 0, 5, img.Rect.Dy())
	for _, area := range []image.Rectangle{label, strip} {
		draw.Draw(img, area, image.White, image.Point{}, draw.Src)
	}
	box := other()
	box.Pages = []scanstest.Page{{Name: box.Pages[0].Name, Image: img}}
	solveWell(t, box)
}

func TestAClippedPieceIsNamedAndCanBeScannedAgain(t *testing.T) {
	notShort(t)
	box := other()
	first := box.Truth.Pieces[0]
	// The scan's left edge cuts into the first piece of each row.
	whole := box.Pages[0].Image
	cut := int(geom.Bounds(box.Pages[0].Outlines[0]).Min.X) + pieceSize/8
	img := image.NewRGBA(image.Rect(0, 0, whole.Bounds().Dx()-cut, whole.Bounds().Dy()))
	draw.Draw(img, img.Rect, whole, image.Pt(cut, 0), draw.Src)
	pages := extract(t, pageOf(img))
	z := collect(t, pages, puzzle.Numbering{})
	warning := wantWarning(t, z, "drawn.png: the edge of the scan cuts piece")
	if len(z.Pieces) != 12 || !slices.Contains(warning.Pieces, 0) || !slices.Contains(z.Faults(0, 0), "clipped") {
		t.Fatalf("%d pieces; %v", len(z.Pieces), warning)
	}

	again := box.Only(func(p scans.Piece) bool { return p.X < first.X+pieceSize/2 })
	s := solvePages(t, append(pages, extract(t, again)...))
	wantWarning(t, s.Puzzle, "the better outline is used")
	if len(s.Pieces) != 12 || !s.Solved() || s.Source(0).File != again.Pages[0].Name {
		t.Errorf("piece 1 comes from %s\n%s", s.Source(0), report.Summary(s))
	}
}

func TestLowResolutionIsWarnedOf(t *testing.T) {
	notShort(t)
	box := scanstest.New(scans.Options{Pieces: 48, PieceSize: 32})
	s := solvePages(t, extract(t, box))
	wantWarning(t, s.Puzzle, "px across, which is little for 48")
	if marks := score.Solution(placed(s), box.Truth); marks.WrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

func TestAMillionBlobsAreNoPuzzle(t *testing.T) {
	notShort(t)
	rng := rand.New(rand.NewPCG(1, 1))
	for name, level := range map[string]func(x, y int) int{
		"dots":   func(x, y int) int { return 255 * (x % 2) * (y % 2) },
		"static": func(int, int) int { return 255 * rng.IntN(2) },
	} {
		img := image.NewGray(image.Rect(0, 0, 2000, 2000))
		for i := range img.Pix {
			img.Pix[i] = uint8(level(i%2000, i/2000))
		}
		if scan, _, err := puzzle.Extract(t.Context(), img, puzzle.ScanOptions{}); err == nil && len(scan.Pieces) > 0 {
			t.Errorf("%s: %d pieces", name, len(scan.Pieces))
		}
	}
}

func TestOddPicturesDoNoHarm(t *testing.T) {
	notShort(t)
	rng := rand.New(rand.NewPCG(3, 3))
	for trial := range 30 {
		width, height := 1+rng.IntN(10*(trial+1)), 1+rng.IntN(10*(trial+1))
		dc := render.Blank(width, height, color.Gray{uint8(rng.IntN(256))})
		for range rng.IntN(8) {
			var shape geom.Polygon
			centre := geom.Pt(rng.Float64()*float64(width), rng.Float64()*float64(height))
			for k, n := 0, 3+rng.IntN(14); k < n; k++ {
				shape = append(shape, centre.Add(geom.Polar(2*math.Pi*float64(k)/float64(n)).Mul(10+40*rng.Float64())))
			}
			render.Fill(dc, shape, render.Colour(rng.IntN(7)))
		}
		t.Run(fmt.Sprint(trial), func(t *testing.T) {
			pages := extract(t, pageOf(dc.Image()))
			if len(pages[0].Pieces) == 0 {
				return
			}
			if s := solvePages(t, pages); s.Solved() || strings.Contains(fmt.Sprint(s.Placements), "NaN") {
				t.Errorf("%s%+v", report.Summary(s), s.Placements)
			}
		})
	}
}
