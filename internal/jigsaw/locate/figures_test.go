package locate

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/picture"
	"puzzler/internal/raster"
	"puzzler/internal/simulate/phone"
	"puzzler/internal/simulate/scans"
	"puzzler/internal/stats"
	"puzzler/internal/testkit"
)

// A tally counts first choices.
type tally struct{ pieces, right, sure, wrongSure int }

func (t *tally) add(a Answer, right func(Place) bool) {
	ok := len(a.Places) > 0 && right(a.Places[0])
	t.pieces++
	if ok {
		t.right++
	}
	if a.Verdict == Sure {
		t.sure++
	}
	if a.Verdict == Sure && !ok {
		t.wrongSure++
	}
}

func (t tally) report(b *testing.B) {
	b.Helper()
	b.ReportMetric(float64(t.pieces), "pieces")
	b.ReportMetric(100*float64(t.right)/float64(t.pieces), "%-right")
	b.ReportMetric(100*float64(t.sure)/float64(t.pieces), "%-sure")
	b.ReportMetric(float64(t.wrongSure), "wrong-sure")
	b.ReportMetric(0, "ns/op")
}

// onRealBox locates the photos of a folder with a where.json. It marks the pieces whose outlines were found.
func onRealBox(tb testing.TB, name string) (marks tally) {
	tb.Helper()
	var truth struct {
		Picture string
		Within  float64
		Pieces  []struct {
			File string
			X, Y float64
			Goes geom.Point
		}
	}
	folder := testkit.Data(tb, "jigsaw-where", name)
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "where.json"))), &truth); err != nil {
		tb.Fatal(err)
	}
	box := OnBox(must(picture.Load(filepath.Join(folder, truth.Picture))), 0)
	for _, file := range must(picture.List(filepath.Join(folder, "photos"))) {
		result := must(box.Locate(tb.Context(), must(Find(tb.Context(), must(picture.Load(file))))))
		for _, p := range truth.Pieces {
			if a := answerFor(result, phone.Piece{Centre: geom.Pt(p.X, p.Y)}); p.File == filepath.Base(file) && a.Piece != nil {
				marks.add(a, func(place Place) bool { return place.At.Dist(p.Goes) < truth.Within })
			}
		}
	}
	return marks
}

func TestRealPiecesOnTheirBox(t *testing.T) {
	if marks := onRealBox(t, "kitchen"); marks.right != 13 || marks.wrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

// BenchmarkRealLid compares locating hundreds of pieces with only decoding their photo and the lid's.
func BenchmarkRealLid(b *testing.B) {
	decoding := testkit.CPU(func() {
		must(picture.Load(testkit.Data(b, "jigsaw-where", "city-lid", "box.jpg")))
		must(picture.Load(testkit.Data(b, "jigsaw-where", "city-lid", "photos", "sample_pieces.jpg")))
	})
	for b.Loop() {
		whole := testkit.CPU(func() { onRealBox(b, "city-lid").report(b) })
		b.ReportMetric(whole.Seconds(), "cpu-s")
		b.ReportMetric(whole.Seconds()/decoding.Seconds(), "x-decoding")
	}
}

// hasDetail reports that the brightness of a piece's cell of the artwork varies by more than a few levels.
func hasDetail(z *scans.Puzzle, p phone.Piece) bool {
	const levels = 8 // from its darkest twentieth to its brightest
	scale := float64(z.Artwork().Rect.Dx()-1) / float64(z.Truth().Cols)
	corner := func(col, row int) image.Point { return image.Pt(int(float64(col)*scale), int(float64(row)*scale)) }
	cell := raster.Split(z.Artwork(), image.Rectangle{corner(p.Col, p.Row), corner(p.Col+1, p.Row+1)}, 1).Y.Pix
	return stats.Quantile(cell, 0.95)-stats.Quantile(cell, 0.05) > levels
}

// BenchmarkSimulated locates phone photos of 20 pieces of a 2,000, and then times one piece alone against finding it in its photo.
func BenchmarkSimulated(b *testing.B) {
	const photos, alone = 6, 6
	z := simulated(40, 50, 130, 7, scans.Fronts)
	measure := func(b *testing.B, in Map, counted func(phone.Piece) bool, right func(phone.Piece, Place) bool) {
		b.Helper()
		for b.Loop() {
			var marks tally
			for seed := range uint64(photos) {
				photo, truth := phone.Pieces(z, seed, 20, 150)
				result := must(in.Locate(b.Context(), must(Find(b.Context(), photo))))
				for _, p := range truth {
					a := answerFor(result, p)
					wrongSure := a.Verdict == Sure && !right(p, a.Places[0])
					if wrongSure {
						b.Logf("row %d, column %d is not %s (%.5f)", p.Row, p.Col, result.Text(a), a.Places[0].Chance)
					}
					if counted(p) || wrongSure {
						marks.add(a, func(place Place) bool { return right(p, place) })
					}
				}
			}
			marks.report(b)
			var finding, locating []float64
			for n := range alone {
				photo, _ := phone.One(z, 22+3*n, 5+7*n, 200)
				start := testkit.CPUTime()
				scan := must(Find(b.Context(), photo))
				finding = append(finding, (testkit.CPUTime() - start).Seconds())
				locating = append(locating, testkit.CPU(func() { must(in.Locate(b.Context(), scan)) }).Seconds())
			}
			b.ReportMetric(1000*stats.Median(locating), "cpu-ms-one-piece")
			b.ReportMetric(stats.Median(locating)/stats.Median(finding), "x-finding-it")
		}
	}
	onBox := func(b *testing.B, img image.Image, toBox geom.Homography) {
		b.Helper()
		measure(b, OnBox(img, 0), func(p phone.Piece) bool { return hasDetail(z, p) }, func(p phone.Piece, place Place) bool {
			return toBox.Inverse().Apply(place.At).Dist(p.Goes) < 0.5
		})
	}
	b.Run("artwork", func(b *testing.B) {
		onBox(b, z.Artwork(), geom.Scaling(float64(z.Artwork().Rect.Dx()-1)/50, geom.Point{}))
	})
	b.Run("lid", func(b *testing.B) {
		lid, toLid := phone.Lid(z, 1, 3200)
		onBox(b, lid, toLid)
	})
	b.Run("solution", func(b *testing.B) {
		s := solved(b, z)
		measure(b, must(InSolution(b.Context(), s)), func(phone.Piece) bool { return true }, func(p phone.Piece, place Place) bool {
			return isPiece(s, z.Truth(), place, p.Row, p.Col)
		})
	})
}
