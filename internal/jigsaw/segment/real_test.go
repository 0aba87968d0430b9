package segment

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"puzzler/internal/geom"
	"puzzler/internal/parallel"
	"puzzler/internal/picture"
	"puzzler/internal/testkit"
)

// truth is where the pieces of a set lie, and where finds are neither right nor wrong.
type truth struct {
	Size   float64 `json:"piece_size"`
	Pieces []struct {
		File string
		X, Y float64
	}
	Ignore []struct {
		File    string
		Polygon [][2]float64
	}
}

func (t truth) ignores(file string, at geom.Point) bool {
	for _, area := range t.Ignore {
		var polygon geom.Polygon
		for _, p := range area.Polygon {
			polygon = append(polygon, geom.Pt(p[0], p[1]))
		}
		if area.File == file && polygon.Contains(at) {
			return true
		}
	}
	return false
}

func load(tb testing.TB, path string) image.Image {
	tb.Helper()
	img, err := picture.Load(path)
	if err != nil {
		tb.Fatal(err)
	}
	return img
}

// count returns how many of a set's pieces are found, and how many other things.
func count(t *testing.T, folder string) (found, pieces, wrong int) {
	t.Helper()
	const reach = 0.35 // sizes
	var want truth
	data, err := os.ReadFile(filepath.Join(folder, "truth.json"))
	if err != nil || json.Unmarshal(data, &want) != nil {
		t.Fatal("no truth: ", err)
	}
	files, _ := picture.List(filepath.Join(folder, "scans"))
	for _, path := range files {
		result, file := find(t, load(t, path), Options{}), filepath.Base(path)
		var centres []geom.Point
		for _, piece := range result.Pieces {
			centres = append(centres, piece.Outline.Centroid())
		}
		for _, p := range want.Pieces {
			near := slices.IndexFunc(centres, func(c geom.Point) bool { return c.Dist(geom.Pt(p.X, p.Y)) < reach*want.Size })
			if p.File == file && near >= 0 {
				centres, found = slices.Delete(centres, near, near+1), found+1
			}
		}
		for _, clump := range result.Joined {
			centres = append(centres, clump.Outline.Centroid())
		}
		wrong += len(slices.DeleteFunc(centres, func(c geom.Point) bool { return want.ignores(file, c) }))
	}
	return found, len(want.Pieces), wrong
}

func TestRealPhotos(t *testing.T) {
	testkit.Long(t)
	for _, set := range []struct {
		name             string
		found, mostWrong int
	}{
		{"white-table", 256, 0},
		{"white-half-done", 212, 0},
		{"white-clumps", 32, 0},
		{"green-mat", 476, 2},
		{"counter", 149, 1},
		{"one-a-photo", 8, 0},
		{"carpet-12", 12, 0},
		{"robot-close", 9, 0},
		{"pink-64", 64, 0},
		{"beige-49", 49, 0},
		{"clutter-35-1", 35, 0},
		{"clutter-35-2", 35, 0},
		{"clutter-35-3", 35, 0},
	} {
		t.Run(set.name, func(t *testing.T) {
			t.Parallel()
			found, pieces, wrong := count(t, testkit.Data(t, "jigsaw-photos", set.name))
			t.Logf("%d of %d found, %d false", found, pieces, wrong)
			if found < set.found || wrong > set.mostWrong {
				t.Errorf("want %d found and at most %d false", set.found, set.mostWrong)
			}
		})
	}
}

// findNothingInOtherThings looks at every so many pictures of sudokus and SET tables, and returns how many that is.
func findNothingInOtherThings(tb testing.TB, every int) int {
	tb.Helper()
	var files []string
	for _, folder := range []string{"sudoku/photos", "sudoku/wild", "sudoku/handwritten", "sudoku/kinds", "sudoku/missed", "set/tables"} {
		listed, _ := picture.List(testkit.Data(tb, filepath.FromSlash(folder)))
		for i := 0; i < len(listed); i += every {
			files = append(files, listed[i])
		}
	}
	err := parallel.Try(tb.Context(), len(files), func(i int) error {
		img, err := picture.Load(files[i])
		if err != nil {
			return err
		}
		found, err := Find(tb.Context(), img, Options{})
		if len(found.Pieces)+len(found.Joined) > 0 {
			tb.Errorf("%s: %d pieces and %d clumps", files[i], len(found.Pieces), len(found.Joined))
		}
		return err
	})
	if err != nil || len(files) == 0 {
		tb.Error(err)
	}
	return len(files)
}

func TestRealPicturesOfOtherThings(t *testing.T) {
	testkit.Long(t)
	findNothingInOtherThings(t, 4)
}

// BenchmarkFindNothing is that test on all the pictures.
func BenchmarkFindNothing(b *testing.B) {
	for b.Loop() {
		b.ReportMetric(float64(findNothingInOtherThings(b, 1)), "pictures")
	}
}

// BenchmarkFind reports the CPU time of finding pieces as a multiple of decoding the picture, and all that it allocates.
func BenchmarkFind(b *testing.B) {
	for _, file := range []string{"jigsaw-photos/white-table/scans/1.jpg", "jigsaw-photos/green-mat/scans/sample_pieces.jpg", "jigsaw/horse-300-back/scans/1b.jpg"} {
		b.Run(filepath.Base(filepath.Dir(filepath.Dir(file))), func(b *testing.B) {
			path := testkit.Data(b, filepath.FromSlash(file))
			var decoding, finding float64
			var before, after runtime.MemStats
			for b.Loop() {
				var img image.Image
				decoding += testkit.CPU(func() { img = load(b, path) }).Seconds()
				runtime.ReadMemStats(&before)
				finding += testkit.CPU(func() { _, _ = Find(b.Context(), img, Options{}) }).Seconds()
				runtime.ReadMemStats(&after)
			}
			b.ReportMetric(finding/decoding, "x-decoding")
			b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/(1<<20), "MiB-allocated")
		})
	}
}
