package workspace

import (
	"fmt"
	"testing"

	"puzzler/cut"
	"puzzler/internal/simulate/scans"
)

// benchPieceSize is 150 dpi, in px. Reading the scans then takes little of the time, so the assemblers are what is compared.
const benchPieceSize = 130

func rendered(b *testing.B, o scans.Options) string {
	b.Helper()
	folder := b.TempDir()
	check(b, must(scans.New(b.Context(), o)).Write(b.Context(), folder, nil))
	return folder
}

// BenchmarkFreeCut compares 1,000 irregular pieces with 1,000 of a grid, and with a tenth as many.
func BenchmarkFreeCut(b *testing.B) {
	backs := func(style cut.Style, pieces int) string {
		return rendered(b, scans.Options{Pieces: pieces, Style: style, Missing: 0.01, PieceSize: benchPieceSize})
	}
	gridded, few, many := backs(cut.Grid, 1000), backs(cut.Voronoi, 100), backs(cut.Voronoi, 1000)
	for b.Loop() {
		_, grid := solveFolder(b, gridded, b.TempDir())
		_, tenth := solveFolder(b, few, b.TempDir())
		w, whole := solveFolder(b, many, b.TempDir())
		whole.report(b)
		b.ReportMetric(whole.cpu/grid.cpu, "x-grid")
		b.ReportMetric(whole.cpu/tenth.cpu, "x-a-tenth")
		reportMarks(b, w, many)
	}
	b.ReportMetric(0, "ns/op")
}

// BenchmarkStyles solves every style of the generator, a grid with clumps, and a half-done puzzle in one photo.
func BenchmarkStyles(b *testing.B) {
	measure := func(name string, o scans.Options) {
		b.Run(name, func(b *testing.B) {
			folder := rendered(b, o)
			for b.Loop() {
				w, whole := solveFolder(b, folder, b.TempDir())
				whole.report(b)
				reportMarks(b, w, folder)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
	for _, style := range []cut.Style{cut.Voronoi, cut.Hex, cut.Organic, cut.Grid} {
		for rounds := range 3 {
			measure(fmt.Sprint(style, "-", rounds), scans.Options{Pieces: 1000, Style: style, Subdivide: rounds, Missing: 0.01, PieceSize: benchPieceSize, AnyAngle: true})
		}
	}
	measure("clumps", scans.Options{Pieces: 300, Clumps: 0.4, PieceSize: benchPieceSize, AnyAngle: true})
	measure("half-done", scans.Options{Pieces: 500, Finished: 0.5, Face: scans.Fronts, Photo: true, AnyAngle: true})
}
