package cut_test

import (
	"cmp"
	"fmt"
	"io"
	"runtime"
	"testing"

	"puzzler/cut"
	"puzzler/internal/testkit"
)

// BenchmarkGenerate lays out, checks and writes an SVG of 400 mm² pieces. It
// reports each setting as a ratio to the first, 1,000 pieces in the default style.
func BenchmarkGenerate(b *testing.B) {
	baseline := 0.0
	for _, o := range []cut.Options{
		{Pieces: 1000, Style: cut.Voronoi, Irregularity: 0.5},
		{Pieces: 1000, Style: cut.Grid, Irregularity: 0.5},
		{Pieces: 1000, Style: cut.Hex, Irregularity: 0.5},
		{Pieces: 1000, Style: cut.Voronoi, Irregularity: 1, Subdivide: 2},
		{Pieces: 1000, Style: cut.Organic, Irregularity: 0.5},
		{Pieces: 10_000, Style: cut.Voronoi, Irregularity: 0.5},
	} {
		b.Run(fmt.Sprintf("%s-subdivide%d/%d", o.Style, o.Subdivide, o.Pieces), func(b *testing.B) {
			o.Size = sizeFor(o.Pieces, 400)
			seconds := testkit.CPU(func() {
				for b.Loop() {
					o.Seed++
					if err := files(b, generate(b, o), "a.svg", cut.FileOptions{})[0].Write(io.Discard); err != nil {
						b.Fatal(err)
					}
				}
			}).Seconds() / float64(b.N)
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			baseline = cmp.Or(baseline, seconds)
			b.ReportMetric(seconds, "cpu-s/op")
			b.ReportMetric(seconds/baseline, "x-first")
			b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
		})
	}
}
