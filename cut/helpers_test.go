package cut_test

import (
	"bytes"
	"math"
	"os"
	"testing"

	"puzzler/cut"
	"puzzler/internal/geom"
	"puzzler/internal/testkit"
)

// sizeFor returns a 3:2 size, in whole millimetres, that gives each piece about the given area.
func sizeFor(pieces int, area float64) cut.Size {
	height := math.Ceil(math.Sqrt(float64(pieces) * area / 1.5))
	return cut.Size{Width: math.Ceil(1.5 * height), Height: height}
}

func generate(tb testing.TB, o cut.Options) *cut.Puzzle {
	tb.Helper()
	puzzle, err := cut.Generate(tb.Context(), o)
	if err != nil {
		tb.Fatalf("%+v: %v", o, err)
	}
	return puzzle
}

func files(tb testing.TB, p *cut.Puzzle, name string, o cut.FileOptions) []cut.File {
	tb.Helper()
	all, err := p.Files(name, o)
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

func content(tb testing.TB, f cut.File) []byte {
	tb.Helper()
	var data bytes.Buffer
	if err := f.Write(&data); err != nil {
		tb.Fatal(err)
	}
	return data.Bytes()
}

func heart(tb testing.TB) cut.Outline {
	tb.Helper()
	data, err := os.ReadFile("testdata/heart.svg")
	if err != nil {
		tb.Fatal(err)
	}
	outline, err := cut.ReadOutline(bytes.NewReader(data))
	if err != nil {
		tb.Fatal(err)
	}
	return outline
}

func ringOf(piece cut.Piece) geom.Polygon {
	ring := make(geom.Polygon, len(piece.Outline))
	for i, p := range piece.Outline {
		ring[i] = geom.Point(p)
	}
	return ring
}

func distanceTo(ring geom.Polygon, p geom.Point) float64 {
	least := math.Inf(1)
	for i := range ring {
		least = min(least, p.Dist2(p.NearestOnSegment(ring[i], ring.At(i+1))))
	}
	return math.Sqrt(least)
}

// scale returns the first number under -short, the second normally and the third for the long sweeps.
func scale(short, usual, long int) int {
	switch {
	case testing.Short():
		return short
	case testkit.IsLong():
		return long
	}
	return usual
}

var styles = []cut.Style{cut.Voronoi, cut.Grid, cut.Hex}
