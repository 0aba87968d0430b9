package locate

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/jigsaw/puzzle"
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
	if t.wrongSure > 0 {
		b.Errorf("some are wrong and sure: %+v", t)
	}
}

// A realSet is a folder with a where.json.
type realSet struct {
	Picture string
	Within  float64
	Pieces  []realPiece
	folder  string
}

type realPiece struct {
	File string
	X, Y float64
	Goes geom.Point
}

func readSet(tb testing.TB, name string) realSet {
	tb.Helper()
	set := realSet{folder: testkit.Data(tb, "jigsaw-where", name)}
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(set.folder, "where.json"))), &set); err != nil {
		tb.Fatal(err)
	}
	return set
}

func (set realSet) box() image.Image {
	return must(picture.Load(filepath.Join(set.folder, set.Picture)))
}

// mark locates each photo in some way, and marks every piece. One that is not seen is wrong.
func (set realSet) mark(tb testing.TB, locate func(*puzzle.Scan) *Result) (marks tally) {
	tb.Helper()
	for _, file := range must(picture.List(filepath.Join(set.folder, "photos"))) {
		result := locate(must(Find(tb.Context(), must(picture.Load(file)))))
		for _, p := range set.Pieces {
			if p.File == filepath.Base(file) {
				marks.add(answerFor(result, phone.Piece{Centre: geom.Pt(p.X, p.Y)}), func(place Place) bool { return place.At.Dist(p.Goes) < set.Within })
			}
		}
	}
	return marks
}

func onRealBox(tb testing.TB, name string) tally {
	tb.Helper()
	set := readSet(tb, name)
	box := OnBox(set.box(), 0)
	return set.mark(tb, func(photo *puzzle.Scan) *Result { return must(box.Locate(tb.Context(), photo)) })
}

// alone returns a photo as if it had only one of its pieces.
func alone(photo *puzzle.Scan, index int) *puzzle.Scan {
	return &puzzle.Scan{Frame: photo.Frame, Pieces: photo.Pieces[index : index+1]}
}

// BenchmarkRealAlone gives every so many pieces a box of their own, and no count.
func BenchmarkRealAlone(b *testing.B) {
	for name, every := range map[string]int{"kitchen": 1, "city-lid": 10} {
		b.Run(name, func(b *testing.B) {
			set := readSet(b, name)
			var sample []realPiece
			for i := 0; i < len(set.Pieces); i += every {
				sample = append(sample, set.Pieces[i])
			}
			set.Pieces = sample
			box := set.box()
			eachAlone := func(photo *puzzle.Scan) *Result {
				all := &Result{}
				for i, seen := range photo.Pieces {
					if slices.ContainsFunc(sample, func(p realPiece) bool { return seen.Centre.Dist(geom.Pt(p.X, p.Y)) < seen.Size/3 }) {
						all.Answers = append(all.Answers, must(OnBox(box, 0).Locate(b.Context(), alone(photo, i))).Answers...)
					}
				}
				return all
			}
			for b.Loop() {
				set.mark(b, eachAlone).report(b)
			}
		})
	}
}

func TestRealPiecesOnTheirBox(t *testing.T) {
	if marks := onRealBox(t, "kitchen"); marks.right != 13 || marks.sure != 13 || marks.wrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

func TestRealPiecesOnASlantedLid(t *testing.T) {
	testkit.Long(t)
	if marks := onRealBox(t, "city-lid"); marks.right < 340 || marks.sure < 330 || marks.wrongSure > 0 {
		t.Errorf("%+v", marks)
	}
}

func TestRealPiecesOfAnotherPuzzleAreNeverSure(t *testing.T) {
	testkit.Long(t)
	set := readSet(t, "kitchen")
	box := OnBox(set.box(), 0)
	set.mark(t, func(photo *puzzle.Scan) *Result { return must(box.Locate(t.Context(), photo)) })
	photo := must(Find(t.Context(), must(picture.Load(must(picture.List(testkit.Data(t, "jigsaw", "donkey-54-photo", "scans")))[0]))))
	const every = 9 // of the pieces also gets a fresh box, which is slow
	for i, p := range photo.Pieces {
		if must(box.Locate(t.Context(), alone(photo, i))).Answers[0].Verdict == Sure {
			t.Errorf("the piece at %.0f is sure", p.Centre)
		}
		if i%every == 0 && must(OnBox(box.img, 0).Locate(t.Context(), alone(photo, i))).Answers[0].Verdict == Sure {
			t.Errorf("the piece at %.0f is sure on a fresh box", p.Centre)
		}
	}
	for name, in := range map[string]Map{"used": box, "fresh": OnBox(box.img, 0)} {
		if must(in.Locate(t.Context(), photo)).Found() {
			t.Errorf("some are found on a %s box", name)
		}
	}
	if len(photo.Pieces) < 50 {
		t.Errorf("only %d pieces were tried", len(photo.Pieces))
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
	const photos, singles = 6, 12
	z := simulated(40, 50, 130, 7, scans.Fronts)
	measure := func(b *testing.B, in func() Map, counted func(phone.Piece) bool, right func(phone.Piece, Place) bool) {
		b.Helper()
		for b.Loop() {
			var marks tally
			for seed := range uint64(photos) {
				photo, truth := phone.Pieces(z, seed, 20, 150)
				result := must(in().Locate(b.Context(), must(Find(b.Context(), photo))))
				for _, p := range truth {
					a := answerFor(result, p)
					if counted(p) || a.Verdict == Sure && !right(p, a.Places[0]) {
						marks.add(a, func(place Place) bool { return right(p, place) })
					}
				}
			}
			marks.report(b)
			var finding, locating []float64
			for n := range singles {
				photo, _ := phone.One(z, 16+2*n, 5+17*n%40, 200)
				start := testkit.CPUTime()
				scan := must(Find(b.Context(), photo))
				finding = append(finding, (testkit.CPUTime() - start).Seconds())
				loaded := in()
				locating = append(locating, testkit.CPU(func() { must(loaded.Locate(b.Context(), scan)) }).Seconds())
			}
			b.ReportMetric(1000*stats.Median(locating), "cpu-ms-one-piece")
			b.ReportMetric(1000*slices.Max(locating), "cpu-ms-slowest")
			b.ReportMetric(stats.Median(locating)/stats.Median(finding), "x-finding-it")
		}
	}
	onBox := func(name string, img image.Image, toBox geom.Homography) {
		detailed := func(p phone.Piece) bool { return hasDetail(z, p) }
		right := func(p phone.Piece, place Place) bool { return toBox.Inverse().Apply(place.At).Dist(p.Goes) < 0.5 }
		fresh := func() Map { return OnBox(img, 0) }
		b.Run(name, func(b *testing.B) { measure(b, sync.OnceValue(fresh), detailed, right) })
		b.Run(name+"-afresh", func(b *testing.B) { measure(b, fresh, detailed, right) })
	}
	onBox("artwork", z.Artwork(), geom.Scaling(float64(z.Artwork().Rect.Dx()-1)/50, geom.Point{}))
	lid, toLid := phone.Lid(z, 1, 3200)
	onBox("lid", lid, toLid)
	b.Run("solution", func(b *testing.B) {
		s := solved(b, z)
		in := must(InSolution(b.Context(), s))
		measure(b, func() Map { return in }, func(phone.Piece) bool { return true }, func(p phone.Piece, place Place) bool {
			return isPiece(s, z.Truth(), place, p.Row, p.Col)
		})
	})
}
