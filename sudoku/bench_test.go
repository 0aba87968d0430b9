package sudoku_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"puzzler/internal/picture"
	"puzzler/internal/testkit"
	train "puzzler/internal/train/digits"
	"puzzler/sudoku"
)

// BenchmarkRead compares decoding, reading and solving real photos with decoding them alone.
func BenchmarkRead(b *testing.B) {
	for _, size := range []struct {
		name, folder, prefix string
		pixels               int
	}{{"640x480", "photos", "image", 640 * 480}, {"12MP", "wild", "magazine", 2976 * 3968}} {
		b.Run(size.name, func(b *testing.B) {
			files := filesOfSize(b, testkit.Data(b, "sudoku", size.folder), size.prefix, size.pixels)
			var decoding, reading time.Duration
			for b.Loop() {
				for name, data := range files {
					start := testkit.CPUTime()
					img, err := picture.Decode(name, data)
					decoding += testkit.CPUTime() - start
					if err == nil {
						reading += testkit.CPU(func() { _, err = sudoku.Read(b.Context(), img, sudoku.Options{}) })
					}
					if err != nil {
						b.Fatal(err)
					}
				}
			}
			b.ReportMetric(1e3*(decoding+reading).Seconds()/float64(b.N*len(files)), "cpu-ms/photo")
			b.ReportMetric((decoding+reading).Seconds()/decoding.Seconds(), "x-decoding")
		})
	}
}

func filesOfSize(b *testing.B, folder, prefix string, pixels int) map[string][]byte {
	b.Helper()
	labels, err := train.LoadLabels(folder)
	if err != nil {
		b.Fatal(err)
	}
	files := map[string][]byte{}
	for _, label := range labels {
		if label.Split == "train" || !strings.HasPrefix(label.Path[len(folder)+1:], prefix) {
			continue
		}
		data, err := os.ReadFile(label.Path)
		if err != nil {
			b.Fatal(err)
		}
		if img, err := picture.Decode(label.Path, data); err == nil && img.Bounds().Dx()*img.Bounds().Dy() == pixels {
			files[label.Path] = data
		}
	}
	return files
}
