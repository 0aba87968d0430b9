package cut_test

import (
	"fmt"
	"io"
	"runtime"
	"testing"

	"puzzler/cut"
	"puzzler/internal/testkit"
)

// BenchmarkGenerate lays out, checks and writes an SVG of 400 mm² pieces. For
// each setting it reports 10,000 pieces as a ratio to the 1,000 before them.
func BenchmarkGenerate(b *testing.B) {
	for _, setting := range []cut.Options{
		{Style: cut.Voronoi, Irregularity: 0.5},
		{Style: cut.Grid, Irregularity: 0.5},
		{Style: cut.Hex, Irregularity: 0.5},
		{Style: cut.Organic, Irregularity: 0.5},
		{Style: cut.Voronoi, Irregularity: 1, Subdivide: 2},
	} {
		baseline := 0.0
		for _, pieces := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("%s-subdivide%d/%d", setting.Style, setting.Subdivide, pieces), func(b *testing.B) {
				o := setting
				o.Pieces, o.Size = pieces, sizeFor(pieces, 400)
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
				b.ReportMetric(seconds, "cpu-s/op")
				b.ReportMetric(float64(memory.Sys)/(1<<20), "peak-MiB")
				if pieces == 1000 {
					baseline = seconds
				} else if baseline > 0 {
					b.ReportMetric(seconds/baseline, "x-1000")
				}
			})
		}
	}
}
