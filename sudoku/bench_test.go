package sudoku_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"puzzler/internal/picture"
	"puzzler/internal/testkit"
	train "puzzler/internal/train/digits"
	"puzzler/sudoku"
)

// BenchmarkSolve compares the processor time of text in, text out with qqwing's,
// on an even sample of each list.
func BenchmarkSolve(b *testing.B) {
	qqwing := testkit.Program(b, "qqwing", "qqwing")
	for _, list := range []struct {
		name  string
		every int
	}{{"17clue", 5}, {"hardest11plus", 20}} {
		b.Run(list.name, func(b *testing.B) {
			var sample strings.Builder
			count := 0
			for i, grid := range loadList(b, list.name+".txt") {
				if i%list.every == 0 {
					sample.WriteString(grid.String() + "\n")
					count++
				}
			}
			peer := exec.CommandContext(b.Context(), qqwing, "--solve", "--count-solutions", "--one-line")
			peer.Stdin = strings.NewReader(sample.String())
			if err := peer.Run(); err != nil {
				b.Fatal(err)
			}
			var out []byte
			ours := testkit.CPU(func() {
				for b.Loop() {
					out = out[:0]
					for grid := range sudoku.ParseAll(strings.NewReader(sample.String())) {
						out, _ = sudoku.Solve(grid).Solution.AppendText(out)
					}
				}
			}).Seconds() / float64(b.N)
			b.ReportMetric(1e6*ours/float64(count), "cpu-µs/puzzle")
			b.ReportMetric((peer.ProcessState.UserTime()+peer.ProcessState.SystemTime()).Seconds()/ours, "x-qqwing")
		})
	}
}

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
